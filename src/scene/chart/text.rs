//! Fitting an author's words into a chart. Text is wrapped and at last cut, but never made smaller
//! than it can be read. A cut is marked, and keeps both ends, where names tend to differ.

use itertools::Itertools;

use super::{LEAD, TEXT};
use crate::scene::label::Piece;
use crate::scene::{Label, Point, Scene};

/// No chart has room for more characters of one text, so the rest is never measured.
const LONGEST: usize = 200;
/// Names that agree for longer than this at either end could be cut to the same label.
const MOST_SHARED: usize = 24;

/// The names, with a long start or end that all share cut short, and none too long to measure.
pub fn bounded(names: Vec<String>) -> Vec<String> {
    let names = names.into_iter().map(|name| name.chars().collect_vec()).collect_vec();
    let shortest = names.iter().map(Vec::len).min().filter(|_| names.len() > 1).unwrap_or(0);
    let start =
        (0..shortest).take_while(|&at| names.iter().map(|name| name[at]).all_equal()).count();
    let end = (1..=shortest - start)
        .take_while(|&back| names.iter().map(|name| name[name.len() - back]).all_equal())
        .count();
    let shared = |part: &[char]| cut(part, if part.len() > MOST_SHARED { 16 } else { LONGEST });
    let bound = |name: &Vec<char>| {
        let middle = cut(&name[start..name.len() - end], LONGEST);
        // Every digit of a number counts.
        match name.len() <= LONGEST && name.iter().all(|c| !c.is_alphabetic()) {
            true => name.iter().collect(),
            false => shared(&name[..start]) + &middle + &shared(&name[name.len() - end..]),
        }
    };
    names.iter().map(bound).collect()
}

/// At most `kept` of the characters, with an ellipsis for those in the middle.
fn cut(text: &[char], kept: usize) -> String {
    if text.len() <= kept {
        return text.iter().collect();
    }
    text[..kept - kept / 2].iter().chain(&['…']).chain(&text[text.len() - kept / 2..]).collect()
}

/// The text in at most `most` lines of this width, if it can be broken between words.
pub fn wrapped(text: &str, size: f64, width: f64, most: usize) -> Option<Vec<Label>> {
    // A hyphen before a digit may be a sign, or part of a date.
    let is_break = |(at, c): (usize, char)| {
        let next = text[at + c.len_utf8()..].chars().next();
        let parts_words = "-_/".contains(c) && at > 0 && next.is_some_and(char::is_alphabetic);
        (c == ' ' || parts_words).then_some(at + 1)
    };
    let ends = text.char_indices().filter_map(is_break).chain([text.len()]);
    fill(text, ends, size, width, most)
}

/// Lines that each reach the last of the `ends` that they have room for.
fn fill(
    text: &str,
    ends: impl Iterator<Item = usize>,
    size: f64,
    width: f64,
    most: usize,
) -> Option<Vec<Label>> {
    let line = |from: usize, to: usize| Label::text(text[from..to].trim()).size(size);
    let (ends, mut start, mut lines) = (ends.collect_vec(), 0, Vec::new());
    while start < text.len() {
        let rest = &ends[ends.partition_point(|&end| end <= start)..];
        let fitting = rest.partition_point(|&end| line(start, end).width() <= width);
        let end = *rest[..fitting].last().filter(|_| lines.len() < most)?;
        lines.push(line(start, end));
        start = end;
    }
    Some(lines)
}

/// The text in at most `most` lines of this width, broken anywhere and cut if need be.
pub fn squeezed(text: &str, size: f64, width: f64, most: usize) -> Vec<Label> {
    let characters = text.chars().collect_vec();
    let attempt = |kept: usize| {
        let text = cut(&characters, kept);
        let ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
        wrapped(&text, size, width, most).or_else(|| fill(&text, ends, size, width, most))
    };
    attempt(LONGEST).unwrap_or_else(|| {
        let counts = (1..characters.len().min(LONGEST)).collect_vec();
        attempt(counts.partition_point(|&kept| attempt(kept).is_some())).unwrap_or_default()
    })
}

/// The lines of a title; none if it is empty. One with a formula stays on one line.
pub fn title(label: &Label, width: f64) -> Vec<Label> {
    match &label.pieces[..] {
        [Piece::Text(text)] => squeezed(text, TEXT, width, 2),
        _ => vec![label.clone().size(TEXT).fit(width)],
    }
}

pub fn widest<'a>(labels: impl IntoIterator<Item = &'a Label>) -> f64 {
    labels.into_iter().map(Label::width).fold(0.0, f64::max)
}

pub fn height(lines: &[Label]) -> f64 {
    lines.len() as f64 * LEAD
}

/// Sets lines one under another about `middle`, each as `style` makes it.
pub fn set(scene: &mut Scene, middle: Point, lines: &[Label], style: impl Fn(Label) -> Label) {
    for (row, line) in lines.iter().enumerate() {
        let line = style(line.clone());
        let offset = (row as f64 + 0.5) * LEAD - height(lines) / 2.0;
        scene.label(middle + Point::polar(offset, 0.5 + line.angle / 360.0), line);
    }
}
