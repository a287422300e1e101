//! Damaged files: the refusal is named, and nothing is read wrongly.

use std::io::{Read, Write, repeat};

use super::*;

/// Asserts that `text` gives these ids and puzzles, and one message that holds `message`.
#[track_caller]
fn assert_damaged(text: impl AsRef<[u8]>, good: &[(u64, &str)], message: &str) {
    let (entries, errors) = read(text);
    let found: Vec<_> = entries.iter().map(|it| (it.id.clone(), it.grid.to_string())).collect();
    let good: Vec<_> = good.iter().map(|&(id, cells)| (id.into(), cells.to_owned())).collect();
    assert_eq!(found, good, "{errors:?}");
    assert!(matches!(&errors[..], [error] if error.contains(message)), "{errors:?}");
}

#[test]
fn a_bad_line_leaves_its_neighbours_their_numbers() {
    for (line, message) in [
        ("hello".into(), "found no puzzle in \"hello\""),
        ("12345".into(), "found 5 cells"),
        (B[..9].into(), "found 9 cells"),
        (B[..30].into(), "found 30 cells"),
        (format!("2 {}", &B[1..]), "found 80 cells"),
        (format!("{} {}", &B[..40], &B[40..]), "the 81 cells are split unevenly"),
        (format!("12 {}", B.replacen('.', "a", 1)), "column 8 holds 'a'"),
        (format!("{B}{C}"), "found 162 cells"),
        (format!("{B},{C}"), "found 2 different grids"),
        ("5.27E+80".into(), "a spreadsheet"),
    ] {
        let text = format!("{A}\n{line}\n{C}\n");
        assert_damaged(text, &[(1, A), (3, C)], &format!("f: line 2: {message}"));
    }
}

#[test]
fn a_bad_first_record_is_not_taken_for_a_title() {
    assert_damaged(format!("{}\n{B}\n", &A[..20]), &[(2, B)], "line 1: found 20 cells");
    assert_damaged(
        format!("puzzle,solution\n,{SOLVED_A}\n{B},\n"),
        &[(2, B)],
        "line 2: the puzzle is missing",
    );
    assert_damaged(format!("puzzle,level\nabc,easy\n{B},easy\n"), &[(2, B)], "line 2: column 1");
    assert_damaged(format!("puzzle\nabc\n{B}\n"), &[(2, B)], "line 2: found no puzzle");
    assert_damaged(
        format!("{{\"puzzle\":\"{A}\n{{\"puzzle\":\"{B}\"}}\n"),
        &[(2, B)],
        "line 1: this is not valid JSON",
    );
}

#[test]
fn no_grid_borrows_a_row_from_the_next() {
    let styles: [&dyn Fn(&str) -> String; 5] = [
        &|cells| draw(cells, |row| format!("{row}\n"), ""),
        &bare,
        &|cells| draw(cells, |row| grouped(row, 3, " "), "\n"),
        &|cells| draw(cells, |row| grouped(row, 3, "|"), "---+---+---\n"),
        &|cells| draw(cells, |row| format!("{row}\n+-+-+"), ""),
    ];
    for style in styles {
        let whole = style(B);
        let lines: Vec<_> = whole.lines().collect();
        for (place, row) in lines.iter().enumerate().filter(|(_, line)| line.contains('.')) {
            let with = |rows: &[&str]| {
                let middle = [&lines[..place], rows, &lines[place + 1..]].concat().join("\n");
                format!("{}\n{middle}\n\n{}", style(A), style(C))
            };
            for text in
                [with(&[]), with(&[row, row]), with(&[&row[1..]]), with(&[&row.replace('.', "O")])]
            {
                let (entries, errors) = read(&text);
                let found: Vec<_> = entries.iter().map(|it| it.grid.to_string()).collect();
                assert!(found == [A, C] && !errors.is_empty(), "{found:?} {errors:?} in\n{text}");
            }
        }
    }
    assert_damaged(format!("{}{}", &bare(A)[10..], bare(B)), &[], "grid 1 has 17 rows");
}

#[test]
fn a_broken_row_of_a_table_is_reported() {
    let table = |row: &str| format!("id,puzzle,note\n1,{A},x\n{row}\n3,{C},z\n");
    assert_damaged(table(&format!("2,{B},y,y")), &[(1, A), (3, C)], "line 3: the row has 4 fields");
    let (entries, errors) = read(table(&format!("2,{B},\"y")));
    assert_eq!((entries.len(), errors.len()), (1, 2));
    assert!(errors[0].contains("line 3: a quote is not closed"), "{errors:?}");
    assert!(errors[1].contains("line 4: the quote that opens on line 3"), "{errors:?}");
    assert_damaged(
        format!("puzzle,solution\n{A},{B}\n"),
        &[(1, A)],
        "the solution has blank cells",
    );
}

#[test]
fn a_broken_json_record_is_reported() {
    let record = |cells| format!(r#"{{"puzzle": "{cells}", "solution": "{SOLVED_A}"}}"#);
    for bad in [record(""), record("123"), "{}".into(), format!(r#"{{"solution": "{SOLVED_A}"}}"#)]
    {
        let records = [record(A), bad, record(C)];
        assert_damaged(records.join("\n"), &[(1, A), (3, C)], "line 2");
        assert_damaged(format!("[{}]", records.join(",\n")), &[(1, A), (3, C)], "line 2");
    }
    assert_damaged(format!("[\n{},\n", record(A)), &[], "the file ends early");
    assert_damaged(format!(r#"{{"diagonals": true, "puzzle": "{A}"}}"#), &[], "variant");
}

#[test]
fn a_cut_archive_keeps_its_whole_lines() {
    let text = format!("{A}\n").repeat(3000);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(text.as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let (entries, errors) = read(&gzip[..gzip.len() / 2]);
    assert!((1499..=1500).contains(&entries.len()), "{}", entries.len());
    assert!(matches!(&errors[..], [error] if error.contains("ends early")), "{errors:?}");
}

#[test]
fn each_limit_is_a_clear_refusal() {
    let refusal = |start: &'static str, byte, message| {
        let error = Reader::new(start.as_bytes().chain(repeat(byte)), "f").find_map(Result::err);
        assert!(
            error.as_ref().is_some_and(|it| it.is_fatal() && it.to_string().contains(message)),
            "{error:?}"
        );
    };
    refusal("# a\n", b'1', "line 2: the line is longer than the limit of 1 MiB");
    refusal("", b' ', "1 MiB");
    refusal("<a>", b' ', "256 MiB");
    let wide = String::from_iter((0..2000).map(|n| format!("c{n},")));
    assert_damaged(format!("{wide}puzzle\n{}{A}\n", ",".repeat(2000)), &[], "limit of 2,000");
    let nested = |open: &str, inner: String, close: &str, depth| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    assert_eq!(puzzles(nested("[", format!("{A:?}"), "]", 64)), [A]);
    assert_eq!(puzzles(nested("<a>", A.into(), "</a>", 64)), [A]);
    assert_damaged(nested("[", format!("{A:?}"), "]", 65), &[], "limit of 64");
    assert_damaged(nested("<a>", A.into(), "</a>", 65), &[], "limit of 64");
    assert_damaged(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", &[], "neither text");
}
