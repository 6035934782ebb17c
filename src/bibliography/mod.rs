//! The works that a project may cite, and how they are cited.
//!
//! `bibtex` reads the files. Only once it is known what the whole site cites, `entry` looks into
//! those entries and `format` gives them to hayagriva, so a work has one number or one letter on
//! every page and in the report.

mod bibtex;
mod entry;
mod format;
mod line;
mod literal;
mod piece;
mod style;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use format::{Cite, Formatted, Part};
pub use piece::Piece;
pub use style::Style;

use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::tex::macros::Macros;
use bibtex::{Entry, Field};

/// The most `@string`s or entries that are followed from one field.
const MOST: usize = 100;
/// The longest value, in bytes.
const LONGEST: usize = 1 << 20;

/// The index of a file, and something in it.
type In<T> = (usize, T);

pub struct Bibliography {
    sources: Vec<Arc<Source>>,
    /// By key. The first is the work, and any other repeats its key.
    entries: BTreeMap<String, Vec<In<Entry>>>,
    /// Each definition of each `@string`, in order.
    strings: BTreeMap<String, Vec<In<Field>>>,
    /// Those of the `@preamble`s.
    macros: Macros,
    style: Style,
}

impl Bibliography {
    pub fn parse(sources: Vec<Arc<Source>>, style: Style) -> Result<Self, Diagnostic> {
        let (entries, strings, macros) = Default::default();
        let mut all = Self { sources: sources.clone(), entries, strings, macros, style };
        for (index, source) in sources.iter().enumerate() {
            let file = bibtex::read(&source.text).map_err(|error| source.locate(error))?;
            for entry in file.entries {
                let key = source.text[entry.key.clone()].to_owned();
                all.entries.entry(key).or_default().push((index, entry));
            }
            for string in file.strings {
                all.strings.entry(string.name.clone()).or_default().push((index, string));
            }
            for preamble in &file.preambles {
                // A macro that cannot be read is reported where a cited entry uses it.
                let tex = all.value((index, preamble)).unwrap_or_default();
                let _ = all.macros.read(&tex);
            }
        }
        Ok(all)
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The keys that `typed` may have been meant for.
    pub fn near<'a>(&'a self, typed: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        crate::diagnostic::neighbours(typed, |range| {
            self.entries.range::<str, _>(range).map(|(key, _)| key.as_str())
        })
    }

    fn span(&self, (file, field): In<&Field>) -> Span {
        Span::new(&self.sources[file], field.span.clone())
    }

    /// A field's TeX, with its `@string`s written out.
    fn value(&self, field: In<&Field>) -> Result<String, Diagnostic> {
        let (mut text, mut followed) = (String::new(), 0);
        let mut pending: Vec<_> = field.1.parts.iter().rev().map(|part| (field.0, part)).collect();
        let wrong = |cause: String| {
            Diagnostic::new(
                Code::InvalidBibliography,
                self.span(field),
                format!("bad BibTeX: {cause}"),
            )
        };
        while let Some((file, part)) = pending.pop() {
            let source = &self.sources[file].text;
            match part {
                bibtex::Part::Text(range) => text += &source[range.clone()],
                bibtex::Part::Name(range) => {
                    let name = source[range.clone()].to_lowercase();
                    let all = self.strings.get(&name).map_or(&[][..], Vec::as_slice);
                    let earlier = all.partition_point(|(defined_in, string)| {
                        (*defined_in, string.span.end) <= (file, range.start)
                    });
                    match all.get(earlier.saturating_sub(1)) {
                        Some((defined_in, string)) => pending
                            .extend(string.parts.iter().rev().map(|part| (*defined_in, part))),
                        None if literal::month(&name).is_some() => text += &source[range.clone()],
                        None => {
                            return Err(wrong(format!("there is no string `{name}`"))
                                .hint("define it with `@string`, or put it between braces"));
                        }
                    }
                    followed += 1;
                }
            }
            if followed > MOST || text.len() > LONGEST {
                return Err(wrong(format!(
                    "`{}` refers to itself, or grows too long",
                    field.1.name
                )));
            }
        }
        Ok(text)
    }

    /// An entry's fields by name, with those that it takes from its `crossref` and `xdata`.
    fn fields<'a>(
        &'a self,
        work: &'a In<Entry>,
    ) -> Result<BTreeMap<&'a str, In<&'a Field>>, Diagnostic> {
        let (mut fields, mut pending, mut followed) = (BTreeMap::new(), vec![(work, false)], 0);
        while let Some(((file, entry), is_container)) = pending.pop() {
            for field in &entry.fields {
                let name = match field.name.as_str() {
                    link @ ("crossref" | "xdata") => {
                        for key in self.value((*file, field))?.split(',').map(str::trim) {
                            let alike = || {
                                self.entries
                                    .iter()
                                    .find(|(known, _)| known.eq_ignore_ascii_case(key))
                            };
                            let parent = self.entries.get_key_value(key).or_else(alike);
                            pending.extend(
                                parent
                                    .map(|(_, all)| (&all[0], is_container || link == "crossref")),
                            );
                            followed += 1;
                            if followed > MOST {
                                let message = format!(
                                    "bad BibTeX: this refers to itself, or to more than {MOST} others"
                                );
                                return Err(Diagnostic::new(
                                    Code::InvalidBibliography,
                                    self.span((*file, field)),
                                    message,
                                ));
                            }
                        }
                        continue;
                    }
                    "title" if is_container && fields.contains_key("title") => "booktitle",
                    "subtitle" if is_container => "booksubtitle",
                    name => name,
                };
                fields.entry(name).or_insert((*file, field));
            }
        }
        Ok(fields)
    }
}
