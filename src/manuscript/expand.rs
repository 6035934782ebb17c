//! One stream of tokens from a manuscript's files, with its inputs followed and its macros expanded.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::conditional::{Conditionals, is_conditional, skip_branch, skip_test};
use super::macros::{Macro, Macros, UNNAMED, parameter};
use super::siunitx;
use super::token::{Cursor, Token, scan, spelled};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::files::{Files, MANIFEST, address};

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
    pub unexpanded: Vec<Unexpanded>,
    /// The paths of the files that were read.
    pub paths: Vec<String>,
    /// The paths of the exported tables and figures that it inputs, which are not read.
    pub exported_paths: Vec<String>,
    /// What an exported `values.tex` makes each `\result` print, without its separators.
    pub exported: BTreeMap<String, String>,
    /// Whether siunitx is told to ignore commas, which are otherwise decimal marks.
    pub ignores_commas: bool,
    pub diagnostics: Vec<Diagnostic>,
}

/// Text that may be printed through a macro that we cannot expand.
pub struct Unexpanded {
    pub tokens: Vec<Token>,
    /// Whether its numbers are more likely part of a TeX program than of the text.
    pub is_program: bool,
}

struct Expander<'a> {
    files: &'a Files,
    /// That of the main file, in which LaTeX runs.
    folder: &'a str,
    macros: Macros,
    conditionals: Conditionals,
    is_in_preamble: bool,
    open: Vec<String>,
    budget: usize,
    out: Expanded,
}

pub fn expand(files: &Files, path: &str) -> Result<Expanded, Diagnostic> {
    let (macros, conditionals, is_in_preamble, open, out) = Default::default();
    let folder = address::split(path).0;
    let mut expander = Expander {
        files,
        folder,
        macros,
        conditionals,
        is_in_preamble,
        open,
        budget: MOST_TOKENS,
        out,
    };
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
        let near = || Cursor(&cursor.0[..cursor.0.len().min(100)]);
        let name = match command {
            "begin" | "end" => format!("{command} {}", spelled(near().argument())),
            _ => command.into(),
        };
        self.is_in_preamble |= name == "documentclass";
        self.is_in_preamble &= name != "begin document";
        if let Some(found) = self.macros.get(&name).cloned() {
            if let Some(definition) = found {
                if definition.can_expand(|name| self.conditionals.outcome(name).is_some()) {
                    cursor.arguments(if name == command { "" } else { "m" });
                    let printed = definition.expand(token, cursor, self.budget);
                    return printed.map(Some).ok_or_else(|| runaway(token));
                }
                // In the preamble, `\setscore{ours}{91.2}` may store a number to be printed later.
                let mut ahead = *cursor;
                for _ in 0..if self.is_in_preamble { definition.arguments } else { 0 } {
                    let tokens = ahead.argument().to_vec();
                    self.spend(tokens.len(), &token.span)?;
                    self.out.unexpanded.push(Unexpanded { tokens, is_program: false });
                }
                self.keep(definition);
            }
            if ["claim", "given", "result"].contains(&command) {
                self.out.tokens.push(Token::made(UNKNOWN, &token.span));
                return Ok(Some(Vec::new()));
            }
        }
        match command {
            "endinput" if self.conditionals.is_certain() => return Ok(None),
            "input" | "include" | "subfile" | "import" | "subimport" | "InputIfFileExists" => {
                self.input(token, cursor)?
            }
            "usepackage" => self.packages(cursor)?,
            // We cannot tell where a macro is used if `\csname` builds its name.
            _ if self.macros.define(command, cursor) => {
                self.macros.remove(UNNAMED).into_iter().for_each(|unnamed| self.keep(unnamed))
            }
            _ if self.conditionals.read(token, cursor, &mut self.out.tokens) => {}
            _ => match siunitx::expand(token, cursor, self.out.ignores_commas) {
                Some(printed) => return Ok(Some(printed)),
                None => self.out.tokens.push(token.clone()),
            },
        }
        Ok(Some(Vec::new()))
    }

    /// Keeps the body of a macro that is not expanded, and those of the macros that it uses, so that
    /// the audit sees their numbers. Each is kept once.
    fn keep(&mut self, definition: Rc<Macro>) {
        let (is_program, mut pending) = (definition.is_program, vec![definition]);
        while let Some(definition) = pending.pop() {
            if definition.is_kept.replace(true) {
                continue;
            }
            let (mut cursor, mut tokens) = (Cursor(&definition.body), Vec::new());
            while let Some(token) = cursor.take() {
                let command = token.command().unwrap_or_default();
                pending.extend(self.macros.get(command).cloned().flatten());
                match command {
                    // The other branch prints the same in text.
                    "ifmmode" => _ = skip_branch(&mut cursor),
                    _ if is_conditional(command) => skip_test(command, &mut cursor),
                    _ if self.conditionals.set(command, false) => {}
                    // Its query may depend on an argument.
                    "claim" | "result" | "resultdigits" if definition.arguments > 0 => {}
                    _ if parameter(token).is_some() => tokens.push(Token::made(" ", &token.span)),
                    _ => tokens.push(token.clone()),
                }
            }
            let is_program = is_program || definition.is_program;
            self.out.unexpanded.push(Unexpanded { tokens, is_program });
        }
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
        let span = cursor.span_since(token, before);
        let error =
            |message: String| Diagnostic::new(Code::InvalidManuscript, span.clone(), message);
        let here = self.open.last().map_or("", |path| address::split(path).0);
        let names = [".tex", ""].map(|ending| format!("{}{ending}", name.trim_matches('"')));
        let paths = iproduct!([self.folder, here, ""], &names);
        let paths = paths.map(|(folder, name)| address::climb(folder, name)).collect_vec();
        let Some(path) = paths.into_iter().find(|path| self.files.is_file(path)) else {
            // TeX's own files, such as glyphtounicode, are named without a folder and hold no prose.
            if token.text() != r"\InputIfFileExists"
                && !["glyphtounicode", "xy", "epsf"].contains(&name.as_str())
            {
                let hint = "give a path relative to the main file's folder, inside the project";
                let error = error(format!("there is no file {name} to input")).hint(hint);
                self.out.diagnostics.push(Diagnostic { code: Code::MissingInput, ..error });
            }
            return Ok(());
        };
        if self.open.contains(&path) || self.open.len() > DEEPEST {
            let mut cycle = self.open.iter().skip_while(|open| **open != path).chain([&path]);
            let message = format!("these files input each other in a cycle: {}", cycle.join(" → "));
            return Err(error(message).fatal());
        }
        let source =
            self.files.source(&path).map_err(|error| error.related(span.clone(), "input here"))?;
        if self.is_exported(&path) && !source.text.starts_with(EXPORTED_VALUES) {
            self.out.exported_paths.push(path);
            return Ok(());
        }
        self.file(&path, &source)
    }

    /// A file's name, with any macros in it that take no argument.
    fn plain(&self, name: &[Token]) -> String {
        let expanded = |token: &Token| {
            let definition = self.macros.get(token.command()?)?.as_ref()?;
            definition.can_expand(|_| false).then_some(())?;
            Some(spelled(&definition.expand(token, &mut Cursor(&[]), MOST_MADE)?))
        };
        let part = |token: &Token| expanded(token).unwrap_or_else(|| token.printed().into());
        name.iter().map(part).collect::<String>().trim().into()
    }

    /// Whether `export` wrote a file and nobody has edited it since, so that its numbers are ours.
    fn is_exported(&self, path: &str) -> bool {
        let (folder, name) = address::split(path);
        let manifest = address::climb(folder, MANIFEST);
        let json = self.files.is_file(&manifest).then(|| self.files.read(&manifest).ok()).flatten();
        let json: Value =
            json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        match json["hashes"][name].as_str() {
            Some(hash) => self.files.digest(path).is_ok_and(|digest| digest == hash),
            None => {
                json["files"]["export"].as_array().is_some_and(|names| names.contains(&name.into()))
            }
        }
    }

    /// The author's macros may be in a package beside the manuscript. It prints nothing, and what
    /// it redefines of LaTeX's is only a style.
    fn packages(&mut self, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        cursor.option();
        for name in spelled(cursor.argument()).split(',') {
            let path = address::climb(self.folder, &format!("{}.sty", name.trim()));
            let source = self.files.is_file(&path).then(|| self.files.source(&path));
            let Some(Ok(source)) = source else { continue };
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
    let message = format!(
        "`{}` uses itself, or expands to more than {MOST_MADE} characters",
        token.span.text()
    );
    Diagnostic::new(Code::InvalidManuscript, token.span.clone(), message).fatal()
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
