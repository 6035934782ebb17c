//! What `check --fix` writes in place of a false number: the value, in the same style and precision.
//!
//! Only digits, number words and exponents are replaced, and only if the whole quantity is then
//! true. A bound, a sign, a scale word and a unit are the author's to change.

use std::ops::Range;

use super::case::Case;
use super::compare::Comparison;
use super::quantity::{self, Joint, Quantity};
use super::{Passage, Role};
use crate::diagnostic::{Edit, Span};
use crate::number::{self, Number, Numeral, Scale, Style, Term, words};

/// What may stand between two groups of digits in the source.
const SEPARATORS: [&str; 13] = [
    "&thinsp;", "&nbsp;", "{,}", r"\,", "~", ",", "'", "’", "_", " ", "\u{a0}", "\u{2009}",
    "\u{202f}",
];

/// The edits that make a claim true, if there are any that are safe.
pub fn edits(case: &Case) -> Option<Vec<Edit>> {
    if case.claim.role != Role::Claim {
        return None;
    }
    let Some(is) = case.claim.is() else { return of_pairs(case, case.pairs()?) };
    let passage = Passage::of_is(case.claim, is);
    let quantities = quantity::read(&passage);
    let of_is = Case::new(&passage, &quantities, &passage.claims[0]);
    // Prose was written for the old value, so it must give the number for a fix to be safe.
    let in_text = of_pairs(case, vec![(case.stated()?.0, 0)])?;
    Some([in_text, of_pairs(&of_is, of_is.pairs()?)?].concat())
}

fn of_pairs(case: &Case, pairs: Vec<(&Quantity, usize)>) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for (quantity, index) in pairs {
        let comparison = case.compare(quantity, index)?.ok()?;
        if case.is_version(quantity) {
            return None;
        } else if !comparison.is_true() {
            let Term::Numeral(old) = comparison.said.clone() else { return None };
            let has_unit = case.claim.values[index].1.value.unit().is_some();
            let new = corrected(quantity, &old, comparison)
                .filter(|new| has_unit || !hides_unit(quantity, &old, new))?;
            edits.extend(rewrite(case, quantity, &old, &new)?);
        }
    }
    Some(edits)
}

fn corrected(quantity: &Quantity, old: &Numeral, mut comparison: Comparison) -> Option<Numeral> {
    let Style { places, digits, .. } = comparison.style;
    let typed = u32::try_from(old.scale.power() - old.place).ok().filter(|_| digits.is_none());
    let style = Style { places: places.or(typed), digits, form: None };
    // A power of ten that two numbers share cannot change for one of them.
    let scale = match old.scale {
        Scale::Power(power) if quantity.shares_scale => Scale::Word(power),
        scale => scale,
    };
    let new = style.apply(&comparison.value, old.place, scale);
    // `p = 0.00` would pass, and say less than the author meant to.
    let is_lost = new.number.is_zero() && !comparison.value.is_zero() && places.is_none();
    let zero = Number::from(0);
    let keeps_sign = (old.number < zero) == (new.number < zero)
        && !(old.number.is_zero() && quantity.label.start < quantity.digits.start);
    comparison.said = Term::Numeral(new.clone());
    (quantity.bounds.is_empty() && !is_lost && keeps_sign && comparison.is_true()).then_some(new)
}

/// Whether the change is so large that the text is more likely in another unit than out of date.
/// A deviation may change that much, so the number before the `±` decides.
fn hides_unit(quantity: &Quantity, old: &Numeral, new: &Numeral) -> bool {
    if quantity.joint == Some(Joint::PlusMinus) {
        return false;
    }
    let has_unit = quantity.unit.is_some() || matches!(quantity.scale, Scale::Word(_));
    let limit = Number::from(if has_unit { 20 } else { 500 });
    let (a, b) = (old.number.abs(), new.number.abs());
    let is_far = !a.is_zero() && !b.is_zero() && (a > &b * &limit || b > &a * &limit);
    is_far && !matches!(quantity.scale, Scale::Power(_)) && (has_unit || old.place < 0)
}

fn rewrite(case: &Case, quantity: &Quantity, old: &Numeral, new: &Numeral) -> Option<Vec<Edit>> {
    let text = &case.passage.text;
    let source = |range: Range<usize>| {
        case.passage.span(range).filter(|span| case.claim.span.contains(span))
    };
    let (span, seen) = (source(quantity.digits.clone())?, &text[quantity.digits.clone()]);
    let mantissa = new.mantissa().trim_start_matches('-').to_owned();
    let digits = match seen.starts_with(char::is_alphabetic) {
        true => (span.text() == seen).then(|| in_words(&mantissa, seen))?,
        false => in_digits(&mantissa, span.text(), seen)?,
    };
    let mut edits = vec![(span, digits)];
    if let (Scale::Power(was), Scale::Power(now)) = (old.scale, new.scale)
        && was != now
    {
        let scale = text[..quantity.label.end].trim_end_matches('}');
        let start = scale
            .trim_end_matches(char::is_numeric)
            .trim_end_matches(['-', '−', '+', '⁻', '⁺'])
            .len();
        let is_raised = !scale.ends_with(|c: char| c.is_ascii_digit());
        let start =
            if is_raised { scale.trim_end_matches(|c: char| !c.is_ascii()).len() } else { start };
        let span = source(start..scale.len())?;
        edits.push((span.clone(), exponent(&span, now, is_raised)));
    }
    let changed = edits.into_iter().filter(|(span, new)| span.text() != new);
    Some(changed.map(|(span, new)| Edit::new(&span, new)).collect())
}

/// New digits, grouped as the old ones are typed. `None` if markup stands among those.
fn in_digits(mantissa: &str, typed: &str, seen: &str) -> Option<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut marks = typed.split(is_digit).filter(|mark| !["", "."].contains(mark));
    let separator = marks.clone().next().unwrap_or("");
    let is_plain = marks.all(|mark| SEPARATORS.contains(&mark))
        && typed.matches('.').count() < 2
        && typed.matches(is_digit).eq(seen.matches(is_digit));
    let digits = number::grouped(mantissa, separator);
    let short =
        digits.strip_prefix('0').filter(|rest| rest.starts_with('.') && typed.starts_with('.'));
    is_plain.then(|| short.unwrap_or(&digits).into())
}

fn in_words(mantissa: &str, old: &str) -> String {
    let small = mantissa.parse().ok().and_then(words::spell);
    let mut text = small.unwrap_or_else(|| number::grouped(mantissa, ","));
    if old.starts_with(char::is_uppercase) {
        text[..1].make_ascii_uppercase();
    }
    text
}

fn exponent(span: &Span, power: i64, is_raised: bool) -> String {
    let is_unbraced = span.source().text[..span.range().start].ends_with('^');
    match power {
        _ if is_raised => number::superscript(power),
        ..0 | 10.. if is_unbraced => format!("{{{power}}}"),
        _ => power.to_string(),
    }
}
