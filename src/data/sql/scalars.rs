//! The functions of numbers, which mean what they mean in DuckDB, and the tails of distributions.

use itertools::Itertools;

use super::compiler::{self, Compiler, Fragment};
use crate::data::numeric::{Numeric, Outcome, logarithm};
use crate::data::table::{Kind, Type};
use crate::diagnostic::Offsets;
use crate::number::Number;
use crate::number::distributions::{chi2_sf, f_sf, norm_sf, t_sf};

type Function = fn(&[Numeric]) -> Outcome;

/// Each with the number of its arguments.
pub const SCALARS: &[(&str, usize, Function)] = &[
    ("abs", 1, |x| {
        if x[0].float() < 0.0 { Numeric::Integer(0).apply("-", x[0]) } else { Ok(Some(x[0])) }
    }),
    ("sign", 1, |x| Numeric::integer(Some(x[0].compare(Numeric::Integer(0)) as i64))),
    ("floor", 1, |x| whole(x[0], libm::floor)),
    ("ceil", 1, |x| whole(x[0], libm::ceil)),
    ("ceiling", 1, |x| whole(x[0], libm::ceil)),
    ("trunc", 1, |x| whole(x[0], libm::trunc)),
    ("round", 1, |x| round(x[0], Numeric::Integer(0))),
    ("round", 2, |x| round(x[0], x[1])),
    ("mod", 2, |x| x[0].apply("%", x[1])),
    ("ln", 1, |x| logarithm(x[0], libm::log)),
    ("log", 1, |x| logarithm(x[0], libm::log10)),
    ("log", 2, |x| match logarithm(x[0], libm::log2)?.zip(logarithm(x[1], libm::log2)?) {
        // The last digit of the quotient is noise, which would turn 3 into 2.9999999999999996.
        Some((base, power)) => Numeric::real(
            format!("{:.14e}", power.float() / base.float()).parse().unwrap_or(f64::NAN),
        ),
        None => Ok(None),
    }),
    ("log10", 1, |x| logarithm(x[0], libm::log10)),
    ("log2", 1, |x| logarithm(x[0], libm::log2)),
    ("exp", 1, |x| Numeric::real(libm::exp(x[0].float()))),
    ("pow", 2, |x| pow(x[0], x[1])),
    ("power", 2, |x| pow(x[0], x[1])),
    ("sqrt", 1, |x| match x[0].float() {
        ..0.0 => Err("a negative number has no square root"),
        square => Numeric::real(square.sqrt()),
    }),
    ("cbrt", 1, |x| Numeric::real(libm::cbrt(x[0].float()))),
    ("pi", 0, |_| Numeric::real(std::f64::consts::PI)),
    ("norm_sf", 1, |x| Numeric::real(norm_sf(x[0].float()))),
    ("t_sf", 2, |x| Numeric::real(t_sf(x[0].float(), freedom(x[1])?))),
    ("chi2_sf", 2, |x| Numeric::real(chi2_sf(x[0].float(), freedom(x[1])?))),
    ("f_sf", 3, |x| Numeric::real(f_sf(x[0].float(), freedom(x[1])?, freedom(x[2])?))),
];

/// Those whose value has the unit of their first argument.
const KEEP_UNIT: [&str; 6] = ["abs", "floor", "ceil", "ceiling", "trunc", "round"];

impl Compiler<'_, '_> {
    pub fn call_scalar(
        &mut self,
        name: &str,
        values: Vec<Fragment>,
        span: &Offsets,
    ) -> compiler::Outcome<Fragment> {
        let found = SCALARS.iter().find(|scalar| (scalar.0, scalar.1) == (name, values.len()));
        let &(_, _, function) = found.ok_or_else(|| self.wrong_count(name, span))?;
        values.iter().try_for_each(|value| self.expect_number(value))?;
        let sql = self.apply(span, &values.iter().collect_vec(), move |site, call| {
            let mut numbers = [Numeric::Integer(0); 3];
            for (at, slot) in numbers.iter_mut().enumerate().take(call.len()) {
                let Some(number) = site.number(call.get_raw(at))? else { return Ok(None) };
                *slot = number;
            }
            site.outcome(function(&numbers))
        })?;
        let r#type = if KEEP_UNIT.contains(&name) {
            values[0].r#type.measure()
        } else {
            Kind::Number.into()
        };
        let is_approximate = values.iter().any(|value| value.r#type.is_approximate);
        Ok(Fragment::new(sql, Type { is_approximate, ..r#type }, span))
    }
}

fn freedom(degrees: Numeric) -> Result<f64, &'static str> {
    Some(degrees.float())
        .filter(|&degrees| degrees > 0.0 && degrees <= 1e9)
        .ok_or("degrees of freedom must be above 0, and at most 10⁹")
}

fn whole(number: Numeric, toward: fn(f64) -> f64) -> Outcome {
    match number {
        Numeric::Real(real) if real.abs() < 1e15 => Numeric::integer(Some(toward(real) as i64)),
        _ => Ok(Some(number)),
    }
}

/// The decimal is rounded, a half away from zero, so that 2.675 gives 2.68 as it does on paper.
fn round(number: Numeric, places: Numeric) -> Outcome {
    let Numeric::Integer(places @ -400..=400) = places else {
        return Err("the number of places must be an integer from -400 to 400");
    };
    let rounded = |exact: Number| Number::decimal(exact.rounded(-places), -places);
    match number {
        Numeric::Integer(integer) => Numeric::integer(rounded(integer.into()).to_integer()),
        Numeric::Real(real) => {
            Numeric::real(Number::from_f64(real).map_or(real, |exact| rounded(exact).to_f64()))
        }
    }
}

/// A power of an integer is exact if it can be.
fn pow(base: Numeric, exponent: Numeric) -> Outcome {
    match (base, exponent) {
        (Numeric::Integer(base), Numeric::Integer(exponent @ 0..64))
            if base.checked_pow(exponent as u32).is_some() =>
        {
            Numeric::integer(base.checked_pow(exponent as u32))
        }
        (_, Numeric::Integer(2)) if base.float().abs() < 1e9 => base.apply("*", base),
        _ => Numeric::real(libm::pow(base.float(), exponent.float())),
    }
}
