//! Exact arithmetic as a reader sees it: `2⁸ · 3`, `3/8`, `8(3!)^3`, `{16 choose 2}`.
//!
//! Braces group without being seen, as the bar of a fraction does. Whatever a reader might take in
//! two ways, such as `2{1/2}` or `6/2(1 + 2)`, is not arithmetic.

use num_traits::ToPrimitive;

use super::numeral::raised;
use super::{Number, Numeral, Scale};

/// The longest expression in bytes, which also bounds its nesting.
const LONGEST: usize = 1000;
/// The largest number whose factorial is taken.
const MOST_FACTORS: u32 = 10_000;
/// Stands before the digits of a decimal that repeat, which are in braces.
pub const REPEATING: char = '‾';

/// The value of a text that is arithmetic and nothing else.
pub fn evaluate(text: &str) -> Option<Number> {
    let mut parser = Parser { rest: Some(text).filter(|text| text.len() <= LONGEST)? };
    parser.sum().filter(|_| parser.rest.trim().is_empty())
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn takes(&mut self, signs: &[&str]) -> bool {
        // Between digits, a hyphen with no space round it makes a range or a name.
        let after = |sign: &&str| match sign.starts_with(' ') {
            true => self.rest.strip_prefix(sign),
            false => self.rest.trim_start().strip_prefix(sign),
        };
        signs.iter().find_map(after).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Option<Number> {
        let mut sum = self.product()?;
        loop {
            sum = if self.takes(&["+"]) {
                &sum + &self.product()?
            } else if self.takes(&["−", " - "]) {
                &sum - &self.product()?
            } else {
                return Some(sum);
            }
            .bounded()?;
        }
    }

    fn product(&mut self) -> Option<Number> {
        let (mut product, mut has_divided) = (self.signed()?, false);
        loop {
            product = if self.takes(&["×", "·", "⋅", "*"]) {
                &product * &self.signed()?
            } else if self.takes(&["/", "÷"]) {
                has_divided = true;
                product.divided_by(&self.signed()?)?
            } else if let Some(inside) = self.rest.strip_prefix('(').filter(|_| !has_divided) {
                // `(12)(34)` is a permutation, and `86.0(8)` has an error.
                if Numeral::digits(inside).is_some_and(|(_, rest)| rest.starts_with(')')) {
                    return None;
                }
                &product * &self.power()?
            } else {
                return Some(product);
            }
            .bounded()?;
        }
    }

    fn signed(&mut self) -> Option<Number> {
        if self.takes(&["−", "-"]) { Some(-&self.power()?) } else { self.power() }
    }

    fn power(&mut self) -> Option<Number> {
        let mut base = self.atom()?;
        if self.takes(&["!"]) {
            base = falling(&base, &base)?;
        }
        if let Some((exponent, rest)) = raised(self.rest) {
            self.rest = rest;
            base = base.pow(exponent)?;
        } else if self.takes(&["^"]) {
            base = base.pow(self.power()?.to_integer()?.to_i64()?)?;
        }
        if let Some((scale @ (Scale::Percent | Scale::Word(_)), rest)) = Scale::leading(self.rest) {
            self.rest = rest;
            base = base.shifted(scale.power());
        }
        Some(base)
    }

    fn atom(&mut self) -> Option<Number> {
        if self.takes(&["("]) {
            return self.sum().filter(|_| self.takes(&[")"]));
        }
        if self.takes(&["{"]) {
            let mut inside = self.sum()?;
            if self.takes(&["choose"]) {
                let lower = self.sum()?;
                inside = falling(&inside, &lower)?.divided_by(&falling(&lower, &lower)?)?;
            }
            return self.takes(&["}"]).then_some(inside);
        }
        let (Numeral { number, place, .. }, rest) = Numeral::digits(self.rest.trim_start())?;
        self.rest = rest;
        let after_point = if place == 0 { rest.strip_prefix('.') } else { Some(rest) };
        let Some(rest) = after_point.and_then(|rest| rest.strip_prefix(REPEATING)) else {
            return Some(number);
        };
        let (period, rest) = rest.strip_prefix('{')?.split_once('}')?;
        self.rest = rest;
        let nines = Number::read(&"9".repeat(period.len()))?;
        let digits = Number::read(period).filter(|_| period.bytes().all(|b| b.is_ascii_digit()))?;
        Some(&number + &digits.divided_by(&nines)?.shifted(place))
    }
}

/// The product of `count` whole numbers from `top` downwards.
fn falling(top: &Number, count: &Number) -> Option<Number> {
    let top = top.to_integer()?.to_u64()?;
    let count = count.to_integer()?.to_u32().filter(|&count| count <= MOST_FACTORS)?;
    let factors = (0..u64::from(count)).map(|below| top.saturating_sub(below));
    Number::from(factors.product::<num_bigint::BigUint>()).bounded()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_is_exact() {
        for (text, value) in [
            ("2⁸ · 3", "768"),
            ("2^{2+1}×3 − 4", "20"),
            ("8(3!)^3", "1728"),
            ("{16 choose 2} + {2 choose 3}", "120"),
            ("−2^2 + 1/4", "-3.75"),
            ("2^{−2} - 25%", "0"),
            ("7 × 0.‾{142857}", "1"),
            ("6 × 0.1‾{6}", "1"),
        ] {
            assert_eq!(evaluate(text), Number::read(value), "{text}");
        }
    }

    #[test]
    fn what_is_in_doubt_or_too_large_is_not_arithmetic() {
        for text in [
            "2{1/2}",
            "6/2(1 + 2)",
            "5-9",
            "1.3–1.8",
            "(12)(34)",
            "10^{2}1",
            "5!!",
            "1/0",
            "2^{1/2}",
            "2^3^2",
            "9^{9^{9^9}}",
            "99999!",
            "(10^{99999})^{99999}",
            "",
        ] {
            assert_eq!(evaluate(text), None, "{text}");
        }
    }
}
