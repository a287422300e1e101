//! What holds for any file.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use super::*;
use crate::files::write::{Compression, Format, Writer};
use crate::vocabulary::{Blank, Column, Grade, Grid, Levels, Rating, Record};

fn formats() -> Vec<Format> {
    let mut formats = vec![Format::Csv, Format::Lines, Format::Jsonl, Format::Grid, Format::Xlsx];
    formats.extend(cfg!(feature = "parquet").then_some(Format::Parquet));
    formats
}

fn written(
    format: Format,
    columns: &[Column],
    blank: Blank,
    compression: Compression,
    records: &[Record],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let writer = Writer::new(&mut bytes, format, columns);
    let mut writer = writer.with_blank(blank).with_compression(compression);
    records.iter().for_each(|record| writer.write(record.clone()).unwrap());
    writer.finish().unwrap();
    bytes
}

/// Any clues of a full grid, with or without the rest of a record.
fn record() -> impl Strategy<Value = Record> {
    let cells = subsequence(Vec::from_iter(0..81), 17..=80);
    (select(&[SOLVED_A, SOLVED_B][..]), cells, 1..u64::MAX >> 12, any::<bool>()).prop_map(
        |(solution, cells, id, is_solved)| {
            let solution: Grid = solution.parse().unwrap();
            let mut record = Record::new(
                id,
                solution.only(cells.into_iter().map(crate::vocabulary::Cell::new).collect()),
            );
            record.solutions = Some(2);
            if is_solved {
                (record.solution, record.canonical) =
                    (Some(solution.into()), record.puzzle.classic().copied());
                let mut grade = Grade::default();
                grade.rating = Rating::from_tenths(42);
                record.set_grade(grade, &Levels::default());
            }
            record
        },
    )
}

/// Pieces of every layout, to be strung together at random.
fn scraps() -> impl Strategy<Value = String> {
    let marks = [
        "\n",
        "\n",
        "\n",
        "\r",
        ",",
        ";",
        "\t",
        " ",
        "|",
        "\"",
        "#",
        "{",
        "}",
        "[",
        "]",
        ":",
        "<a>",
        "</a>",
        "<game data=\"",
        "\"/>",
        "puzzle",
        "\"puzzle\":",
        "solution",
        "id",
        "3",
        "é",
        "…",
        "+---+\n",
        "---------\n",
        ",,,,,,,,\n",
        "5274..1..\n",
        ".....381.\n123456789\n.5.......\n",
        "1 2 3 45 5 6 7 8 9\n",
        "[State]",
        "1E+80",
        "+",
        "=",
        "# id=",
        A,
        B,
        SOLVED_A,
    ];
    prop::collection::vec(select(marks.to_vec()), 0..40).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn any_bytes_give_puzzles_or_an_error(bytes in prop::collection::vec(any::<u8>(), 0..300)) {
        let (entries, errors) = read(bytes);
        prop_assert!(entries.len() + errors.len() > 0);
    }

    #[test]
    fn any_text_gives_puzzles_or_an_error(text in scraps()) {
        let (entries, errors) = read(text);
        prop_assert!(entries.len() + errors.len() > 0);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn what_is_written_is_read_back(
        records in prop::collection::vec(record(), 1..6),
        format in select(formats()),
        others in subsequence(Column::ALL, 0..=Column::ALL.len()).prop_shuffle(),
        blank in select(&[Blank::Dot, Blank::Zero][..]),
        compression in select(&[Compression::None, Compression::Gzip, Compression::Zstd][..]),
    ) {
        let mut columns = others;
        if !columns.contains(&Column::Puzzle) {
            columns.push(Column::Puzzle);
        }
        let (entries, errors) = read(written(format, &columns, blank, compression, &records));
        prop_assert_eq!((entries.len(), errors), (records.len(), Vec::new()));
        for (number, (entry, record)) in (1_u64..).zip(entries.iter().zip(&records)) {
            let claims = entry.claims();
            prop_assert_eq!(&entry.grid, &record.puzzle);
            prop_assert_eq!(claims.solution.as_ref(), record.solution.as_ref().filter(|_| columns.contains(&Column::Solution)));
            if format != Format::Lines {
                let id = if columns.contains(&Column::Id) { record.id.clone() } else { number.into() };
                prop_assert_eq!(&entry.id, &id);
                let rating = record.grade.filter(|_| columns.contains(&Column::Rating));
                prop_assert_eq!(claims.rating.as_deref(), rating.map(|_| "4.2"));
            }
        }
    }

    #[test]
    fn any_damage_gives_puzzles_or_an_error(
        record in record(),
        format in select(formats()),
        changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = written(format, Column::DEFAULT, Blank::Dot, Compression::None, &[record]);
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        prop_assert!(reader(bytes).count() > 0);
    }
}
