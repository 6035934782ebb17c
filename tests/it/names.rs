//! Plans for a list of names.

use std::collections::BTreeSet;

use crate::harness::{Project, Run};

const FIVE: &str = "Zoë\nO'Brien, Pat\nMaría José de la Cruz Fernández\n<b>&\nŁukasz\n";

fn plan(list: impl AsRef<[u8]>, arguments: &str) -> Run {
    Project::new().with("list.txt", list).run(&format!("show {arguments} names=list.txt"))
}

fn numbered(count: usize) -> String {
    (1..=count).map(|number| format!("Pupil {number}\n")).collect()
}

#[test]
fn every_two_guests_sit_together_once_and_the_list_comes_first() {
    let csv = plan(FIVE, "designs.find shape=C5 --format csv").exits(0).stdout;
    let rounds: Vec<Vec<String>> = (csv::Reader::from_reader(csv.as_bytes()).records())
        .map(|record| record.unwrap().iter().skip(1).map(String::from).collect())
        .collect();
    assert_eq!(rounds[0], FIVE.lines().collect::<Vec<_>>());
    let pairs: BTreeSet<BTreeSet<&String>> = (rounds.iter())
        .flat_map(|seats| (0..5).map(move |at| [&seats[at], &seats[(at + 1) % 5]].into()))
        .collect();
    assert_eq!((rounds.len(), pairs.len()), (2, 10));
}

#[test]
fn a_grid_is_printed_in_rows() {
    plan("a\nbb\nc\nd\ne\nf\n", "designs.cover shape=P2xP3")
        .exits(0)
        .prints("Round 1 of 3\n  a  | bb | c\n  d  | e  | f\n")
        .says("lower bound is also 3");
}

#[test]
fn a_list_as_people_save_it_gives_the_same_plan() {
    let clean = plan(FIVE, "designs.find shape=C5").exits(0).stdout;
    for list in [
        format!("\u{feff}{}", FIVE.replace('\n', "\r\n")),
        FIVE.replace('\n', "\r"),
        FIVE.replace('\n', " \t\n\u{a0}\n  "),
        FIVE.trim_end().replace('ë', "e\u{308}").replace(' ', "  "),
    ] {
        assert_eq!(plan(list, "designs.find shape=C5").exits(0).stdout, clean);
    }
}

#[test]
fn an_errory_list_gets_its_cause() {
    let find = "designs.find shape=C3";
    plan(FIVE, find).exits(1).says("list.txt has 5 names, but C3 has 3 places");
    plan("Ann, Bob, Cy", find).exits(1).says("one name on each line");
    plan("Zoë\n\nBob\nZoe\u{308} ", find).exits(1).says("list.txt:4").says("`Zoë`").says("line 1");
    plan("A\0\nB\nC", find).exits(1).says("U+0000");
    plan("x".repeat(201), find).exits(1).says("at most 200 characters");
    plan(b"Zo\xeb\nB\nC", find).exits(2).says("UTF-8");
    plan(numbered(201), "designs.find shape=C201").exits(2).says("at most 200 names");
}

#[test]
fn where_no_design_exists_the_covering_is_suggested() {
    plan(numbered(8), "designs.find shape=C8").exits(0).prints("impossible").says("designs.cover");
}

#[test]
fn the_pdf_has_as_many_sheets_of_a4_as_it_needs() {
    for (shape, count, sheets) in [("C9", 9, 1), ("C31", 31, 8)] {
        let find = format!("designs.find shape={shape} --format pdf");
        let pdf = plan(numbered(count), &find).exits(0).stdout;
        assert_eq!(pdf.matches("/MediaBox").count(), sheets);
        assert!(pdf.contains("0 0 595.27"));
    }
}

#[test]
fn names_stay_text_and_none_is_dropped() {
    let svg = plan(FIVE, "designs.find shape=C5 --format svg").exits(0);
    svg.prints("&lt;b&gt;&amp;").prints("Fernández");
    plan("=1+1\nB\nC", "designs.find shape=C3 --format csv").exits(0).prints("'=1+1");
    plan("李\nB\nC", "designs.find shape=C3 --format pdf").exits(2).says("李");
    plan("李\nB\nC", "designs.find shape=C3").exits(0).prints("李");
}
