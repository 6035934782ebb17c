//! The part of a file that an include asks for.

use std::ops::Range;

use super::Spliced;
use super::directive::{Include, LARGEST, Part};
use super::include::Includer;
use super::scan::{indent, lines};
use crate::diagnostic::{Refusal, counted};
use crate::markdown::front;

impl Includer<'_> {
    pub(super) fn select(
        &self,
        whole: &Spliced,
        include: &Include,
        path: &str,
    ) -> Result<Spliced, Refusal> {
        let text = whole.text();
        let all: Vec<(usize, &str)> = lines(text, 0).collect();
        let wanted: Vec<Range<usize>> = match &include.part {
            Part::Whole => {
                let is_page = include.fence.is_none() && path.ends_with("md");
                let has_front = is_page && !self.rules.keeps_front_matter;
                let start = if has_front { front::split(text, &mut Vec::new()).1 } else { 0 };
                std::iter::once(all.partition_point(|&(at, _)| at < start)..all.len()).collect()
            }
            Part::Lines(ranges) => ranges
                .iter()
                .map(|&ends| numbered(ends, all.len(), path))
                .collect::<Result<_, _>>()?,
            Part::Anchor(name) => {
                std::iter::once(anchored(&all, name, path, self.rules.open_anchors)?).collect()
            }
        };
        let drops_marks = matches!(include.part, Part::Anchor(_)) || self.rules.drops_marks;
        let taken = wanted.iter().flat_map(|lines| &all[lines.clone()]).map(|&(_, line)| line);
        let indents =
            taken.filter(|line| !line.trim().is_empty() && mark(line).is_none()).map(indent);
        let shared = if include.dedent { indents.min().unwrap_or(0) } else { 0 };
        let mut part = whole.emptied();
        let mut take = |index: usize, prefix: &str| {
            let (at, line) = all[index];
            if !(drops_marks && mark(line).is_some()) && part.text().len() <= LARGEST {
                part.insert(prefix, whole.span(at..at));
                part.copy(
                    whole,
                    at + shared.min(indent(line))..(at + line.len() + 1).min(text.len()),
                );
            }
        };
        match include.hiding {
            None => wanted.into_iter().flatten().for_each(|index| take(index, "")),
            Some(prefix) => (0..all.len()).for_each(|index| {
                take(
                    index,
                    if wanted.iter().any(|lines| lines.contains(&index)) { "" } else { prefix },
                )
            }),
        }
        Ok(part)
    }
}

/// A range may end past the file, as the other tools allow, but must hold a line.
fn numbered((first, last): (i64, i64), count: usize, path: &str) -> Result<Range<usize>, Refusal> {
    let line = |number: i64| match number < 0 {
        true => (count + 1).saturating_sub(number.unsigned_abs() as usize),
        false => number as usize,
    };
    let range = line(first).max(1) - 1..line(last).min(count);
    match range.is_empty() {
        false => Ok(range),
        true => Err(Refusal::input(format!(
            "{path} has {}, and the requested lines are outside it",
            counted(count, "line")
        ))),
    }
}

fn anchored(
    all: &[(usize, &str)],
    name: &str,
    path: &str,
    may_be_open: bool,
) -> Result<Range<usize>, Refusal> {
    let marks = || all.iter().enumerate().filter_map(|(index, line)| Some((index, mark(line.1)?)));
    let find = |opens: bool, from: usize| {
        marks()
            .find(|&(index, mark)| index >= from && mark == (opens, name))
            .map(|(index, _)| index)
    };
    let first = find(true, 0).ok_or_else(|| {
        Refusal::input(format!("{path} has no anchor `{name}`"))
            .hint(format!("mark the part with comments `ANCHOR: {name}` and `ANCHOR_END: {name}`"))
            .suggest(name, marks().map(|(_, (_, name))| name))
    })?;
    let last = find(false, first).or(may_be_open.then_some(all.len())).ok_or_else(|| {
        Refusal::input(format!("the anchor `{name}` never ends in {path}"))
            .hint(format!("end the part with a comment `ANCHOR_END: {name}`"))
    })?;
    Ok(first + 1..last)
}

/// If a line marks an end of a part: whether that is its start, and its name.
fn mark(line: &str) -> Option<(bool, &str)> {
    const MARKS: [(&str, bool); 6] = [
        ("ANCHOR:", true),
        ("ANCHOR_END:", false),
        ("- [start:", true),
        ("- [end:", false),
        ("start snippet ", true),
        ("end snippet ", false),
    ];
    let (opens, rest) = MARKS.iter().find_map(|(mark, opens)| {
        let (before, rest) = line.split_once(mark)?;
        (!mark.starts_with('-') || before.contains("8<")).then_some((*opens, rest.trim_start()))
    })?;
    let name = rest.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next()?;
    // A comment of HTML may end right after the name.
    let name = name.strip_suffix("--").unwrap_or(name);
    (!name.is_empty()).then_some((opens, name))
}
