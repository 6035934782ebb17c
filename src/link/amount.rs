//! A typed number, as the range of the data's numbers that it is true of.

use crate::claims::Quantity;
use crate::data::Field;
use crate::number::{Dimension, Number, Unit};

pub struct Amount {
    pub number: f64,
    /// Half a unit of its last digit.
    pub slack: f64,
    pub unit: Option<(Dimension, f64)>,
}

impl Amount {
    pub fn read(quantity: &Quantity, unit: Option<&Unit>) -> Option<Self> {
        let term = quantity.term.as_ref().filter(|_| quantity.bounds.is_empty())?;
        let number = term.scaled(quantity.scale).number().to_f64();
        let slack = Number::decimal(5, quantity.place()? + quantity.scale.power() - 1).to_f64()
            * (1.0 + 1e-9);
        let unit =
            quantity.unit.as_ref().or(unit).map(|unit| (unit.dimension, unit.size().to_f64()));
        Some(Self { number, slack, unit })
    }

    /// The numbers of a field that it is true of, as the judge would read the two.
    pub fn range(&self, field: &Field, is_percent: bool) -> Option<(f64, f64)> {
        let factor =
            match (self.unit.or(is_percent.then_some((Dimension::Share, 0.01))), &field.unit) {
                (Some((Dimension::Multiple, size)), None) => size,
                (Some((Dimension::Share, size)), None) if is_percent || !field.is_large => size,
                (Some((dimension, size)), Some(unit)) => {
                    (dimension == unit.dimension).then(|| size / unit.size().to_f64())?
                }
                _ => 1.0,
            };
        Some(((self.number - self.slack) * factor, (self.number + self.slack) * factor))
    }
}
