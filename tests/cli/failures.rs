//! Every command that writes, in every format, against every way to fail: the old output is whole
//! afterwards, or the new one is, and nothing else is left behind.

mod scene;

use std::fs;

use self::scene::{Files, Scene, input};
use crate::support::signal;

/// A command, with `OUT` for its output. One that reads takes stdin.
struct Writer {
    command: String,
    output: String,
}

fn writers() -> Vec<Writer> {
    let mut all = Vec::new();
    let mut add = |command: &str, output: &str| {
        all.push(Writer { command: command.into(), output: output.into() });
    };
    let formats = ["csv", "txt", "jsonl", "grid", "csv.gz", "jsonl.zst", "xlsx", "parquet"];
    for format in formats.into_iter().filter(|&it| it != "parquet" || cfg!(feature = "parquet")) {
        let output = &format!("a.{format}");
        add("generate -n 20 --seed 1 -o OUT", output);
        add("hunt -n 20 --seed 1 --clues 22 -o OUT", output);
        add("solve -o OUT", output);
        add("rate -o OUT", output);
        add("dedupe -o OUT", output);
        add("dedupe --against ../rows.csv -o /dev/null --dropped OUT", output);
        let format = format.replace("txt", "lines").replace('.', " --compress ");
        add(&format!("dataset --from - --seed 1 --format {format} -o OUT"), "a");
    }
    ["a.txt", "a.jsonl", "a.txt.zst"].into_iter().for_each(|it| add("explain -o OUT", it));
    add("dataset -n 20 --seed 1 --by-level -o OUT", "a");
    add("book -o OUT", "a.pdf");
    add("draw -o OUT", "a");
    all
}

impl Writer {
    fn reads(&self) -> bool {
        !self.command.contains(" -n ")
    }

    fn is_folder(&self) -> bool {
        self.output == "a"
    }

    fn is_workbook(&self) -> bool {
        self.command.contains("xlsx") || self.output.ends_with("xlsx")
    }

    /// Whether it writes in place, so that only a failure before its first row spares the old file.
    fn is_resumable(&self) -> bool {
        self.command.starts_with("generate") && !self.is_workbook() && self.output != "a.parquet"
    }

    /// Its output, or one of the files in that.
    fn file(&self) -> &str {
        if !self.is_folder() {
            &self.output
        } else if self.command.starts_with("draw") {
            "a/index.csv"
        } else {
            "a/README.md"
        }
    }
}

/// What a failure must leave.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Left {
    Old,
    New,
}

/// It does its worst to a scene, and says what must be left. `None` if it does not apply.
type Failure = fn(&mut Scene<'_>) -> Option<Left>;

const FAILURES: &[(&str, Failure)] = &[
    ("a full disk", |scene| scene.fails("ulimit -f 0; RUN < ../rows.csv", "File too large")),
    ("a disk that fills up", |scene| {
        scene.only(!scene.writer.is_resumable())?;
        scene.fails("ulimit -f 1; RUN < ../rows.csv", "File too large")
    }),
    ("a bad TMPDIR", |scene| {
        if scene.writer.is_workbook() {
            scene.fails("export TMPDIR=nowhere; RUN < ../rows.csv", "TMPDIR")
        } else {
            scene.works("export TMPDIR=nowhere; RUN < ../rows.csv")
        }
    }),
    ("an empty pipe", |scene| scene.only(scene.writer.reads())?.fails("true | RUN", "no puzzle")),
    ("an input that breaks off", |scene| {
        scene.only(scene.writer.reads())?.fails("RUN < ../cut.csv.gz", "stdin")
    }),
    ("a side output that cannot be made", |scene| {
        scene.only(scene.writer.command == "dedupe -o OUT")?;
        scene.fails("RUN --dropped nowhere/b.csv < ../rows.csv", "nowhere/b.csv")
    }),
    ("a side output that is the output", |scene| {
        scene.only(scene.writer.command == "dedupe -o OUT")?;
        scene.fails("RUN --dropped ./FILE < ../rows.csv", "one file")?;
        scene.fails("RUN --dropped ../link < ../rows.csv", "one file")
    }),
    ("the output is the levels file", |scene| {
        scene.holds(include_bytes!("../data/stored/levels.toml"));
        scene.fails("RUN --levels-file ../link < ../rows.csv", "also the input")
    }),
    ("the output is the pattern", |scene| {
        scene.only(!scene.writer.reads() && !scene.writer.command.starts_with("hunt"))?;
        scene.holds(include_bytes!("../data/stored/pattern.txt"));
        scene.fails("RUN --pattern FILE", "also the input")
    }),
    ("the output is the font", |scene| {
        scene.only(["book -o OUT", "draw -o OUT"].contains(&&*scene.writer.command))?;
        scene.holds(notosans::REGULAR_TTF);
        scene.fails("RUN --font FILE < ../rows.csv", "also the input")
    }),
    ("the output is stdin", |scene| {
        scene.only(scene.writer.reads())?.holds(&input());
        scene.fails("RUN < FILE", "also the input")
    }),
    ("the output feeds the pipe", |scene| {
        scene.only(scene.writer.reads())?.holds(&input());
        scene.works("cat FILE | RUN")
    }),
    ("a name that promises another format", |scene| {
        scene.only(["a", "a.txt", "a.pdf"].contains(&&*scene.writer.output))?;
        let renamed = |name| scene.writer.command.replace("OUT", name);
        ["b.png", "b.npy", "b.xls", "b.csv.xz"]
            .map(renamed)
            .iter()
            .try_fold(Left::Old, |_, it| scene.fails(&format!("\"$0\" {it} < ../rows.csv"), " ."))
    }),
    ("a time limit before the first row", |scene| {
        let script = scene.only(!scene.writer.reads())?.stalled() + " --time-limit 1ms";
        scene.fails(&script, "time limit")
    }),
    ("a signal that comes twice", |scene| {
        let mut child = scene.stall();
        signal(&child, &["TERM", "TERM"]);
        let _stdin = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        // The rows so far may be beside the old file.
        let _ =
            fs::remove_file(scene.path(&format!("{}.gridmill-unfinished", scene.writer.output)));
        Some(Left::Old)
    }),
    ("a second run, a kill, and a third run", |scene| {
        let mut child = scene.stall();
        if scene.is_locked() {
            scene.fails("RUN < ../rows.csv", "another process");
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        let left = scene.files();
        assert!(scene.old.iter().all(|(name, old)| left.get(name) == Some(old)));
        scene.works("RUN < ../rows.csv")
    }),
];

fn try_every_failure(writer: &Writer) {
    let clean = Scene::new(writer, Files::new());
    clean.works("RUN < ../rows.csv");
    let new = clean.contents();
    let old = Files::from_iter(new.keys().map(|name| (name.clone(), b"precious".into())));
    for (name, failure) in FAILURES {
        let case = format!("{} ({}) after {name}", writer.command, writer.output);
        let run = || {
            let mut scene = Scene::new(writer, old.clone());
            match failure(&mut scene) {
                Some(Left::Old) => {
                    assert!(scene.files() == scene.old, "{:?}", scene.files().keys())
                }
                Some(Left::New) => assert!(scene.contents() == new, "{:?}", scene.files().keys()),
                None => {}
            }
        };
        // A panic then names its case.
        std::thread::scope(|scope| {
            std::thread::Builder::new().name(case).spawn_scoped(scope, run).unwrap();
        });
    }
}

#[test]
fn the_old_output_is_whole_or_the_new_one_is() {
    let writers = writers();
    std::thread::scope(|scope| {
        for share in writers.chunks(writers.len().div_ceil(4)) {
            scope.spawn(|| share.iter().for_each(try_every_failure));
        }
    });
}
