//! One stream of tokens from a manuscript's files, with its inputs followed and its macros expanded.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::macros::{Macros, is_conditional};
use super::siunitx;
use super::token::{Cursor, Token, scan, spelled};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::files::{Files, address};

/// The most tokens in a manuscript, counting all that its macros make.
const MOST_TOKENS: usize = 4_000_000;
/// The most tokens that one use of a macro may make, besides those of its arguments.
const MOST_MADE: usize = 100_000;
/// The most files that are open at once.
const DEEPEST: usize = 30;
/// Stands for a command of the author's that is not expanded, and may have the name of one of ours.
const UNKNOWN: &str = r"\unknown";
const EXPORTED_VALUES: &str = "% Written by `walecki export`";

#[derive(Default)]
pub struct Expanded {
    pub tokens: Vec<Token>,
    /// The paths of the files that were read.
    pub paths: Vec<String>,
    /// What an exported `values.tex` makes each `\result` print, without its separators.
    pub exported: BTreeMap<String, String>,
    /// Whether siunitx is told to ignore commas, which are otherwise decimal marks.
    pub ignores_commas: bool,
    pub diagnostics: Vec<Diagnostic>,
}

struct Expander<'a> {
    files: &'a Files,
    /// That of the main file, in which LaTeX runs.
    folder: &'a str,
    macros: Macros,
    /// The switches that `\newif` made.
    switches: BTreeMap<String, bool>,
    /// For each open conditional, whether its `\else` branch is hidden.
    conditionals: Vec<bool>,
    open: Vec<String>,
    budget: usize,
    out: Expanded,
}

pub fn expand(files: &Files, path: &str) -> Result<Expanded, Diagnostic> {
    let (macros, switches, conditionals, open, out) = Default::default();
    let folder = address::split(path).0;
    let mut expander =
        Expander { files, folder, macros, switches, conditionals, open, budget: MOST_TOKENS, out };
    expander.file(path, &files.source(path)?)?;
    Ok(expander.out)
}

impl Expander<'_> {
    fn file(&mut self, path: &str, source: &Arc<Source>) -> Result<(), Diagnostic> {
        self.out.paths.push(path.into());
        self.out.ignores_commas |= source.text.contains("input-ignore");
        self.spend(source.text.len(), &Span::new(source, 0..0))?;
        let mut pending = scan(source);
        if source.text.starts_with(EXPORTED_VALUES) {
            self.values(Cursor(&pending));
            return Ok(());
        }
        if !self.open.is_empty() {
            pending = body(&pending).unwrap_or(&pending).to_vec();
        }
        self.open.push(path.into());
        // What a macro makes is written over the tokens that were read, before those that are left.
        let (mut at, mut made, mut last_call) = (0, 0, None);
        while at < pending.len() {
            let (token, mut cursor) = (pending[at].clone(), Cursor(&pending[at + 1..]));
            let Some(replacement) = self.token(&token, &mut cursor)? else { break };
            at = pending.len() - cursor.0.len();
            if replacement.is_empty() {
                continue;
            }
            if last_call.as_ref() != Some(&token.span) {
                (made, last_call) = (0, Some(token.span.clone()));
            }
            made += replacement.iter().filter(|one| one.span.range() == token.span.range()).count();
            if made > MOST_MADE {
                return Err(runaway(&token));
            }
            self.spend(replacement.len(), &token.span).map_err(|_| runaway(&token))?;
            if replacement.len() > at {
                let room = replacement.len().max(pending.len());
                pending.splice(0..0, std::iter::repeat_n(token, room));
                at += room;
            }
            at -= replacement.len();
            pending[at..at + replacement.len()].clone_from_slice(&replacement);
        }
        self.open.pop();
        Ok(())
    }

    fn spend(&mut self, tokens: usize, span: &Span) -> Result<(), Diagnostic> {
        let message = || format!("this manuscript has more than {MOST_TOKENS} characters");
        let error = || Diagnostic::new(Code::InvalidManuscript, span.clone(), message()).fatal();
        self.budget = self.budget.checked_sub(tokens).ok_or_else(error)?;
        Ok(())
    }

    /// Acts on a token, and gives what is to be read in its place. `None` ends the file.
    fn token(
        &mut self,
        token: &Token,
        cursor: &mut Cursor,
    ) -> Result<Option<Vec<Token>>, Diagnostic> {
        let Some(command) = token.command() else {
            self.out.tokens.push(token.clone());
            return Ok(Some(Vec::new()));
        };
        let name = match command {
            "begin" | "end" => format!(
                "{command} {}",
                spelled(Cursor(&cursor.0[..cursor.0.len().min(100)]).argument())
            ),
            _ => command.into(),
        };
        if let Some(definition) = self.macros.get(&name).map(|found| found.as_ref().map(Rc::clone))
            && (definition.is_some() || ["claim", "given", "result"].contains(&command))
        {
            let Some(definition) = definition else {
                self.out.tokens.push(Token::made(UNKNOWN, &token.span));
                return Ok(Some(Vec::new()));
            };
            if name != command {
                cursor.argument();
            }
            return definition
                .expand(token, cursor, self.budget)
                .map(Some)
                .ok_or_else(|| runaway(token));
        }
        match command {
            "endinput" => return Ok(None),
            "input" | "include" | "subfile" | "import" | "subimport" | "InputIfFileExists" => {
                self.input(token, cursor)?
            }
            "usepackage" => self.packages(cursor)?,
            _ if self.macros.define(command, cursor) || self.condition(command, cursor) => {}
            _ => match siunitx::expand(token, cursor, self.out.ignores_commas) {
                Some(printed) => return Ok(Some(printed)),
                None => self.out.tokens.push(token.clone()),
            },
        }
        Ok(Some(Vec::new()))
    }

    /// Hides the branch of a conditional that is known not to print. Of any other, both are read.
    fn condition(&mut self, command: &str, cursor: &mut Cursor) -> bool {
        let setting = [("true", true), ("false", false)].into_iter().find_map(|(ending, value)| {
            self.switches.get_mut(command.strip_suffix(ending)?).map(|switch| *switch = value)
        });
        match command {
            _ if setting.is_some() => {}
            "newif" => {
                _ = self.switches.insert(spelled(cursor.argument()).replacen(r"\if", "", 1), false)
            }
            "fi" => _ = self.conditionals.pop(),
            "else" if self.conditionals.pop_if(|is_hidden| *is_hidden).is_some() => {
                _ = skip_branch(cursor)
            }
            "else" => {}
            _ if is_conditional(command) => {
                let known = [("true", true), ("false", false)]
                    .into_iter()
                    .find(|(name, _)| *name == &command[2..]);
                match known
                    .map(|(_, value)| value)
                    .or_else(|| self.switches.get(&command[2..]).copied())
                {
                    Some(false) => self.conditionals.extend(skip_branch(cursor).then_some(false)),
                    value => self.conditionals.push(value.is_some()),
                }
                if ["ifnum", "ifdim", "ifx", "ifdefined", "ifcase"].contains(&command) {
                    let test = cursor.0.iter().take(if command == "ifdefined" { 1 } else { 20 });
                    let test =
                        test.take_while(|token| ![" ", r"\else", r"\fi"].contains(&token.text()));
                    cursor.0 = &cursor.0[test.count().min(if command == "ifx" { 2 } else { 20 })..];
                }
            }
            _ => return false,
        }
        true
    }

    fn input(&mut self, token: &Token, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        let before = cursor.0;
        let mut name = match cursor.peek() {
            "{" | " " => self.plain(cursor.argument()),
            _ => spelled(cursor.until(|rest| [" ", r"\par", r"\relax"].contains(&rest[0].text()))),
        };
        if token.text().ends_with("import") {
            name = format!("{}/{}", name.trim_end_matches('/'), self.plain(cursor.argument()));
        }
        let span = before[..before.len() - cursor.0.len()]
            .last()
            .map_or(token.span.clone(), |last| token.span.to(&last.span));
        let error =
            |message: String| Diagnostic::new(Code::InvalidManuscript, span.clone(), message);
        let here = self.open.last().map_or("", |path| address::split(path).0);
        let paths = [self.folder, here, ""].into_iter().flat_map(|folder| {
            [".tex", ""].map(|ending| {
                address::climb(folder, &format!("{}{ending}", name.trim_matches('"')))
            })
        });
        let Some(path) = paths.into_iter().find(|path| self.files.is_file(path)) else {
            // TeX's own files, such as glyphtounicode, are named without a folder and hold no prose.
            if token.text() != r"\InputIfFileExists"
                && !["glyphtounicode", "xy", "epsf"].contains(&name.as_str())
            {
                let hint = "a path starts at the main file's folder, and stays within the project";
                let error = error(format!("there is no file {name} to input")).hint(hint);
                self.out.diagnostics.push(Diagnostic { code: Code::MissingInput, ..error });
            }
            return Ok(());
        };
        if self.open.contains(&path) || self.open.len() > DEEPEST {
            let circle = self.open.iter().skip_while(|open| **open != path).chain([&path]);
            let circle: Vec<&str> = circle.map(String::as_str).collect();
            return Err(error(format!(
                "these files input each other in a circle: {}",
                circle.join(" → ")
            ))
            .fatal());
        }
        let source =
            self.files.source(&path).map_err(|error| error.related(span.clone(), "input here"))?;
        if self.is_exported(&path) && !source.text.starts_with(EXPORTED_VALUES) {
            return Ok(());
        }
        self.file(&path, &source)
    }

    /// A file's name, with any macros in it that take no argument.
    fn plain(&self, name: &[Token]) -> String {
        let part = |token: &Token| match token
            .command()
            .and_then(|command| self.macros.get(command)?.as_ref())
        {
            Some(definition) => {
                spelled(&definition.expand(token, &mut Cursor(&[]), MOST_MADE).unwrap_or_default())
            }
            None => token.printed().into(),
        };
        name.iter().map(part).collect::<String>().trim().into()
    }

    /// Whether `export` wrote a file, whose numbers are then ours.
    fn is_exported(&self, path: &str) -> bool {
        let (folder, name) = address::split(path);
        let manifest = address::climb(folder, ".walecki/manifest.json");
        self.files.is_file(&manifest)
            && self.files.read(&manifest).is_ok_and(|text| text.contains(&format!("\"{name}\"")))
    }

    /// The author's macros may be in a package beside the manuscript. It prints nothing, and what
    /// it redefines of LaTeX's is only a style.
    fn packages(&mut self, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        cursor.option();
        for name in spelled(cursor.argument()).split(',') {
            let path = address::climb(self.folder, &format!("{}.sty", name.trim()));
            let Some(source) =
                self.files.is_file(&path).then(|| self.files.source(&path).ok()).flatten()
            else {
                continue;
            };
            self.spend(source.text.len(), &Span::new(&source, 0..0))?;
            let tokens = scan(&source);
            let mut package = Cursor(&tokens);
            while let Some(token) = package.take() {
                match token.text() {
                    r"\newcommand" => _ = self.macros.define("newcommand", &mut package),
                    "{" => _ = package.until(|rest| rest[0].text() == "}"),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn values(&mut self, mut cursor: Cursor) {
        while let Some(token) = cursor.take() {
            if token.text() == r"\walecki@value" && cursor.peek() == "{" {
                let [name, _, plain] = [(); 3].map(|()| spelled(cursor.argument()));
                self.out.exported.insert(name, plain.replace('\\', "").replace("{}", ""));
            }
        }
    }
}

fn runaway(token: &Token) -> Diagnostic {
    let message = format!("`{}` uses itself, or grows past {MOST_MADE} symbols", token.span.text());
    Diagnostic::new(Code::InvalidManuscript, token.span.clone(), message).fatal()
}

/// Skips to the `\else` or `\fi` of a conditional, and tells whether it was an `\else`.
fn skip_branch(cursor: &mut Cursor) -> bool {
    let mut depth = 0;
    while let Some(token) = cursor.take() {
        match token.command() {
            Some(end @ ("fi" | "else")) if depth == 0 => return end == "else",
            Some("fi") => depth -= 1,
            Some("newif") => _ = cursor.take(),
            Some(command) if is_conditional(command) => depth += 1,
            _ => {}
        }
    }
    false
}

/// What stands between `\begin{document}` and its end.
pub fn body(tokens: &[Token]) -> Option<&[Token]> {
    let mut cursor = Cursor(tokens);
    while let Some(token) = cursor.take() {
        if token.text() == r"\begin" && spelled(cursor.argument()) == "document" {
            return Some(cursor.environment("document"));
        }
    }
    None
}
