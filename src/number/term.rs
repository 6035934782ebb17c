//! A number as a text gives it, and whether that is true of a value.

use super::{Number, Numeral, Scale, Style, evaluate};

#[derive(Debug, Clone)]
pub enum Term {
    /// It is compared at its own precision.
    Numeral(Numeral),
    /// Arithmetic, which is compared exactly.
    Exact(Number),
}

impl Term {
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        Numeral::read(text).map(Self::Numeral).or_else(|| evaluate(text).map(Self::Exact))
    }

    pub fn number(&self) -> &Number {
        match self {
            Self::Numeral(Numeral { number, .. }) | Self::Exact(number) => number,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Numeral(numeral) => {
                Self::Numeral(Numeral { number: -&numeral.number, ..numeral })
            }
            Self::Exact(number) => Self::Exact(-&number),
        }
    }

    /// The same digits, followed by a scale.
    pub fn scaled(&self, scale: Scale) -> Self {
        match self {
            Self::Numeral(numeral) => Self::Numeral(numeral.scaled(scale)),
            Self::Exact(number) => Self::Exact(number.shifted(scale.power())),
        }
    }

    pub fn is_true_of(&self, value: &Number, style: Style) -> bool {
        match self {
            Self::Numeral(numeral) => numeral.is_true_of(value, style),
            // A float cannot hold a third, and stands for whatever it is the nearest float to.
            Self::Exact(number)
                if value.to_integer().is_none()
                    && Number::from_f64(number.to_f64()).as_ref() == Some(value) =>
            {
                true
            }
            Self::Exact(number) => number == value,
        }
    }
}

impl Numeral {
    /// Whether this is `value`, rounded as the style says or else to its own last digit. A tie may
    /// go either way.
    pub fn is_true_of(&self, value: &Number, style: Style) -> bool {
        let (size, unit) = (self.number.abs(), Number::decimal(1, self.place));
        let place = match style.place(value.magnitude(), self.scale) {
            Some(place) if self.place < place.min(self.scale.power()) => return false,
            Some(place) if self.number.shifted(-place).to_integer().is_none() => return false,
            Some(place) => place,
            // Rounded to a whole number, every share would be 0 or 1; and any number can round to 0.
            None if self.place >= 0 && (value.abs() < 1.into() || size.is_zero()) => {
                return self.number == *value;
            }
            // To one digit, 576,000 is not a million but six hundred thousand.
            None if self.scale.is_large() && size == unit && value.abs() < size => self.place - 1,
            None => self.place,
        };
        (&self.number - value).abs() <= Number::decimal(5, place - 1)
    }
}
