//! The limits of a chart's axes, and its reference lines.

use itertools::Itertools;

use super::roles::Roles;
use crate::catalog::{Call, Refusal};
use crate::data::table::date;
use crate::number::{Number, Numeral, Scale, Unit};
use crate::scene::{Axis, Label, Rule, Spacing};

/// An axis of numbers or of time, as the keys that give places on it need to know it.
#[derive(Clone)]
pub struct Measure {
    pub spacing: Spacing,
    pub unit: Option<Unit>,
}

impl Measure {
    /// The axis `x` or `y`, within any limits that `xlim=` or `ylim=` gives it.
    pub fn axis(&self, roles: &Roles, name: char, title: &str) -> Result<Axis, Refusal> {
        let axis = Axis::new(roles.title(&format!("{name}label"), title), self.spacing);
        Ok(axis.in_unit(self.unit.as_ref()).within(self.limits(roles.call, name)?))
    }

    pub fn limits(&self, call: &Call, name: char) -> Result<[Option<f64>; 2], Refusal> {
        let key = &format!("{name}lim");
        if !call.has(key) {
            return Ok([None; 2]);
        }
        let wrong = |why: &str| Refusal::call(format!("`{key}={}`: {why}", call.text(key)));
        let ends = call.text(key).split(',').map(str::trim).collect_array();
        let ends = ends.ok_or_else(|| {
            wrong("expected the two ends, as in 0.5,1").hint("either may be left empty")
        })?;
        let [low, high] = ends.map(|end| {
            (!end.is_empty()).then(|| self.typed(end)).transpose().map_err(|why| wrong(&why))
        });
        match [low?, high?] {
            [Some(low), Some(high)] if low >= high => Err(wrong("the lower limit must come first")),
            limits => Ok(limits),
        }
    }

    /// The lines that `rule=` or `xrule=` asks for, each at a number or at the value of a result.
    pub fn rules(&self, call: &Call, key: &str) -> Result<Vec<Rule>, Refusal> {
        let (places, labels) = (list(call, key), &format!("{key}label"));
        let labels = match (call.has(labels), places.len()) {
            (false, _) => Vec::new(),
            (true, 1) => vec![call.text(labels)],
            (true, count) if count > 0 && list(call, labels).len() == count => list(call, labels),
            _ => {
                return Err(Refusal::call(format!(
                    "`{labels}=` needs one label for each line of `{key}=`"
                )));
            }
        };
        let rule = |(index, place): (usize, &str)| {
            let wrong = |why: String| Refusal::call(format!("`{key}={place}`: {why}"));
            let at = match is_result(call, place) {
                true => {
                    let fact = call.value_of(place)?;
                    let number = fact
                        .value
                        .exact()
                        .ok_or_else(|| wrong("its value is not a number".into()))?;
                    self.place(number, fact.value.unit()).map_err(wrong)?
                }
                false => self
                    .typed(place)
                    .map_err(|why| wrong(why).hint("give a number, or the name of a result"))?,
            };
            let label = labels
                .get(index)
                .map(|label| Label::authored(label).unwrap_or_else(|_| Label::text(label)));
            Ok(Rule { is_on_x: key == "xrule", at, label })
        };
        places.into_iter().enumerate().map(rule).collect()
    }

    /// `0.5`, `1e6`, `50%`, `10 GiB` or, in time, `2024-01-31`.
    fn typed(&self, text: &str) -> Result<f64, String> {
        if self.spacing == Spacing::Time {
            let moment = date::read(text).ok().flatten();
            return moment
                .map(date::seconds)
                .ok_or(format!("`{text}` is not a date such as 2024-01-31"));
        }
        let unread = || format!("`{text}` is not a number");
        let (numeral, rest) = Numeral::leading(text).ok_or_else(unread)?;
        let unit = match rest.trim() {
            "" => (numeral.scale == Scale::Percent).then(Unit::fraction),
            name => Some(Unit::read(name).filter(|_| self.unit.is_some()).ok_or_else(unread)?),
        };
        self.place(&numeral.number, unit)
    }

    fn place(&self, number: &Number, unit: Option<Unit>) -> Result<f64, String> {
        let converted = match unit.zip(self.unit.as_ref()) {
            Some((from, into)) => from
                .convert(number, into)
                .ok_or(format!("it is in {from}, and the axis in {into}"))?,
            None => number.clone(),
        };
        match converted.to_f64() {
            at if at.abs() > 1e290 => Err("it is too large".into()),
            at if self.spacing == Spacing::Log && at < 1e-290 => {
                Err("a logarithmic axis holds only positive numbers".into())
            }
            at => Ok(at),
        }
    }
}

fn is_result(call: &Call, text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && call.knows(text.split('?').next().unwrap_or(text))
}

/// A query has commas of its own, and so stands alone.
fn list<'a>(call: &'a Call, key: &str) -> Vec<&'a str> {
    match call.has(key).then(|| call.text(key)) {
        Some(query) if query.contains('?') && is_result(call, query) => vec![query],
        text => text.into_iter().flat_map(|text| text.split(',')).map(str::trim).collect(),
    }
}
