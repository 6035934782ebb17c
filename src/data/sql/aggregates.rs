//! The aggregates of numbers, which also serve in windows. A row with a missing argument is left out.

use std::collections::{HashMap, VecDeque};

use itertools::Itertools;
use rusqlite::Result;
use rusqlite::functions::{self, Context, WindowAggregate};
use rusqlite::types::ValueRef;

use super::compiler::{self, Compiler, Fragment};
use super::runtime::{CallSite, FLAGS};
use super::tree::{Expression, Form};
use crate::data::numeric::{Numeric, Outcome};
use crate::data::stats::hypotheses::{
    Alternative, MannWhitney, TTest, Wilcoxon, friedman, spearman,
};
use crate::data::stats::summaries::{Moments, Sum, correlation, geomean, line, quantile, real};
use crate::data::table::{Kind, Type, text_of};
use crate::number::Unit;
use crate::number::distributions::t_isf;

pub struct Aggregate {
    pub name: &'static str,
    /// A letter for each argument: `x` a number, `r` a number that is ranked, `g` a condition and
    /// `l` a label. Then perhaps `q` for a share, `c` for an optional level of confidence, or `a`
    /// for an optional alternative.
    arguments: &'static str,
    method: Method,
    /// Whether it has the unit of its first argument.
    keeps_unit: bool,
}

#[derive(Clone, Copy)]
enum Method {
    Sum(fn(&Sum) -> Outcome),
    Moments(fn(&Moments, Options) -> Outcome),
    /// From a column for each argument.
    Rows(fn(&[&[Numeric]], Options) -> Outcome),
}

#[derive(Clone, Copy, Default)]
struct Options {
    share: Option<Numeric>,
    alternative: Alternative,
}

const fn measure(name: &'static str, arguments: &'static str, method: Method) -> Aggregate {
    Aggregate { name, arguments, method, keeps_unit: true }
}

const fn pure(name: &'static str, arguments: &'static str, method: Method) -> Aggregate {
    Aggregate { name, arguments, method, keeps_unit: false }
}

use Method::{Moments as OfMoments, Rows as OfRows, Sum as OfSum};

#[rustfmt::skip]
pub const AGGREGATES: &[Aggregate] = &[
    measure("sum", "x", OfSum(Sum::total)),
    measure("avg", "x", OfSum(|sum| real(sum.mean()))),
    measure("mean", "x", OfSum(|sum| real(sum.mean()))),
    pure("variance", "x", OfMoments(|x, _| real(x.variance(1)))),
    pure("var_samp", "x", OfMoments(|x, _| real(x.variance(1)))),
    pure("var_pop", "x", OfMoments(|x, _| real(x.variance(0)))),
    measure("stddev", "x", OfMoments(|x, _| real(x.variance(1).map(f64::sqrt)))),
    measure("stddev_samp", "x", OfMoments(|x, _| real(x.variance(1).map(f64::sqrt)))),
    measure("stddev_pop", "x", OfMoments(|x, _| real(x.variance(0).map(f64::sqrt)))),
    measure("sem", "x", OfMoments(|x, _| real(x.squared_error().map(f64::sqrt)))),
    measure("ci_low", "xc", OfMoments(|x, given| interval(x, given, -1.0))),
    measure("ci_high", "xc", OfMoments(|x, given| interval(x, given, 1.0))),
    measure("median", "x", OfRows(|x, _| quantile(x[0], Numeric::Real(0.5), true))),
    measure("quantile", "xq", OfRows(|x, given| given.share.map_or(Ok(None), |q| quantile(x[0], q, false)))),
    measure("quantile_disc", "xq", OfRows(|x, given| given.share.map_or(Ok(None), |q| quantile(x[0], q, false)))),
    measure("quantile_cont", "xq", OfRows(|x, given| given.share.map_or(Ok(None), |q| quantile(x[0], q, true)))),
    measure("geomean", "x", OfRows(|x, _| geomean(x[0]))),
    pure("corr", "xx", OfRows(|x, _| real(correlation(x[0], x[1])))),
    pure("spearman", "rr", OfRows(|x, _| real(spearman(x[0], x[1])))),
    pure("regr_slope", "xx", OfRows(|x, _| real(line(x[0], x[1]).map(|line| line.0)))),
    measure("regr_intercept", "xx", OfRows(|x, _| real(line(x[0], x[1]).map(|line| line.1)))),
    pure("regr_r2", "xx", OfRows(|x, _| real(correlation(x[0], x[1]).map(|r| r * r)))),
    pure("ttest_t", "xa", OfMoments(|x, _| real(TTest::one_sample(x).map(|test| test.t)))),
    pure("ttest_p", "xa", OfMoments(|x, given| real(TTest::one_sample(x).map(|test| test.p(given.alternative))))),
    pure("welch_t", "xga", OfRows(|x, _| real(TTest::welch(&samples(x)?).map(|test| test.t)))),
    pure("welch_df", "xga", OfRows(|x, _| real(TTest::welch(&samples(x)?).map(|test| test.freedom)))),
    pure("welch_p", "xga", OfRows(|x, given| real(TTest::welch(&samples(x)?).map(|test| test.p(given.alternative))))),
    pure("mannwhitney_u", "rga", OfRows(|x, _| real(MannWhitney::new(&samples(x)?).map(|test| test.u)))),
    pure("mannwhitney_p", "rga", OfRows(|x, given| real(MannWhitney::new(&samples(x)?).map(|test| test.p(given.alternative))))),
    pure("wilcoxon_w", "ra", OfRows(|x, given| real(Wilcoxon::new(x[0]).map(|test| test.w(given.alternative))))),
    pure("wilcoxon_p", "ra", OfRows(|x, given| real(Wilcoxon::new(x[0]).map(|test| test.p(given.alternative))))),
    pure("friedman_chi2", "rll", OfRows(|x, _| real(friedman(x[0], x[1], x[2])?.map(|test| test.0)))),
    pure("friedman_p", "rll", OfRows(|x, _| real(friedman(x[0], x[1], x[2])?.map(|test| test.1)))),
];

pub fn find(name: &str) -> Option<&'static Aggregate> {
    AGGREGATES.iter().find(|aggregate| aggregate.name == name)
}

fn interval(sample: &Moments, given: Options, side: f64) -> Outcome {
    let level = given.share.map_or(0.95, Numeric::float);
    if level <= 0.0 || level >= 1.0 {
        return Err("a confidence level must be between 0 and 1, such as 0.95");
    }
    let end = |(mean, error): (f64, f64)| {
        mean + side * t_isf((1.0 - level) / 2.0, sample.count() - 1.0) * error.sqrt()
    };
    real(sample.mean().zip(sample.squared_error()).map(end))
}

/// The values whose condition is true, and the rest.
fn samples(columns: &[&[Numeric]]) -> std::result::Result<[Vec<Numeric>; 2], &'static str> {
    let mut samples = [Vec::new(), Vec::new()];
    for (&value, condition) in columns[0].iter().zip(columns[1]) {
        match condition.float() {
            1.0 => samples[0].push(value),
            0.0 => samples[1].push(value),
            _ => return Err("the second argument is a condition, such as `arm = 2`"),
        }
    }
    Ok(samples)
}

impl Compiler<'_, '_> {
    pub fn call_aggregate(
        &mut self,
        aggregate: &'static Aggregate,
        whole: &Expression,
        mut values: Vec<Fragment>,
        clauses: &[Fragment],
    ) -> compiler::Outcome<Fragment> {
        let (Aggregate { name, arguments, .. }, span) = (aggregate, &whole.span);
        if !(arguments.trim_end_matches(['a', 'c']).len()..=arguments.len()).contains(&values.len())
        {
            return Err(self.wrong_count(name, span));
        }
        let mut alternative = Alternative::TwoSided;
        for (value, letter) in values.iter_mut().zip(arguments.chars()) {
            match (letter, value.literal.as_deref().map(str::to_lowercase).as_deref()) {
                ('a', Some("two-sided")) => {}
                ('a', Some("less")) => alternative = Alternative::Less,
                ('a', Some("greater")) => alternative = Alternative::Greater,
                ('a', _) => {
                    let hint = "a paired test takes one argument, the difference";
                    return self.refuse(
                        &value.span,
                        "this must be 'less', 'greater' or 'two-sided'",
                        hint,
                    );
                }
                ('l', _) => self.check_groups(&value.r#type)?,
                ('g', _) if value.r#type.kind == Kind::Text => {
                    let hint = format!("write `{} = '…'`", self.text(&value.span));
                    return self.refuse(&value.span, "this must be a condition", hint);
                }
                ('r', _) if value.r#type.is_approximate => self.denoise(value)?,
                _ => self.expect_number(value)?,
            }
        }
        let (function, site) = self.site(span, &values.iter().collect_vec());
        let letters = arguments.trim_end_matches('a').as_bytes();
        let is_windowed =
            whole.parts.last().is_some_and(|last| matches!(last.form, Form::Window { .. }));
        let letters = &letters[..letters.len().min(values.len())];
        let aggregator =
            Aggregator { method: aggregate.method, letters, alternative, is_windowed, site };
        let created =
            self.query.connection.create_window_function(function.as_str(), -1, FLAGS, aggregator);
        created.map_err(|error| self.error(span, error))?;

        let first = &values[0].r#type;
        let mut r#type = if aggregate.keeps_unit { first.measure() } else { Kind::Number.into() };
        if first.kind == Kind::Boolean && matches!(*name, "avg" | "mean") {
            r#type.unit = Some(Unit::fraction());
        }
        let name_end = span.start + self.text(span).find('(').unwrap_or(0);
        let splices = values
            .iter()
            .chain(clauses)
            .map(Fragment::splice)
            .chain([(span.start..name_end, function)]);
        let is_approximate = first.kind != Kind::Boolean;
        Ok(Fragment::new(self.spliced(span, splices)?, Type { is_approximate, ..r#type }, span))
    }
}

struct Aggregator {
    method: Method,
    /// Those of the arguments that are read from each row.
    letters: &'static [u8],
    alternative: Alternative,
    is_windowed: bool,
    site: CallSite,
}

/// The rows of a group or of a window.
#[derive(Default)]
struct State {
    sum: Sum,
    moments: Moments,
    /// Whether rows have left the window since `moments` was made.
    is_stale: bool,
    columns: [VecDeque<Numeric>; 3],
    share: Option<Numeric>,
    labels: HashMap<String, i64>,
}

impl Aggregator {
    /// Adds a row, or with a `sign` of -1 takes out the oldest.
    #[inline]
    fn count(&self, call: &Context, state: &mut State, sign: i64) -> Result<()> {
        let Some(first) = self.site.number(call.get_raw(0))? else { return Ok(()) };
        let (mut row, mut width) = ([first; 3], 1);
        for (at, letter) in self.letters.iter().enumerate().skip(1) {
            let value = match (letter, call.get_raw(at)) {
                (_, ValueRef::Null) => return Ok(()),
                (b'l', label) => {
                    let next = state.labels.len() as i64;
                    Numeric::Integer(*state.labels.entry(text_of(label).into()).or_insert(next))
                }
                (_, value) => self.site.number(value)?.expect("it is not missing"),
            };
            if !matches!(letter, b'q' | b'c') {
                (row[at], width) = (value, at + 1);
            } else if state.share.get_or_insert(value).compare(value).is_ne() {
                return Err(self.site.stop("this argument must be a constant from 0 to 1", None));
            }
        }
        match self.method {
            OfSum(_) => state.sum.add(first, sign),
            OfMoments(_) if sign < 0 => state.is_stale = true,
            OfMoments(_) => state.moments.add(first),
            OfRows(_) => {}
        }
        if matches!(self.method, OfRows(_))
            || (self.is_windowed && matches!(self.method, OfMoments(_)))
        {
            for (column, number) in state.columns.iter_mut().zip(row).take(width) {
                if sign > 0 { column.push_back(number) } else { _ = column.pop_front() }
            }
        }
        Ok(())
    }
}

impl functions::Aggregate<State, Option<Numeric>> for Aggregator {
    fn init(&self, _: &mut Context) -> Result<State> {
        Ok(State::default())
    }

    fn step(&self, call: &mut Context, state: &mut State) -> Result<()> {
        self.count(call, state, 1)
    }

    fn finalize(&self, _: &mut Context, mut state: Option<State>) -> Result<Option<Numeric>> {
        self.value(state.as_mut())
    }
}

impl WindowAggregate<State, Option<Numeric>> for Aggregator {
    fn value(&self, state: Option<&mut State>) -> Result<Option<Numeric>> {
        let Some(state) = state else { return Ok(None) };
        let rereads = state.is_stale || matches!(self.method, OfRows(_));
        if rereads && self.site.runtime.spend(state.columns[0].len() as u64) {
            return Err(rusqlite::Error::InvalidQuery);
        }
        if std::mem::take(&mut state.is_stale) {
            state.moments = Moments::of(state.columns[0].iter().copied());
        }
        let options = Options { share: state.share, alternative: self.alternative };
        self.site.outcome(match self.method {
            OfSum(statistic) => statistic(&state.sum),
            OfMoments(statistic) => statistic(&state.moments, options),
            OfRows(statistic) => statistic(
                &state.columns.each_mut().map(|column| &*column.make_contiguous()),
                options,
            ),
        })
    }

    fn inverse(&self, call: &mut Context, state: &mut State) -> Result<()> {
        self.count(call, state, -1)
    }
}
