//! A diff as text, as Markdown for a pull request, and as one HTML file.

use itertools::Itertools;
use tera::Context;

use super::{Change, Diff};
use crate::catalog::Files;
use crate::diagnostic::{Diagnostic, counted};
use crate::publish::theme::Theme;

/// The most places that are named for one change.
const MOST_PLACES: usize = 5;

impl Change {
    fn used_at(&self) -> Option<String> {
        let more = self.places.len().checked_sub(MOST_PLACES).filter(|more| *more > 0);
        let named = self
            .places
            .iter()
            .take(MOST_PLACES)
            .cloned()
            .chain(more.map(|more| format!("and {more} more")));
        (!self.places.is_empty()).then(|| named.into_iter().join(", "))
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
        let change = |change: &Change| {
            let head = change.used_at().map_or(change.name.clone(), |places| {
                format!("{}  (used at {places})", change.name)
            });
            let lines = change
                .lines
                .iter()
                .map(|line| format!("  {}: {} → {}", line.what, line.old, line.new));
            [head]
                .into_iter()
                .chain(change.note.iter().map(|note| format!("  {note}")))
                .chain(lines)
                .join("\n")
                + "\n"
        };
        self.changes.iter().map(change).chain([self.summary() + "\n"]).collect()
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
            for (index, line) in change.lines.iter().enumerate() {
                let [name, places] = [change.name.clone(), change.used_at().unwrap_or_default()]
                    .map(|first| if index == 0 { first } else { String::new() });
                text += &format!(
                    "| {} |\n",
                    [&name, &line.what, &line.old, &line.new, &places]
                        .map(|cell| code(cell))
                        .join(" | ")
                );
            }
        }
        for change in noted {
            let places = change
                .used_at()
                .map(|places| format!(", used at {}", code(&places)))
                .unwrap_or_default();
            text += &format!(
                "\n- {}{places}: {}\n",
                code(&change.name),
                crate::catalog::literal(change.note.as_deref().unwrap_or_default())
            );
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
