//! A table that the author typed, and the labels by which its numbers are known.
//!
//! A cell's labels are the text to its left and the headers above it, without any styling. So they
//! stay the same when rows are moved or restyled, and change when two numbers are swapped.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::quantity::{self, Quantity};
use super::ties::Ranking;
use super::{Claim, Passage, Role, Values};
use crate::diagnostic::{Diagnostic, Span};
use crate::number::{Number, Unit};
use crate::tex::OPAQUE;

/// Between the labels of a cell's row and those of its column.
pub const BETWEEN: &str = " | ";

#[derive(Clone)]
pub enum Block {
    Passage(Passage),
    Table(Table),
}

#[derive(Clone)]
pub struct Table {
    pub span: Span,
    /// Such as `tab:results`.
    pub label: Option<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many of the rows are headers.
    pub headers: usize,
    /// Where `claims.toml` says that bold marks the best.
    pub rankings: Vec<Ranking>,
}

#[derive(Clone)]
pub struct Cell {
    pub passage: Passage,
    /// An empty cell has none.
    pub span: Option<Span>,
    /// The first column that it stands in, and how many it spans.
    pub column: usize,
    pub columns: usize,
    /// How many rows it spans: downwards, or upwards if this is negative.
    pub rows: isize,
}

/// A cell that holds a number, with its labels.
pub struct Entry {
    /// Its row, and its place in that.
    pub at: (usize, usize),
    pub column: usize,
    /// `row labels | headers`, which no other cell of the table has.
    pub key: String,
    /// The labels of its row that are in its key.
    pub labels: Vec<String>,
    /// All the text to its left, and any heading of its group of rows.
    pub context: Vec<String>,
    pub headers: Vec<String>,
    /// What its labels give, as `Time (ms)` does.
    pub unit: Option<Unit>,
    /// Never none.
    pub(crate) quantities: Vec<Quantity>,
}

impl Block {
    pub fn table(&mut self) -> Option<&mut Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn passages(&self) -> impl Iterator<Item = &Passage> {
        let (passage, rows) = match self {
            Self::Passage(passage) => (Some(passage), &[][..]),
            Self::Table(table) => (None, &table.rows[..]),
        };
        passage.into_iter().chain(rows.iter().flatten().map(|cell| &cell.passage))
    }
}

impl Entry {
    pub(super) fn has_label(&self, label: &String) -> bool {
        self.context.contains(label) || self.headers.contains(label)
    }

    /// Its first number, with its scale, in bytes or seconds if it is a size or a time.
    pub(super) fn amount(&self) -> Option<(Number, Number)> {
        let first = &self.quantities[0];
        let size =
            first.unit.as_ref().filter(|unit| !unit.is_percent()).map_or(1.into(), Unit::size);
        let step = Number::decimal(1, first.place()? + first.scale.power());
        Some((first.term.as_ref()?.scaled(first.scale).number() * &size, &step * &size))
    }
}

impl Table {
    pub fn new(span: Span) -> Self {
        Self { span, label: None, rows: Vec::new(), headers: 1, rankings: Vec::new() }
    }

    pub fn cell(&self, entry: &Entry) -> &Cell {
        &self.rows[entry.at.0][entry.at.1]
    }

    /// Makes claims of a cell's numbers, in order. An empty query skips a number. An error in a
    /// query is reported at `place`.
    pub fn tie(
        &mut self,
        entry: &Entry,
        queries: &[String],
        values: &Values,
        place: &Span,
    ) -> Result<(), Diagnostic> {
        let cell = &mut self.rows[entry.at.0][entry.at.1];
        let (mut rest, mut claims, end) =
            (&entry.quantities[..], Vec::new(), cell.passage.text.len());
        for query in queries {
            if query.is_empty() {
                rest.split_off_first();
                continue;
            }
            let claim = values.claim(Role::Claim, query, place.clone())?;
            let taken = rest.split_off(..claim.values.len().min(rest.len())).unwrap_or_default();
            let ends = taken.first().zip(taken.last());
            let range = ends.map_or(end..end, |(first, last)| first.digits.start..last.digits.end);
            let span = cell.span.clone().unwrap_or_else(|| place.clone());
            claims.push(Claim { range, span, unit: entry.unit.clone(), ..claim });
        }
        // A claim that the author typed in the cell is checked as well.
        cell.passage.claims.extend(claims);
        cell.passage.claims.sort_by_key(|claim| claim.range.start);
        Ok(())
    }

    /// Its label, or else its first row.
    pub fn name(&self) -> String {
        let first = self.rows.iter().take(1).flatten().map(|cell| plain(&cell.passage.text));
        self.label.clone().unwrap_or_else(|| first.filter(|text| !text.is_empty()).join(", "))
    }

    /// The cells below the headers that hold numbers and are no labels, row by row.
    pub fn entries(&self) -> Vec<Entry> {
        let body = self.headers.min(self.rows.len())..self.rows.len();
        let of_row = |row: &Vec<Cell>| row.iter().map(|cell| numbers(&cell.passage)).collect_vec();
        let (numbers, mut texts) = (self.rows.iter().map(of_row).collect_vec(), self.texts());
        let cells_of = |row: usize| self.rows[row].iter().zip(&numbers[row]);
        let width = texts.first().map_or(0, Vec::len);
        // For each column, its cells of numbers less its cells of words.
        let mut balance = vec![0; width];
        for (cell, numbers) in body.clone().flat_map(cells_of).filter(|(cell, _)| cell.columns == 1)
        {
            let has_words = cell.passage.text.contains(char::is_alphabetic);
            balance[cell.column] += if numbers.is_empty() { -i32::from(has_words) } else { 1 };
        }
        let is_text = |column: usize| column == 0 || balance[column] < 0;
        // A row with no numbers may head a group, and a blank that opens a row repeats the label above.
        let (mut groups, mut rows) = (vec![String::new(); self.rows.len()], Vec::<usize>::new());
        for row in body {
            let has_numbers =
                cells_of(row).any(|(cell, numbers)| cell.column > 0 && !numbers.is_empty());
            let words = texts[row].iter().filter(|text| !text.is_empty()).dedup();
            let heading = words.exactly_one().ok().filter(|_| !has_numbers);
            groups[row] = heading.unwrap_or(&groups[row.saturating_sub(1)]).clone();
            if has_numbers {
                let is_blank = |&column: &usize| is_text(column) && texts[row][column].is_empty();
                let blank = (0..width).take_while(is_blank).count();
                if let Some(&above) = rows.last() {
                    let above = texts[above][..blank].to_vec();
                    texts[row][..blank].clone_from_slice(&above);
                }
                rows.push(row);
            }
        }
        let (mut entries, mut keyed) = (Vec::new(), BTreeMap::new());
        for column in (1..width).filter(|&column| !is_text(column)) {
            let is_entry =
                |(cell, numbers): (&Cell, &Vec<_>)| cell.column == column && !numbers.is_empty();
            let find = |&row: &usize| Some((row, cells_of(row).position(is_entry)?));
            let cells = rows.iter().filter_map(find).collect_vec();
            let labels = |row: usize, (columns, has_group): &(Vec<usize>, bool)| {
                let group = has_group.then(|| &groups[row]);
                let all =
                    group.into_iter().chain(columns.iter().map(|&column| &texts[row][column]));
                all.filter(|text| !text.is_empty()).dedup().cloned().collect_vec()
            };
            // The fewest labels that tell the rows apart: the nearest run of text, then all the text
            // to the left, then the group's heading, then the numbers of the next column or two.
            let left: Vec<usize> = (0..column).filter(|&column| is_text(column)).collect();
            let last = left.last().copied().unwrap_or(0);
            let first = (0..last).rfind(|&column| !is_text(column)).map_or(0, |gap| gap + 1);
            let wider = |count: usize| {
                (left.iter().copied().chain((last + 1..=column).take(count)).collect_vec(), true)
            };
            let nearest = (first..=last).collect();
            let choices = [(nearest, false), (left.clone(), false), wider(0), wider(1), wider(2)];
            let is_enough = |choice: &&(Vec<usize>, bool)| {
                cells.iter().map(|&(row, _)| labels(row, choice)).all_unique()
            };
            let choice = choices.iter().find(is_enough).unwrap_or(&choices[2]);
            if choice.0.contains(&column) && column + 1 < width {
                continue;
            }
            let choice = if choice.0.contains(&column) { &choices[2] } else { choice };
            let headers = texts[..self.headers.min(texts.len())].iter().map(|row| &row[column]);
            let headers: Vec<String> =
                headers.filter(|text| !text.is_empty()).dedup().cloned().collect();
            let all_labels = (left.iter().chain(&choice.0).copied().unique().collect(), true);
            for at @ (row, index) in cells {
                let (labels, context) = (labels(row, choice), labels(row, &all_labels));
                let mut key = [labels.join(" / "), headers.join(" / ")].join(BETWEEN);
                let count = keyed.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
                key.extend((*count > 1).then(|| format!(" #{count}")));
                let unit = headers.iter().rev().chain(&labels).find_map(|label| unit(label));
                let (headers, quantities) = (headers.clone(), numbers[row][index].clone());
                entries.push(Entry { at, column, key, labels, context, headers, unit, quantities });
            }
        }
        entries.sort_by_key(|entry| entry.at);
        entries
    }

    /// The plain text at each row and column. A cell that spans several is in each.
    fn texts(&self) -> Vec<Vec<String>> {
        let width =
            self.rows.iter().flatten().map(|cell| cell.column + cell.columns).max().unwrap_or(0);
        let mut texts = vec![vec![String::new(); width]; self.rows.len()];
        for (row, cells) in self.rows.iter().enumerate() {
            for cell in cells {
                let text = plain(&cell.passage.text);
                let other = row.saturating_add_signed(cell.rows - cell.rows.signum());
                let rows =
                    texts.iter_mut().take(row.max(other).saturating_add(1)).skip(row.min(other));
                for covered in rows.filter(|_| !text.is_empty()) {
                    covered[cell.column..cell.column + cell.columns].fill(text.clone());
                }
            }
        }
        texts
    }
}

/// The quantities of a cell that opens with one, as `0.96 ± 0.01` does and `5-shot` does not.
fn numbers(passage: &Passage) -> Vec<Quantity> {
    let (text, mut all) = (&passage.text, quantity::read(passage));
    all.retain(|quantity| {
        !quantity.is_in_word
            && text[quantity.digits.clone()].starts_with(|c: char| !c.is_alphabetic())
    });
    let is_numeric = all.first().is_some_and(|first| {
        let rest = text[first.range.end..].split("^{").next().unwrap_or_default();
        let words = rest.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        !text[..first.range.start].contains(char::is_alphabetic)
            && !rest.strip_prefix('-').is_some_and(|word| word.starts_with(char::is_alphabetic))
            && words.count() <= 2
    });
    if is_numeric { all } else { Vec::new() }
}

/// A label without its daggers, stars, citations and odd spaces.
fn plain(text: &str) -> String {
    let text = text.replace([OPAQUE, '†', '‡', '∗', '*'], "").replace("^{}", "");
    text.split_whitespace().join(" ")
}

/// The unit in `Time (ms)`, `Size [GiB]` or `% of all`. In `50%` there is none.
fn unit(label: &str) -> Option<Unit> {
    let is_percent =
        label.match_indices('%').any(|(at, _)| !label[..at].trim_end().ends_with(char::is_numeric));
    let enclosed =
        label.split(['(', '[']).skip(1).filter_map(|rest| rest.split([')', ']', ',']).next());
    let mut named = enclosed.filter_map(|name| Unit::read(name.trim().trim_start_matches("in ")));
    named.next().filter(|unit| *unit != Unit::fraction()).or_else(|| is_percent.then(Unit::percent))
}
