//! Chooses the source of each cell of a table among all the matches of its rows and columns.
//!
//! A false tie would make a wrong number look checked. So a match counts only if chance cannot
//! explain it, or if it lies beside one that does; and where two are equally good, neither counts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rayon::prelude::*;

use super::dataset::Dataset;
use super::extension::predictions;
use super::labels::{STRONG, WEAK};
use super::series::{Match, Pair, Series, Slot};
use super::source::Source;
use crate::claims::Entry;
use crate::diagnostic::counted;

/// The power of ten of the odds against chance that a match needs by itself.
const SURE: f64 = 4.0;

#[derive(Default)]
pub struct Choice {
    pub sources: BTreeMap<Slot, Source>,
    /// Why a row or column that agrees with some data is not tied to it.
    pub reasons: Vec<String>,
}

pub fn choose(entries: &[Entry], datasets: &[Dataset]) -> Choice {
    let (series, whole) = (Series::all(entries), Series::whole(entries));
    let matches = |(dataset, data)| {
        let (all, mut cache) = (series.iter().enumerate(), Default::default());
        all.flat_map(move |(at, one)| one.matches((at, dataset), data, &mut cache))
    };
    let mut found: Vec<Match> = datasets.par_iter().enumerate().flat_map_iter(matches).collect();
    found.sort_by_key(|one| one.series);
    let (first, later): (Vec<&Match>, Vec<&Match>) =
        found.iter().partition(|one| series[one.series].cells[0].slot.1 == 0);
    let table = Table { series: &series, datasets };
    let predictions = |one: &Match| predictions(&whole, &datasets[one.dataset], one);

    let is_unlikely = |one: &&Match| {
        one.surprise + f64::from(one.likeness >= STRONG) >= SURE
            && one.agreeing() * 5 >= one.pairs.len() * 3
    };
    let (mut sure, unsure): (Vec<&Match>, Vec<&Match>) = first.into_iter().partition(is_unlikely);
    // Another run of an experiment agrees here and there, far more often than chance would.
    let lines =
        sure.iter().map(|one| (one.dataset, one.series)).unique().counts_by(|(dataset, _)| dataset);
    sure.retain(|one| {
        let is_contradicted = || {
            let (agreeing, others): (Vec<_>, Vec<_>) =
                predictions(one).into_iter().partition(|cell| cell.agrees);
            others.len() > 2 && others.len() > agreeing.len() + one.agreeing()
        };
        let is_unexplained =
            lines[&one.dataset] == 1 && one.likeness < WEAK && one.pairs.len() * 4 < entries.len();
        one.surprise >= 2.0 * SURE || !(is_unexplained || is_contradicted())
    });
    let agreeing = cells(&sure).filter(|(_, pair)| pair.agrees);
    let agreeing = agreeing.map(|(one, pair)| (one.dataset, table.slot(one, pair).0));
    let support = agreeing.unique().counts_by(|(dataset, _)| dataset);
    let support = |one: &Match| support.get(&one.dataset).copied().unwrap_or(0);

    let mut reasons = Vec::new();
    let mut chosen = table.best(&sure, &support, &mut reasons);
    chosen.sort_by_key(|one| (Reverse(support(one)), Reverse(one.agreeing())));
    let both_rows =
        |one: &Match, pair: &Pair| (table.row(one, pair), entries[table.slot(one, pair).0].at.0);
    let rows: BTreeSet<_> = cells(&chosen).map(|(one, pair)| both_rows(one, pair)).collect();
    let is_beside = |one: &&Match| {
        let is_known = |pair: &&Pair| rows.contains(&both_rows(one, pair));
        let shares_rows = one.pairs.iter().filter(is_known).count() * 2 >= one.pairs.len();
        let is_named =
            one.likeness >= 0.5 && chosen.iter().any(|other| other.dataset == one.dataset);
        sure.iter().all(|other| other.series != one.series)
            && one.agreeing() * 4 >= one.pairs.len() * 3
            && (is_named || (shares_rows && one.surprise >= SURE / 2.0))
    };
    let beside =
        table.best(&unsure.into_iter().filter(is_beside).collect_vec(), &support, &mut reasons);
    chosen.extend(beside);

    // A label that is only a weak match for its row counts if its number agrees, there or elsewhere.
    let naming = |one: &Match, pair: &Pair| {
        (one.dataset, &series[one.series].cells[pair.cell].label, pair.named)
    };
    let agreeing = cells(&chosen).filter(|(_, pair)| pair.agrees);
    let confirmed: BTreeSet<_> = agreeing.map(|(one, pair)| naming(one, pair)).collect();
    let mut paired = BTreeMap::new();
    for (one, pair) in cells(&chosen) {
        if pair.likeness >= STRONG || confirmed.contains(&naming(one, pair)) {
            paired.entry(table.slot(one, pair)).or_insert((one, pair));
        }
    }

    // The deviation in a cell comes from the same rows as its mean.
    let firsts: BTreeSet<_> =
        paired.iter().map(|((entry, _), (one, pair))| (*entry, table.row(one, pair))).collect();
    let follows = |one: &Match, pair: &Pair| {
        firsts.contains(&(table.slot(one, pair).0, table.row(one, pair)))
    };
    let is_following = |one: &&Match| {
        one.agreeing() * 5 >= one.pairs.len() * 3
            && one.pairs.iter().filter(|pair| follows(one, pair)).count() * 2 >= one.pairs.len()
    };
    let mut following =
        table.best(&later.into_iter().filter(is_following).collect_vec(), &support, &mut reasons);
    following.sort_by_key(|one| (one.pairs.len() - one.agreeing(), Reverse(one.agreeing())));
    for (one, pair) in cells(&following).filter(|(one, pair)| follows(one, pair)) {
        paired.entry(table.slot(one, pair)).or_insert((one, pair));
    }

    let is_open = |(at, _): &(usize, String)| {
        series[*at].cells.iter().any(|cell| cell.slot.1 == 0 && !paired.contains_key(&cell.slot))
    };
    let mut reasons =
        reasons.into_iter().filter(is_open).map(|(_, reason)| reason).unique().collect_vec();
    if let Some(main) = chosen.first() {
        let open = predictions(main)
            .into_iter()
            .filter(|cell| cell.is_named && !cell.agrees && !paired.contains_key(&(cell.entry, 0)))
            .collect_vec();
        reasons.extend(open.first().map(|cell| {
            let (cells, path) = (counted(open.len(), "more cell"), &datasets[main.dataset].path);
            let (key, value) = (&entries[cell.entry].key, cell.value as f32);
            format!(
                "{path} has other values under the labels of {cells}, such as {value} for `{key}`"
            )
        }));
    }
    let sources = paired.into_iter().map(|(slot, (one, pair))| (slot, table.source(one, pair)));
    Choice { reasons, sources: sources.collect() }
}

/// Each paired cell of some matches.
fn cells<'m>(matches: &[&'m Match]) -> impl Iterator<Item = (&'m Match, &'m Pair)> {
    matches.iter().flat_map(|&one| one.pairs.iter().map(move |pair| (one, pair)))
}

struct Table<'a> {
    series: &'a [Series],
    datasets: &'a [Dataset],
}

impl Table<'_> {
    fn slot(&self, one: &Match, pair: &Pair) -> Slot {
        self.series[one.series].cells[pair.cell].slot
    }

    /// The row of data that a cell is paired with.
    fn row(&self, one: &Match, pair: &Pair) -> (usize, usize, usize) {
        (one.dataset, one.view, pair.row)
    }

    fn source(&self, one: &Match, pair: &Pair) -> Source {
        let (data, view) =
            (&self.datasets[one.dataset], &self.datasets[one.dataset].views[one.view]);
        let (measure, row) = (&view.measures[one.measure], view.rows[pair.row] as usize);
        Source {
            stat: measure.stat,
            is_percent: one.is_percent,
            ..Source::new(data, &view.keys[one.key], row, measure.field)
        }
    }

    /// Whether two matches take each cell that they share from the same number, whatever its key.
    fn are_alike(&self, a: &Match, b: &Match) -> bool {
        let place = |one: &Match, pair: &Pair| {
            let view = &self.datasets[one.dataset].views[one.view];
            let measure = &view.measures[one.measure];
            (one.dataset, measure.field, view.rows[pair.row], measure.values[pair.row].to_bits())
        };
        let is_alike = |pair: &Pair| {
            b.pairs
                .iter()
                .find(|other| other.cell == pair.cell)
                .is_none_or(|other| place(a, pair) == place(b, other))
        };
        a.pairs.iter().all(is_alike)
    }

    /// For each series the match that agrees most, then whose file explains most of the table, then
    /// whose name fits best.
    fn best<'m>(
        &self,
        matches: &[&'m Match],
        support: &dyn Fn(&Match) -> usize,
        reasons: &mut Vec<(usize, String)>,
    ) -> Vec<&'m Match> {
        let mut chosen = Vec::new();
        for (series, all) in &matches.iter().copied().chunk_by(|one| one.series) {
            let rank = |one: &&Match| {
                let fit = (one.likeness * 5.0).round() as i64;
                (one.agreeing(), support(one), fit, Reverse(one.pairs.len()))
            };
            let (best, name) = (all.max_set_by_key(rank), &self.series[series].name);
            let described = |one: &Match| {
                let Source { path, rows, column, stat, .. } = self.source(one, &one.pairs[0]);
                let stat = stat.map_or(String::new(), |stat| format!("the {stat} of "));
                format!("{stat}`{column}` in {path} (for example where {rows})")
            };
            let other = best.iter().find(|other| !self.are_alike(best[0], other));
            let reason = match (other, &best[0].rival) {
                (Some(other), _) => {
                    format!("equally with {} and {}", described(best[0]), described(other))
                }
                (_, Some(rival)) => {
                    format!("with {}, but its name says `{rival}`", described(best[0]))
                }
                _ => {
                    chosen.push(best[0]);
                    continue;
                }
            };
            reasons.push((series, format!("the {name} agrees {reason}")));
        }
        chosen
    }
}
