//! What a dataset's files are called.

use super::arrays::{Arrays, IDENTIFIERS};
use super::{Shares, Split};
use crate::files::write::{Compression, Layout};
use crate::vocabulary::Levels;

pub const CARD: &str = "README.md";
pub const PICTURE: &str = "histogram.svg";
/// The checksums of the data files, as `sha256sum -c` reads them.
pub const CHECKSUMS: &str = "SHA256SUMS";

/// The files of single levels lie apart, so that `train*` never matches a row twice.
pub const BY_LEVEL: &str = "by-level/";
/// The families of each split's rows, where its own file has no column for them.
pub const FAMILIES: &str = "families/";
/// How the name of the rows beside some arrays starts.
const ROWS: &str = "rows.";

/// The files of one part. The first has its rows: `train.csv`, `by-level/train-easy.csv`, or beside
/// `arrays`, `train/rows.csv`.
pub fn data_files(
    split: Split,
    level: Option<&str>,
    layout: &Layout,
    arrays: Option<Arrays>,
) -> Vec<String> {
    let (split, extension) = (split.name(), layout.format.extension());
    let compression = match layout.compression {
        Compression::Gzip => ".gz",
        Compression::Zstd => ".zst",
        _ => "",
    };
    let stem = level.map_or(split.into(), |level| format!("{BY_LEVEL}{split}-{level}"));
    let Some(arrays) = arrays else { return vec![format!("{stem}.{extension}{compression}")] };
    let rows = format!("{ROWS}{extension}{compression}");
    [&&*rows].into_iter().chain(arrays.files()).map(|name| format!("{stem}/{name}")).collect()
}

pub fn families_file(split: Split) -> String {
    format!("{FAMILIES}{}.csv", split.name())
}

/// Every file that a run may write. `by_level` has the levels that get files of their own.
pub fn all_files(
    shares: Shares,
    by_level: Option<&Levels>,
    layout: &Layout,
    arrays: Option<Arrays>,
) -> Vec<String> {
    let named = by_level.into_iter().flat_map(Levels::as_slice).map(|level| Some(level.name()));
    let data = ([None].into_iter().chain(named)).flat_map(|level| {
        shares.splits().flat_map(move |split| data_files(split, level, layout, arrays))
    });
    let identifiers = (arrays == Some(Arrays::Hrm)).then_some(IDENTIFIERS.0);
    data.chain(shares.splits().map(families_file))
        .chain([CHECKSUMS, PICTURE, CARD].into_iter().chain(identifiers).map(String::from))
        .collect()
}

/// Whether a dataset could have a data file of this name.
pub fn is_data_file(name: &str) -> bool {
    let (file, mark) = name.strip_prefix(BY_LEVEL).map_or((name, '.'), |file| (file, '-'));
    let is_inner = |name: &str| {
        name.starts_with(ROWS) && !name.contains('/')
            || [Arrays::Plain, Arrays::Hrm].iter().any(|it| it.files().contains(&name))
    };
    let (outer, inner) =
        file.split_once('/').map_or((file, None), |(outer, inner)| (outer, Some(inner)));
    let split = outer.split_once(mark).map(|(split, _)| split).or(inner.and(Some(outer)));
    let is_split = Split::ALL.iter().any(|it| Some(it.name()) == split);
    let is_families = Split::ALL.iter().any(|&it| name == families_file(it));
    name == IDENTIFIERS.0
        || is_families
        || is_split && inner.is_none_or(is_inner) && !file.contains('\\')
}
