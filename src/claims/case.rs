//! A claim together with the quantities that are compared with its values.

use std::ops::Range;

use super::audit::is_version;
use super::compare::{Comparison, Context, UnitError};
use super::quantity::Quantity;
use super::{Claim, Origin, Passage, Role};
use crate::files::address;
use crate::number::{Number, Numeral, Relation, Scale, Style};
use crate::tex::{self, OPAQUE};

/// These make one number of the digits on their two sides.
const SEPARATORS: [&str; 8] = ["", ".", ",", "'", "’", "\u{a0}", "\u{2009}", "\u{202f}"];

pub struct Case<'a> {
    pub passage: &'a Passage,
    pub claim: &'a Claim,
    /// Those that are compared with the claim's values, in order.
    pub quantities: Vec<&'a Quantity>,
    /// Those outside the claim that a reader would take for more of its digits.
    touching: Vec<&'a Quantity>,
}

pub enum Verdict {
    Holds(bool),
    Incomparable(UnitError),
    /// The text does not give one number for each value.
    Unreadable,
}

impl<'a> Case<'a> {
    pub fn new(passage: &'a Passage, all: &'a [Quantity], claim: &'a Claim) -> Self {
        let mut first = all.partition_point(|quantity| quantity.range.end <= claim.range.start);
        let mut end =
            all.partition_point(|quantity| quantity.range.start < claim.range.end).max(first);
        // A claim that holds digits is not about a neighbour whose comparator or unit it also holds.
        let has_digits = |index: &usize| claim.overlaps(&all[*index].digits);
        if let Some(index) = (first..end).find(has_digits) {
            (first, end) = (index, (first..end).rfind(has_digits).unwrap_or(index) + 1);
        }
        let wanted = claim.values.len();
        let is_joined = |index: usize| all.get(index).is_some_and(|next| next.joint.is_some());
        while first < end && end - first < wanted && (is_joined(end) || is_joined(first)) {
            (first, end) = if is_joined(end) { (first, end + 1) } else { (first - 1, end) };
        }
        let touches = |index: &usize| match all.get(index.wrapping_sub(1)..=*index) {
            Some([a, b]) if first < end => {
                SEPARATORS.contains(&&passage.text[a.digits.end..b.digits.start])
            }
            _ => false,
        };
        let earlier = Some(first).filter(touches).map(|index| &all[index - 1]);
        let touching =
            earlier.into_iter().chain(Some(end).filter(touches).map(|index| &all[index]));
        let (quantities, touching) = (all[first..end].iter().collect(), touching.collect());
        let mut case = Self { passage, claim, quantities, touching };
        // The digits of `F1` or `t(8)` belong to the name of the value.
        for is_name in [Self::is_in_word, Self::is_in_name] {
            let (names, others): (Vec<_>, Vec<_>) =
                case.quantities.iter().partition(|quantity| is_name(&case, quantity));
            if others.len() >= wanted && !names.is_empty() {
                case.quantities = others;
            }
        }
        case
    }

    pub fn text(&self) -> &'a str {
        &self.passage.text[self.claim.range.clone()]
    }

    /// The claim's text, with all outside it that belongs to its numbers.
    pub fn seen(&self) -> String {
        let extent = |quantity: &&Quantity| match self.claim.is_numeric() {
            true => quantity.range.clone(),
            false => quantity.digits.clone(),
        };
        let is_read = |quantity: &&&Quantity| {
            self.claim.is_numeric() || self.claim.overlaps(&quantity.digits)
        };
        let ranges = self.quantities.iter().filter(is_read).chain(&self.touching).map(extent);
        let all =
            ranges.fold(self.claim.range.clone(), |a, b| a.start.min(b.start)..a.end.max(b.end));
        self.passage.text[all].replace('\n', " ")
    }

    fn is_in_word(&self, quantity: &Quantity) -> bool {
        quantity.is_in_word
    }

    fn is_in_name(&self, quantity: &Quantity) -> bool {
        let side = self.side(quantity);
        let before = self.passage.text.get(side.start..quantity.range.start).unwrap_or("");
        side.len() < self.text().trim().len()
            && before.starts_with(|c: char| c.is_alphabetic() || c == OPAQUE)
    }

    /// The part of the claim's text, between signs such as `=`, that holds a quantity.
    fn side(&self, quantity: &Quantity) -> Range<usize> {
        let sides = Relation::split(self.text()).into_iter().map(|(_, side)| {
            let start = side.as_ptr().addr() - self.passage.text.as_ptr().addr();
            start..start + side.len()
        });
        let holds = |side: &Range<usize>| {
            side.start < quantity.digits.end && quantity.digits.start < side.end
        };
        sides.into_iter().find(holds).unwrap_or(quantity.digits.clone())
    }

    /// Each quantity with the index of its value. One value may be given on each side of a chain
    /// such as `0.01 < p ≤ 0.05`.
    pub fn pairs(&self) -> Option<Vec<(&'a Quantity, usize)>> {
        let sides: Vec<_> = self.quantities.iter().map(|quantity| self.side(quantity)).collect();
        // Something that cannot be read, such as a root or a hidden digit, may change the number.
        let is_clear = self.touching.is_empty()
            && sides.iter().all(|side| !self.passage.text[side.clone()].contains(OPAQUE));
        let quantities = self.quantities.iter().copied();
        match self.claim.values.len() {
            _ if !is_clear || sides.is_empty() => None,
            1 if sides.windows(2).all(|pair| pair[0] != pair[1]) => {
                Some(quantities.map(|one| (one, 0)).collect())
            }
            count => (count == sides.len()).then(|| quantities.zip(0..).collect()),
        }
    }

    pub fn compare(
        &self,
        quantity: &'a Quantity,
        index: usize,
    ) -> Option<Result<Comparison<'a>, UnitError>> {
        let (request, fact) = &self.claim.values[index];
        let mut style = request.selection.style;
        // An inserted value is right to the places that it has.
        if self.claim.role == Role::Value && quantity.scale == Scale::One && style.digits.is_none()
        {
            style.places =
                style.places.or(quantity.place().map(|place| place.unsigned_abs() as u32));
        }
        let (unit, after) = (self.claim.unit.as_ref(), &self.passage.text[quantity.digits.end..]);
        Comparison::new(quantity, fact, Context { style, unit, after })
    }

    /// The value of a version is never rounded: 3.12 is not Python 3.1.
    pub fn is_version(&self, quantity: &Quantity) -> bool {
        quantity.place() < Some(0) && is_version(&self.passage.text, quantity)
    }

    pub fn verdict(&self) -> Verdict {
        let value = &self.claim.values[0].1.value;
        if self.claim.role == Role::Value
            && self.seen() == self.text()
            && self.quantities.iter().all(|one| one.unit.is_none() && !one.shares_scale)
        {
            return Verdict::Holds(true);
        }
        if self.quantities.is_empty()
            && ["no", "none"].contains(&self.text().trim().to_lowercase().as_str())
        {
            return Verdict::Holds(value.exact().is_some_and(Number::is_zero));
        }
        let Some(pairs) = self.pairs() else { return Verdict::Unreadable };
        let mut holds = true;
        for (quantity, index) in pairs {
            let mut comparison = match self.compare(quantity, index) {
                Some(Ok(comparison)) => comparison,
                Some(Err(error)) => return Verdict::Incomparable(error),
                None => return Verdict::Unreadable,
            };
            let mut is_true = comparison.is_true();
            if self.is_version(quantity) && quantity.bounds.is_empty() {
                is_true = self.passage.text[quantity.digits.clone()] == *value.plain();
            } else if self.claim.role == Role::Erratum {
                // A source is not wrong for giving more digits than were asked for.
                comparison.style = Style::default();
                is_true |= comparison.is_true();
            }
            holds &= is_true;
        }
        Verdict::Holds(holds)
    }

    /// In a claim with `is=`, the quantity that the prose gives for the value, and whether it is
    /// right. That is one which is right, or else one which opens the text, follows `name =`, or
    /// is near the value, unless it only repeats the query as in `order 4`.
    pub fn stated(&self) -> Option<(&'a Quantity, bool)> {
        let compared = |quantity: &'a Quantity| self.compare(quantity, 0)?.ok();
        let mut all = self.quantities.iter().copied().filter(|_| self.claim.values.len() == 1);
        // A limit such as `n < 768` may be the value itself.
        let is_right = |both: Comparison| both.is_true() || *both.said.number() == both.value;
        if let Some(right) = all.clone().find(|quantity| compared(quantity).is_some_and(is_right)) {
            return Some((right, self.touching.is_empty()));
        }
        let is_stated = |quantity: &&'a Quantity| {
            let lead =
                self.passage.text.get(self.claim.range.start..quantity.range.start).unwrap_or("");
            let is_name = |name: &str| !name.contains(['+', '−', '×', '·', '/', '^']);
            let is_near = |both: Comparison| {
                let (said, value) = (both.said.number().abs(), both.value.abs());
                said <= &value + &value && value <= &said + &said
            };
            let is_word =
                self.passage.text[quantity.digits.clone()].starts_with(char::is_alphabetic);
            // In `8(n!)³` the 8 is a part of a formula.
            let rest =
                self.passage.text.get(quantity.range.end..self.claim.range.end).unwrap_or("");
            let is_part = rest.starts_with(|c: char| c.is_alphabetic() || "(+−×·/^".contains(c))
                || lead.ends_with(['+', '−', '×', '·', '/']);
            let is_all = !self.text().contains(char::is_alphabetic);
            match self.claim.is_numeric() {
                _ if quantity.is_in_word || is_part || self.repeats_query(quantity) => false,
                true if is_word => quantity.range.end >= self.claim.range.end && lead.is_empty(),
                true => {
                    !lead.contains(char::is_alphanumeric)
                        || Relation::ending(lead.trim_end()).is_some_and(|(_, name)| is_name(name))
                        || compared(quantity).is_some_and(is_near)
                }
                false => {
                    is_all
                        && self.quantities.len() == 1
                        && self.text() != self.claim.values[0].1.value.plain()
                }
            }
        };
        all.find(is_stated).map(|quantity| (quantity, false))
    }

    /// Whether all the numbers of a quantity stand in the query, apart from its `is=`.
    pub fn repeats_query(&self, quantity: &Quantity) -> bool {
        fn runs(text: &str) -> impl Iterator<Item = Number> {
            let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.');
            runs.filter_map(|run| Number::read(run.trim_matches('.')))
        }
        let is_numeric = self.claim.is_numeric();
        let parts = self
            .claim
            .query
            .split(['?', '&'])
            .filter(|part| !(is_numeric && part.starts_with("is=")));
        let asked: Vec<Number> =
            parts.flat_map(|part| runs(&address::decoded(part)).collect::<Vec<_>>()).collect();
        let digits = &self.passage.text[quantity.digits.clone()];
        match Numeral::read(digits) {
            Some(numeral) => asked.contains(&numeral.number),
            None => quantity.term.is_some() && runs(digits).all(|number| asked.contains(&number)),
        }
    }
}

impl Passage {
    /// The value that a claim gives with `is=`, as the text of a claim of its own.
    pub(super) fn of_is(claim: &Claim, is: &str) -> Self {
        let mut passage = Self::default();
        let typed = claim.span.text();
        let span = typed.rfind("is=").map(|at| claim.span.part(at + 3..at + 3 + is.len()));
        match claim.is_numeric() && is.contains('\\') {
            true => passage.text += &tex::reading(&is.replace('%', r"\%")),
            false => passage.push(is, Origin::of(is, span.unwrap_or_else(|| claim.span.clone()))),
        }
        passage.push_claim(0, Claim { unit: None, formulas: Vec::new(), ..claim.clone() });
        passage
    }
}
