//! Equalities and bounds.

use std::cmp::Ordering;

use super::{Number, Numeral, Style, Term};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Near,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

const SIGNS: [(&str, Relation); 16] = [
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("≤", Relation::AtMost),
    ("≥", Relation::AtLeast),
    ("⩽", Relation::AtMost),
    ("⩾", Relation::AtLeast),
    ("≪", Relation::Below),
    ("≫", Relation::Above),
    ("<", Relation::Below),
    (">", Relation::Above),
    ("=", Relation::Equal),
    ("≠", Relation::Unequal),
    ("≈", Relation::Near),
    ("≃", Relation::Near),
    ("~", Relation::Near),
    ("∼", Relation::Near),
];

/// Whether a character is part of one of the [`SIGNS`].
fn is_sign(character: char) -> bool {
    matches!(
        character,
        '<' | '>' | '=' | '~' | '≤' | '≥' | '⩽' | '⩾' | '≪' | '≫' | '≠' | '≈' | '≃' | '∼'
    )
}

impl std::fmt::Display for Relation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let is_usual = |sign: &str| sign.chars().count() == 1 && !sign.contains(['≪', '≫']);
        let usual = SIGNS.iter().find(|(sign, relation)| relation == self && is_usual(sign));
        f.write_str(usual.map_or("", |(sign, _)| sign))
    }
}

impl Relation {
    /// Splits a text at its relations. The first part, which has none before it, is given `Equal`.
    pub fn split(text: &str) -> Vec<(Self, &str)> {
        let (mut parts, mut relation, mut start) = (Vec::new(), Self::Equal, 0);
        for (at, _) in text.match_indices(is_sign) {
            if let Some(&(sign, next)) =
                SIGNS.iter().find(|(sign, _)| at >= start && text[at..].starts_with(sign))
            {
                parts.push((relation, text[start..at].trim()));
                (relation, start) = (next, at + sign.len());
            }
        }
        parts.push((relation, text[start..].trim()));
        parts
    }

    /// The relation whose sign starts a text, and the rest.
    pub fn starting(text: &str) -> Option<(Self, &str)> {
        text.starts_with(is_sign).then_some(())?;
        SIGNS.iter().find_map(|&(sign, relation)| Some((relation, text.strip_prefix(sign)?)))
    }

    /// The relation whose sign ends a text, and the rest.
    pub fn ending(text: &str) -> Option<(Self, &str)> {
        text.ends_with(is_sign).then_some(())?;
        SIGNS.iter().find_map(|&(sign, relation)| Some((relation, text.strip_suffix(sign)?)))
    }

    /// What "not more than" is to "more than".
    pub fn negated(self) -> Self {
        match self {
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::Above => Self::AtMost,
            Self::AtLeast => Self::Below,
            Self::Unequal => Self::Equal,
            Self::Equal | Self::Near => Self::Unequal,
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Near)
    }

    pub fn reversed(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::Above => Self::Below,
            Self::AtLeast => Self::AtMost,
            other => other,
        }
    }

    pub fn allows(self, order: Ordering) -> bool {
        match self {
            Self::Equal | Self::Near => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Above => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }

    /// Whether it holds between two sides of a formula. A decimal may be rounded. With `≈`, the last
    /// digit that is not 0 may be truncated, and an expression may be off by up to 10%.
    pub fn holds_between(self, left: &Term, right: &Term) -> bool {
        let rounds = |(one, other): (&Term, &Term)| match (self, one) {
            (Self::Equal, Term::Numeral(numeral)) if numeral.place != 0 => {
                numeral.is_true_of(other.number(), Style::default())
            }
            (Self::Near, Term::Numeral(Numeral { number, place, .. })) => {
                let is_zero =
                    |place: &i64| *place >= 0 && number.shifted(-place - 1).to_integer().is_some();
                let last = (*place..number.magnitude()).find(|place| !is_zero(place));
                let last = last.unwrap_or(number.magnitude().max(*place));
                let gap = (number - other.number()).abs();
                gap < Number::decimal(1, last)
                    && (number.is_zero() || &gap * &2.into() < number.abs())
            }
            (Self::Near, Term::Exact(number)) if matches!(other, Term::Exact(_)) => {
                (number - other.number()).abs().shifted(1) <= number.abs()
            }
            _ => false,
        };
        self.allows(left.number().cmp(right.number()))
            || rounds((left, right))
            || rounds((right, left))
    }
}
