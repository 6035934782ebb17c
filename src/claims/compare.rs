//! Whether a quantity is true of a value. There is only ever one way to read the two together.

use super::quantity::Quantity;
use crate::catalog::{Fact, Value};
use crate::number::{Dimension, Form, Number, Scale, Style, Term, Unit};

/// A quantity and a value, in the same unit.
pub struct Comparison<'a> {
    quantity: &'a Quantity,
    /// What the quantity says, with its scale.
    pub said: Term,
    pub value: Number,
    /// Of a sampled value.
    interval: Option<(Number, Number)>,
    pub style: Style,
}

/// What a quantity is read with, besides its value.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    pub style: Style,
    /// The unit of a number that has none of its own.
    pub unit: Option<&'a Unit>,
    /// The text after its digits, which may name a unit that only the data knows.
    pub after: &'a str,
}

/// Why a quantity and a value cannot be put in the same unit.
pub enum UnitError {
    /// The units measure different things.
    Mismatch { text: Unit, value: Unit },
    /// The text is a percentage, and nothing shows whether the value is one too or a fraction.
    FractionOrPercent,
}

impl<'a> Comparison<'a> {
    /// `None` unless both are numbers.
    pub fn new(
        quantity: &'a Quantity,
        fact: &Fact,
        context: Context,
    ) -> Option<Result<Self, UnitError>> {
        let (term, exact) = (quantity.term.as_ref()?, fact.value.exact()?);
        Some(conversion(quantity, &fact.value, context).map(|(scale, factor)| {
            let end = |end: f64| Some(&Number::from_f64(end)? * &factor);
            let interval = fact.evidence.interval().and_then(|(low, high)| end(low).zip(end(high)));
            let (said, value, style) = (term.scaled(scale), exact * &factor, context.style);
            Self { quantity, said, value, interval, style }
        }))
    }

    /// A bound is never rounded. A sampled value may be given as any number in its interval.
    pub fn is_true(&self) -> bool {
        let (said, bounds) = (self.said.number(), &self.quantity.bounds);
        let is_equal = || {
            self.said.is_true_of(&self.value, self.style)
                || self.interval.as_ref().is_some_and(|(low, high)| (low..=high).contains(&said))
        };
        let order = self.value.cmp(said);
        bounds
            .iter()
            .all(|bound| bound.relation.allows(order) || (!bound.is_certain && order.is_eq()))
            && (bounds.iter().any(|bound| bound.is_certain) || is_equal())
    }
}

/// The scale of the quantity's digits, and what the value must be multiplied by to be in its unit.
fn conversion(
    quantity: &Quantity,
    value: &Value,
    context: Context,
) -> Result<(Scale, Number), UnitError> {
    let (declared, as_percent) = (value.unit(), context.style.form == Some(Form::Percent));
    let mut scale = quantity.scale;
    let mut said = quantity.unit.clone();
    if said.is_none() && !matches!(scale, Scale::Word(_)) {
        said = context.unit.cloned().or_else(|| as_percent.then(Unit::percent));
    }
    if let Some(multiple) = said.take_if(|unit| unit.dimension == Dimension::Multiple) {
        scale = Scale::Word(multiple.size().magnitude() + scale.power());
    }
    let one = Number::from(1);
    let from = match (declared, &said) {
        (Some(unit), _) if unit.dimension == Dimension::Other && is_named(&unit, context.after) => {
            return Ok((if matches!(scale, Scale::Power(_)) { scale } else { Scale::One }, one));
        }
        (Some(unit), _) if unit.dimension == Dimension::Multiple => {
            let is_scaled =
                matches!(scale, Scale::Word(_)) || scale.power() == unit.size().magnitude();
            return Ok((scale, if is_scaled { unit.size() } else { one }));
        }
        (Some(unit), Some(_)) => unit,
        (None, Some(unit)) if unit.is_percent() => match value.may_be_fraction() {
            _ if as_percent => Unit::fraction(),
            true if value.is_lone && !value.exact().is_some_and(Number::is_zero) => {
                return Err(UnitError::FractionOrPercent);
            }
            true => Unit::fraction(),
            false => Unit::percent(),
        },
        _ => return Ok((scale, one)),
    };
    let said = said.unwrap_or_else(|| from.clone());
    let Some(factor) = from.convert(&one, &said) else {
        return Err(UnitError::Mismatch { text: said, value: from });
    };
    Ok(match scale {
        Scale::One if said.is_percent() => (Scale::Percent, factor.shifted(-2)),
        _ => (scale, factor),
    })
}

/// Whether a text starts with a unit that the author declared, or with the `ms` of `ms/op`.
fn is_named(unit: &Unit, text: &str) -> bool {
    let (name, text) = (unit.to_string(), text.trim_start());
    let rest = text.strip_prefix(&name).or_else(|| text.strip_prefix(name.split_once('/')?.0));
    rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '/'))
}
