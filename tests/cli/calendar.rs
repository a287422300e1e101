//! The column `date`: in orders, in pictures and on a page.

use crate::book::rows;
use crate::dedupe::Desk;
use crate::support::{output, run};

#[test]
fn each_day_of_an_order_has_its_own_level() {
    let order =
        "generate --level-set week --from-date 2027-01-01 --to-date 2027-01-09 --days sat,mon-tue";
    let dated = output(&format!("{order} --columns date,level --no-header"), "");
    assert_eq!(
        dated,
        "2027-01-02,saturday\n2027-01-04,monday\n2027-01-05,tuesday\n2027-01-09,saturday\n"
    );
}

#[test]
fn dates_change_no_puzzle_and_follow_the_ids_into_shards() {
    let order = "generate -n 6 --seed 1 --no-header";
    let dated = output(&format!("{order} --from-date 2027-12-28 --shard 1/2"), "");
    let plain = output(order, "");
    let dates = ["2027-12-31", "2028-01-01", "2028-01-02"];
    let rows = plain.lines().skip(3).zip(dates).map(|(row, date)| format!("{row},{date}\n"));
    assert_eq!(dated, String::from_iter(rows));
    assert_eq!(
        output("rate --columns date --no-header", &format!("puzzle,Date\n{},x\n", &dated[2..83])),
        "x\n"
    );
}

#[test]
fn a_calendar_that_cannot_be_kept_is_refused() {
    for (options, words) in [
        ("--days sat", "--from-date"),
        ("--from-date 2027-01-01 --days caturday", "no weekday"),
        ("--from-date 9999-12-30", "9999"),
        ("--from-date 2027-01-02 --to-date 2027-01-01", "no puzzle falls"),
        ("--from-date 2027-01-01 --to-date 2027-02-01 -n 3", "leave one out"),
        ("--from-date 2027-01-01 --level-set week --level monday", "Friday 2027-01-01"),
    ] {
        let refused = run(&format!("generate {options}"), "");
        assert!(refused.code == 2 && refused.stderr.contains(words), "{}", refused.stderr);
    }
}

#[test]
fn a_run_is_resumed_only_with_its_own_dates() {
    let desk = Desk::with(&[]);
    let order = "generate -n 3 --seed 1 --resume -o a.csv --from-date";
    desk.output(&format!("{order} 2027-01-01"));
    assert_eq!(desk.run(&format!("{order} 2027-01-02")).code, 2);
}

fn week_and_killers() -> Desk {
    let desk = Desk::with(&[]);
    desk.output("generate -n 3 --seed 1 --from-date 2027-01-01 --days fri,sun,tue -o week.csv");
    desk.output(
        "generate -n 1 --seed 1 --rules killer --from-date 2027-01-01 --days sat -o killer.csv",
    );
    desk
}

#[test]
fn pictures_follow_the_dates_of_all_their_files() {
    let desk = week_and_killers();
    desk.output("draw week.csv killer.csv --credit A&B -o out");
    let index = desk.read("out/index.csv");
    let dates = Vec::from_iter(index.lines().map(|line| line.rsplit(',').next().unwrap()));
    assert_eq!(dates, ["date", "2027-01-01", "2027-01-02", "2027-01-03", "2027-01-05"]);

    let picture = |day| desk.read(&format!("out/puzzle-2027-01-{day}.svg"));
    let last_digits = |svg: String| {
        let filled = svg.rsplit("class=\"filled\"").next().unwrap().lines();
        String::from_iter(
            filled
                .filter(|it| it.starts_with("<text x"))
                .map(|it| it.split(['>', '<']).nth(2).unwrap()),
        )
    };
    assert_eq!(last_digits(picture("03")), last_digits(desk.read("out/solution-2027-01-02.svg")));
    assert!(picture("03").contains("Yesterday") && picture("05").contains("Previous answer"));
    assert!(picture("01").contains("Friday 1 January 2027") && picture("01").contains("A&amp;B"));
}

#[test]
fn two_puzzles_of_one_kind_on_one_day_are_refused() {
    let desk = week_and_killers();
    desk.output("generate -n 1 --seed 2 --from-date 2027-01-02 -o saturday.csv");
    desk.output("draw saturday.csv killer.csv -o both");
    assert!(desk.read("both/index.csv").contains("puzzle-2027-01-02-killer.svg"));
    desk.output("generate -n 1 --seed 2 --from-date 2027-01-03 -o sunday.csv");
    for command in ["draw -o out", "solve -o page.html"] {
        let refused = desk.run(&format!("{command} week.csv sunday.csv"));
        assert!(refused.code == 2 && refused.stderr.contains("2027-01-03"), "{}", refused.stderr);
    }
    assert!(["out", "page.html"].iter().all(|name| !desk.0.path().join(name).exists()));
}

#[test]
fn a_date_that_could_be_two_days_is_refused() {
    let desk = Desk::with(&[("a.csv", &format!("puzzle,date\n{},3/1/2027\n", rows()[0][1]))]);
    for command in ["draw -o out", "solve -o page.html"] {
        let refused = desk.run(&format!("{command} a.csv"));
        assert!(refused.code == 2 && refused.stderr.contains("YYYY-MM-DD"), "{}", refused.stderr);
    }
    desk.output("draw a.csv --renumber -o out");
}
