//! A cell's stored outputs as Markdown. Of the forms of one output, only the one on show is kept.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::markdown::scan::fence_for;

const PICTURES: [&str; 5] = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"];

/// `None` for an output of an unknown kind, or that only a script can show. Such a script holds all of its data.
/// With `is_markdown`, what a cell printed is taken for Markdown.
pub fn markdown(output: &Value, is_markdown: bool) -> Option<String> {
    let (data, kind) = (&output["data"], output["output_type"].as_str().unwrap_or_default());
    let form = |kind: &str| data.get(kind).map(joined);
    let html = form("text/html");
    let is_scripted =
        html.as_ref().is_some_and(|html| html.to_ascii_lowercase().contains("<script"))
            || data.as_object().is_some_and(|all| {
                all.keys().any(|kind| {
                    kind.starts_with("application/vnd.") && !kind.contains("colaboratory")
                        || kind.ends_with("javascript")
                })
            });
    let shown = if kind == "stream" && is_markdown && output["name"] != "stderr" {
        joined(&output["text"])
    } else if kind == "stream" {
        printed(&joined(&output["text"]))
    } else if kind == "error" {
        // Its traceback names the folders of the author's machine.
        printed(&format!("{}: {}", joined(&output["ename"]), joined(&output["evalue"])))
    } else if !data.is_object() {
        return None;
    } else if let Some(url) = picture(data) {
        format!("![]({url})")
    } else if let Some(text) =
        form("text/markdown").or_else(|| form("text/latex").filter(|tex| tex.starts_with('$')))
    {
        text
    } else if let Some(html) = html.filter(|html| !html.to_ascii_lowercase().contains("<script")) {
        format!("{0}{{=html}}\n{html}\n{0}", fence_for(&html))
    } else {
        let text = form("text/plain").unwrap_or_default();
        // A table's plain form is worth showing, and a widget's name is not.
        if is_scripted && !text.contains('\n') || text.contains("Figure(") {
            return None;
        }
        printed(&text)
    };
    Some(shown)
}

/// The URL that holds the picture among some forms of one thing.
pub fn picture(forms: &Value) -> Option<String> {
    let (kind, stored) = PICTURES.iter().find_map(|kind| Some((kind, joined(forms.get(kind)?))))?;
    let encoded = if kind.contains("svg") { STANDARD.encode(stored) } else { stored };
    let is_digit = |c: &char| c.is_ascii_alphanumeric() || "+/=".contains(*c);
    Some(format!("data:{kind};base64,{}", encoded.chars().filter(is_digit).collect::<String>()))
}

/// A notebook stores a text whole, or as a list of its lines.
fn joined(text: &Value) -> String {
    match text {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        _ => text.as_str().unwrap_or_default().into(),
    }
}

/// What a terminal would be left showing, without its colours.
fn printed(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| {
        part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest)
    });
    let plain: String = [first].into_iter().chain(rest).collect();
    let lines =
        plain.lines().map(|line| line.rsplit('\r').find(|part| !part.is_empty()).unwrap_or(""));
    let text = lines
        .collect::<Vec<_>>()
        .join("\n")
        .replace(|c: char| c.is_control() && !"\n\t".contains(c), "");
    match text.trim().is_empty() {
        true => String::new(),
        false => format!("{0}{{.text shortcodes=false}}\n{text}\n{0}", fence_for(&text)),
    }
}
