//! What the card of a claim says. `theme/card.js` lays it out, and works nothing out.
//!
//! It is written into the claim's own link, from the very quotes that were judged, so it cannot
//! come from another claim or from another build.

use serde::Serialize;

use super::{Setting, Writer};
use crate::document::{Claim, Quote, Role, Target, linear_text};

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
    /// The files that it read, each with its URL if it is published.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<(String, Option<String>)>,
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
            title: linear_text(&claim.result.title),
            erratum: (claim.role == Role::Erratum).then_some(&claim.note),
            values: claim.quotes.iter().map(value).collect(),
            sources: sources
                .map(|query| (query.to_string(), self.setting.href(&Target::Result(query.clone()))))
                .collect(),
            files: files(claim, self.setting),
        };
        // In single quotes, as JSON is full of the others.
        let json = serde_json::json!(card).to_string().replace('&', "&amp;").replace('<', "&lt;");
        self.scripts.insert("card");
        format!(" data-card='{}'", json.replace('\'', "&#39;").replace('>', "&gt;"))
    }
}

/// The command needs them all, so one that the evidence names is listed too if it can be linked.
fn files(claim: &Claim, setting: &dyn Setting) -> Vec<(String, Option<String>)> {
    const MOST: usize = 3;
    let detail = claim.quote().fact.evidence.detail();
    let inputs =
        claim.result.inputs.iter().map(|input| (input.name.clone(), setting.input(&input.name)));
    let mut listed = inputs.filter(|(path, url)| url.is_some() || !detail.contains(path));
    let mut files: Vec<_> = listed.by_ref().take(MOST).collect();
    let page = || setting.href(&Target::Result(claim.result.query.clone()));
    files.extend(listed.next().map(|_| ("other files".into(), page())));
    files
}

fn value(Quote { request, fact, label, .. }: &Quote) -> Value<'_> {
    let cell = request.selection.column.as_ref().map(|column| match &request.selection.row {
        Some(row) => format!("{column}, in the row {row}"),
        None => column.clone(),
    });
    let (shown, unrounded) = (fact.value.grouped(","), fact.value.unrounded());
    Value {
        label: label.as_ref().map(|label| linear_text(label)).or(cell),
        rounded: unrounded.is_some().then(|| shown.clone()),
        exact: unrounded.unwrap_or(shown),
        level: fact.evidence.level().to_string(),
        detail: fact.evidence.detail(),
        command: request.command(),
    }
}
