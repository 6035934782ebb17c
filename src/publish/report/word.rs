//! The report as a Word document, which the user's pandoc makes from our syntax tree.

use std::io::{self, Seek, Write};
use std::process::{Command, Output, Stdio};

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::anchors::{Anchors, listed};
use super::context::{self, Markup};
use crate::catalog::Value;
use crate::diagnostic::{Code, Diagnostic, Refusal, Span};
use crate::document::{Document, Node};
use crate::render::latex::Setting;
use crate::render::pandoc::{self, Writer, attributes, code, link, node, styled, text};

/// The comment of the zip archive. Word drops it, so a file that somebody has edited is not replaced.
pub const MARK: &str = "Written by `walecki report`, which may overwrite this file.";
const INSTALL: &str = "install pandoc 2.11 or later, with `apt install pandoc`, `brew install pandoc` or `winget install JohnMacFarlane.Pandoc`";

/// The version of the syntax tree that pandoc reads, if there is a pandoc that is new enough.
pub fn check() -> Result<Json, Refusal> {
    let empty = pandoc(&["--from=html", "--to=json"], b"")?;
    let version =
        serde_json::from_slice::<Json>(&empty.stdout).unwrap_or_default()["pandoc-api-version"]
            .take();
    match (version[0].as_u64(), version[1].as_u64()) >= (Some(1), Some(22)) {
        true => Ok(version),
        false => Err(Refusal::call("a Word document needs a newer pandoc").hint(INSTALL)),
    }
}

/// The bytes of the document, and the warnings.
pub fn compile(
    document: &Document,
    anchors: &Anchors,
) -> Result<(Vec<u8>, Vec<Diagnostic>), Refusal> {
    let mut writer = Writer::new(document, anchors);
    let blocks =
        [pages(document, anchors, &mut writer), appendices(document, anchors, &mut writer)]
            .concat();
    let config = &document.config;
    let meta = [
        ("title", &context::title(document)),
        ("subtitle", &config.description),
        ("author", &config.author),
        ("lang", &config.language),
    ];
    let meta = meta.into_iter().filter(|(_, words)| !words.is_empty());
    let meta: serde_json::Map<_, _> =
        meta.map(|(key, words)| (key.into(), node("MetaString", words.as_str().into()))).collect();
    let tree = json!({ "pandoc-api-version": check()?, "meta": meta, "blocks": blocks });

    let run = pandoc(&["--from=json", "--to=docx", "--output=-"], tree.to_string().as_bytes())?;
    let said = String::from_utf8_lossy(&run.stderr);
    let Some(archive) = run.stdout.strip_suffix(&[0, 0]).filter(|_| run.status.success()) else {
        return Err(Refusal::call(format!("pandoc made no document\n{}", said.trim())));
    };
    let remarks = said
        .split("[WARNING]")
        .skip(1)
        .unique()
        .map(|remark| located(&writer.formulas, remark.trim()));
    let bytes = [archive, &(MARK.len() as u16).to_le_bytes(), MARK.as_bytes()].concat();
    Ok((bytes, writer.warnings.into_iter().chain(remarks).collect()))
}

fn pandoc(arguments: &[&str], input: &[u8]) -> Result<Output, Refusal> {
    let run = || {
        let mut file = tempfile::tempfile()?;
        file.write_all(input).and_then(|()| file.rewind())?;
        // With a fixed date, the bytes repeat.
        let mut command = Command::new("pandoc");
        command
            .args(arguments)
            .env("SOURCE_DATE_EPOCH", "315532800")
            .stdin(Stdio::from(file))
            .output()
    };
    run().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            Refusal::call("a Word document needs pandoc, which is not on the PATH").hint(INSTALL)
        }
        _ => Refusal::call(format!("cannot run pandoc: {error}")),
    })
}

/// A warning of pandoc's, at the formula that it quotes if there is one.
fn located(formulas: &[(String, Span)], remark: &str) -> Diagnostic {
    let squeezed = |text: &str| text.replace(|c: char| c.is_whitespace() || c == '\'', "");
    let quoted = squeezed(remark);
    let is_quoted = |(tex, _): &&(String, Span)| {
        quoted.starts_with(&format!("CouldnotconvertTeXmath{},", squeezed(tex)))
    };
    let warning = match formulas.iter().find(is_quoted) {
        Some((_, span)) => {
            let reason = remark.lines().find(|line| line.trim().starts_with("unexpected"));
            let hint = reason.map(|reason| reason.trim().to_owned());
            let message = "pandoc cannot convert this formula, and Word shows its TeX";
            Diagnostic { hint, ..Diagnostic::new(Code::Printing, span.clone(), message) }
        }
        None => Diagnostic::in_file(Code::Printing, "pandoc", remark),
    };
    warning.warning()
}

fn heading(level: usize, id: &str, words: Vec<Json>) -> Json {
    node("Header", json!([level + 1, attributes(id, None), words]))
}

fn pages<'a>(document: &'a Document, anchors: &Anchors, writer: &mut Writer<'a>) -> Vec<Json> {
    let (outline, mut blocks) = (&document.outline, Vec::new());
    let numbered = |number: &str, words| {
        [vec![text(number), text(if number.is_empty() { "" } else { " " })], words].concat()
    };
    for index in listed(document) {
        for item in outline.openings(index) {
            let Some(title) = &document.item_titles[item] else { continue };
            let words = numbered(&outline.items()[item].number, writer.turn_to(None).bare(title));
            blocks.push(heading(outline.level_of(item), "", words));
        }
        let (page, writer, id) =
            (&document.pages[index], writer.turn_to(Some(index)), format!("page:{index}"));
        // The title of a paper is not repeated as its first heading.
        blocks.push(match blocks.is_empty() && page.plain_title() == document.config.title {
            true => node("Div", json!([attributes(&id, None), []])),
            false => heading(
                anchors.level(index),
                &id,
                numbered(outline.number(index), writer.inlines(&page.title)),
            ),
        });
        let description = writer.inlines(&page.description);
        blocks.extend(
            (!description.is_empty())
                .then(|| node("Para", json!([node("Emph", description.into())]))),
        );
        blocks.extend(writer.blocks(&page.body));
    }
    blocks
}

/// The references, the errata and the results, from what the templates of the other reports are given.
fn appendices<'a>(
    document: &'a Document,
    anchors: &Anchors<'a>,
    writer: &mut Writer<'a>,
) -> Vec<Json> {
    let nodes = |json: &Json| {
        json.as_str()
            .and_then(|json| serde_json::from_str::<Vec<Json>>(json).ok())
            .unwrap_or_default()
    };
    let words = |json: &Json| text(json.as_str().unwrap_or_default());
    let paragraph = |parts: &[Vec<Json>]| node("Para", parts.concat().into());
    let fact = |fact: &Json| {
        let mut label = nodes(&fact["label"]);
        label.extend(fact["label"].is_string().then(|| text(": ")));
        let value = node("Strong", nodes(&fact["value"]).into());
        [label, vec![value, text(" ("), words(&fact["level"]), text("). ")]].concat()
    };
    let work = |work: &Json| {
        let entry = nodes(&work["entry"])
            .into_iter()
            .flat_map(|mut block| block["c"].take().as_array().cloned().unwrap_or_default());
        let url = work["url"].as_str().map(|url| [text(" "), link(url, vec![text(url)])]);
        let entry = styled("Bibliography", entry.chain(url.into_iter().flatten()).collect());
        vec![node("Div", json!([attributes(work["id"].as_str().unwrap_or_default(), None), entry]))]
    };
    let erratum = |erratum: &Json| {
        let quoted =
            [vec![text(" The source says ")], nodes(&erratum["quoted"]), vec![text(". ")]].concat();
        vec![paragraph(&[nodes(&erratum["note"]), quoted, fact(&erratum["found"])])]
    };
    let result = |result: &Json| {
        let (number, facts) = (&result["number"], result["facts"].as_array().into_iter().flatten());
        let title = [vec![text(&format!("{number}. "))], nodes(&result["title"])].concat();
        let main = if result["main"].is_null() {
            vec![text("Its values are "), words(&result["level"]), text(".")]
        } else {
            fact(&result["main"])
        };
        let same = result["same_as"].as_u64().map(|first| {
            paragraph(&[vec![text(&format!("The method is that of result {first}."))]])
        });
        [
            vec![heading(2, &format!("result:{number}"), title), paragraph(&[main])],
            nodes(&result["statement"]),
            vec![node(
                "BulletList",
                facts.map(|one| json!([node("Plain", fact(one).into())])).collect(),
            )],
            [Vec::from_iter(same), nodes(&result["method"]), nodes(&result["credit"])].concat(),
            vec![paragraph(&[nodes(&result["command"])])],
        ]
        .concat()
    };
    let section = |id: &str, title: &str, entries: Vec<Vec<Json>>| {
        let heading = (!entries.is_empty()).then(|| heading(0, id, vec![text(title)]));
        heading.into_iter().chain(entries.concat()).collect_vec()
    };
    let works = context::works(document, writer).iter().map(work).collect();
    let errata = context::errata(document, anchors, writer).iter().map(erratum).collect();
    let results = context::results(document, anchors, writer).iter().map(result).collect();
    let mut blocks = section("report:references", "References", works);
    blocks.extend(section("report:errata", "Errata in the sources", errata));
    blocks.extend(section("report:results", "Results and their evidence", results));
    blocks
}

/// Each string but an id or a URL is a list of pandoc's nodes, in JSON.
impl<'a> Markup<'a> for Writer<'a> {
    fn nodes(&mut self, page: Option<usize>, nodes: &'a [Node]) -> String {
        json!(self.turn_to(page).blocks(nodes)).to_string()
    }

    fn bare(&mut self, page: Option<usize>, nodes: &'a [Node]) -> String {
        json!(self.turn_to(page).bare(nodes)).to_string()
    }

    fn value(&mut self, value: &Value) -> String {
        json!([pandoc::value(value)]).to_string()
    }

    fn text(&self, words: &str) -> String {
        json!([text(words)]).to_string()
    }

    fn code(&self, words: &str) -> String {
        json!([code(words)]).to_string()
    }

    fn id(&self, id: &str) -> String {
        id.into()
    }

    fn url(&self, url: &str) -> String {
        url.into()
    }
}
