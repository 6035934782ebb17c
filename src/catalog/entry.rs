//! How a result is declared: its name, parameters and function.

use super::{Call, Files, Finding, Refusal};

/// A result that pages and the command line can name.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) parameters: &'static [Parameter],
    pub(crate) examples: &'static [&'static str],
    pub(crate) family: Option<Family>,
    /// Whether the files that it reads are the author's tables, which are held back wherever they lie.
    pub(crate) reads_tables: bool,
    pub(super) compute: fn(&Call) -> Result<Finding, Refusal>,
}

/// Results that share an entry, one for each file in a folder of the project.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Family {
    pub folder: &'static str,
    pub extensions: &'static [&'static str],
    /// Whether every build computes every member, named or not.
    pub always: bool,
    /// Lists the members, if they are not files.
    pub names: Option<fn(&Files) -> Vec<String>>,
}

impl Entry {
    /// A result called `name`, such as `latin.squares`, with a line of plain text for `list`.
    ///
    /// The function must give the same finding whenever it is given the same call.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        compute: fn(&Call) -> Result<Finding, Refusal>,
    ) -> Self {
        Self {
            name,
            summary,
            parameters: &[],
            examples: &[],
            family: None,
            reads_tables: false,
            compute,
        }
    }

    /// Declares the parameters, and examples of their use such as `"p=3&k=2"`.
    pub const fn taking(
        self,
        parameters: &'static [Parameter],
        examples: &'static [&'static str],
    ) -> Self {
        Self { parameters, examples, ..self }
    }

    /// Makes an entry named `TOPIC.*` answer to `TOPIC.STEM` for each such file in `folder`, among
    /// the pages.
    pub(crate) const fn family(
        self,
        folder: &'static str,
        extensions: &'static [&'static str],
        always: bool,
    ) -> Self {
        Self { family: Some(Family { folder, extensions, always, names: None }), ..self }
    }

    /// Makes an entry named `TOPIC.*` answer to each of the `names`, which every build computes.
    pub(crate) const fn named_by(self, names: fn(&Files) -> Vec<String>) -> Self {
        let family = Family { folder: "", extensions: &[], always: true, names: Some(names) };
        Self { family: Some(family), ..self }
    }

    pub(crate) const fn reading_tables(self) -> Self {
        Self { reads_tables: true, ..self }
    }

    /// The same, for members that are computed only if something names them.
    pub(crate) const fn listed_by(self, names: fn(&Files) -> Vec<String>) -> Self {
        let family = Family { folder: "", extensions: &[], always: false, names: Some(names) };
        Self { family: Some(family), ..self }
    }

    /// The names of the members that this project has.
    pub(crate) fn members(&self, files: &Files) -> Vec<String> {
        let Some(family) = self.family else { return Vec::new() };
        let stems = || {
            files
                .stems(&files.content(family.folder), family.extensions)
                .into_iter()
                .map(|pair| pair.0)
        };
        let names = family.names.map_or_else(|| stems().collect(), |names| names(files));
        names.iter().map(|name| self.name.replace('*', name)).collect()
    }
}

/// A named argument of an [`Entry`]. It is required unless it is given a default or made optional.
///
/// The names `is`, `fact`, `row`, `column` and `view` select from a finding, and cannot be used.
#[derive(Debug, Clone, Copy)]
pub struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) kind: Kind,
    pub(crate) default: Option<&'static str>,
    pub(crate) required: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    Integer(u64, u64),
    Choice(&'static [&'static str]),
    Text(fn(&str) -> Result<String, String>),
    File,
}

impl Parameter {
    const fn new(name: &'static str, help: &'static str, kind: Kind) -> Self {
        Self { name, help, kind, default: None, required: true }
    }

    /// A whole number from `least` to `most`.
    pub const fn integer(name: &'static str, help: &'static str, least: u64, most: u64) -> Self {
        Self::new(name, help, Kind::Integer(least, most))
    }

    /// One of a few words.
    pub const fn choice(
        name: &'static str,
        help: &'static str,
        words: &'static [&'static str],
    ) -> Self {
        Self::new(name, help, Kind::Choice(words))
    }

    /// Text. `read` gives its one standard spelling, or says what is wrong with it.
    pub const fn text(
        name: &'static str,
        help: &'static str,
        read: fn(&str) -> Result<String, String>,
    ) -> Self {
        Self::new(name, help, Kind::Text(read))
    }

    /// The path of a text file. A page can name only a file inside its project.
    pub const fn file(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Kind::File)
    }

    /// Gives the parameter a default, in its standard spelling.
    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), required: false, ..self }
    }

    /// Lets the parameter be left out.
    pub const fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    /// The standard spelling of an argument.
    pub(super) fn read(&self, typed: &str, files: &Files) -> Result<String, Refusal> {
        let wrong = |cause: String| Refusal::call(format!("`{}={typed}`: {cause}", self.name));
        match self.kind {
            Kind::Integer(least, most) => match typed.parse::<u64>() {
                Ok(number) if (least..=most).contains(&number) => Ok(number.to_string()),
                _ => Err(wrong(format!("expected a whole number from {least} to {most}"))),
            },
            Kind::Choice(words) => match words.iter().find(|word| word.eq_ignore_ascii_case(typed))
            {
                Some(&word) => Ok(word.into()),
                None => Err(wrong(format!("expected one of {}", words.join(", ")))),
            },
            Kind::Text(read) => read(typed).map_err(wrong),
            Kind::File => files.locate(typed),
        }
    }
}
