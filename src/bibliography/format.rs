//! All the citations of a site and its list of references, formatted together by hayagriva.

use std::collections::BTreeMap;

use hayagriva::citationberg::taxonomy::Locator;
use hayagriva::citationberg::{CitationFormat, StyleCategory, VerticalAlign};
use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, CitePurpose, ElemChild,
    ElemMeta, LocatorPayload, SpecificLocator, TransparentLocator,
};
use itertools::Itertools;

use super::entry::Cited;
use super::line::Line;
use super::{Bibliography, Piece};
use crate::diagnostic::{Diagnostic, Span};
use crate::tex::Typesetter;
use crate::tex::words::Font;

/// A way in which works are cited somewhere.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cite {
    /// `[@a; @b]`, which the style may sort and shorten.
    Group(Vec<String>),
    /// One work, to stand among the author's own words: `Roe 2004`. It may have a locator.
    One { key: String, in_sentence: bool, short: bool, located: bool },
}

/// A stretch of a citation.
#[derive(Debug, Clone)]
pub enum Part {
    Between(Piece),
    /// Words that lead to the work with this key.
    Work(String, Vec<Piece>),
    /// Where `page 3` goes.
    Locator,
}

pub struct Work {
    pub key: String,
    pub entry: Vec<Piece>,
    /// Its address, unless the entry shows one.
    pub url: Option<String>,
    pub span: Span,
}

#[derive(Default)]
pub struct Formatted {
    /// In the order of the list of references.
    pub works: Vec<Work>,
    pub citations: BTreeMap<Cite, Vec<Part>>,
    /// What the style puts before, between and after the works of one citation.
    pub punctuation: [Vec<Piece>; 3],
}

impl Cite {
    pub fn keys(&self) -> &[String] {
        match self {
            Self::Group(keys) => keys,
            Self::One { key, .. } => std::slice::from_ref(key),
        }
    }

    fn item<'a>(&self, work: &'a Cited, is_numeric: bool) -> CitationItem<'a, hayagriva::Entry> {
        let mut item = CitationItem::with_entry(&work.entry);
        if let Self::One { in_sentence, located, .. } = *self {
            let place = || LocatorPayload::Transparent(TransparentLocator::new(()));
            item.locator = located.then(|| SpecificLocator(Locator::Custom, place()));
            // Before a number hayagriva would put every name in full, and a full stop.
            item.purpose = (in_sentence && !is_numeric).then_some(CitePurpose::Prose);
        }
        item
    }
}

impl Bibliography {
    /// `cites` are in reading order, and have only keys that the bibliography has.
    pub fn format(
        &self,
        cites: &[Cite],
        typesetter: &Typesetter,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Formatted {
        if cites.is_empty() {
            return Formatted::default();
        }
        let keys = cites.iter().flat_map(Cite::keys).unique().collect_vec();
        let cited: BTreeMap<&str, Cited> = keys
            .iter()
            .map(|key| (key.as_str(), self.cited(key, typesetter, diagnostics)))
            .collect();
        let (style, locales, language) = self.style.load();
        let is_numeric = |category: &StyleCategory| {
            matches!(
                category,
                StyleCategory::CitationFormat {
                    format: CitationFormat::Numeric | CitationFormat::Label
                }
            )
        };
        let is_numeric = style.info.category.iter().any(is_numeric);
        let render = |cites: &[&Cite]| {
            let mut driver = BibliographyDriver::new();
            for cite in cites {
                let items =
                    cite.keys().iter().map(|key| cite.item(&cited[key.as_str()], is_numeric));
                driver.citation(CitationRequest::new(
                    items.collect(),
                    &style,
                    language.clone(),
                    &locales,
                    None,
                ));
            }
            driver.finish(BibliographyRequest::new(&style, language.clone(), &locales))
        };
        // hayagriva gives out letters in the order of citing, so each work is first cited alone, in
        // the order of the list.
        let alone = |key: &String| Cite::Group(vec![key.clone()]);
        let list = render(&keys.iter().copied().map(alone).collect_vec().iter().collect_vec())
            .bibliography;
        let first =
            list.iter().flat_map(|list| &list.items).map(|item| alone(&item.key)).collect_vec();
        let cites = first.iter().chain(cites).unique().collect_vec();
        let rendered = render(&cites);

        let parts = |(cite, rendered): (&&Cite, &hayagriva::RenderedCitation)| {
            ((*cite).clone(), parts(cite, &rendered.citation.0, &cited, is_numeric))
        };
        let work = |item: hayagriva::BibliographyItem| {
            let (work, mut line) = (&cited[item.key.as_str()], Line::default());
            if let Some(first) = &item.first_field {
                line.take(first);
                line.push(" ", Font::default());
            }
            item.content.0.iter().for_each(|child| line.take(child));
            let url =
                work.url.clone().filter(|_| line.runs.iter().all(|(_, font)| font.link.is_none()));
            Work { entry: line.pieces(Some(work)), key: item.key, url, span: work.span.clone() }
        };
        let layout = &style.citation.layout;
        let script = (layout.vertical_align == Some(VerticalAlign::Sup)).then_some('^');
        let sign = |sign: &Option<String>| {
            sign.iter()
                .map(|sign| Piece::styled(sign.clone(), &Font { script, ..Font::default() }))
                .collect()
        };
        Formatted {
            citations: cites.iter().zip(&rendered.citations).map(parts).collect(),
            works: rendered
                .bibliography
                .into_iter()
                .flat_map(|list| list.items)
                .map(work)
                .collect(),
            punctuation: [&layout.prefix, &layout.delimiter, &layout.suffix].map(sign),
        }
    }
}

fn parts(
    cite: &Cite,
    children: &[ElemChild],
    cited: &BTreeMap<&str, Cited>,
    is_numeric: bool,
) -> Vec<Part> {
    let mut parts = Vec::new();
    if let Cite::One { key, in_sentence: true, .. } = cite
        && is_numeric
    {
        let (work, mut names) = (&cited[key.as_str()], Line::default());
        names.push(&work.surnames(), Font::default());
        parts.extend(names.pieces(Some(work)).into_iter().map(Part::Between));
    }
    let has_brackets = matches!(cite, Cite::Group(_) | Cite::One { in_sentence: true, .. });
    for child in children {
        let mut line = Line {
            without_names: matches!(cite, Cite::One { short: true, .. }),
            ..Line::default()
        };
        line.take(child);
        match child {
            ElemChild::Elem(hayagriva::Elem { meta: Some(ElemMeta::Entry(index)), .. }) => {
                let key = &cite.keys()[*index];
                let work = Some(&cited[key.as_str()]);
                let after = line
                    .locator
                    .map(|at| Line { runs: line.runs.split_off(at), ..Line::default() });
                // The comma before a locator is no part of the link.
                let comma = line.runs.last_mut().filter(|_| after.is_some()).map(|(text, font)| {
                    Piece::styled(
                        text.split_off(text.trim_end_matches([',', ':', ' ']).len()),
                        font,
                    )
                });
                parts.push(Part::Work(key.clone(), line.pieces(work)));
                if let Some(after) = after {
                    parts.extend(comma.map(Part::Between).into_iter().chain([Part::Locator]));
                    parts.extend(after.pieces(work).into_iter().map(Part::Between));
                }
            }
            _ if has_brackets => parts.extend(line.pieces(None).into_iter().map(Part::Between)),
            _ => {}
        }
    }
    parts
}
