//! `values.tex`, with which a paper prints a checked value by the name that the pages use.

use std::collections::BTreeMap;
use std::iter::once;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use crate::catalog::{Level, Query, Selection, Value};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Document;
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

/// Every value that a page names, in the page's spelling and in the standard one, and the other
/// single values of the same results, and all that `values.toml` names.
pub fn file(document: &Document, warnings: &mut Vec<Diagnostic>) -> String {
    let mut lines = BTreeMap::new();
    for node in document.pages.iter().flat_map(|page| page.gather(Some)) {
        for result in node.results() {
            let (query, finding) = (&result.query, &document.results[&result.query].finding);
            let named = finding.facts.iter().filter(|named| !named.is_cell());
            let named = named.map(|named| (Some(named.name.clone()), &named.fact));
            let others =
                named.chain(finding.main.iter().map(|main| (None, main))).map(|(fact, value)| {
                    (standard(query, &Selection { fact, ..Selection::default() }), value)
                });
            let claims = node.claims().iter().filter(|claim| claim.result.query == *query);
            let quotes = claims.clone().flat_map(|claim| &claim.quotes);
            let quotes =
                quotes.map(|quote| (standard(query, &quote.request.selection), &quote.fact));
            let single = claims.filter(|claim| claim.quotes.len() == 1);
            let own = single.map(|claim| (typed(&claim.typed), &claim.quote().fact));
            for (name, fact) in others.chain(quotes).chain(own).filter(|own| !own.1.is_missing()) {
                lines.entry(spelled(&name)).or_insert_with(|| {
                    warnings.extend(tex::complaint(&fact.value.to_latex()).map(|message| {
                        Diagnostic::new(Code::Printing, node.span.clone(), message).warning()
                    }));
                    definition(&fact.value, fact.evidence.level())
                });
            }
        }
    }
    for result in &document.declared {
        let Some(fact) = &result.finding.main else { continue };
        lines.entry(spelled(&result.query.name)).or_insert_with(|| {
            let complaint = tex::complaint(&fact.value.to_latex());
            warnings.extend(
                complaint
                    .map(|own| Diagnostic::in_file(Code::Printing, &result.query, own).warning()),
            );
            definition(&fact.value, fact.evidence.level())
        });
    }
    let lines = lines.iter().map(|(name, rest)| format!("\\walecki@value{{{name}}}{rest}"));
    format!("{COMMANDS}{}\\makeatother\n", lines.format(""))
}

fn definition(value: &Value, level: Level) -> String {
    format!("{{{}}}{{{}}}% {level}\n", value.to_latex(), tex::text(value.plain()))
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
