//! `--resume`: whatever broke the run, the file ends up as an unbroken run's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::support::{Run, finish, gridmill, output, program, run};

/// Quick to make, even without optimisation.
const ORDER: &str = "--clues 60 --columns id,puzzle,solution --threads 2";

fn arguments(path: &Path, options: &str) -> Vec<OsString> {
    let words = format!("generate {options} -o");
    words.split_whitespace().map(OsString::from).chain([path.into()]).collect()
}

fn generate(path: &Path, options: &str) -> Run {
    finish(gridmill().args(arguments(path, options)))
}

fn scratch(name: &str) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    (folder, path)
}

fn note(path: &Path) -> PathBuf {
    format!("{}.gridmill-resume", path.display()).into()
}

fn content(path: &Path) -> String {
    let file = File::open(path).unwrap();
    let text: Box<dyn Read> = match path.extension().unwrap().to_str() {
        Some("gz") => Box::new(flate2::read::MultiGzDecoder::new(file)),
        Some("zst") => Box::new(zstd::Decoder::new(file).unwrap()),
        _ => Box::new(file),
    };
    std::io::read_to_string(text).unwrap()
}

fn length(path: &Path) -> u64 {
    path.metadata().map_or(0, |it| it.len())
}

#[test]
fn a_run_killed_again_and_again_ends_as_an_unbroken_one() {
    let order = format!("{ORDER} -n 12000 --seed 5");
    let unbroken = output(&format!("generate {order}"), "");
    for name in ["a.csv", "a.csv.gz", "a.csv.zst"] {
        let (_folder, path) = scratch(name);
        let mut broken = 0;
        for round in 0..12 {
            let mut command = Command::new(program());
            command.args(arguments(&path, &format!("{order} --resume"))).stderr(Stdio::null());
            let (mut child, before) = (command.spawn().unwrap(), length(&path));
            // The first rounds strike while it starts up, and the others while it writes.
            while round > 3 && length(&path) <= before && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(200));
            }
            std::thread::sleep(Duration::from_micros(round * 7919 % 4000));
            child.kill().unwrap();
            broken += usize::from(!child.wait().unwrap().success());
        }
        assert!(broken > 3, "{name} was done too soon");
        assert_eq!(generate(&path, &format!("{order} --resume")).code, 0);
        assert!(content(&path) == unbroken, "{name}");
    }
}

#[test]
fn a_file_cut_anywhere_is_made_whole_without_the_seed() {
    for (name, format) in [
        ("a.csv", "csv"),
        ("a.txt", "lines"),
        ("a.txt", "grid"),
        ("a.jsonl.zst", "jsonl"),
        ("a.csv.gz", "csv"),
    ] {
        let (_folder, path) = scratch(name);
        let order = format!("{ORDER} -n 3 --format {format}");
        generate(&path, &order);
        let (bytes, whole) = (fs::read(&path).unwrap(), content(&path));
        for cut in (0..bytes.len()).step_by(bytes.len() / 7).chain([1, 19, bytes.len() - 1]) {
            fs::write(&path, &bytes[..cut]).unwrap();
            let resumed = generate(&path, &format!("{order} --resume"));
            assert_eq!(resumed.code, 0, "{format} cut at {cut}: {}", resumed.stderr);
            assert_eq!(content(&path), whole, "{format} cut at {cut}");
        }
    }
}

#[test]
fn a_complete_file_is_left_alone() {
    let (_folder, path) = scratch("a.csv");
    let order = format!("{ORDER} --resume");
    assert_eq!(generate(&path, &order).code, 0);
    let changed = || [&path, &note(&path)].map(|it| it.metadata().unwrap().modified().unwrap());
    let (before, again) = (changed(), generate(&path, &order));
    assert_eq!((again.code, changed()), (0, before));
    assert!(again.stderr.contains("complete"), "{}", again.stderr);
}

#[test]
fn a_complete_file_under_an_old_record_keeps_its_bytes() {
    let (_folder, path) = scratch("a.csv.gz");
    generate(&path, ORDER);
    date_record_back(&path, Some(0));
    let (before, again) = (fs::read(&path).unwrap(), generate(&path, &format!("{ORDER} --resume")));
    assert!(again.stderr.contains("complete"), "{}", again.stderr);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_refusal_changes_nothing() {
    let (_folder, path) = scratch("a.csv");
    let order = format!("{ORDER} --seed 1");
    generate(&path, &order);
    fs::write(&path, &content(&path)[..500]).unwrap();
    let refused = |options: &str, cause: &str| {
        let files = || (fs::read(&path).unwrap(), fs::read(note(&path)).ok());
        let (before, run) = (files(), generate(&path, options));
        assert_eq!((run.code, files()), (2, before), "{options}");
        assert!(run.stderr.contains(cause), "{options}: {}", run.stderr);
    };
    refused(&format!("{ORDER} --resume --seed 2"), "different seed");
    refused(&format!("{order} --resume -n 11"), "different order");
    refused(&format!("{order} --resume --force --symmetry half-turn"), "different order");
    refused(&format!("{order} --resume --shard 0/2"), "different range of ids");
    refused(&format!("{order} --resume --blank 0"), "different layout");

    let saved = fs::read_to_string(note(&path)).unwrap();
    fs::write(note(&path), saved.replace("\"seed\": 1", "\"seed\": 3")).unwrap();
    refused(&format!("{ORDER} --resume"), "damaged");
    fs::write(note(&path), "{\"format\": 99}").unwrap();
    refused(&format!("{order} --resume"), "format 99");
    fs::remove_file(note(&path)).unwrap();
    refused(&format!("{order} --resume"), "missing");
}

/// Turns the record of `path` into one of format 1, which has no checksum of the file. With a
/// `search`, it is also one of that version.
pub fn date_record_back(path: &Path, search: Option<u32>) {
    let mut record: Map<String, Value> = serde_json::from_str(&content(&note(path))).unwrap();
    record.shift_remove("written");
    record.extend([("format".into(), 1.into()), ("check".into(), "".into())]);
    record.extend(search.map(|search| ("search".into(), search.into())));
    let digest = Sha256::digest(serde_json::to_vec(&record).unwrap());
    record["check"] =
        digest[..8].iter().map(|byte| format!("{byte:02x}")).collect::<String>().into();
    fs::write(note(path), serde_json::to_vec(&record).unwrap()).unwrap();
}

#[test]
fn a_file_that_was_changed_is_refused_under_any_record() {
    let order = "-n 40 --seed 1 --level easy --format lines";
    let made = |order: &str| output(&format!("generate {order}"), "");
    let own = made(order);
    let lines = Vec::from_iter(own.split_inclusive('\n'));
    let utf_16 = |bytes: fn(u16) -> [u8; 2], mark| {
        Vec::from_iter(format!("{mark}{own}").encode_utf16().flat_map(bytes))
    };
    // The last two still meet the order, which is all that can be asked of an older search's rows.
    let changes: [Vec<u8>; _] = [
        [&lines[..5], &lines[15..]].concat().concat().into(),
        [&lines[..5], &lines[15..30]].concat().concat().into(),
        made(&order.replace("easy", "hard")).into(),
        made(&order.replace("easy", "hard").replace("40", "20")).into(),
        utf_16(u16::to_le_bytes, "\u{FEFF}"),
        utf_16(u16::to_be_bytes, ""),
        own.replace('\n', "\r\n").into(),
        own.replace('\n', "\r").into(),
        format!("{own}my note").into(),
        format!("{}my note", lines[0]).into(),
        [&lines[..1], &lines[2..3], &lines[1..2], &lines[3..30]].concat().concat().into(),
        made(&order.replace("seed 1", "seed 2")).into(),
    ];
    for (dated, spared) in [(None, 0), (Some(None), 0), (Some(Some(0)), 2)] {
        let (_folder, path) = scratch("a.txt");
        generate(&path, order);
        dated.inspect(|&search| date_record_back(&path, search));
        for (number, changed) in changes[..changes.len() - spared].iter().enumerate() {
            fs::write(&path, changed).unwrap();
            let run = generate(&path, &format!("{order} --resume"));
            assert!(run.stderr.contains("was changed"), "{dated:?} {number}: {}", run.stderr);
            assert!(run.code == 2 && fs::read(&path).unwrap() == *changed, "{dated:?} {number}");
        }
    }
}

#[test]
fn an_order_that_may_repeat_itself_learns_the_rows_that_stay() {
    let (_folder, path) = scratch("a.txt");
    let order = "-n 3 --seed 1 --clues 18";
    generate(&path, order);
    let known = include_str!("../../data/puzzles/18-clue.txt").lines().nth(1).unwrap();
    for (rows, code) in [(2, 2), (1, 0)] {
        fs::write(&path, format!("{known}\n").repeat(rows)).unwrap();
        assert_eq!(generate(&path, &format!("{order} --resume")).code, code);
    }
    assert!(content(&path).starts_with(known));
    assert_eq!(output("dedupe", &content(&path)).lines().count(), 3);
}

#[test]
fn what_cannot_be_resumed_says_so_before_it_starts() {
    let (folder, path) = scratch("a.xlsx");
    assert!(generate(&path, "--resume").stderr.contains("cannot be resumed"));
    assert!(run("generate --resume", "").stderr.contains("regular file"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn overwriting_a_file_takes_its_record_away() {
    let (_folder, path) = scratch("a.csv");
    generate(&path, ORDER);
    assert!(note(&path).exists());
    finish(gridmill().args(["solve", "--force", "-o"]).arg(&path).write_stdin(".".repeat(81)));
    assert!(!note(&path).exists());
}

#[test]
fn shards_without_headers_join_into_the_whole() {
    let (folder, joined) = scratch("all.csv.gz");
    let order = format!("{ORDER} -n 100 --seed 3");
    let shards = ["0/3", "1/3 --no-header", "2/3 --no-header"].map(|shard| {
        let path = folder.path().join(format!("{}.csv.gz", &shard[..1]));
        assert_eq!(generate(&path, &format!("{order} --resume --shard {shard}")).code, 0);
        fs::read(path).unwrap()
    });
    fs::write(&joined, shards.concat()).unwrap();
    assert_eq!(content(&joined), output(&format!("generate {order}"), ""));
}

#[test]
#[cfg(unix)]
fn a_full_disk_is_exit_code_2_and_then_resumes() {
    let (_folder, path) = scratch("a.csv");
    let order = format!("{ORDER} -n 500 --seed 2 --resume");
    // A limit on the size of files fails a write as a full disk does.
    let limited = "trap '' XFSZ; ulimit -f 40; exec \"$@\"";
    let mut command = Command::new("sh");
    let full = command
        .args(["-c", limited, "sh"])
        .arg(program())
        .args(arguments(&path, &order))
        .output()
        .unwrap();
    assert_eq!(full.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&full.stderr).contains("cannot write") && length(&path) > 0);
    assert_eq!(generate(&path, &order).code, 0);
    assert_eq!(content(&path), output(&format!("generate {ORDER} -n 500 --seed 2"), ""));
}
