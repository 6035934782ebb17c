//! `values.tex`, with which a paper prints a checked value by the name that the pages use.

use std::collections::BTreeMap;
use std::iter::once;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::catalog::{Fact, Level, Query, Selection};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, Quote};
use crate::number::Style;
use crate::tex;

pub const FILE: &str = "values.tex";

/// Both commands can be expanded, and so serve in headings and in other commands' arguments.
const COMMANDS: &str = r"% Written by `walecki export`. Needs \usepackage{amssymb}. Put \input{values} in the preamble.
% \result{NAME} prints a value. \resultdigits{NAME} gives it ungrouped, for \num or for arithmetic.
\makeatletter
\newcommand*\result{\walecki@get{set}}
\newcommand*\resultdigits{\walecki@get{raw}}
\newcommand*\walecki@get[2]{\ifcsname walecki@#1@\detokenize{#2}\endcsname
  \csname walecki@#1@\detokenize{#2}\expandafter\endcsname
  \else\walecki@unknown{#2}\fi}
\protected\def\walecki@unknown#1{\PackageError{walecki}{No result is named `\detokenize{#1}'}%
  {The names are listed in values.tex.}\textbf{??}}
\newcommand*\walecki@value[3]{\@namedef{walecki@set@\detokenize{#1}}{#2}%
  \@namedef{walecki@raw@\detokenize{#1}}{#3}}
";

/// pandoc cannot follow the commands above. TeX skips this, and pandoc, which ignores `\ifx`, reads it.
const FOR_PANDOC: &str =
    "% For pandoc, which cannot read the commands above. TeX skips it.\n\\ifx\\result\\relax\n";

/// A value as LaTeX: for a reader, and with the digits that a program wants.
struct Definition {
    printed: String,
    digits: String,
    level: Level,
}

impl Definition {
    fn new(fact: &Fact, digits: &str) -> Self {
        let printed = fact.value.for_reader(Style::default()).to_latex();
        Self { printed, digits: tex::text(digits), level: fact.evidence.level() }
    }
}

/// Every value that a page names, in the page's spelling and in the standard one, and the other
/// single values of the same results, all that `values.toml` names, and a manuscript's `\result`s.
pub fn file(document: &Document, warnings: &mut Vec<Diagnostic>) -> String {
    let mut all = BTreeMap::new();
    let mut define =
        |name: &str, fact: &Fact, digits: &str, locate: &dyn Fn(String) -> Diagnostic| {
            if !fact.is_missing() {
                all.entry(spelled(name)).or_insert_with(|| {
                    let definition = Definition::new(fact, digits);
                    warnings.extend(
                        tex::complaint(&definition.printed)
                            .map(|message| locate(message).warning()),
                    );
                    definition
                });
            }
        };
    for node in document.pages.iter().flat_map(|page| page.gather(Some)) {
        let locate = |message| Diagnostic::new(Code::Printing, node.span.clone(), message);
        for result in node.results() {
            let (query, finding) = (&result.query, &document.results[&result.query].finding);
            let named = finding.facts.iter().filter(|named| !named.is_cell());
            let named = named.map(|named| (Some(named.name.clone()), &named.fact));
            for (name, fact) in named.chain(finding.main.iter().map(|main| (None, main))) {
                let name = standard(query, &Selection { fact: name, ..Selection::default() });
                define(&name, fact, fact.value.plain(), &locate);
            }
        }
        for claim in node.claims() {
            for Quote { request, fact, digits, .. } in &claim.quotes {
                define(&standard(&request.query, &request.selection), fact, digits, &locate);
                if claim.quotes.len() == 1 {
                    define(&typed(&claim.typed), fact, digits, &locate);
                }
            }
        }
    }
    for (query, (request, fact)) in &document.papers.results {
        let locate = |message| Diagnostic::in_file(Code::Printing, query, message);
        let style = request.selection.style;
        let shown = Fact { value: fact.value.for_reader(style), ..fact.clone() };
        define(&typed(query), &shown, fact.value.styled(style).plain(), &locate);
    }
    for result in &document.declared {
        let locate = |message| Diagnostic::in_file(Code::Printing, &result.query, message);
        if let Some(fact) = &result.finding.main {
            define(&result.query.name, fact, fact.value.plain(), &locate);
        }
    }
    let lines = all.iter().map(|(name, Definition { printed, digits, level })| {
        format!("\\walecki@value{{{name}}}{{{printed}}}{{{digits}}}% {level}\n")
    });
    let choice = |command: &str, text: fn(&Definition) -> &String| {
        let cases = all
            .iter()
            .map(|(name, value)| format!("\\ifstrequal\n{{#1}}{{{name}}}{{{}}}{{}}", text(value)));
        format!("\\renewcommand*\\{command}[1]{{{}}}\n", cases.format(""))
    };
    let choices =
        choice("result", |value| &value.printed) + &choice("resultdigits", |value| &value.digits);
    format!("{COMMANDS}{}\\makeatother\n{FOR_PANDOC}{choices}\\fi\n", lines.format(""))
}

fn standard(query: &Query, selection: &Selection) -> String {
    let selectors = selection.pairs().filter(|(key, _)| *key != "view");
    let arguments = query.arguments.iter().cloned().chain(selectors);
    joined(once(query.name.clone()).chain(arguments.map(|(key, value)| format!("{key}={value}"))))
}

/// A directive's query without its `is=`, and with nothing percent-encoded.
fn typed(query: &str) -> String {
    let query = query.replacen('?', "&", 1);
    let parts = query.split('&').filter(|part| !part.is_empty() && !part.starts_with("is="));
    joined(parts.map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned()))
}

/// `NAME?KEY=VALUE&…`
fn joined(mut parts: impl Iterator<Item = String>) -> String {
    parts.join("&").replacen('&', "?", 1)
}

/// A character that TeX would not read as itself is `+` and its code.
fn spelled(name: &str) -> String {
    let spell = |c: char| match c.is_control() || "%#\\{}^".contains(c) {
        true => format!("+{:02X}", u32::from(c)),
        false => c.to_string(),
    };
    name.chars().map(spell).collect::<String>().replace("  ", " +20")
}
