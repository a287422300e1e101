//! A recipe's settings, as the options of `book` that they stand for.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, FromArgMatches};
use gridmill::options::{Recipe, Setting};

/// What a recipe calls the files of puzzles, which have no option.
const PUZZLES: &str = "puzzles";

/// The options that were typed, completed by those of `recipe` that do not contradict them.
pub fn complete<Args: clap::Args + FromArgMatches>(
    recipe: &Recipe,
    path: &Path,
) -> anyhow::Result<Args> {
    let mut program = <super::Cli as clap::CommandFactory>::command();
    let matches = program.get_matches_mut();
    let (name, typed) = matches.subcommand().expect("a command is running");
    let command = program.find_subcommand(name).expect("it was just parsed");

    let mut words = Vec::new();
    for setting in &recipe.settings {
        let place = || format!("{}, line {}", path.display(), setting.line);
        let option = option_of(setting, command).with_context(place)?;
        let own = words_of(setting, option, &recipe.folder).with_context(place)?;
        let alone = command.clone().no_binary_name(true).try_get_matches_from(&own);
        alone.map_err(first_line).with_context(place)?;
        if !is_overruled(option, command, typed) {
            words.extend(own);
        }
    }
    // The recipe's words come straight after the name of the command.
    let mut all = Vec::from_iter(std::env::args_os());
    let after_name =
        1 + all.iter().skip(1).position(|word| word == name).expect("it was typed") + 1;
    all.splice(after_name..after_name, words);
    let matches = program.try_get_matches_from_mut(all).map_err(first_line);
    let matches = matches.with_context(|| path.display().to_string())?;
    Ok(Args::from_arg_matches(matches.subcommand().expect("it is the same command").1)?)
}

fn key_of(option: &Arg) -> &str {
    option.get_long().unwrap_or(PUZZLES)
}

fn option_of<'a>(setting: &Setting, command: &'a Command) -> anyhow::Result<&'a Arg> {
    let name = setting.name.as_str();
    let options = || {
        command
            .get_arguments()
            .filter(|it| !it.is_global_set() && !["recipe", "help"].contains(&key_of(it)))
    };
    let is_named = |it: &&Arg| {
        key_of(it) == name || it.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
    };
    options().find(is_named).ok_or_else(|| {
        let keys = options().map(key_of).chain(["section"]);
        let nearest = keys.min_by_key(|key| strsim::levenshtein(key, name)).unwrap_or_default();
        anyhow!("there is no key {name:?}; the nearest is {nearest}")
    })
}

fn words_of(
    Setting { name, values, .. }: &Setting,
    option: &Arg,
    folder: &Path,
) -> anyhow::Result<Vec<OsString>> {
    let long = format!("--{}", key_of(option));
    if !option.get_action().takes_values() {
        return match &values[..] {
            [value] if value == "true" => Ok(vec![long.into()]),
            [value] if value == "false" => Ok(Vec::new()),
            _ => bail!("{name} is either true or false"),
        };
    }
    let is_path = option.get_value_names().is_some_and(|names| names == ["FILE"]);
    let word = |value: &String| {
        let mut word = OsString::new();
        if !option.is_positional() {
            word.push(format!("{long}="));
        } else if folder.join(value).to_string_lossy().starts_with('-') {
            word.push("./");
        }
        word.push(if is_path { folder.join(value).into_os_string() } else { value.into() });
        word
    };
    Ok(values.iter().map(word).collect())
}

/// Whether `option` was typed, or one that does not go with it.
fn is_overruled(option: &Arg, command: &Command, typed: &ArgMatches) -> bool {
    let excludes = |a: &Arg, b: &Arg| command.get_arg_conflicts_with(a).contains(&b);
    let is_typed = |it: &&Arg| {
        let id = it.get_id().as_str();
        typed.try_contains_id(id).is_ok()
            && typed.value_source(id) == Some(ValueSource::CommandLine)
    };
    command
        .get_arguments()
        .filter(is_typed)
        .any(|it| it == option || excludes(it, option) || excludes(option, it))
}

/// What clap says of some words, without its usage.
fn first_line(error: clap::Error) -> anyhow::Error {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    anyhow!("{}", cause.replace("\n ", ""))
}
