//! How a table's columns are set: which stand together, and how their digits line up.
//!
//! HTML and LaTeX both start from here, so they agree. Nothing here changes a value, and claims,
//! CSV and JSON see the columns as they are.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Heading, Table, Value};
use crate::number::{Form, Number, Unit};
use crate::scene::Label;
use crate::tex::{self, Formula, Typesetter};

/// A number longer than this may break across lines, and so cannot be lined up.
pub const LONG_NUMBER: usize = 30;
/// A word such as "NA" or "timeout" may stand among numbers.
const LONGEST_WORD: usize = 12;

/// Characters that are not shown but take room, so that the digits of a column line up.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Padding {
    /// Between the value and its deviation.
    pub inner: String,
    /// At the end of the cell.
    pub outer: String,
}

impl Table {
    /// The columns as they are shown.
    pub(crate) fn headings(&self) -> Vec<Heading> {
        let usual = || (0..self.columns.len()).map(|at| self.heading(at)).collect();
        let mut headings = self.headings.clone().unwrap_or_else(usual);
        headings.iter_mut().take(self.count_keys()).for_each(|heading| heading.is_key = true);
        for heading in
            headings.iter_mut().filter(|heading| heading.name == self.columns[heading.column])
        {
            let unit = self.unwritten_unit(heading).filter(|unit| !unit.is_named_in(&heading.name));
            heading.name.extend(unit.map(|unit| format!(" ({unit})")));
        }
        headings
    }

    /// The unit that all the numbers of a column have, if none is written with it.
    fn unwritten_unit(&self, heading: &Heading) -> Option<Unit> {
        let numbers = self
            .rows
            .iter()
            .map(|row| &row[heading.column].fact.value)
            .filter(|value| value.exact().is_some());
        let unit = |value: &Value| value.unit().filter(|_| Number::read(value.plain()).is_some());
        let is_percent = heading.style.unwrap_or(self.style).form == Some(Form::Percent);
        numbers
            .map(unit)
            .all_equal_value()
            .ok()?
            .filter(|unit| *unit != Unit::fraction() && !is_percent)
    }

    /// A column on its own, under its own name.
    pub(crate) fn heading(&self, column: usize) -> Heading {
        let values = self.rows.iter().map(|row| &row[column].fact.value);
        let (numbers, words): (Vec<_>, Vec<_>) = values
            .filter(|value| !value.plain().is_empty())
            .partition(|value| value.exact().is_some());
        // Among keys, a word is as much a name as the numbers are.
        let most_words = if column == 0 { 0 } else { 3 * numbers.len() };
        let is_short = |word: &&Value| word.plain().chars().count() <= LONGEST_WORD;
        let is_numeric =
            !numbers.is_empty() && words.len() <= most_words && words.iter().all(is_short);
        Heading { name: self.columns[column].clone(), column, is_numeric, ..Heading::default() }
    }
}

impl Heading {
    /// Gives it a name of the author's, in which dollar signs may enclose formulas.
    pub fn rename(&mut self, name: &str) -> Result<(), String> {
        let piece = |(at, part): (usize, &str)| {
            let formula = (at % 2 == 1).then(|| Typesetter::plain().convert(part, false));
            Ok((part.to_owned(), formula.transpose().map_err(|error| error.message)?))
        };
        let has_formulas = Label::authored(name)?.has_formula();
        let pieces = name.split('$').enumerate().filter(|_| has_formulas).map(piece);
        (self.typeset, self.name) = (pieces.collect::<Result<_, String>>()?, name.into());
        Ok(())
    }

    /// The name, from a way to write its words and one to write its formulas.
    pub fn pieces<T>(&self, words: impl Fn(&str) -> T, formula: impl Fn(&Formula) -> T) -> Vec<T> {
        match &self.typeset[..] {
            [] => vec![words(&self.name)],
            pieces => pieces
                .iter()
                .map(|(text, math)| math.as_ref().map_or_else(|| words(text), &formula))
                .collect(),
        }
    }

    pub fn to_latex(&self, words: impl Fn(&str) -> String) -> String {
        self.pieces(words, |formula| format!("${}$", tex::math(&formula.tex))).concat()
    }

    /// The padding of each cell, from its value and deviation. `written` gives a number's
    /// characters as the printer sets them.
    ///
    /// Digits are equally wide, so cells that are flush right line up on their points once all
    /// have the same characters after their whole parts, in whatever order.
    pub fn paddings<'a>(
        &self,
        cells: impl Iterator<Item = (&'a Value, Option<&'a Value>)>,
        written: impl Fn(&Value) -> String,
    ) -> Vec<Padding> {
        let parts = |(value, deviation): (&Value, Option<&Value>)| {
            let text = written(value);
            let is_lined_up =
                self.is_numeric && value.exact().is_some() && text.len() < LONG_NUMBER;
            let tail = text.trim_start_matches(|c: char| {
                c.is_ascii_digit() || "-−,<\u{a0}\u{2009}".contains(c)
            });
            let deviation = deviation.map(&written).filter(|text| !text.is_empty());
            let after = deviation.map_or(String::new(), |text| format!(" ± {text}"));
            is_lined_up.then(|| (counts(tail), counts(&after)))
        };
        let parts: Vec<_> = cells.map(parts).collect();
        let tails = most(parts.iter().flatten().map(|(tail, _)| tail));
        let afters = most(parts.iter().flatten().map(|(_, after)| after));
        let padding = |(tail, after): &(Counts, Counts)| match (
            lacking(tail, &tails),
            lacking(after, &afters),
        ) {
            (inner, outer) if after.is_empty() => {
                Padding { inner: String::new(), outer: inner + &outer }
            }
            (inner, outer) => Padding { inner, outer },
        };
        parts.iter().map(|parts| parts.as_ref().map(padding).unwrap_or_default()).collect()
    }
}

/// How often each character occurs, with every digit counted as a zero.
type Counts = BTreeMap<char, usize>;

fn counts(text: &str) -> Counts {
    let mut counts = Counts::new();
    for character in text.chars() {
        let like = match character {
            '0'..='9' => '0',
            '¹' | '²' | '³' | '⁴'..='⁹' => '⁰',
            other => other,
        };
        *counts.entry(like).or_default() += 1;
    }
    counts
}

fn most<'a>(all: impl Iterator<Item = &'a Counts>) -> Counts {
    let mut most = Counts::new();
    for (&character, &count) in all.flatten() {
        most.entry(character).and_modify(|known| *known = count.max(*known)).or_insert(count);
    }
    most
}

fn lacking(present: &Counts, wanted: &Counts) -> String {
    let lack = |(&character, &count): (&char, &usize)| {
        std::iter::repeat_n(character, count - present.get(&character).unwrap_or(&0))
    };
    wanted.iter().flat_map(lack).collect()
}

/// Each run of neighbours with one group, as its length and name; none if no column has a group.
pub fn spans<'a>(groups: impl Iterator<Item = &'a str> + Clone) -> Vec<(usize, &'a str)> {
    match groups.clone().all(str::is_empty) {
        true => Vec::new(),
        false => groups.dedup_with_count().collect(),
    }
}
