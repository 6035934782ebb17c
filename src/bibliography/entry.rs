//! A cited entry, read as TeX and handed to hayagriva.
//!
//! hayagriva knows only plain text. Whatever is more than that, such as a formula or a word in
//! italics, travels through it as one private character, and is put back afterwards.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use biblatex::{Chunk, EntryType, Spanned};
use hayagriva::types::Person;
use itertools::Itertools;

use super::bibtex::Field;
use super::{Bibliography, In, Piece};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::files::address::is_web;
use crate::tex::macros::Macros;
use crate::tex::words::{self, Font, Run};
use crate::tex::{Typesetter, hole};

/// The fields that the built-in styles show. An error in one is reported.
const SHOWN: &str = "author booksubtitle booktitle edition editor howpublished institution journal journaltitle \
    note number organization pages publisher school series subtitle title volume year";
/// Those that other styles may show. One that cannot be read is left out.
const OTHERS: &str =
    "address chapter isbn issn location shorttitle translator type urldate version";
const NAMES: [&str; 4] = ["author", "editor", "translator", "organization"];
const NUMBERS: [&str; 5] = ["pages", "volume", "number", "chapter", "edition"];
/// The name that stands for BibTeX's `and others`.
pub const OTHER_PEOPLE: &str = "\u{e004}";

/// MathSciNet's names for the alphabets.
static ALPHABETS: LazyLock<Macros> = LazyLock::new(|| {
    let alphabets =
        [("scr", "mathscr"), ("germ", "mathfrak"), ("bold", "mathbf"), ("ssf", "mathsf")];
    alphabets.into_iter().map(|(name, command)| (name, format!("\\{command}"))).collect()
});

pub struct Cited {
    pub entry: hayagriva::Entry,
    /// What the private characters stand for.
    pub pieces: Vec<Piece>,
    /// A year that is no number, such as `forthcoming`.
    pub status: Option<String>,
    pub url: Option<String>,
    pub span: Span,
}

impl Cited {
    /// What stands before its number within a sentence: `Roe and Doe `.
    pub fn surnames(&self) -> String {
        let people = self.entry.authors().or(self.entry.editors()).unwrap_or_default();
        let surname = |person: &Person| person.name.clone();
        match people {
            [] => String::new(),
            [only] => surname(only) + " ",
            [first, second] => format!("{} and {} ", surname(first), surname(second)),
            [first, ..] => surname(first) + " et al. ",
        }
    }
}

pub(super) struct EntryConverter<'a> {
    pub bibliography: &'a Bibliography,
    typesetter: &'a Typesetter,
    pub fields: BTreeMap<&'a str, In<&'a Field>>,
    pieces: Vec<Piece>,
    url: Option<String>,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Bibliography {
    /// The entry with a key that the bibliography has.
    pub(super) fn cited(
        &self,
        key: &str,
        typesetter: &Typesetter,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Cited {
        let all = &self.entries[key];
        let span =
            |(file, entry): &In<super::Entry>| Span::new(&self.sources[*file], entry.span.clone());
        let rival = all.iter().map(span).find(|other| other.text() != span(&all[0]).text());
        diagnostics.extend(rival.map(|span| {
            Diagnostic::new(
                Code::InvalidBibliography,
                span,
                format!("two works have the key `{key}`"),
            )
            .hint("rename one of them")
        }));
        let fields =
            self.fields(&all[0]).map_err(|error| diagnostics.push(error)).unwrap_or_default();
        let mut converter = EntryConverter {
            bibliography: self,
            typesetter,
            fields,
            pieces: Vec::new(),
            url: None,
            diagnostics,
        };
        converter.url = converter.address();
        let (date, status) = converter.date();
        let biblatex = converter.entry(key, &all[0].1.kind);
        let mut entry = hayagriva::Entry::try_from(&biblatex).unwrap_or_else(|error| {
            converter.diagnostics.push(Diagnostic::new(
                Code::InvalidBibliography,
                span(&all[0]),
                format!("bad BibTeX: {}", error.kind),
            ));
            hayagriva::Entry::new(key, hayagriva::types::EntryType::Misc)
        });
        entry.authors().map(with_particles).into_iter().for_each(|all| entry.set_authors(all));
        entry.editors().map(with_particles).into_iter().for_each(|all| entry.set_editors(all));
        date.into_iter().for_each(|date| entry.set_date(date));
        Cited { entry, pieces: converter.pieces, status, url: converter.url, span: span(&all[0]) }
    }
}

impl EntryConverter<'_> {
    fn entry(&mut self, key: &str, kind: &str) -> biblatex::Entry {
        let names =
            SHOWN.split_whitespace().chain(OTHERS.split(' ')).filter(|name| *name != "year");
        let mut fields: BTreeMap<&str, Vec<Chunk>> =
            names.filter_map(|name| Some((name, self.chunks(name)?))).collect();
        let plain = |text: &str| vec![Chunk::Normal(text.into())];
        let mut join = |name, separator, more: Option<Vec<Chunk>>| {
            let Some(more) = more else { return };
            let chunks = fields.entry(name).or_default();
            let is_closed =
                chunks.last().is_none_or(|last| last.get().ends_with(['.', '?', '!', ':']));
            chunks.extend(plain(if chunks.is_empty() {
                ""
            } else if is_closed {
                " "
            } else {
                separator
            }));
            chunks.extend(more);
        };
        join("title", ": ", self.chunks("subtitle"));
        join("booktitle", ": ", self.chunks("booksubtitle"));
        join(
            "note",
            ". ",
            self.arxiv().map(|number| vec![Chunk::Verbatim(format!("arXiv:{number}"))]),
        );
        if let Some(edition) = fields.get_mut("edition")
            && !edition
                .iter()
                .any(|chunk| chunk.get().contains(" ed") || chunk.get().parse::<u8>().is_ok())
        {
            edition.extend(plain(" edition"));
        }
        let publisher = ["school", "institution", "howpublished"].map(|name| fields.remove(name));
        if let Some(publisher) = publisher.into_iter().flatten().next() {
            fields.entry("publisher").or_insert(publisher);
        }
        if !fields.contains_key("author") && !fields.contains_key("editor") {
            let body = fields
                .remove("organization")
                .or((!fields.contains_key("title")).then(|| plain(key)));
            fields.extend(body.map(|body| ("author", body)));
            fields.entry("author").and_modify(|body| {
                *body = vec![Chunk::Verbatim(body.iter().map(Chunk::get).collect())]
            });
        }
        // A publisher's `and` parts no list.
        fields.entry("publisher").and_modify(|name| {
            name.iter_mut().for_each(|chunk| *chunk = Chunk::Verbatim(chunk.get().into()))
        });
        fields.extend(
            ["doi", "url"]
                .into_iter()
                .filter_map(|name| Some((name, plain(&self.verbatim(name)?)))),
        );

        // hayagriva shows a journal or a book's title only for these kinds.
        let kind = match EntryType::new(kind) {
            _ if fields.contains_key("journal") || fields.contains_key("journaltitle") => {
                EntryType::Article
            }
            kind @ (EntryType::InProceedings | EntryType::InBook) => kind,
            _ if kind == "conference" => EntryType::InProceedings,
            _ if fields.contains_key("booktitle")
                && !kind.contains("book")
                && kind != "proceedings" =>
            {
                EntryType::InCollection
            }
            kind => kind,
        };
        let mut entry = biblatex::Entry::new(key.into(), kind);
        for (name, chunks) in fields {
            entry.set(
                name,
                chunks
                    .into_iter()
                    .filter(|chunk| !chunk.get().is_empty())
                    .map(|chunk| Spanned::new(chunk, 0..super::LONGEST))
                    .collect(),
            );
        }
        entry
    }

    pub fn runs(&mut self, name: &str) -> Option<Vec<Run>> {
        let field = *self.fields.get(name)?;
        let read = self.bibliography.value(field).and_then(|tex| {
            // To BibTeX a line end is a space, and a bare `%` is surely meant to be seen.
            let tex = tex.trim().replace('\n', " ");
            let runs = self.bibliography.macros.expand(&tex).and_then(|tex| words::read("", &tex));
            runs.map_err(|cause| {
                Diagnostic::new(
                    Code::InvalidBibliography,
                    self.bibliography.span(field),
                    format!("bad BibTeX: {cause}"),
                )
                .hint("type the characters that it stands for, and formulas between dollar signs")
            })
        });
        let is_shown = SHOWN.split_whitespace().any(|shown| shown == name);
        read.map_err(|error| self.diagnostics.extend(is_shown.then_some(error))).ok()
    }

    fn chunks(&mut self, name: &str) -> Option<Vec<Chunk>> {
        let mut chunks = Vec::new();
        for run in self.runs(name)? {
            let chunk = match run {
                Run::Text(text, Font { link: Some(link), .. })
                    if name != "title"
                        && text == link
                        && is_web(&link)
                        && *self.url.get_or_insert(link.clone()) == link =>
                {
                    // The link follows the entry, and need not be given twice.
                    continue;
                }
                // hayagriva would read 012345 as 12345, IV as 4, and `1234–56, 78` as one range.
                Run::Text(text, _) if NUMBERS.contains(&name) && !is_safe(&text) => {
                    self.hidden(Piece::Text(text))
                }
                Run::Text(text, font)
                    if NAMES.contains(&name)
                        || font == Font { braced: font.braced, ..Font::default() } =>
                {
                    let mut text = text.replace(char::is_control, " ");
                    // To BibTeX, the word between two names may be in any case.
                    if NAMES.contains(&name) && !font.braced {
                        text = text.replace(" AND ", " and ").replace(" And ", " and ");
                    }
                    if font.braced { Chunk::Verbatim(text) } else { Chunk::Normal(text) }
                }
                Run::Mention(name) => Chunk::Verbatim(format!("@{name}")),
                Run::Text(text, font) => self.hidden(Piece::styled(text, &font)),
                Run::Math(tex, _) => match self
                    .typesetter
                    .convert(ALPHABETS.expand(&tex).unwrap_or_default().trim(), false)
                {
                    Ok(formula) => self.hidden(Piece::Formula(formula)),
                    Err(error) => {
                        self.diagnostics.push(error.at(self.bibliography.span(self.fields[name])));
                        continue;
                    }
                },
            };
            chunks.push(chunk);
        }
        if let Some(Chunk::Normal(last)) = chunks.last_mut().filter(|_| NAMES.contains(&name))
            && let Some(named) = last.strip_suffix(" and others")
        {
            *last = format!("{named} and {OTHER_PEOPLE}");
        }
        chunks.iter().any(|chunk| !chunk.get().trim().is_empty()).then_some(chunks)
    }

    fn hidden(&mut self, piece: Piece) -> Chunk {
        self.pieces.push(piece);
        Chunk::Verbatim(hole::mark(self.pieces.len() - 1).into())
    }
}

/// Whether a text is a plain number or range, which hayagriva may restyle and cannot misread.
fn is_safe(text: &str) -> bool {
    let number = |part: &str| part.parse::<u16>().ok().filter(|number| number.to_string() == part);
    let numbers: Option<Vec<u16>> = text.split(['-', '–']).map(number).collect();
    numbers.is_some_and(|numbers| numbers.len() < 3 && numbers.is_sorted())
}

/// hayagriva would cite van der Berg as Berg, unless the particle is part of the surname.
fn with_particles(people: &[Person]) -> Vec<Person> {
    let whole = |person: &Person| Person {
        name: person.prefix.iter().chain([&person.name]).join(" "),
        prefix: None,
        ..person.clone()
    };
    people.iter().map(whole).collect()
}
