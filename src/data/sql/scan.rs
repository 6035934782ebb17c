//! A [`Frame`] as a virtual table, which SQLite reads in place.
//!
//! SQLite builds no index on such a table, so it is offered the rows sorted by any columns: to look
//! a key up for a join, and to go through groups without sorting every row itself.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ffi::{CStr, CString, c_int};
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use rusqlite::vtab::{
    Context, Filters, IndexConstraintOp, IndexInfo, Module, VTab, VTabConnection, VTabCursor,
};
use rusqlite::{Connection, Result, ffi};

use super::runtime::Runtime;
use super::token::identifier;
use crate::data::table::Frame;
use crate::data::table::cells::{Cells, compare};

/// A table as one query sees it.
pub struct Scanned {
    /// Its name in the author's text.
    pub name: String,
    pub frame: Arc<Frame>,
    /// The names of its columns in the query.
    pub columns: Vec<String>,
    /// Its summary rows that the query does not name, in order.
    pub summary_rows: Vec<usize>,
    pub runtime: Arc<Runtime>,
}

/// SQL cannot tell `T` from `t`, so neither keeps its name.
pub fn column_names(frame: &Frame) -> Vec<String> {
    let counts = frame.names.iter().counts_by(|name| name.to_lowercase());
    let distinct = |(name, at): (&String, usize)| match counts[&name.to_lowercase()] {
        1 => name.clone(),
        _ => format!("{name}:{at}"),
    };
    frame.names.iter().zip(1..).map(distinct).collect()
}

impl Scanned {
    pub fn register(self: &Arc<Self>, connection: &Connection, name: &str) -> Result<()> {
        const MODULE: Module<Table> = Module::eponymous_only_module();
        connection.create_module(name, &MODULE, Some(AssertUnwindSafe(self.clone())))
    }

    #[inline]
    fn cells(&self, column: usize) -> Result<&Cells> {
        Ok(&self.frame.column(column).map_err(|error| self.runtime.stop(error))?.cells)
    }

    fn order(&self, columns: &[usize]) -> Result<Arc<[u32]>> {
        self.frame.order(columns).map_err(|error| self.runtime.stop(error))
    }
}

#[repr(C)]
struct Table {
    base: ffi::sqlite3_vtab,
    scanned: Arc<Scanned>,
}

// SAFETY: the pointers in `base` belong to the connection, and move only with it.
unsafe impl Send for Table {}

// SAFETY: `Table` is `repr(C)`, and starts with SQLite's own structure.
unsafe impl VTab for Table {
    type Aux = AssertUnwindSafe<Arc<Scanned>>;
    type Cursor<'a> = Cursor<'a>;

    fn connect(
        _: &mut VTabConnection,
        scanned: Option<&Self::Aux>,
        _: &str,
        _: &str,
        _: &str,
        _: &[&str],
    ) -> Result<(Cow<'static, CStr>, Self)> {
        let scanned = scanned.expect("the module has its table").0.clone();
        let columns = scanned.columns.iter().map(|name| identifier(name)).join(", ");
        let schema = CString::new(format!("create table x({columns})"))?;
        Ok((schema.into(), Self { base: ffi::sqlite3_vtab::default(), scanned }))
    }

    /// The plan is the list of columns to sort by. SQLite passes a key for each, or for none.
    fn best_index(&self, info: &mut IndexInfo) -> Result<bool> {
        let equal = IndexConstraintOp::SQLITE_INDEX_CONSTRAINT_EQ;
        let usable = info.constraints().enumerate().filter(|(at, term)| {
            let is_key = term.is_usable() && term.operator() == equal && term.column() >= 0;
            is_key && info.collation(*at) == Ok("BINARY")
        });
        let keys =
            usable.map(|(at, term)| (at, term.column())).unique_by(|key| key.1).collect_vec();
        for (&(at, _), argument) in keys.iter().zip(1..) {
            info.constraint_usage(at).set_argv_index(argument);
        }
        let mut columns = keys.iter().map(|&(_, column)| column).collect_vec();
        let ascends = info.order_bys().all(|term| term.column() >= 0 && !term.is_order_by_desc());
        if keys.is_empty() && ascends {
            columns.extend(info.order_bys().map(|term| term.column()));
            info.set_order_by_consumed(true);
        }
        let rows = self.scanned.frame.rows as i64 + 1;
        let found = if keys.is_empty() { rows } else { rows.isqrt().min(10) };
        info.set_estimated_rows(found);
        info.set_estimated_cost(found as f64);
        info.set_idx_str(&columns.iter().join(" "))?;
        Ok(true)
    }

    fn open(&self) -> Result<Cursor<'_>> {
        let (base, scanned) = (ffi::sqlite3_vtab_cursor::default(), &*self.scanned);
        let columns = scanned.columns.iter().map(|_| OnceCell::new()).collect();
        Ok(Cursor { base, scanned, columns, order: None, places: 0..0 })
    }
}

#[repr(C)]
struct Cursor<'a> {
    base: ffi::sqlite3_vtab_cursor,
    scanned: &'a Scanned,
    columns: Vec<OnceCell<&'a Cells>>,
    /// The columns of the plan, and the rows in their order.
    order: Option<(Vec<usize>, Arc<[u32]>)>,
    /// The places in that order which are still to come.
    places: Range<usize>,
}

impl Cursor<'_> {
    #[inline]
    fn row(&self) -> usize {
        self.order.as_ref().map_or(0, |(_, rows)| rows[self.places.start] as usize)
    }

    #[inline]
    fn pass_summary_rows(&mut self) {
        let Scanned { summary_rows, runtime, .. } = self.scanned;
        while !summary_rows.is_empty()
            && runtime.omits_summary_rows.load(Relaxed)
            && !self.eof()
            && summary_rows.binary_search(&self.row()).is_ok()
        {
            self.places.start += 1;
        }
    }
}

// SAFETY: `Cursor` is `repr(C)`, and starts with SQLite's own structure.
unsafe impl VTabCursor for Cursor<'_> {
    fn filter(&mut self, _: c_int, plan: Option<&CStr>, keys: &Filters) -> Result<()> {
        let plan = plan.and_then(|plan| plan.to_str().ok()).unwrap_or_default();
        let wanted = plan.split_whitespace().filter_map(|at| at.parse::<usize>().ok());
        if !self.order.as_ref().is_some_and(|(known, _)| known.iter().copied().eq(wanted.clone())) {
            let columns = wanted.collect_vec();
            self.order = Some((columns.clone(), self.scanned.order(&columns)?));
        }
        let (columns, order) = self.order.as_ref().expect("it was just set");
        self.places = 0..order.len();
        for (&column, key) in columns.iter().zip(keys.iter()) {
            let (cells, rows) = (self.scanned.cells(column)?, &order[self.places.clone()]);
            let beside = |&row: &u32| compare(cells.get(row as usize), key);
            let below = rows.partition_point(|row| beside(row).is_lt());
            let through = rows.partition_point(|row| beside(row).is_le());
            self.places = self.places.start + below..self.places.start + through;
        }
        self.pass_summary_rows();
        Ok(())
    }

    fn next(&mut self) -> Result<()> {
        self.places.start += 1;
        self.pass_summary_rows();
        Ok(())
    }

    fn eof(&self) -> bool {
        self.places.is_empty()
    }

    fn column(&self, context: &mut Context, column: c_int) -> Result<()> {
        let known = &self.columns[column as usize];
        let cells = match known.get() {
            Some(cells) => cells,
            None => self.scanned.cells(column as usize).map(|cells| known.get_or_init(|| cells))?,
        };
        context.set_result(cells.get(self.row()))
    }

    fn rowid(&self) -> Result<i64> {
        Ok(self.row() as i64 + 1)
    }
}
