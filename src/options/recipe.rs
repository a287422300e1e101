//! A book's settings in a TOML file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{OptionsError, SectionFiles, side_file};

/// The settings of a book, as its file has them. Whoever knows the options gives them their meaning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The folder that its paths start from.
    pub folder: PathBuf,
    /// In the order of the file.
    pub settings: Vec<Setting>,
    /// Their paths have that folder already.
    pub sections: Vec<SectionFiles>,
}

/// One key of a recipe.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The name of an option, with hyphens.
    pub name: String,
    /// Where it stands, from 1.
    pub line: usize,
    /// A list has several. Each entry of a table is `key=value`.
    pub values: Vec<String>,
}

#[derive(Deserialize)]
struct Sections {
    #[serde(default)]
    section: Vec<SectionFiles>,
}

impl Recipe {
    /// Reads the recipe at `path`.
    pub fn open(path: &Path) -> Result<Self, OptionsError> {
        let folder = path.parent().unwrap_or(Path::new(""));
        side_file::parse(path, "recipe", |text| {
            let keys: BTreeMap<Spanned<String>, Value> = toml::from_str(text)?;
            let setting = |(name, value): (Spanned<String>, Value)| Setting {
                line: 1 + text[..name.span().start].matches('\n').count(),
                name: name.into_inner().replace('_', "-"),
                values: values(value),
            };
            let mut settings =
                Vec::from_iter(keys.into_iter().map(setting).filter(|it| it.name != "section"));
            settings.sort_by_key(|setting| setting.line);
            let Sections { section } = toml::from_str(text)?;
            let sections = section.into_iter().map(|it| it.within(path)).collect();
            Ok::<_, toml::de::Error>(Self { folder: folder.into(), settings, sections })
        })
    }
}

fn values(value: Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text],
        Value::Integer(number) => vec![number.to_string()],
        Value::Float(number) => vec![number.to_string()],
        Value::Boolean(is_set) => vec![is_set.to_string()],
        Value::Datetime(date) => vec![date.to_string()],
        Value::Array(items) => items.into_iter().flat_map(values).collect(),
        Value::Table(entries) => {
            let entry = |(key, value): (String, Value)| {
                values(value).into_iter().map(move |it| format!("{key}={it}"))
            };
            entries.into_iter().flat_map(entry).collect()
        }
    }
}
