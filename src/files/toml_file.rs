//! A hand-edited TOML file, whose errors are reported with their positions.

use std::fmt::Display;
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeTable;

use crate::diagnostic::{Location, Refusal, Source, Span, did_you_mean};

pub struct TomlFile(pub Arc<Source>);

impl TomlFile {
    pub fn new(path: &str, text: String) -> Self {
        Self(Source::new(path, text).into())
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn error(&self, at: usize, message: impl Display) -> Refusal {
        let location = Location::Span(Span::new(&self.0, at..at));
        Refusal { location, ..Refusal::input(message) }
    }

    pub fn table(&self) -> Result<Spanned<DeTable<'_>>, Refusal> {
        DeTable::parse(self.text()).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let number = Span::new(&self.0, span.clone()).position().1;
            let line = self.text().lines().nth(number - 1).unwrap_or_default();
            let (message, hint) = match error.message().trim() {
                _ if ["<<<<<<<", "=======", ">>>>>>>"]
                    .iter()
                    .any(|mark| line.starts_with(mark)) =>
                {
                    (
                        "this is a merge conflict marker".into(),
                        Some("keep one side, and remove the markers"),
                    )
                }
                "duplicate key" => {
                    (format!("`{}` is given twice", &self.text()[span.clone()]), None)
                }
                message if line.contains(['“', '”', '‘', '’']) => {
                    (message.into(), Some("use straight quotation marks (\")"))
                }
                message if line.contains('\u{a0}') => {
                    (message.into(), Some("this line has a no-break space"))
                }
                message if line.matches('"').count() > 2 && line.contains("select") => {
                    (message.into(), Some("put SQL that has \" in it between ''' and '''"))
                }
                message => (message.to_owned(), None),
            };
            Refusal { hint: hint.map(String::from), ..self.error(span.start, message) }
        })
    }

    /// Refuses any key but those `known`.
    pub fn check_keys(&self, table: &DeTable, known: &[&str]) -> Result<(), Refusal> {
        let Some(key) = table.keys().find(|key| !known.contains(&&**key.get_ref())) else {
            return Ok(());
        };
        let hint = did_you_mean(&key.get_ref().to_lowercase(), known.iter().copied());
        Err(self
            .error(key.span().start, format!("there is no key `{}`", key.get_ref()))
            .hint(hint.unwrap_or_else(|| format!("the keys are {}", known.join(", ")))))
    }
}
