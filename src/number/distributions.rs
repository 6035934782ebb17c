//! Upper tails of the normal, t, χ² and F distributions.
//!
//! A small tail is computed directly and never as 1 minus the rest, so that 10⁻⁴³ keeps its digits.
//! Only `libm` is used, so that every machine gives the same bits.

use libm::{erfc, exp, lgamma, log, log1p};

/// Enough for 10⁹ degrees of freedom, as the number of terms grows with their root.
const MOST_TERMS: u32 = 500_000;

pub fn norm_sf(z: f64) -> f64 {
    erfc(z / std::f64::consts::SQRT_2) / 2.0
}

pub fn t_sf(t: f64, freedom: f64) -> f64 {
    let beyond = beta(freedom / 2.0, 0.5, freedom, t * t) / 2.0;
    if t > 0.0 { beyond } else { 1.0 - beyond }
}

/// The `t` above 0 whose upper tail is `share`, which is below a half.
pub fn t_isf(share: f64, freedom: f64) -> f64 {
    // Positive floats are in the order of their bits.
    let (mut low, mut high) = (0, 1e150_f64.to_bits());
    while high - low > 1 {
        let middle = low.midpoint(high);
        *if t_sf(f64::from_bits(middle), freedom) > share { &mut low } else { &mut high } = middle;
    }
    f64::from_bits(high)
}

pub fn f_sf(x: f64, above: f64, below: f64) -> f64 {
    beta(below / 2.0, above / 2.0, below, above * x.max(0.0))
}

/// The regularized upper incomplete gamma function, by its series or its continued fraction.
pub fn chi2_sf(x: f64, freedom: f64) -> f64 {
    let (a, x) = (freedom / 2.0, x.max(0.0) / 2.0);
    let front = exp(a * log(x) - x - lgamma(a));
    if x >= a + 1.0 {
        return front / continued_fraction(x + 1.0 - a, |n| (n * (a - n), x + 2.0 * n + 1.0 - a));
    }
    let terms = (1..MOST_TERMS).scan(1.0, |term, n| {
        *term *= x / (a + f64::from(n));
        Some(*term)
    });
    1.0 - front / a * (1.0 + terms.take_while(|&term| term > 1e-18).sum::<f64>())
}

/// The regularized incomplete beta function at `part / (part + rest)`.
fn beta(a: f64, b: f64, part: f64, rest: f64) -> f64 {
    let x = 1.0 / (1.0 + rest / part);
    if x > (a + 1.0) / (a + b + 2.0) {
        return 1.0 - lower_beta(b, a, rest, part);
    }
    lower_beta(a, b, part, rest)
}

fn lower_beta(a: f64, b: f64, part: f64, rest: f64) -> f64 {
    let x = 1.0 / (1.0 + rest / part);
    let front = exp(lgamma(a + b)
        - lgamma(a)
        - lgamma(b)
        - a * log1p(rest / part)
        - b * log1p(part / rest));
    let term = |n: f64| {
        let m = (n / 2.0).floor();
        let above = if n % 2.0 == 0.0 { m * (b - m) } else { -(a + m) * (a + b + m) };
        (above * x / ((a + n - 1.0) * (a + n)), 1.0)
    };
    front / a / continued_fraction(1.0, term)
}

/// `first + a₁/(b₁ + a₂/(b₂ + …))`, by Lentz's method.
fn continued_fraction(first: f64, term: impl Fn(f64) -> (f64, f64)) -> f64 {
    let nonzero = |value: f64| if value.abs() < 1e-300 { 1e-300 } else { value };
    let (mut value, mut c, mut d) = (nonzero(first), nonzero(first), 0.0);
    for (a, b) in (1..MOST_TERMS).map(|n| term(n.into())) {
        (c, d) = (nonzero(b + a / c), 1.0 / nonzero(b + a * d));
        value *= c * d;
        if (c * d - 1.0).abs() < 4e-16 {
            break;
        }
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tails_agree_with_their_closed_forms_far_out() {
        let close =
            |got: f64, exact: f64| assert!((got / exact - 1.0).abs() < 1e-11, "{got} {exact}");
        for x in [1e-3, 0.5, 1.0, 3.0, 40.0, 600.0] {
            close(t_sf(x, 1.0), libm::atan(1.0 / x) / std::f64::consts::PI);
            close(t_sf(-x, 2.0), 0.5 + x / (2.0 * (2.0 + x * x).sqrt()));
            close(chi2_sf(x, 2.0), exp(-x / 2.0));
            close(chi2_sf(x, 1.0), 2.0 * norm_sf(x.sqrt()));
            close(f_sf(x, 2.0, 60.0), libm::pow(1.0 + x / 30.0, -30.0));
            close(t_isf(t_sf(x, 7.5), 7.5), x);
        }
        assert_eq!(
            [t_sf(0.0, 3.0), chi2_sf(0.0, 3.0), f_sf(0.0, 3.0, 4.0), t_sf(1e200, 3.0)],
            [0.5, 1.0, 1.0, 0.0]
        );
    }
}
