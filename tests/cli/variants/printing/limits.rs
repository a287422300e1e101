//! Pictures keep the print rules of books.

use std::fs;

use super::super::MIXED;
use super::pictures;
use crate::support::{output, run};

/// Holds the type of `svg` to 7 pt and its lines to 0.75 pt, and its text to its height.
fn check(svg: &str) {
    let numbers = |start: &str| -> Vec<f32> {
        let values = svg.split(start).skip(1);
        values.map(|it| it.split(['"', ' ', 'p']).next().unwrap().parse().unwrap()).collect()
    };
    let scale = numbers(" width=\"")[0] / numbers("viewBox=\"0 0 ")[0];
    let least = |start| scale * numbers(start).into_iter().fold(f32::MAX, f32::min);
    let start = &svg[..300];
    assert!(least("font-size=\"") >= 7.0, "{} pt: {start}", least("font-size=\""));
    assert!(least("stroke-width=\"") >= 0.75, "{} pt: {start}", least("stroke-width=\""));
    let height = numbers(" height=\"")[0];
    assert!(numbers(" y=\"").into_iter().all(|y| scale * y < height), "{start}");
}

#[test]
fn the_default_size_suits_every_kind() {
    for options in ["", "--from-date 2027-09-20 --lang de"] {
        pictures(options, &MIXED).1.iter().flatten().for_each(|svg| check(svg));
    }
}

#[test]
fn a_refusal_names_the_least_size_that_works() {
    let order = |kind| output(&format!("generate --rules {kind} -n 2 --level easy --seed 1"), "");
    let folder = tempfile::tempdir().unwrap();
    for rows in [order("classic"), order("killer+anti-king"), order("earthquake"), MIXED.clone()] {
        let draw =
            |size| run(&format!("draw --size {size}mm -o {}", folder.path().display()), &rows);
        let refused = draw(30).stderr;
        let size = refused.split_once("use --size ").expect(&refused).1.split_once("mm").unwrap().0;
        assert_eq!(draw(size.parse::<u32>().unwrap() - 1).code, 2);
        for options in ["", "--from-date 2027-11-21 --lang pt"] {
            let (_, all) = pictures(&format!("--size {size}mm {options}"), &rows);
            all.iter().flatten().for_each(|svg| check(svg));
        }
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn narrow_days_are_of_one_size() {
    for size in ["40mm", "60mm", "85mm"] {
        let options = format!("--size {size} --from-date 2027-11-21 --lang pt");
        let (_, days) = pictures(&options, crate::book::ROWS);
        let size = |day: &[String; 2]| day[0].lines().next().unwrap().to_owned();
        assert!(days.iter().all(|day| size(day) == size(&days[0])), "{options}");
    }
}

#[test]
fn the_steps_of_every_kind_are_legible() {
    let large_killer = output("generate --rules 12x12+killer -n 1 --level easy --seed 1", "");
    for rows in [&*MIXED, &large_killer] {
        let folder = tempfile::tempdir().unwrap();
        output(&format!("explain --hardest --format svg -o {}", folder.path().display()), rows);
        let files = Vec::from_iter(fs::read_dir(&folder).unwrap());
        assert_eq!(files.len(), rows.lines().count() - 1);
        for file in files {
            check(&fs::read_to_string(file.unwrap().path()).unwrap());
        }
    }
}
