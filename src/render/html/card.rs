//! What the card of a claim says. `theme/card.js` lays it out, and works nothing out.
//!
//! It is written into the claim's own link, from the very quotes that were judged, so it cannot
//! come from another claim or from another build.

use serde::Serialize;

use super::Writer;
use crate::document::{Claim, Content, Node, Quote, Role, Target, walk};

#[derive(Serialize)]
struct Card<'a> {
    /// The result's.
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    erratum: Option<&'a str>,
    values: Vec<Value<'a>>,
    /// The other results that it was worked out from, each with its URL.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sources: Vec<(String, Option<String>)>,
    /// The files that it read, apart from those that its evidence names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
}

#[derive(Serialize)]
struct Value<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    /// What the claim was compared with.
    exact: String,
    /// What the command prints, if that has fewer digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    rounded: Option<String>,
    level: String,
    detail: &'a str,
    command: String,
}

impl Writer<'_> {
    /// An attribute with its leading space, if there will be a link and a script to open it.
    pub(super) fn card(&mut self, claim: &Claim) -> String {
        if self.bare || !self.setting.is_interactive() {
            return String::new();
        }
        let sources = claim.result.sources.iter();
        let card = Card {
            title: line(&claim.result.title),
            erratum: (claim.role == Role::Erratum).then_some(&claim.note),
            values: claim.quotes.iter().map(value).collect(),
            sources: sources
                .map(|query| (query.to_string(), self.setting.href(&Target::Result(query.clone()))))
                .collect(),
            files: files(claim),
        };
        // In single quotes, as JSON is full of the others.
        let json = serde_json::json!(card).to_string().replace('&', "&amp;").replace('<', "&lt;");
        self.scripts.insert("card");
        format!(" data-card='{}'", json.replace('\'', "&#39;").replace('>', "&gt;"))
    }
}

fn files(claim: &Claim) -> Vec<String> {
    const MOST: usize = 3;
    let detail = claim.quote().fact.evidence.detail();
    let mut others =
        claim.result.inputs.iter().map(|own| &own.name).filter(|path| !detail.contains(*path));
    let mut files: Vec<_> = others.by_ref().take(MOST).cloned().collect();
    files.extend(others.next().map(|_| "other files".into()));
    files
}

fn value(Quote { request, fact, label, .. }: &Quote) -> Value<'_> {
    let cell = request.selection.column.as_ref().map(|column| match &request.selection.row {
        Some(row) => format!("{column}, in the row {row}"),
        None => column.clone(),
    });
    let (shown, unrounded) = (fact.value.grouped(","), fact.value.unrounded());
    Value {
        label: label.as_ref().map(|label| line(label)).or(cell),
        rounded: unrounded.is_some().then(|| shown.clone()),
        exact: unrounded.unwrap_or(shown),
        level: fact.evidence.level().to_string(),
        detail: fact.evidence.detail(),
        command: request.command(),
    }
}

/// A result's title or label, in which `2^8` must not become 28.
fn line(nodes: &[Node]) -> String {
    let mut text = String::new();
    walk(nodes, &mut |node| match &node.content {
        Content::Text(words) | Content::Code(words) => text += words,
        Content::Math(math) => text += &math.formula.linear(),
        _ => {}
    });
    text
}
