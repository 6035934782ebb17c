//! The formatter: `places=`, `digits=` and `as=`.

use num_traits::Signed;

use super::{Number, Numeral, Scale};

/// The most places or significant digits that can be asked for.
const MOST: u32 = 100;

/// How a number is to be written. Whatever is not given stays as it was.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    /// Digits after the point.
    pub places: Option<u32>,
    /// Significant digits.
    pub digits: Option<u32>,
    pub form: Option<Form>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Percent,
    Scientific,
    Grouped,
    Plain,
    /// `.961`
    NoZero,
    /// A p-value: three places, or `< 0.001`.
    P,
}

const FORMS: [(&str, Form); 6] = [
    ("percent", Form::Percent),
    ("scientific", Form::Scientific),
    ("grouped", Form::Grouped),
    ("plain", Form::Plain),
    ("nozero", Form::NoZero),
    ("p", Form::P),
];

impl Style {
    pub const KEYS: [&str; 3] = ["places", "digits", "as"];

    /// Reads what was given for each of [`Self::KEYS`], or says what is wrong with it.
    pub fn read([places, digits, form]: [Option<&str>; 3]) -> Result<Self, String> {
        let count = |key: &str, least: u32, typed: Option<&str>| {
            let read = |typed: &str| {
                let count = typed.parse().ok().filter(|count| (least..=MOST).contains(count));
                count.ok_or_else(|| {
                    format!("`{key}={typed}`: expected a whole number from {least} to {MOST}")
                })
            };
            typed.map(read).transpose()
        };
        let format =
            form.map(|typed| Self::format(typed).map_err(|why| format!("`as={typed}`: {why}")));
        let format = format.transpose()?.unwrap_or_default();
        match (count("places", 0, places)?, count("digits", 1, digits)?) {
            (Some(_), Some(_)) => Err("`places=` cannot be combined with `digits=`".into()),
            (None, None) => Ok(format),
            (places, digits) => Ok(Self { places, digits, ..format }),
        }
    }

    /// Reads the name of a form, a pattern such as `0.00`, `.000`, `0.0%` or `0.0e0`, or `3 digits`.
    pub fn format(typed: &str) -> Result<Self, String> {
        let typed = typed.trim().to_lowercase();
        let pattern = || {
            let endings = [("%", Form::Percent), ("e0", Form::Scientific)];
            let ending = endings
                .iter()
                .find_map(|(end, form)| Some((typed.strip_suffix(end)?, Some(*form))));
            let (digits, form) = ending.unwrap_or((&typed, None));
            let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
            let form = match (whole, form) {
                ("0", form) => form,
                ("", None) if !fraction.is_empty() => Some(Form::NoZero),
                ("0,000" | "#,##0", None) => Some(Form::Grouped),
                _ => return None,
            };
            let places = u32::try_from(fraction.len()).ok().filter(|&places| places <= MOST)?;
            fraction.bytes().all(|digit| digit == b'0').then_some(Self {
                places: Some(places),
                digits: None,
                form,
            })
        };
        let digits = || {
            let count =
                typed.strip_suffix("digits").or(typed.strip_suffix("digit"))?.trim().parse().ok();
            Some(Self {
                digits: Some(count.filter(|count| (1..=MOST).contains(count))?),
                ..Self::default()
            })
        };
        let named = FORMS.iter().find(|(name, _)| *name == typed);
        let named = named.map(|&(_, form)| Self { form: Some(form), ..Self::default() });
        named.or_else(pattern).or_else(digits).ok_or_else(|| {
            let names = FORMS.map(|(name, _)| name).join(", ");
            format!("expected one of {names}, or a pattern such as 0.00, .000, 0.0% or 3 digits")
        })
    }

    /// Whether it says how many digits are shown.
    pub fn has_precision(self) -> bool {
        self.places.is_some() || self.digits.is_some() || self.form == Some(Form::P)
    }

    /// The keys that were given, with their values.
    pub fn pairs(self) -> impl Iterator<Item = (&'static str, String)> {
        let name = FORMS.iter().find(|(_, form)| Some(*form) == self.form);
        let [places, digits] = [self.places, self.digits].map(|count| Some(count?.to_string()));
        let values = [places, digits, name.map(|(name, _)| name.to_string())];
        Self::KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    }

    /// `number` in this style, where it was written to the `place` and in the `scale` given.
    pub fn apply(self, number: &Number, place: i64, scale: Scale) -> Numeral {
        let at = |magnitude: i64| {
            let scale = match (self.form, scale) {
                (Some(Form::Percent), _) => Scale::Percent,
                (Some(Form::Scientific), _) | (None, Scale::Power(_)) => Scale::Power(magnitude),
                (Some(_), _) => Scale::One,
                (None, scale) => scale,
            };
            let place = self.place(magnitude, scale).unwrap_or(match scale {
                Scale::Power(_) => place.min(magnitude),
                _ => place.min(scale.power()),
            });
            Numeral { number: Number::decimal(number.rounded(place), place), place, scale }
        };
        // Rounding 9.96 to two digits carries, and gives 10 and not 10.0.
        let first = at(number.magnitude());
        match first.number.magnitude() {
            carried if carried > number.magnitude() && !first.number.is_zero() => at(carried),
            _ => first,
        }
    }

    /// The last place that is asked for, in a number whose first digit stands at `magnitude`.
    pub(super) fn place(self, magnitude: i64, scale: Scale) -> Option<i64> {
        let by_digits = self.digits.map(|digits| magnitude + 1 - i64::from(digits));
        let places = self.places.or((self.form == Some(Form::P)).then_some(3));
        by_digits.or(places.map(|places| scale.power() - i64::from(places)))
    }
}

impl Numeral {
    /// The sign and digits, without separators or scale.
    pub fn mantissa(&self) -> String {
        let places = (self.scale.power() - self.place).max(0);
        let digits = self.number.rounded(self.scale.power() - places);
        let sign = if digits.is_negative() { "-" } else { "" };
        let digits = digits.magnitude().to_string();
        let digits = "0".repeat((places as usize + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - places as usize);
        format!("{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" })
    }
}

/// As programs read it: `1234.5`, `72.9%`, `6.67e21`.
impl std::fmt::Display for Numeral {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.scale {
            Scale::One => write!(f, "{}", self.mantissa()),
            Scale::Percent => write!(f, "{}%", self.mantissa()),
            Scale::Power(power) | Scale::Word(power) => write!(f, "{}e{power}", self.mantissa()),
        }
    }
}

/// A plainly written number, with `separator` between the thousands before its point.
pub fn grouped(plain: &str, separator: &str) -> String {
    let unsigned = plain.trim_start_matches('-');
    let (whole, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}{rest}", &plain[..plain.len() - unsigned.len()], groups.join(separator))
}
