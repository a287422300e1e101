//! Tests from the outside: the real binary, the library's API and the shape of the tree. They are
//! one program, since each takes long to link.

mod answers;
mod api;
mod api_jobs;
mod backtracks;
mod balance;
mod book;
mod calendar;
mod cover;
mod daily;
mod dataset;
mod dataset_groups;
mod dedupe;
mod documents;
mod draw;
mod editions;
mod explain;
#[cfg(unix)]
mod failures;
mod formats;
mod generate;
mod hints;
mod hunt;
mod inputs;
mod kept_columns;
mod lessons;
mod level_sets;
mod markup;
mod orders;
#[cfg(unix)]
mod outputs;
mod rate;
mod readme;
mod recipes;
mod research;
mod resume;
mod round_trip;
mod rows;
mod search_version;
mod side_files;
#[cfg(unix)]
mod slow_puzzles;
#[cfg(target_os = "linux")]
mod slurm;
mod solve;
mod stats;
mod stored;
mod support;
mod training;
mod users_text;
mod variants;
mod verify;
mod workbook;
