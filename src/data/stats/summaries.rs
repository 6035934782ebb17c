//! Means, spreads, quantiles and lines. They mean what they mean in DuckDB.
//!
//! Sums of short decimals are exact, so that the mean of 0.1 and 0.2 is 0.15, in any order of the rows.

use crate::data::numeric::{Numeric, Outcome, logarithm, power, ratio};

pub fn real(value: Option<f64>) -> Outcome {
    value.map_or(Ok(None), Numeric::real)
}

/// A sum from which terms can be taken out again.
#[derive(Default)]
pub struct Sum {
    count: i64,
    reals: i64,
    integers: i128,
    /// The short decimals, in units of the last of `places`.
    decimals: i128,
    places: u32,
    /// The other floats, and what rounding has dropped from their sum (Neumaier's method).
    floats: (f64, f64),
}

/// A short decimal in units of the last of `places`, which grows if it must, and the factor by which
/// that made the units smaller. Most numbers of a column have no more places than those before.
#[inline]
fn in_units(number: Numeric, places: &mut u32) -> Option<(i128, i128)> {
    if let Some(units) = number.units(*places) {
        return Some((units.into(), 1));
    }
    let (digits, needed) = number.decimal()?;
    let before = std::mem::replace(places, needed.max(*places));
    Some((i128::from(digits) * power(*places - needed), power(*places - before)))
}

impl Sum {
    fn of(all: impl IntoIterator<Item = Numeric>) -> Self {
        let mut sum = Self::default();
        all.into_iter().for_each(|number| sum.add(number, 1));
        sum
    }

    /// Adds a term, or with a `sign` of -1 takes it out.
    #[inline]
    pub fn add(&mut self, number: Numeric, sign: i64) {
        self.count += sign;
        if let Numeric::Integer(integer) = number {
            self.integers += i128::from(sign) * i128::from(integer);
            return;
        }
        self.reals += sign;
        let mut places = self.places;
        let exact = in_units(number, &mut places).and_then(|(units, factor)| {
            let before =
                if factor == 1 { self.decimals } else { self.decimals.checked_mul(factor)? };
            before.checked_add(if sign > 0 { units } else { -units })
        });
        match exact {
            Some(decimals) => (self.decimals, self.places) = (decimals, places),
            None => {
                let ((sum, lost), term) = (self.floats, sign as f64 * number.float());
                let (large, small) =
                    if sum.abs() >= term.abs() { (sum, term) } else { (term, sum) };
                self.floats = (sum + term, lost + ((large - (sum + term)) + small));
            }
        }
    }

    fn over(&self, count: i64) -> f64 {
        let (unit, floats) = (power(self.places), self.floats.0 + self.floats.1);
        let units =
            self.integers.checked_mul(unit).and_then(|units| units.checked_add(self.decimals));
        match units {
            Some(units) if floats == 0.0 => ratio(units, unit * i128::from(count)),
            _ => (self.integers as f64 + ratio(self.decimals, unit) + floats) / count as f64,
        }
    }

    pub fn total(&self) -> Outcome {
        match (self.count, self.reals) {
            (0, _) => Ok(None),
            (_, 0) => Numeric::integer(Some(self.integers)),
            _ => Numeric::real(self.over(1)),
        }
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.over(self.count))
    }
}

/// What the mean and the variance need of a sample, gathered in one pass.
#[derive(Default)]
pub struct Moments {
    sum: Sum,
    /// The sum of the squares, in units of the sum's last place, while all terms are short decimals.
    squares: Option<i128>,
    places: u32,
    /// Welford's mean and sum of squares, of the distances from the first term.
    first: Option<Numeric>,
    running: (f64, f64),
}

impl Moments {
    pub fn of(all: impl IntoIterator<Item = Numeric>) -> Self {
        let mut moments = Self::default();
        all.into_iter().for_each(|number| moments.add(number));
        moments
    }

    #[inline]
    pub fn add(&mut self, number: Numeric) {
        let squares = if self.first.is_none() { Some(0) } else { self.squares };
        self.squares = squares.and_then(|squares| {
            let (units, factor) = in_units(number, &mut self.places)?;
            let before =
                if factor == 1 { squares } else { squares.checked_mul(factor * factor)? };
            before.checked_add(i128::from(i64::try_from(units).ok()?).pow(2))
        });
        self.sum.add(number, 1);
        let distance = distance(number, *self.first.get_or_insert(number));
        let step = distance - self.running.0;
        self.running.0 += step / self.count();
        self.running.1 += step * (distance - self.running.0);
    }

    pub fn count(&self) -> f64 {
        self.sum.count as f64
    }

    pub fn mean(&self) -> Option<f64> {
        self.sum.mean()
    }

    /// With `spent` degrees of freedom gone: 1 for a sample, and 0 for a population.
    pub fn variance(&self, spent: i64) -> Option<f64> {
        let (count, freedom) = (
            i128::from(self.sum.count),
            Some(self.sum.count - spent).filter(|&freedom| freedom > 0)?,
        );
        let exactly = || {
            let decimals =
                self.sum.decimals.checked_mul(power(self.places.checked_sub(self.sum.places)?))?;
            let sum = self.sum.integers.checked_mul(power(self.places))?.checked_add(decimals)?;
            let below = power(self.places).pow(2).checked_mul(count * i128::from(freedom))?;
            Some(ratio(self.squares?.checked_mul(count)? - sum.checked_mul(sum)?, below))
        };
        exactly().or(Some(self.running.1 / freedom as f64))
    }

    /// The square of the standard error of the mean.
    pub fn squared_error(&self) -> Option<f64> {
        Some(self.variance(1)? / self.count())
    }
}

/// Large integers differ by more than their floats do.
#[inline]
fn distance(number: Numeric, from: Numeric) -> f64 {
    match (number, from) {
        (Numeric::Integer(number), Numeric::Integer(from)) => {
            (i128::from(number) - i128::from(from)) as f64
        }
        _ => number.float() - from.float(),
    }
}

/// The distances from the mean.
fn deviations(all: &[Numeric]) -> impl Iterator<Item = f64> {
    let shifted = all.iter().map(move |&number| distance(number, all[0]));
    let mean = shifted.clone().sum::<f64>() / all.len() as f64;
    shifted.map(move |distance| distance - mean)
}

/// The sums of the deviations' products: x with x, x with y, and y with y.
fn products(x: &[Numeric], y: &[Numeric]) -> [f64; 3] {
    deviations(x)
        .zip(deviations(y))
        .fold([0.0; 3], |[xx, xy, yy], (x, y)| [xx + x * x, xy + x * y, yy + y * y])
}

/// The slope and the intercept of the least-squares line. There is none if `x` is constant.
pub fn line(y: &[Numeric], x: &[Numeric]) -> Option<(f64, f64)> {
    let ([xx, xy, _], mean) =
        (products(x, y), |all: &[Numeric]| Sum::of(all.iter().copied()).mean());
    let slope = (xx > 0.0).then(|| xy / xx)?;
    Some((slope, mean(y)? - slope * mean(x)?))
}

/// Pearson's. There is none if either column is constant.
pub fn correlation(x: &[Numeric], y: &[Numeric]) -> Option<f64> {
    let [xx, xy, yy] = products(x, y);
    let spread = if (xx * yy).is_normal() { (xx * yy).sqrt() } else { xx.sqrt() * yy.sqrt() };
    (spread > 0.0).then(|| (xy / spread).clamp(-1.0, 1.0))
}

pub fn geomean(all: &[Numeric]) -> Outcome {
    let logarithms = all.iter().filter_map(|&number| logarithm(number, libm::log).transpose());
    let mean = itertools::process_results(logarithms, |all| Sum::of(all).mean())?;
    // The last digit of a logarithm's mean is noise, which would turn 4 into 3.9999999999999996.
    real(mean.and_then(|mean| format!("{:.14e}", libm::exp(mean)).parse().ok()))
}

/// The least value that at least this share of all do not exceed, or else a point `between` two.
pub fn quantile(all: &[Numeric], share: Numeric, between: bool) -> Outcome {
    if !(0.0..=1.0).contains(&share.float()) {
        return Err("a quantile must be a constant from 0 to 1");
    } else if all.is_empty() {
        return Ok(None);
    }
    let mut all = all.to_vec();
    let step = |a: Numeric, operator, b| {
        a.apply(operator, b).map(|result| result.expect("nothing is divided"))
    };
    let position = step(share, "*", Numeric::Integer(all.len() as i64 - i64::from(between)))?;
    let at =
        if between { position.float().floor() } else { position.float().ceil() - 1.0 } as usize;
    let (_, &mut low, above) = all.select_nth_unstable_by(at, |a, b| a.compare(*b));
    let part = step(position, "-", Numeric::Integer(at as i64))?;
    match above.iter().min_by(|a, b| a.compare(**b)) {
        Some(&high) if between && part.float() > 0.0 => {
            low.apply("+", step(step(high, "-", low)?, "*", part)?)
        }
        _ => Ok(Some(low)),
    }
}
