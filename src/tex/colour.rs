//! Colours, named as in CSS or `xcolor`, written in hexadecimal, or mixed as in `blue!40`.

use super::converter::converted;
use super::tree::Cursor;

#[derive(Clone, Copy)]
pub struct Colour([f32; 3]);

impl Colour {
    const WHITE: Self = Self([255.0; 3]);

    /// Takes the `[model]{colour}` that follows a command.
    pub fn take(rest: &mut Cursor, command: &str) -> Result<Self, String> {
        let (model, typed) = (rest.option(|_| true), rest.name(command)?);
        let parts = |scale: f32| -> Option<Vec<f32>> {
            typed.split(',').map(|part| Some(part.trim().parse::<f32>().ok()? * scale)).collect()
        };
        let colour = match model.as_deref() {
            None | Some("named") => Self::mixed(&typed),
            Some("HTML") => Self::css(&format!("#{typed}")),
            Some("rgb") => parts(255.0).and_then(|parts| parts.try_into().ok()).map(Self),
            Some("RGB") => parts(1.0).and_then(|parts| parts.try_into().ok()).map(Self),
            Some("gray") => parts(255.0).map(|parts| Self([parts[0]; 3])),
            Some(_) => None,
        };
        colour.ok_or_else(|| format!("`{typed}` is not a colour"))
    }

    fn mixed(typed: &str) -> Option<Self> {
        let mut parts = typed.split('!').map(str::trim);
        let mut colour = Self::named(parts.next()?)?;
        while let Some(share) = parts.next() {
            let other = parts.next().map_or(Some(Self::WHITE), Self::named)?;
            colour = colour.mix(share.parse::<f32>().ok()? / 100.0, other);
        }
        Some(colour)
    }

    /// `dvipsnames` start with a capital, and some differ from the CSS colour of the same name.
    fn named(name: &str) -> Option<Self> {
        let dvips = || {
            let is_name =
                name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphabetic);
            let set = is_name.then(|| converted(&format!("\\color{{{name}}}x"), false))?.ok()?;
            Self::css(set.get(set.find('#')?..)?.get(..7)?)
        };
        dvips().or_else(|| Self::css(name)).or_else(|| Self::css(&format!("#{name}")))
    }

    fn css(text: &str) -> Option<Self> {
        let colour: svgtypes::Color = text.parse().ok()?;
        Some(Self([colour.red, colour.green, colour.blue].map(f32::from)))
    }

    fn mix(self, share: f32, other: Self) -> Self {
        Self([0, 1, 2].map(|at| self.0[at] * share + other.0[at] * (1.0 - share)))
    }

    /// `FF0000`
    pub fn hexadecimal(self) -> String {
        self.0.map(|part| format!("{:02X}", part.round() as u8)).concat()
    }

    /// The style of text in this colour. A dark one is lightened on a dark page.
    pub fn ink(self) -> String {
        let [red, green, blue] = self.0;
        let lightness = (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0;
        let (colour, pale) =
            (self.hexadecimal(), self.mix((0.3 + lightness).min(1.0), Self::WHITE));
        format!("color:#{colour};color:light-dark(#{colour},#{})", pale.hexadecimal())
    }
}
