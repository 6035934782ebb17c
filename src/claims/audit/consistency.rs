//! Numbers that follow from those beside them, and so can be checked with no data: a percentage
//! beside its counts, and a p-value beside its statistic.
//!
//! Each typed number stands for all that rounds to it, so only a true contradiction is reported.

use std::ops::Range;

use itertools::Itertools;

use crate::claims::quantity::{Joint, Quantity};
use crate::number::distributions::{chi2_sf, f_sf, norm_sf, t_sf};
use crate::number::{Number, Numeral, Relation, Scale, Style};

/// A number that was recomputed.
pub struct Derived {
    /// Of the number, in its passage.
    pub range: Range<usize>,
    /// What it should have been, if it is wrong.
    pub error: Option<String>,
}

/// The furthest that a p-value stands from its statistic, in bytes.
const NEAR: usize = 60;

pub fn in_passage(text: &str, all: &[Quantity]) -> Vec<Derived> {
    let derived = |index: usize| match all[index].is_percent() {
        true => share(text, all, index),
        false => p_value(text, all, index),
    };
    (0..all.len()).filter_map(derived).collect()
}

/// The least and the greatest number that a quantity may be rounded from.
fn interval(quantity: &Quantity) -> Option<(f64, f64)> {
    let middle = quantity.term.as_ref()?.scaled(quantity.scale).number().to_f64();
    let half =
        Number::decimal(5, quantity.place()? + quantity.scale.power() - 1).to_f64() * (1.0 + 1e-9);
    Some((middle - half, middle + half))
}

fn digits(number: f64, digits: u32) -> String {
    let scale = if number != 0.0 && number < 1e-4 { Scale::Power(0) } else { Scale::One };
    let style = Style { digits: Some(digits), ..Style::default() };
    Number::from_f64(number)
        .map_or_else(String::new, |number| style.apply(&number, 0, scale).to_string())
}

/// `12 of 40 (30%)`, `12/40 patients (30%)` or `30% (12 of 40)`
fn share(text: &str, all: &[Quantity], index: usize) -> Option<Derived> {
    let percent =
        Some(&all[index]).filter(|percent| percent.bounds.is_empty() && percent.joint.is_none())?;
    // The two counts that end or start at a quantity, and the text that they cover.
    let counts = |at: usize, step: isize| -> Option<(i64, i64, Range<usize>)> {
        let one = all.get(at)?;
        if let Some((part, whole)) = text[one.digits.clone()].split_once('/') {
            let count = |digits: &str| digits.replace(',', "").parse().ok();
            return Some((count(part)?, count(whole)?, one.range.clone()));
        }
        let other = all.get(at.checked_add_signed(step)?)?;
        let (part, whole) = if step < 0 { (other, one) } else { (one, other) };
        let is_joined = whole.joint == Some(Joint::Of)
            || ["of the", "out of the", "of all"]
                .contains(&text[part.range.end..whole.range.start].trim());
        (is_joined && part.bounds.is_empty() && part.unit == whole.unit).then_some(())?;
        Some((part.integer()?, whole.integer()?, part.range.start..whole.range.end))
    };
    let is_closed = |at: usize| text[at..].starts_with([')', ';']) || text[at..].starts_with(", ");
    let opens = |between: &str| {
        let words = between.trim_end().strip_suffix('(').map(str::split_whitespace);
        words.is_some_and(|words| {
            words.clone().count() <= 2 && words.flat_map(str::chars).all(char::is_alphabetic)
        })
    };
    let before = index.checked_sub(1).and_then(|at| counts(at, -1));
    let before = before.filter(|(.., range)| {
        opens(&text[range.end..percent.range.start]) && is_closed(percent.range.end)
    });
    let after = || {
        counts(index + 1, 1).filter(|(.., range)| {
            opens(&text[percent.range.end..range.start]) && is_closed(range.end)
        })
    };
    let (part, whole, _) = before
        .or_else(after)
        .filter(|(part, whole, _)| (0..=*whole).contains(part) && *whole > 0)?;
    let (exact, (low, high)) = (100.0 * part as f64 / whole as f64, interval(percent)?);
    let range = percent.label.clone();
    let error =
        || format!("{part} of {whole} is {}%, not {}", digits(exact, 3), &text[range.clone()]);
    Some(Derived { error: (!(low..=high).contains(&exact)).then(error), range })
}

/// `t(31) = 2.1, p = .04`, and the same with F, χ², r and z.
fn p_value(text: &str, all: &[Quantity], index: usize) -> Option<Derived> {
    let (p, statistic) = (&all[index], &all[index.checked_sub(1)?]);
    let (relation, name) =
        Relation::ending(text[statistic.range.end.min(p.label.start)..p.label.start].trim_end())?;
    let name = name.trim_end().strip_suffix(['p', 'P'])?;
    let is_next = name.len() < NEAR
        && name.trim_matches(|c: char| c.is_whitespace() || ",;(".contains(c)).is_empty();
    let (equal, test) =
        Relation::ending(text[..statistic.range.start].trim_end()).filter(|_| is_next)?;
    let (test, freedom) = test_name(test.trim_end()).filter(|_| equal == Relation::Equal)?;
    let (low, high) = interval(statistic)?;
    let (near, far) = if low < 0.0 && high > 0.0 {
        (0.0, high.max(-low))
    } else {
        (low.abs().min(high.abs()), low.abs().max(high.abs()))
    };
    let tail = |x: f64, shift: f64| {
        let freedom = freedom.iter().map(|(df, half)| df + shift * half).collect_vec();
        Some(match (test.as_str(), &freedom[..]) {
            ("t", &[df]) => 2.0 * t_sf(x, df),
            ("r", &[df]) if near < 1.0 => {
                let r = x.min(1.0 - 1e-12);
                2.0 * t_sf(r * (df / (1.0 - r * r)).sqrt(), df)
            }
            ("z" | "Z", []) => 2.0 * norm_sf(x),
            ("F", &[above, below]) => f_sf(x, above, below),
            ("χ2", &[df, ..]) => chi2_sf(x, df),
            _ => return None,
        })
    };
    let (least, most) =
        (tail(far, 1.0)?.min(tail(far, -1.0)?), tail(near, -1.0)?.max(tail(near, 1.0)?));
    let (said, (below, above)) =
        (p.term.as_ref()?.scaled(p.scale).number().to_f64(), interval(p).unwrap_or_default());
    let allows = |(least, most): (f64, f64)| match relation {
        Relation::Below | Relation::AtMost => least <= said,
        Relation::Above | Relation::AtLeast => most >= said,
        _ => least <= above.max(said) && most >= below.min(said),
    };
    let has_sides = !["F", "χ2"].contains(&test.as_str());
    let one_sided = [(least / 2.0, most / 2.0), (1.0 - most / 2.0, 1.0 - least / 2.0)];
    let is_two_sided = allows((least, most));
    let is_one_sided = !is_two_sided && has_sides && one_sided.into_iter().any(allows);
    // The test may be called one-sided elsewhere in the paper, so the number is unchecked, not false.
    if is_one_sided && !says_one_sided(text) {
        return None;
    }
    let holds = is_two_sided || is_one_sided;
    let expected = digits(tail((near + far) / 2.0, 0.0)?, 3);
    let [statistic, typed] = [statistic, p].map(|quantity| &text[quantity.label.clone()]);
    let error = format!("{test} = {statistic} gives p = {expected}, not p {relation} {typed}");
    (least.is_finite() && most.is_finite())
        .then(|| Derived { range: p.label.clone(), error: (!holds).then_some(error) })
}

fn says_one_sided(text: &str) -> bool {
    let text = text.to_lowercase().replace(|c: char| c == '-' || c.is_whitespace(), "");
    ["onesided", "onetail", "1sided", "1tail"].iter().any(|words| text.contains(words))
}

/// The statistic that ends a text, with its degrees of freedom: `t(31)`, `F_{2,30}`, `χ²(2, N = 40)`.
/// Each comes with how far it may be rounded.
fn test_name(text: &str) -> Option<(String, Vec<(f64, f64)>)> {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(NEAR))..];
    let (name, inside) = match near.chars().last()? {
        ')' => near[..near.len() - 1].rsplit_once('(')?,
        '}' => near[..near.len() - 1].rsplit_once("_{")?,
        _ => (near, ""),
    };
    let name = name.trim_end().replace("^{2}", "2").replace('²', "2");
    let name = name.rsplit(|c: char| !c.is_alphanumeric()).next()?;
    let counts = inside
        .split([',', ';'])
        .map(str::trim)
        .filter(|part| !part.is_empty())
        .take_while(|part| !part.starts_with(['N', 'n']));
    let freedom = counts.map(|part| {
        let numeral = Numeral::read(part.trim_start_matches(['d', 'f', '=', ' ']))?;
        let half =
            if numeral.place < 0 { Number::decimal(5, numeral.place - 1).to_f64() } else { 0.0 };
        Some((numeral.number.to_f64(), half)).filter(|(df, _)| (0.5..1e9).contains(df))
    });
    Some((name.replace("X2", "χ2"), freedom.collect::<Option<_>>()?))
}
