//! A row or a column of a typed table, and each series of data that it may be a copy of.
//!
//! Cells are paired with rows of data by their labels alone. Only then are their numbers compared,
//! so a match is evidence, and a cell that disagrees still has a source.

use std::cell::LazyCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::amount::Amount;
use super::dataset::{Dataset, Measure, View};
use super::labels::{STRONG, WEAK, Word, best_likeness, words};
use crate::claims::Entry;
use crate::data::Field;
use crate::number::Unit;

/// One number of a cell: the cell's place among the table's entries, and the number's in the cell.
pub type Slot = (usize, usize);

/// The code of the value that a label names, if it names one, and how well it does.
pub type Named = Option<(u32, f64)>;

/// For one dataset, what each field's labels and their context name. Every column of a table has the same labels.
pub type NameCache<'a> = FxHashMap<(usize, &'a str, &'a str), Named>;

pub struct Series {
    /// What the whole row or column is called.
    pub name: String,
    title: Vec<Vec<Word>>,
    pub cells: Vec<CellNumber>,
}

pub struct CellNumber {
    pub slot: Slot,
    /// What tells it from the others of its series.
    pub label: String,
    context_label: String,
    words: Vec<Vec<Word>>,
    /// Those of the text further to its left, which count for less.
    context: Vec<Vec<Word>>,
    pub amount: Amount,
}

/// The rows of a view that a series is paired with, and how well one of its measures agrees.
pub struct Match {
    pub series: usize,
    pub dataset: usize,
    pub view: usize,
    pub key: usize,
    pub measure: usize,
    /// Whether the typed numbers are percentages without their sign.
    pub is_percent: bool,
    pub pairs: Vec<Pair>,
    /// The power of ten of the odds against so many agreeing by chance.
    pub surprise: f64,
    /// How well the series' own name fits the data's.
    pub likeness: f64,
    /// A part of the data that its name fits far better.
    pub rival: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Pair {
    /// In the series, and in the view.
    pub cell: usize,
    pub row: usize,
    /// How well the label names the row, and a number for what it names.
    pub likeness: f64,
    pub named: u128,
    pub agrees: bool,
}

fn read(labels: &[String]) -> Vec<Vec<Word>> {
    labels.iter().map(|label| words(label)).collect()
}

impl CellNumber {
    fn new(entry: &Entry, slot: Slot, labels: &[String], context: &[String]) -> Option<Self> {
        let (label, context_label) = (labels.join(" / "), context.join(" / "));
        let context = if context == labels { Vec::new() } else { read(context) };
        let amount = Amount::read(entry.quantities.get(slot.1)?, entry.unit.as_ref())?;
        Some(Self { slot, label, context_label, words: read(labels), context, amount })
    }
}

impl Series {
    /// The first number of every cell, with the labels of both its row and its column.
    pub fn whole(entries: &[Entry]) -> Self {
        let typed = |(at, entry): (usize, &Entry)| {
            let labels = [&entry.labels[..], &entry.headers].concat();
            CellNumber::new(entry, (at, 0), &labels, &entry.context)
        };
        let cells = entries.iter().enumerate().filter_map(typed).collect();
        Self { name: String::new(), title: Vec::new(), cells }
    }

    /// The columns and the rows of a table, for the first, second and third number of their cells.
    pub fn all(entries: &[Entry]) -> Vec<Self> {
        let mut all = Vec::new();
        for (part, is_row) in (0..3).cartesian_product([false, true]) {
            let line = |(_, entry): &(usize, &Entry)| {
                if is_row { (entry.at.0, entry.labels.clone()) } else { (entry.column, Vec::new()) }
            };
            let lines = entries.iter().enumerate().into_group_map_by(line);
            for (_, line) in lines.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
                let typed = |&(at, entry): &(usize, &Entry)| {
                    let labels = if is_row { &entry.headers } else { &entry.labels };
                    CellNumber::new(
                        entry,
                        (at, part),
                        labels,
                        if is_row { &[] } else { &entry.context },
                    )
                };
                let (cells, first) = (line.iter().filter_map(typed).collect_vec(), line[0].1);
                let title = if is_row { &first.labels } else { &first.headers };
                let name =
                    format!("{} `{}`", if is_row { "row" } else { "column" }, title.join(" / "));
                all.extend((cells.len() > 1).then(|| Self { name, title: read(title), cells }));
            }
        }
        all
    }

    /// Every way in which more than half of its paired cells agree with a dataset.
    pub fn matches<'a>(
        &'a self,
        (series, dataset): (usize, usize),
        data: &Dataset,
        cache: &mut NameCache<'a>,
    ) -> Vec<Match> {
        let (mut found, mut named) = (Vec::new(), FxHashMap::default());
        let mut scores = FxHashMap::default();
        for (view_at, view) in data.views.iter().enumerate() {
            // Labels are cheaper to test than many measures, but dearer than a single one.
            let live = LazyCell::new(|| {
                let readings = view.measures.iter().enumerate().cartesian_product([false, true]);
                readings
                    .filter(|&((_, measure), is_percent)| {
                        self.may_be(measure, &data.fields[measure.field], is_percent)
                    })
                    .collect_vec()
            });
            if view.measures.len() < 2 && live.is_empty() {
                continue;
            }
            for (key_at, key) in view.keys.iter().enumerate() {
                for &field in key {
                    named.entry(field).or_insert_with(|| self.named(data, field, cache));
                }
                let may_vary = |field: &usize| {
                    !named[field].iter().flatten().map(|(code, _)| code).all_equal()
                };
                let subsets = key.iter().copied().filter(may_vary).powerset().skip(1);
                for varying in subsets.take_while(|_| !live.is_empty()) {
                    let labels = varying.iter().map(|at| (*at, &named[at][..])).collect_vec();
                    let choices = self.pairings(data, view, key, &labels);
                    let fixed =
                        key.iter().copied().filter(|at| !varying.contains(at)).collect_vec();
                    let usable = choices.iter().filter(|pairs| pairs.len() > 1);
                    let measures = live.iter().filter(|((_, one), _)| !key.contains(&one.field));
                    for (pairs, &((at, measure), is_percent)) in usable.cartesian_product(measures)
                    {
                        let field = &data.fields[measure.field];
                        let Some((pairs, surprise)) =
                            self.compare(pairs, measure, field, is_percent)
                        else {
                            continue;
                        };
                        let row = view.rows[pairs[0].row] as usize;
                        let (likeness, rival) =
                            self.fit(data, &fixed, row, measure.field, &mut scores);
                        let surprise = surprise - (choices.len() as f64).log10();
                        let (view, key, measure) = (view_at, key_at, at);
                        found.push(Match {
                            series,
                            dataset,
                            view,
                            key,
                            measure,
                            is_percent,
                            pairs,
                            surprise,
                            likeness,
                            rival,
                        });
                    }
                }
            }
        }
        found
    }

    /// Whether enough of its numbers occur in a measure at all.
    fn may_be(&self, measure: &Measure, field: &Field, is_percent: bool) -> bool {
        let is_plain = |cell: &CellNumber| cell.amount.unit.is_none();
        let occurs = |cell: &&CellNumber| {
            cell.amount
                .range(field, is_percent)
                .is_some_and(|(low, high)| measure.has_between(low, high))
        };
        (!is_percent
            || (!field.is_large
                && field.unit.as_ref().is_none_or(|unit| *unit == Unit::fraction())
                && self.cells.iter().all(is_plain)))
            && self.cells.iter().filter(occurs).nth((self.cells.len() / 4).max(1)).is_some()
    }

    /// For each cell, the one value of a field that its labels name best, and how well.
    pub fn named<'a>(&'a self, data: &Dataset, at: usize, cache: &mut NameCache<'a>) -> Vec<Named> {
        let field = &data.fields[at];
        let named = |cell: &CellNumber| {
            let by_words = (0..).zip(&data.words[at]).map(|(code, value)| {
                let by_context = 0.9 * best_likeness(&cell.context, value);
                (code, best_likeness(&cell.words, value).max(by_context))
            });
            let numbers =
                cell.words.iter().chain(&cell.context).flatten().flat_map(|word| match word {
                    Word::Number(typed, scaled) => vec![(*scaled, 1.0), (*typed, 0.9)],
                    Word::Letters(_) => Vec::new(),
                });
            let by_number = numbers.filter_map(|(number, score)| {
                Some((field.codes[field.numbers.iter().position(|value| *value == number)?], score))
            });
            // A field has either words or numbers.
            let scores = by_words.chain(by_number.unique_by(|(code, _)| *code));
            let best =
                scores.filter(|(_, score)| *score >= WEAK).max_set_by(|a, b| a.1.total_cmp(&b.1));
            best.into_iter().exactly_one().ok()
        };
        let cached = |cell: &'a CellNumber| {
            *cache.entry((at, &cell.label, &cell.context_label)).or_insert_with(|| named(cell))
        };
        self.cells.iter().map(cached).collect()
    }

    /// For each choice of the key's other columns, the rows that the cells name in the `varying` ones.
    fn pairings(
        &self,
        data: &Dataset,
        view: &View,
        key: &[usize],
        varying: &[(usize, &[Named])],
    ) -> Vec<Vec<Pair>> {
        let pack = |codes: &mut dyn Iterator<Item = u32>| {
            codes.fold(0u128, |all, code| all << 32 | u128::from(code))
        };
        let mut cells = FxHashMap::<u128, Vec<(usize, f64)>>::default();
        for cell in 0..self.cells.len() {
            let Some(named) =
                varying.iter().map(|(_, named)| named[cell]).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            let likeness = named.iter().map(|(_, score)| *score).fold(1.0, f64::min);
            let codes = pack(&mut named.iter().map(|(code, _)| *code));
            cells.entry(codes).or_default().push((cell, likeness));
        }
        let mut choices = FxHashMap::<u128, Vec<Pair>>::default();
        for (row, &first) in view.rows.iter().enumerate() {
            let code = |field: usize| data.fields[field].codes[first as usize];
            let named = pack(&mut varying.iter().map(|(field, _)| code(*field)));
            // Of several cells that name one row, only a clear best is paired with it.
            let best =
                cells.get(&named).map(|all| all.iter().max_set_by(|a, b| a.1.total_cmp(&b.1)));
            if let Some(&[&(cell, likeness)]) = best.as_deref() {
                let mut fixed = key
                    .iter()
                    .filter(|field| varying.iter().all(|(other, _)| other != *field))
                    .map(|field| code(*field));
                let pair = Pair { cell, row, likeness, named, agrees: false };
                choices.entry(pack(&mut fixed)).or_default().push(pair);
            }
        }
        choices.into_iter().sorted_by_key(|(fixed, _)| *fixed).map(|(_, pairs)| pairs).collect()
    }

    /// The chance that a cell agrees is its last digit's share of the spread of the data.
    fn compare(
        &self,
        pairs: &[Pair],
        measure: &Measure,
        field: &Field,
        is_percent: bool,
    ) -> Option<(Vec<Pair>, f64)> {
        let range = |pair: &Pair| self.cells[pair.cell].amount.range(field, is_percent);
        let pairs =
            pairs.iter().filter(|pair| measure.values[pair.row].is_finite()).filter_map(|pair| {
                let (low, high) = range(pair)?;
                Some(Pair { agrees: (low..=high).contains(&measure.values[pair.row]), ..*pair })
            });
        let agreeing = pairs.clone().filter(|pair| pair.agrees).collect_vec();
        if agreeing.len() < 2 || agreeing.len() * 2 <= pairs.clone().count() {
            return None;
        }
        let pairs = pairs.collect_vec();
        let (least, most) =
            pairs.iter().map(|pair| measure.values[pair.row]).minmax().into_option()?;
        let distinct = agreeing.iter().filter_map(range).unique_by(|(low, _)| low.to_bits());
        let odds = distinct.map(|(low, high)| {
            ((most - least).min(low.abs().max(high.abs())) / (high - low)).clamp(1.0, 1e6).log10()
        });
        let ways = (0..pairs.len() - agreeing.len())
            .map(|step| ((pairs.len() - step) as f64 / (step + 1) as f64).log10());
        let surprise = odds.sum::<f64>() - ways.sum::<f64>();
        Some((pairs, surprise))
    }

    /// How well its name fits the measured column or the fixed values, and any other column or
    /// value that it fits far better, as it does when two columns were swapped. `scores` is a cache.
    fn fit<'a>(
        &self,
        data: &'a Dataset,
        fixed: &[usize],
        row: usize,
        measured: usize,
        scores: &mut FxHashMap<&'a str, f64>,
    ) -> (f64, Option<String>) {
        let mut like = |text: &'a str| {
            *scores.entry(text).or_insert_with(|| best_likeness(&self.title, &words(text)))
        };
        let chosen = fixed
            .iter()
            .map(|&at| &data.fields[at].texts[data.fields[at].codes[row] as usize])
            .chain([&data.fields[measured].name]);
        let likeness = chosen.clone().map(|text| like(text)).fold(0.0, f64::max);
        let numeric =
            data.fields.iter().filter(|field| !field.numbers.is_empty()).map(|field| &field.name);
        let columns = numeric.map(|name| (name, likeness));
        // In `Test / F1`, each of the two must fit its own field.
        let values = fixed.iter().filter(|&&at| !data.words[at].is_empty()).flat_map(|&at| {
            let Field { texts, codes, .. } = &data.fields[at];
            let to_beat = like(&texts[codes[row] as usize]);
            texts.iter().map(move |text| (text, to_beat))
        });
        let rivals =
            values.collect_vec().into_iter().chain(columns).filter_map(|(text, to_beat)| {
                let score = like(text);
                let is_chosen = || chosen.clone().any(|other| words(other) == words(text));
                (score >= STRONG && score > to_beat + 0.3 && !is_chosen()).then_some((text, score))
            });
        (likeness, rivals.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(text, _)| text.clone()))
    }
}

impl Match {
    pub fn agreeing(&self) -> usize {
        self.pairs.iter().filter(|pair| pair.agrees).count()
    }
}
