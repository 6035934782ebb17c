//! A diff as text, as Markdown for a pull request, and as one HTML file.

use std::mem::take;

use itertools::Itertools;
use tera::Context;

use super::{Change, Diff, Line};
use crate::catalog::{Files, literal};
use crate::diagnostic::{Diagnostic, counted};
use crate::publish::theme::Theme;

/// The most places that are named for one change.
const MOST_PLACES: usize = 5;

impl Change {
    fn used_at(&self) -> Option<String> {
        let more = self.places.len().saturating_sub(MOST_PLACES);
        let more = (more > 0).then(|| format!("and {more} more"));
        (!self.places.is_empty())
            .then(|| self.places.iter().take(MOST_PLACES).chain(&more).join(", "))
    }
}

/// As code, in which GitHub finds no markup, mention or link.
fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ").replace('|', r"\|");
    let ticks = "`".repeat(1 + text.split(|c| c != '`').map(str::len).max().unwrap_or(0));
    let space = if text.contains('`') { " " } else { "" };
    if text.is_empty() { text } else { format!("{ticks}{space}{text}{space}{ticks}") }
}

impl Diff {
    fn summary(&self) -> String {
        match self.changes.len() {
            0 => "No value, table or figure has changed.".into(),
            count => format!("{}.", counted(count, "change")),
        }
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for change in &self.changes {
            let places = change.used_at().map(|places| format!("  (used at {places})"));
            text += &format!("{}{}\n", change.name, places.unwrap_or_default());
            text.extend(change.note.iter().map(|note| format!("  {note}\n")));
            for Line { what, old, new } in &change.lines {
                text += &format!("  {what}: {old} → {new}\n");
            }
        }
        text + &self.summary() + "\n"
    }

    pub fn markdown(&self) -> String {
        let mut text =
            format!("### Changes since {}\n\n{}\n", code(&self.revision), self.summary());
        let (compared, noted): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|change| !change.lines.is_empty());
        if !compared.is_empty() {
            text += "\n| In | What | Before | After | Used at |\n|---|---|---|---|---|\n";
        }
        for change in compared {
            // Only the first line of a change names it.
            let (mut name, mut places) =
                (change.name.clone(), change.used_at().unwrap_or_default());
            for Line { what, old, new } in &change.lines {
                let cells =
                    [&take(&mut name), what, old, new, &take(&mut places)].map(|cell| code(cell));
                text += &format!("| {} |\n", cells.join(" | "));
            }
        }
        for change in noted {
            let places = change.used_at().map(|places| format!(", used at {}", code(&places)));
            let note = literal(change.note.as_deref().unwrap_or_default());
            text += &format!("\n- {}{}: {note}\n", code(&change.name), places.unwrap_or_default());
        }
        text
    }

    pub fn html(&self, files: &Files) -> Result<String, Diagnostic> {
        let mut context = Context::new();
        context.insert("revision", &self.revision);
        context.insert("summary", &self.summary());
        context.insert("changes", &self.changes);
        Theme::load(files, false, &mut Vec::new()).render("diff.html", &context)
    }
}
