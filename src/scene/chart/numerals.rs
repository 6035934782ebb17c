//! Numbers as a chart writes them. Each is exact, or rounded from the exact value.

use itertools::Itertools;

use super::Datum;
use crate::number::{self, Form, Number, Numeral, Scale, Style};
use crate::scene::Label;

/// Values that need more digits than this to tell them apart differ by a float's rounding, unless
/// they are whole numbers.
const MOST_DIGITS: u32 = 12;
const MOST_WHOLE_DIGITS: u32 = 40;

/// Labels for numerals that stand together: their thousands are separated if any has five digits.
fn written(numerals: &[Numeral]) -> Vec<Label> {
    let is_long =
        |numeral: &Numeral| numeral.scale == Scale::One && numeral.number.magnitude() >= 4;
    let separator = if numerals.iter().any(is_long) { "," } else { "" };
    let label = |numeral: &Numeral| match (numeral.scale, numeral.mantissa()) {
        (Scale::Power(_), _) if numeral.number.is_zero() => Label::text(0),
        (Scale::Power(power), digits) => Label::math(format!("{digits}{{\\times}}10^{{{power}}}")),
        (_, digits) => Label::text(number::grouped(&digits, separator).replace('-', "−")),
    };
    numerals.iter().map(label).collect()
}

/// Labels for the numbers `digits` times ten to the `power`, all in one form.
pub fn ticks(digits: &[i64], power: i32) -> Vec<Label> {
    let place = i64::from(power);
    let numbers = digits.iter().map(|&digits| Number::decimal(digits, place)).collect_vec();
    let nonzero = numbers.iter().filter(|number| !number.is_zero());
    let magnitude = nonzero.map(Number::magnitude).max().unwrap_or(0);
    // A power of ten pays only where it saves several zeros.
    let scale = if magnitude < -3 || (magnitude >= 6 && place >= 5) {
        Scale::Power(magnitude)
    } else {
        Scale::One
    };
    let numeral =
        |number: Number| Numeral { place: if number.is_zero() { 0 } else { place }, number, scale };
    written(&numbers.into_iter().map(numeral).collect_vec())
}

/// Labels for numbers that are each one digit times a power of ten.
pub fn magnitudes(numbers: &[(i64, i32)]) -> Vec<Label> {
    let plain = numbers.iter().all(|(_, power)| (-3..=4).contains(power));
    if !plain && numbers.iter().all(|&(digit, _)| digit == 1) {
        return numbers.iter().map(|(_, power)| Label::math(format!("10^{{{power}}}"))).collect();
    }
    let numeral = |&(digit, power): &(i64, i32)| {
        let place = i64::from(power);
        let scale = if plain { Scale::One } else { Scale::Power(place) };
        Numeral { number: Number::decimal(digit, place), place, scale }
    };
    written(&numbers.iter().map(numeral).collect_vec())
}

/// The numbers in full, if all are short.
pub fn short(numbers: &[f64]) -> Option<Vec<Label>> {
    let numeral =
        |number: &f64| Numeral::read(Some(&number.to_string()).filter(|text| text.len() <= 5)?);
    Some(written(&numbers.iter().map(numeral).collect::<Option<Vec<_>>>()?))
}

/// The label of each datum that has a value: as typed if all are short, and otherwise to three
/// digits, or to as many more as it takes for different values to have different labels. A `style` decides instead.
pub fn values<'a>(data: impl Iterator<Item = &'a Datum>, style: Style) -> Vec<Option<Label>> {
    labelled(data, |exact| {
        if style.places.or(style.digits).is_some() || style.form == Some(Form::Scientific) {
            return exact
                .iter()
                .map(|one| style.apply(&one.number, one.place, Scale::One))
                .collect();
        }
        let is_short = |numeral: &Numeral| match (numeral.number.magnitude(), numeral.place) {
            (magnitude, 0) => magnitude < 9,
            (magnitude, place) => magnitude - place < 5 && numeral.mantissa().len() <= 8,
        };
        if exact.iter().all(is_short) {
            return exact.to_vec();
        }
        let distinct = |all: &[Numeral]| all.iter().map(|one| &one.number).sorted().dedup().count();
        let wanted = distinct(exact);
        let most =
            if exact.iter().all(|one| one.place >= 0) { MOST_WHOLE_DIGITS } else { MOST_DIGITS };
        let to = |digits| exact.iter().map(|one| rounded(one, digits)).collect_vec();
        let reachable = distinct(&to(most)).min(wanted);
        (3..=most).map(to).find(|all| distinct(all) >= reachable).expect("the last reaches it")
    })
}

/// The same, but all rounded to the unit ten to the `place`, which is at most 1.
pub fn coarse<'a>(data: impl Iterator<Item = &'a Datum>, place: i64) -> Vec<Option<Label>> {
    labelled(data, |exact| {
        let place = place.max(exact.iter().map(|one| one.place).min().unwrap_or(0)).min(0);
        exact.iter().map(|one| Style::default().apply(&one.number, place, Scale::One)).collect()
    })
}

fn labelled<'a>(
    data: impl Iterator<Item = &'a Datum>,
    choose: impl Fn(&[Numeral]) -> Vec<Numeral>,
) -> Vec<Option<Label>> {
    let exact = |datum: &Datum| {
        let float = datum.y?;
        datum.typed.as_deref().and_then(Numeral::read).or_else(|| Numeral::read(&float.to_string()))
    };
    let exact = data.map(exact).collect_vec();
    let mut labels = written(&choose(&exact.iter().flatten().cloned().collect_vec())).into_iter();
    exact.iter().map(|value| value.as_ref().and_then(|_| labels.next())).collect()
}

/// No digit before the point is rounded away, and none is added that the value did not have.
fn rounded(exact: &Numeral, digits: u32) -> Numeral {
    let magnitude = exact.number.magnitude();
    let place = (magnitude + 1 - i64::from(digits)).max(exact.place);
    match magnitude < -3 || (magnitude >= 9 && place > 2) {
        true => Style::default().apply(&exact.number, place, Scale::Power(magnitude)),
        false => Style::default().apply(&exact.number, place.min(0), Scale::One),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(typed: &str) -> String {
        let datum = |text: &str| Datum {
            y: text.parse().ok(),
            typed: Some(text.into()),
            ..Datum::default()
        };
        let data = typed.split(' ').map(datum).collect_vec();
        values(data.iter(), Style::default())
            .into_iter()
            .map(|label| label.map_or("-".into(), |it| it.plain()))
            .join(" ")
    }

    #[test]
    fn different_values_have_different_labels() {
        assert_eq!(shown("99.95 99.99 100"), "99.95 99.99 100");
        assert_eq!(shown("0.90 NA -0.5"), "0.90 - −0.5");
        assert_eq!(shown("0.8612345 0.25 1234.5678"), "0.861 0.25 1235");
        assert_eq!(shown("0.8612345 0.8612945 0.8612345"), "0.8612 0.8613 0.8612");
        assert_eq!(shown("0.30000000000000004 0.3"), "0.300 0.3");
        assert_eq!(shown("6670903752021072936960 1e-05"), "6.67×1021 1×10−5");
        assert_eq!(
            shown("9007199254740993 9007199254740992"),
            "9,007,199,254,740,993 9,007,199,254,740,992"
        );
    }
}
