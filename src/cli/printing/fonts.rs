//! The options that choose a font, for `book` and `draw`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use gridmill::internal::print::{Fonts, Typeface};

#[derive(clap::Args)]
#[command(next_help_heading = "Font")]
pub struct FontArgs {
    /// Your own TrueType or OpenType font [default: Noto Sans]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// Its bold, for givens and headings [default: the same as --font]
    #[arg(long, value_name = "FILE", requires = "font")]
    bold_font: Option<PathBuf>,
}

/// The fonts' bytes, which the parsed fonts borrow: none, the regular, or that and the bold.
pub struct FontFiles<'a>(Vec<(&'a Path, Vec<u8>)>);

impl FontArgs {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.font.iter().chain(&self.bold_font)
    }

    pub fn read(&self) -> anyhow::Result<FontFiles<'_>> {
        let mut files = Vec::new();
        for path in self.paths() {
            let failed = || format!("cannot read the font {}", path.display());
            let is_file = fs::metadata(path).with_context(failed)?.is_file();
            anyhow::ensure!(is_file, "{}: it is not a file", failed());
            files.push((path.as_path(), fs::read(path).with_context(failed)?));
        }
        Ok(FontFiles(files))
    }
}

impl FontFiles<'_> {
    pub fn parse(&self) -> anyhow::Result<Fonts<'_>> {
        let mut typefaces = self.0.iter().map(|(path, data)| {
            Typeface::new(data).with_context(|| format!("cannot use the font {}", path.display()))
        });
        Ok(match typefaces.next().transpose()? {
            Some(regular) => Fonts::own(regular, typefaces.next().transpose()?),
            None => Fonts::built_in(),
        })
    }
}
