//! Arithmetic in a query. It is that of decimals as long as they are short, so that `0.4 - 0.3` is
//! `0.1`, and that of floats beyond. An integer never becomes a float by growing.

use std::cmp::Ordering;

use num_integer::Integer;

/// Every whole number below this is a float.
const EXACT: u128 = 1 << 53;
/// The most decimal places that are kept exactly.
pub const PLACES: u32 = 18;

/// The powers of ten up to the last of these places, each of which is a float exactly.
pub const POWERS: [f64; PLACES as usize + 1] = {
    let (mut powers, mut at) = ([1.0; PLACES as usize + 1], 1);
    while at < powers.len() {
        powers[at] = powers[at - 1] * 10.0;
        at += 1;
    }
    powers
};

const TOO_LARGE: &str = "an integer has grown past 2⁶³, and would be rounded";

#[derive(Debug, Clone, Copy)]
pub enum Numeric {
    Integer(i64),
    /// Always finite.
    Real(f64),
}

/// `None` is the missing value, as from a division by zero.
pub type Outcome = Result<Option<Numeric>, &'static str>;

impl Numeric {
    /// A text that is a number beyond doubt, such as a part of a longer text, or a truth value.
    pub fn read(text: &str) -> Option<Self> {
        match text.parse() {
            Ok(integer) => Some(Self::Integer(integer)),
            _ if text.eq_ignore_ascii_case("true") => Some(Self::Integer(1)),
            _ if text.eq_ignore_ascii_case("false") => Some(Self::Integer(0)),
            _ if let Some(hundredths) = text.strip_suffix('%') => {
                Self::read(&format!("{hundredths}e-2"))
            }
            _ if !text.contains(['.', 'e', 'E']) => None,
            _ => text.parse().ok().filter(|real: &f64| real.is_finite()).map(Self::Real),
        }
    }

    pub fn real(real: f64) -> Outcome {
        match real {
            _ if real.is_nan() => Err("the result is not a real number"),
            _ if real.is_infinite() => Err("the result is too large for a float"),
            // Adding zero turns -0 into 0.
            _ => Ok(Some(Self::Real(real + 0.0))),
        }
    }

    pub fn integer(integer: Option<impl TryInto<i64>>) -> Outcome {
        integer
            .and_then(|number| number.try_into().ok())
            .map(|number| Some(Self::Integer(number)))
            .ok_or(TOO_LARGE)
    }

    pub fn float(self) -> f64 {
        match self {
            Self::Integer(integer) => integer as f64,
            Self::Real(real) => real,
        }
    }

    /// Its digits and its number of places, if 15 digits give this float.
    #[inline]
    pub fn decimal(self) -> Option<(i64, u32)> {
        let real = match self {
            Self::Integer(integer) => return Some((integer, 0)),
            Self::Real(real) => real,
        };
        let mut places = POWERS.iter().rposition(|power| real.abs() * power < 1e15)? as u32;
        let mut digits = self.units(places)?;
        for step in [8, 4, 2, 1] {
            while places >= step && digits % 10_i64.pow(step) == 0 {
                (digits, places) = (digits / 10_i64.pow(step), places - step);
            }
        }
        Some((digits, places))
    }

    /// How many units of that decimal place it is, if 15 digits say so exactly.
    #[inline]
    pub fn units(self, places: u32) -> Option<i64> {
        let (real, power) = (self.float(), POWERS[places as usize]);
        let digits = (real * power + 0.5f64.copysign(real)) as i64;
        (digits.unsigned_abs() < 10_u64.pow(15) && digits as f64 / power == real).then_some(digits)
    }

    pub fn compare(self, other: Self) -> Ordering {
        // A whole float is an `i128` exactly, or is further out than any `i64`.
        let whole = |number| {
            if let Self::Integer(number) = number { number.into() } else { number.float() as i128 }
        };
        match self.float().partial_cmp(&other.float()) {
            Some(Ordering::Equal) | None => whole(self).cmp(&whole(other)),
            Some(order) => order,
        }
    }

    pub fn apply(self, operator: &str, other: Self) -> Outcome {
        if matches!(operator, "/" | "%") && other.float() == 0.0 {
            return Ok(None);
        }
        if let (Self::Integer(a), Self::Integer(b)) = (self, other) {
            let (a, b) = (i128::from(a), i128::from(b));
            return Self::integer(match operator {
                "+" => Some(a + b),
                "-" => Some(a - b),
                "*" => Some(a * b),
                "/" if a % b == 0 => Some(a / b),
                "/" => return Self::real(ratio(a, b)),
                "%" => Some(a % b),
                "&" => Some(a & b),
                "|" => Some(a | b),
                _ if b < 0 => return Err("a shift is by a negative number"),
                "<<" => Some(a << b.min(64)),
                _ => Some(a >> b.min(64)),
            });
        }
        let (a, b) = (self.float(), other.float());
        let float = match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => a / b,
            "%" => a % b,
            _ => return Err("bitwise operators need integers"),
        };
        Self::real(self.exactly(operator, other).unwrap_or(float))
    }

    /// The float nearest to the outcome for decimals, where one division gives it.
    fn exactly(self, operator: &str, other: Self) -> Option<f64> {
        let ((a, p), (b, q)) = (self.decimal()?, other.decimal()?);
        let (a, b, places) = (i128::from(a), i128::from(b), p.max(q));
        let (wide_a, wide_b) = (a * power(places - p), b * power(places - q));
        let (above, below) = match operator {
            "+" => (wide_a + wide_b, power(places)),
            "-" => (wide_a - wide_b, power(places)),
            "*" if p + q <= PLACES => (a * b, power(p + q)),
            "/" if wide_b.unsigned_abs() < EXACT => (wide_a, wide_b),
            "%" => (wide_a % wide_b, power(places)),
            _ => return None,
        };
        (above.unsigned_abs() < EXACT).then(|| above as i64 as f64 / below as i64 as f64)
    }
}

pub fn power(places: u32) -> i128 {
    10_i64.pow(places).into()
}

/// The nearest float, if the fraction has small terms, and otherwise a very near one.
pub fn ratio(above: i128, below: i128) -> f64 {
    let small = above.unsigned_abs() < EXACT && below.unsigned_abs() < EXACT;
    let common = if small { 1 } else { above.gcd(&below) };
    (above / common) as f64 / (below / common) as f64
}

/// A computed float without its last digits, which depend on the order of the computation. Two
/// means that differ only in those then tie.
pub fn without_noise(real: f64) -> f64 {
    if real.fract() == 0.0 { real } else { format!("{real:.12e}").parse().unwrap_or(real) }
}

pub fn logarithm(number: Numeric, function: fn(f64) -> f64) -> Outcome {
    match number.float() {
        ..=0.0 => Err("a logarithm needs a number above 0"),
        positive => Numeric::real(function(positive)),
    }
}
