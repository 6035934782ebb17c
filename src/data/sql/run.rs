//! Running a compiled query, and making sure that no summary row has changed its answer.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::compiler::{Compiled, Outcome};
use crate::catalog::Level;
use crate::data::options::{Options, unit_conflict};
use crate::data::read::{MOST_BYTES, MOST_CELLS};
use crate::data::table::cells::Cells;
use crate::data::table::{Frame, SummaryRow, text_of};

/// The steps that any query may take, and those that it gains for each row of its tables.
const STEPS: u64 = 50_000_000;
const STEPS_A_ROW: u64 = 500;

pub struct Answer {
    pub frame: Arc<Frame>,
    /// Each column that was read and has missing values: its table, its name, and how many.
    pub missing: Vec<(String, String, usize)>,
    pub divisions_by_zero: u64,
}

impl Compiled {
    /// Gives columns of the answer the units that are declared for them.
    pub fn declare_units(&mut self, options: &Options) -> Outcome {
        options.check_columns(&self.columns.iter().map(|(name, _)| name.clone()).collect_vec())?;
        for (name, r#type) in &mut self.columns {
            match (options.unit_of(name), &r#type.unit) {
                (Some(declared), Some(unit)) if declared != *unit => {
                    let message = unit_conflict(name, &declared, unit);
                    return Err(self.statement.error(&(0..0), message));
                }
                (declared, _) => r#type.unit = declared.or(r#type.unit.take()),
            }
        }
        Ok(())
    }

    pub fn run(self) -> Outcome<Answer> {
        let (cells, carried) = self.checked_cells()?;
        let mut missing = Vec::new();
        for &(table, column) in &self.read {
            let frame = &self.tables[table].frame;
            let count = frame.column(column)?.cells.missing();
            missing.extend(
                (count > 0).then(|| (frame.label.clone(), frame.names[column].clone(), count)),
            );
        }
        // A query of no table is its author's word.
        let level =
            self.tables.iter().map(|table| table.frame.level).min().unwrap_or(Level::Reported);
        let columns = self
            .columns
            .into_iter()
            .zip(cells)
            .map(|((name, r#type), cells)| (name, r#type, cells));
        let frame = Frame::of_answer(&self.statement.label, level, columns.collect(), carried);
        Ok(Answer {
            frame: frame.into(),
            missing,
            divisions_by_zero: self.runtime.divisions_by_zero.load(Relaxed),
        })
    }

    /// Runs with the summary rows too, whatever they do. It is for finding rows, and not for counting.
    pub fn run_on_all_rows(&self) -> Outcome<Vec<Cells>> {
        self.cells(false)
    }

    /// A total may add rows of its own to the answer, which are then summary rows of that. It may
    /// not change or push out any other.
    fn checked_cells(&self) -> Outcome<(Vec<Cells>, Vec<SummaryRow>)> {
        let without = self.cells(true)?;
        let summaries = self.tables.iter().flat_map(|table| {
            let all = table.frame.summary_rows().iter();
            all.filter(|summary| table.summary_rows.binary_search(&summary.row).is_ok())
                .map(|summary| (&table.frame, summary))
        });
        let summaries = summaries.collect_vec();
        let Some(&(frame, first)) = summaries.first() else { return Ok((without, Vec::new())) };
        if let Ok(with) = self.cells(false) {
            let totals =
                summaries.iter().filter(|(_, summary)| summary.is_total && !self.has_limit);
            let mut labels = totals.counts_by(|(_, summary)| summary.label.as_str());
            // A `total` that recurs is a value of its column, and may be a group. A lone one is not.
            labels.retain(|_, count| *count > 1 || !self.has_groups);
            let row = |columns: &[Cells], row| {
                columns.iter().map(|cells| text_of(cells.get(row)).into_owned()).collect_vec()
            };
            let mut expected = (0..without[0].len()).map(|at| row(&without, at)).counts();
            let mut is_expected = |cells: &Vec<String>| {
                expected
                    .get_mut(cells)
                    .is_some_and(|left| left.checked_sub(1).map(|less| *left = less).is_some())
            };
            let added = (0..with[0].len())
                .map(|at| (at, row(&with, at)))
                .filter(|(_, cells)| !is_expected(cells));
            let carry = |(row, cells): (usize, Vec<String>)| {
                Some(SummaryRow {
                    row,
                    is_total: true,
                    label: cells.into_iter().find(|cell| labels.contains_key(cell.as_str()))?,
                })
            };
            if let Some(carried) = added.map(carry).collect::<Option<Vec<_>>>()
                && with[0].len() == without[0].len() + carried.len()
            {
                return Ok((with, carried));
            }
        }
        self.runtime.take_error();
        Err(frame.summary_error(first, "a query"))
    }

    fn cells(&self, omits_summary_rows: bool) -> Outcome<Vec<Cells>> {
        let error = |message: String| self.statement.error(&(0..0), message);
        let steps = STEPS
            + STEPS_A_ROW * self.tables.iter().map(|table| table.frame.rows as u64).sum::<u64>();
        self.runtime.start(steps, omits_summary_rows);
        let mut all = self.columns.iter().map(|_| Cells::default()).collect_vec();
        let mut fill = || {
            let mut statement = self.connection.prepare(&self.sql)?;
            if statement.column_count() != all.len() {
                return Err(self
                    .runtime
                    .stop(error("the columns of this `*` are unclear".into()).hint("list them")));
            }
            let mut rows = statement.query([])?;
            while let Some(row) = rows.next()? {
                all.iter_mut()
                    .enumerate()
                    .try_for_each(|(at, cells)| row.get_ref(at).map(|value| cells.push(value)))?;
                let bytes: usize = all.iter().map(Cells::text_bytes).sum();
                if all[0].len() * all.len() > MOST_CELLS || bytes > MOST_BYTES {
                    let limit = format!("{MOST_CELLS} cells and {} MiB of text", MOST_BYTES >> 20);
                    return Err(self
                        .runtime
                        .stop(error(format!("a query's result may have at most {limit}"))));
                }
            }
            Ok(())
        };
        match (fill(), self.runtime.take_error()) {
            (Ok(()), _) => Ok(all),
            (_, Some(cause)) => Err(cause),
            _ if self.runtime.spend(0) => {
                Err(error(format!("this query takes more than {steps} steps"))
                    .hint("look for a recursion that never ends, or a join without `on`"))
            }
            (Err(rusqlite::Error::SqlInputError { msg, .. }), _) => Err(error(msg)),
            (Err(cause), _) => Err(error(cause.to_string())),
        }
    }
}
