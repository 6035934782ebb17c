//! Accounts for every numeral: it is checked, given, unchecked, or skipped under a named rule.

mod consistency;
mod formula;
mod offers;
mod rules;
mod totals;

use std::cell::LazyCell;
use std::ops::Range;

pub use offers::Offers;
pub use rules::{Rule, is_version};

use super::case::Case;
use super::quantity::{self, Joint, Quantity};
use super::{Block, Passage, Role};
use crate::diagnostic::Span;
use crate::number::{Number, Numeral};
use consistency::Derived;
use rules::InProse;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Checked,
    /// It contradicts the numbers beside it.
    False,
    /// A premise or a quotation.
    Given,
    Unchecked,
    Skipped(Rule),
}

/// The numbers of some passages.
#[derive(Default)]
pub struct Audit {
    /// Claimed and inserted values, and arithmetic that holds.
    pub checked: usize,
    pub given: usize,
    /// What is unchecked or false.
    pub findings: Vec<Finding>,
    /// The numbers that a rule skips, if they were asked for.
    pub skipped: Vec<Finding>,
}

pub struct Finding {
    pub span: Span,
    pub text: String,
    pub status: Status,
    pub is_in_formula: bool,
    /// A query that would be true in its place.
    pub offer: Option<String>,
    pub quantity: Option<Box<Quantity>>,
}

/// A part of a passage, and what the audit makes of it.
pub struct Mark {
    pub range: Range<usize>,
    pub status: Status,
    /// For arithmetic, what was evaluated.
    pub arithmetic: Option<String>,
    /// Of an unchecked number.
    quantity: Option<Box<Quantity>>,
}

pub struct Auditor<'a> {
    /// The numbers that are premises wherever they stand.
    given: Vec<(&'a str, Option<Number>)>,
    /// Whether to list the skipped numbers, which a build does not need.
    pub lists_skipped: bool,
    pub audit: Audit,
}

impl<'a> Auditor<'a> {
    pub fn new(given: impl IntoIterator<Item = &'a String>, lists_skipped: bool) -> Self {
        let number = |text| Numeral::read(text).map(|numeral| numeral.number);
        let given = given.into_iter().map(|text| (text.as_str(), number(text))).collect();
        Self { given, lists_skipped, audit: Audit::default() }
    }

    pub fn read(&mut self, block: &Block) {
        for (passage, marks) in block.passages().zip(self.block_marks(block)) {
            self.count(passage, marks);
        }
    }

    /// The marks of each of a block's passages.
    pub fn block_marks(&self, block: &Block) -> Vec<Vec<Mark>> {
        let mut marks: Vec<_> = block.passages().map(|passage| self.marks(passage)).collect();
        if let Block::Table(table) = block {
            for ((row, index), derived) in totals::check(table) {
                let cell = table.rows[..row].iter().map(Vec::len).sum::<usize>() + index;
                recompute(&mut marks[cell], derived);
            }
        }
        marks
    }

    fn count(&mut self, passage: &Passage, marks: Vec<Mark>) {
        self.audit.checked += passage.claims.iter().map(|claim| claim.values.len()).sum::<usize>();
        for Mark { range, status, arithmetic, quantity } in marks {
            let list = match status {
                Status::Checked => {
                    self.audit.checked += usize::from(arithmetic.is_some());
                    continue;
                }
                Status::Given => {
                    self.audit.given += 1;
                    continue;
                }
                Status::Skipped(_) if !self.lists_skipped => continue,
                Status::Skipped(_) => &mut self.audit.skipped,
                Status::False | Status::Unchecked => &mut self.audit.findings,
            };
            let whole = passage.formula_at(range.start).map(|formula| formula.span.clone());
            let is_in_formula = whole.is_some();
            let exact = passage.span(range.clone());
            let span = if arithmetic.is_some() { whole.or(exact) } else { exact.or(whole) };
            let Some(span) = span else { continue };
            let text = arithmetic.unwrap_or_else(|| passage.text[range].replace('\n', " "));
            list.push(Finding { span, text, status, is_in_formula, offer: None, quantity });
        }
    }

    /// What the audit makes of each piece of arithmetic, and then of each numeral outside those.
    pub fn marks(&self, passage: &Passage) -> Vec<Mark> {
        let (text, all) = (passage.text.as_str(), quantity::read(passage));
        let mut marks = Vec::with_capacity(all.len());
        if all.is_empty() {
            return marks;
        }
        let mut results = Vec::new();
        for formula in &passage.formulas {
            results.extend(formula::results(text, formula, &all));
            for (range, status, arithmetic) in formula::relations(passage, formula) {
                let is_given = status == Status::False
                    && passage.look_at(range.end - 1).is_some_and(|look| look.is_given);
                let status = if is_given { Status::Given } else { status };
                marks.push(Mark { range, status, arithmetic: Some(arithmetic), quantity: None });
            }
        }
        let is_among = |ranges: &[Range<usize>], at| {
            ranges
                .get(ranges.partition_point(|range| range.end <= at))
                .is_some_and(|range| range.start <= at)
        };
        let evaluated: Vec<_> = marks.iter().map(|mark| mark.range.clone()).collect();
        let cases: Vec<_> =
            passage.claims.iter().map(|claim| Case::new(passage, &all, claim)).collect();
        let mut judged: Vec<usize> =
            cases.iter().flat_map(judged).map(|quantity| quantity.digits.start).collect();
        judged.sort_unstable();
        let mut covered = None;
        for (index, quantity) in all.iter().enumerate() {
            let at = quantity.digits.start;
            let look = passage.look_at(at);
            let claim = cases.get(cases.partition_point(|case| case.claim.range.end <= at));
            let claim = claim.filter(|case| case.claim.overlaps(&quantity.digits));
            let in_formula = passage.formula_at(at).is_some();
            let is_deviation =
                |one: &Quantity| one.joint == Some(Joint::PlusMinus) && one.place() < Some(0);
            let has_deviation = || all[index..].iter().take(2).any(is_deviation);
            let is_result =
                in_formula && (is_among(&results, at) || quantity.is_percent() || has_deviation());
            let status = if judged.binary_search(&at).is_ok() {
                Status::Checked
            } else if look.is_none() || (is_among(&evaluated, at) && !is_result) {
                continue;
            } else {
                covered = covered.filter(|&(_, end)| at < end);
                // In a title, only plain whole numbers are skipped.
                let is_plain = || !quantity.is_measure() && quantity.place() >= Some(0);
                let rule = look
                    .and_then(|look| look.rule)
                    .filter(|&rule| rule != Rule::Title || is_plain());
                let rule = rule.or_else(|| match claim {
                    Some(case) if case.repeats_query(quantity) => Some(Rule::Query),
                    Some(_) if in_formula => quantity.is_in_word.then_some(Rule::Name),
                    _ if in_formula => (!is_result).then_some(Rule::Formula),
                    _ => {
                        let is_heading = passage.is_heading;
                        covered = covered
                            .or_else(|| InProse { text, all: &all, index, is_heading }.rule());
                        covered.map(|(rule, _)| rule)
                    }
                });
                let is_marked = look.is_some_and(|look| look.is_given);
                match rule {
                    Some(rule) => Status::Skipped(rule),
                    None if is_marked || self.is_given(&text[quantity.label.clone()]) => {
                        Status::Given
                    }
                    None => Status::Unchecked,
                }
            };
            let range = quantity.label.clone();
            let quantity = (status == Status::Unchecked).then(|| quantity.clone().into());
            marks.push(Mark { range, status, arithmetic: None, quantity });
        }
        for derived in consistency::in_passage(text, &all) {
            recompute(&mut marks, derived);
        }
        marks
    }

    fn is_given(&self, text: &str) -> bool {
        let number = LazyCell::new(|| Numeral::read(text).map(|numeral| numeral.number));
        self.given
            .iter()
            .any(|(given, other)| *given == text || (other.is_some() && *other == *number))
    }
}

/// A number that follows from others is checked by them, unless the author has marked it as given.
fn recompute(marks: &mut [Mark], Derived { range, error }: Derived) {
    let Some(mark) = marks.iter_mut().rfind(|mark| mark.range == range) else { return };
    (mark.status, mark.arithmetic) = match (mark.status, error) {
        (Status::Given, _) | (Status::Checked, None) => return,
        (_, Some(error)) => (Status::False, Some(error)),
        (_, None) => (Status::Checked, Some("it follows from the numbers beside it".into())),
    };
    mark.quantity = None;
}

/// The quantities that the judge compares with a claim's values.
fn judged<'a>(case: &Case<'a>) -> Vec<&'a Quantity> {
    match case.claim.is() {
        Some(is)
            if case.claim.role != Role::Value
                && case.text() != is
                && case.claim.values.len() == 1 =>
        {
            case.stated().map(|(quantity, _)| quantity).into_iter().collect()
        }
        Some(is) if case.text() != is => Vec::new(),
        _ => case.quantities.clone(),
    }
}

impl Audit {
    pub fn add(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        self.skipped.extend(other.skipped);
        Self { checked: self.checked + other.checked, given: self.given + other.given, ..self }
    }

    /// Offers a query for each unchecked number that just one of some values would match.
    pub fn offer(&mut self, offers: &Offers) {
        for finding in &mut self.findings {
            let query = finding.quantity.as_ref().and_then(|quantity| offers.query(quantity));
            finding.offer = query.map(String::from);
        }
    }
}
