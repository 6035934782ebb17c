//! Integers, decimals and fractions, with arithmetic that never rounds.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// Larger powers of ten are not read, as they would take long to multiply out.
pub(super) const MOST_DIGITS: i64 = 100_000;

/// `digits` times ten to the `exponent`, over `divisor`. It is never reduced, as that costs more
/// than all else that is done with it.
#[derive(Debug, Clone)]
pub struct Number {
    digits: BigInt,
    exponent: i64,
    /// Positive. `None` stands for 1.
    divisor: Option<Box<BigInt>>,
}

impl Number {
    /// `digits` times ten to the `exponent`.
    pub fn decimal(digits: impl Into<BigInt>, exponent: i64) -> Self {
        Self { digits: digits.into(), exponent, divisor: None }
    }

    /// Reads a number as programs write it: `-12`, `0.50`, `.5`, `6.67e21`.
    pub fn read(text: &str) -> Option<Self> {
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let power =
            power.parse::<i64>().ok().filter(|power| power.abs_diff(0) <= MOST_DIGITS as u64);
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let unsigned = whole.strip_prefix(['-', '+']).unwrap_or(whole);
        let are_digits = unsigned.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !are_digits || mantissa.len() as i64 > MOST_DIGITS {
            return None;
        }
        let digits = match unsigned.len() + fraction.len() {
            1..=18 => {
                let digits = unsigned.bytes().chain(fraction.bytes());
                let size = digits.fold(0, |size, digit| size * 10 + i64::from(digit - b'0'));
                BigInt::from(if whole.starts_with('-') { -size } else { size })
            }
            _ => [whole, fraction].concat().parse().ok()?,
        };
        Some(Self::decimal(digits, power? - fraction.len() as i64))
    }

    /// The shortest decimal that rounds to this float, unless it is infinite or not a number.
    pub fn from_f64(float: f64) -> Option<Self> {
        Self::read(&format!("{float:e}"))
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match (&self.divisor, self.exponent) {
            (None, 0) => self.digits.to_f64(),
            (None, exponent) => format!("{}e{exponent}", self.digits).parse().ok(),
            (Some(_), _) => {
                let place = self.magnitude() - 30;
                Some(Self::decimal(self.rounded(place), place).to_f64())
            }
        }
        .unwrap_or(f64::NAN)
    }

    pub fn to_integer(&self) -> Option<BigInt> {
        if self.exponent == 0 && self.divisor.is_none() {
            return Some(self.digits.clone());
        }
        let (top, bottom) = self.in_units(0);
        let (quotient, remainder) = top.div_rem(&bottom);
        remainder.is_zero().then_some(quotient)
    }

    pub fn is_zero(&self) -> bool {
        self.digits.is_zero()
    }

    pub fn abs(&self) -> Self {
        Self { digits: self.digits.abs(), ..self.clone() }
    }

    /// This times ten to the `power`.
    pub fn shifted(&self, power: i64) -> Self {
        Self { exponent: self.exponent + power, ..self.clone() }
    }

    /// The power of ten at which the first digit stands; 0 for zero.
    pub fn magnitude(&self) -> i64 {
        if self.is_zero() {
            return 0;
        }
        let length = |integer: &BigInt| integer.magnitude().to_string().len() as i64;
        let most = length(&self.digits) + self.exponent - self.divisor.as_deref().map_or(1, length);
        most - i64::from(self.divisor.is_some() && self.abs() < Self::decimal(1, most))
    }

    /// The power of ten at which the last digit other than 0 stands, unless this is a fraction.
    pub fn last_place(&self) -> Option<i64> {
        let zeros =
            self.digits.to_string().bytes().rev().take_while(|&digit| digit == b'0').count();
        self.divisor.is_none().then_some(self.exponent + zeros as i64)
    }

    /// The nearest whole number of units of ten to the `place`. A tie goes away from zero.
    pub fn rounded(&self, place: i64) -> BigInt {
        let (top, bottom) = self.in_units(place);
        (&top * 2 + top.signum() * &bottom) / (bottom * 2)
    }

    pub fn divided_by(&self, other: &Self) -> Option<Self> {
        let (top, bottom) = other.in_units(other.exponent);
        let inverse = Self::fraction(bottom * top.signum(), -other.exponent, top.abs());
        (!other.is_zero()).then(|| self * &inverse)
    }

    /// `None` if that has no value, or too many digits.
    pub fn pow(&self, power: i64) -> Option<Self> {
        let times = u32::try_from(power.unsigned_abs()).ok();
        let times =
            times.filter(|&times| self.length() * f64::from(times) <= MOST_DIGITS as f64)?;
        let (top, bottom) = self.in_units(self.exponent);
        let raised =
            Self::fraction(top.pow(times), self.exponent * i64::from(times), bottom.pow(times));
        if power < 0 { Self::from(1).divided_by(&raised) } else { Some(raised) }
    }

    /// This, unless it has too many digits for more arithmetic.
    pub(super) fn bounded(self) -> Option<Self> {
        (self.length() <= MOST_DIGITS as f64).then_some(self)
    }

    /// About how many digits it takes to write this out.
    fn length(&self) -> f64 {
        let bits = self.digits.bits() + self.divisor.as_ref().map_or(0, |divisor| divisor.bits());
        bits.saturating_sub(1) as f64 * std::f64::consts::LOG10_2 + self.exponent.abs() as f64
    }

    /// The numerator and denominator of this, in units of ten to the `place`.
    fn in_units(&self, place: i64) -> (BigInt, BigInt) {
        let ten = |power: i64| BigInt::from(10).pow(power.max(0) as u32);
        let bottom = self.divisor.as_deref().cloned().unwrap_or_else(BigInt::one);
        (&self.digits * ten(self.exponent - place), bottom * ten(place - self.exponent))
    }

    fn fraction(digits: BigInt, exponent: i64, divisor: BigInt) -> Self {
        Self { digits, exponent, divisor: (!divisor.is_one()).then(|| divisor.into()) }
    }
}

impl<T: Into<BigInt>> From<T> for Number {
    fn from(integer: T) -> Self {
        Self::decimal(integer, 0)
    }
}

impl Add for &Number {
    type Output = Number;

    fn add(self, other: Self) -> Number {
        let place = self.exponent.min(other.exponent);
        let ((a, b), (c, d)) = (self.in_units(place), other.in_units(place));
        Number::fraction(a * &d + c * &b, place, b * d)
    }
}

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        Number { digits: -&self.digits, ..self.clone() }
    }
}

impl Sub for &Number {
    type Output = Number;

    fn sub(self, other: Self) -> Number {
        self + &-other
    }
}

impl Mul for &Number {
    type Output = Number;

    fn mul(self, other: Self) -> Number {
        let ((a, b), (c, d)) = (self.in_units(self.exponent), other.in_units(other.exponent));
        Number::fraction(a * c, self.exponent + other.exponent, b * d)
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.exponent == other.exponent && self.divisor == other.divisor {
            return self.digits.cmp(&other.digits);
        }
        (self - other).digits.cmp(&BigInt::ZERO)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

#[cfg(test)]
mod tests {
    use super::Number;

    fn number(text: &str) -> Number {
        Number::read(text).unwrap()
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(&number("0.1") + &number(".2"), number("3e-1"));
        assert!(number("9007199254740993.0") > number("9007199254740992"));
        assert_eq!(Number::from_f64(0.1), Some(number("0.1")));
        assert_eq!(
            [number("-2.5").rounded(0), number("1249").rounded(2)],
            [(-3).into(), 12.into()]
        );
        assert_eq!(
            ["0.099", "0.1", "-99", "0"].map(|text| number(text).magnitude()),
            [-2, -1, 1, 0]
        );
        for text in ["", ".", "-", "1_0", "1.2.3", "1e", "1e9999999", ".-5", "inf"] {
            assert_eq!(Number::read(text), None, "{text}");
        }
    }
}
