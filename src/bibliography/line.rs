//! From hayagriva's output to pieces of text.

use hayagriva::citationberg::{FontStyle, FontWeight, VerticalAlign};
use hayagriva::{ElemChild, ElemMeta, Formatting};

use super::entry::{Cited, OTHER_PEOPLE};
use super::piece::Piece;
use crate::tex::hole;
use crate::tex::words::Font;

/// What hayagriva wrote, as runs of one font.
#[derive(Default)]
pub(super) struct Line {
    pub runs: Vec<(String, Font)>,
    /// How many of the runs come before the locator.
    pub locator: Option<usize>,
    pub without_names: bool,
}

impl Line {
    pub fn take(&mut self, child: &ElemChild) {
        let font = |formatting: &Formatting| Font {
            italic: formatting.font_style != FontStyle::Normal,
            bold: formatting.font_weight == FontWeight::Bold,
            script: match formatting.vertical_align {
                VerticalAlign::Sup => Some('^'),
                VerticalAlign::Sub => Some('_'),
                _ => None,
            },
            ..Font::default()
        };
        match child {
            ElemChild::Elem(element)
                if self.without_names && matches!(element.meta, Some(ElemMeta::Names(_))) => {}
            ElemChild::Elem(element) => {
                element.children.0.iter().for_each(|child| self.take(child))
            }
            ElemChild::Text(text) => self.push(&text.text, font(&text.formatting)),
            ElemChild::Markup(text) => self.push(text, Font::default()),
            ElemChild::Link { text, url } => {
                self.push(&text.text, Font { link: Some(url.clone()), ..font(&text.formatting) })
            }
            ElemChild::Transparent { .. } => self.locator = Some(self.runs.len()),
        }
    }

    pub fn push(&mut self, more: &str, font: Font) {
        let is_separated = self.locator == Some(self.runs.len());
        // hayagriva sees a question mark before a full stop only within one font.
        let is_closed = !is_separated
            && self.runs.last().is_some_and(|(text, _)| text.ends_with(['.', '?', '!']));
        let more = more
            .strip_prefix('.')
            .filter(|rest| is_closed && !rest.starts_with('.'))
            .unwrap_or(more);
        match self.runs.last_mut() {
            _ if more.is_empty() => {}
            Some((text, same)) if *same == font && !is_separated => *text += more,
            None if self.without_names => {
                let rest = more.trim_start_matches([',', ' ']);
                self.runs.extend((!rest.is_empty()).then(|| (rest.into(), font)));
            }
            _ => self.runs.push((more.into(), font)),
        }
    }

    /// The runs, with all that hayagriva could not be told put back.
    pub fn pieces(self, work: Option<&Cited>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for (mut text, font) in self.runs {
            if let Some((named, rest)) = text.split_once(OTHER_PEOPLE) {
                let named =
                    named.trim_end().trim_end_matches(" and").trim_end_matches(['&', ',', ' ']);
                text = format!("{named} et al.{}", rest.trim_start_matches('.'));
            }
            // hayagriva writes the comma before a month that the date lacks.
            text = text.replace(",)", ")");
            if let Some(status) = work.and_then(|work| work.status.as_ref()) {
                text = text.replace("n.d.", status);
            }
            for part in text.split_inclusive(|c| hole::index(c).is_some()) {
                let hidden = part.chars().last().and_then(hole::index);
                let words = part.trim_end_matches(|c| hole::index(c).is_some());
                pieces.extend((!words.is_empty()).then(|| Piece::styled(words.into(), &font)));
                pieces.extend(hidden.and_then(|index| work?.pieces.get(index)).map(|piece| {
                    match piece.clone() {
                        // Italics within italics are upright.
                        Piece::Emphasis(inner) if font.italic => *inner,
                        piece @ (Piece::Text(_) | Piece::Link(..)) if font.italic => {
                            Piece::Emphasis(piece.into())
                        }
                        piece => piece,
                    }
                }));
            }
        }
        pieces
    }
}
