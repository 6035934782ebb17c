//! What another tool makes of a page's first heading and its front matter.

use serde_json::Value;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::markdown::{self, Kind, Node, Tag, Tool};
use crate::project::{Page, Placed, line_of_setting};

/// Front matter that changes what a tool publishes, and what is said of each.
const LACKING: [(Tool, &str, &str); 5] = [
    (Tool::Quarto, "nocite", "`nocite` is not read, so only the works that are cited are listed"),
    (Tool::Quarto, "bibliography", "only the bibliography in _quarto.yml is read"),
    (
        Tool::Quarto,
        "listing",
        "a listing is shown as a plain list, if its page is in the navigation",
    ),
    (Tool::Quarto, "filters", "filters are not run"),
    (Tool::Quarto, "about", "the templates of about pages are not used"),
];

impl Page {
    /// Gives the page the title, address and weight that its own tool would.
    pub(in crate::project) fn adopt(
        &mut self,
        tool: Tool,
        has_theme: bool,
        files: &Files,
    ) -> Vec<Diagnostic> {
        if tool == Tool::Native {
            return Vec::new();
        }
        // In MkDocs the title in the front matter is for the navigation.
        if self.title_id.is_none() && (self.text.title.is_empty() || tool == Tool::MkDocs) {
            let given = markdown::plain_text(&self.text.title);
            if self.hoist(|level, _| level == 1) {
                self.short_title = Some(given).filter(|given| !given.is_empty());
            }
        }
        let lacking =
            LACKING.iter().filter(|(own, key, _)| *own == tool && self.extra.contains_key(*key));
        let mut diagnostics: Vec<_> = lacking
            .map(|(_, key, message)| {
                Diagnostic::new(Code::InvalidSetting, line_of_setting(&self.source, key), *message)
                    .warning()
            })
            .collect();
        if !has_theme && self.template.take().is_some() {
            diagnostics.push(
                Diagnostic::new(
                    Code::InvalidSetting,
                    line_of_setting(&self.source, "template"),
                    "another tool's templates are not read",
                )
                .warning(),
            );
        }
        if tool == Tool::Quarto {
            self.adopt_from_quarto();
            diagnostics.extend(self.inherit_from_folders(files));
        }
        diagnostics
    }

    fn adopt_from_quarto(&mut self) {
        let folder = address::split(&self.path).0;
        self.weight = self.extra.get("order").and_then(Value::as_f64);
        let name = self.extra.get("output-file").and_then(Value::as_str);
        if let Some(name) =
            name.filter(|name| !name.contains(['/', '\\']) && !name.starts_with('.'))
        {
            self.address = format!("{folder}{}.html", name.trim_end_matches(".html"));
        }
        let new = Placed {
            text: address::encoded(&self.path),
            span: line_of_setting(&self.source, "aliases"),
        };
        let aliases = self.extra.get("aliases").and_then(Value::as_array).into_iter().flatten();
        let old =
            |old: &str| if old.starts_with('/') { old.into() } else { format!("{folder}{old}") };
        self.aliases = aliases.filter_map(|own| Some((old(own.as_str()?), new.clone()))).collect();
        let texts = |value: &Value| match value {
            Value::Array(items) => items.clone(),
            other => vec![other.clone()],
        };
        for listing in self.extra.get("listing").map(texts).unwrap_or_default() {
            let globs = listing.get("contents").map_or(vec!["*".into()], texts);
            let globs = globs.iter().filter_map(|glob| address::join(folder, glob.as_str()?));
            self.listing.extend(
                globs.map(|glob| if glob.contains(['.', '*']) { glob } else { glob + "/**" }),
            );
        }
        if let Some(subtitle) = self.extra.get("subtitle").and_then(Value::as_str)
            && self.text.description.is_empty()
        {
            self.text.description = vec![Node { kind: Kind::Text(subtitle.into()), span: 0..0 }];
        }
        // Only the first heading can be a chapter's.
        let first = self.source.text.lines().find(|line| line.starts_with("# "));
        let attributes =
            first.filter(|_| self.title_id.is_some()).and_then(|line| line.rsplit_once('{'));
        let mut attributes = attributes.unwrap_or_default().1.split([' ', '}']);
        self.unnumbered = attributes.any(|word| ["-", ".unnumbered"].contains(&word))
            || self.extra.get("number-sections") == Some(&Value::Bool(false));
    }

    /// Of each `_metadata.yml` above the page, only `draft` is taken.
    fn inherit_from_folders(&mut self, files: &Files) -> Vec<Diagnostic> {
        let folders = self.path.match_indices('/').map(|(at, _)| &self.path[..=at]);
        let paths = folders.map(|folder| format!("{folder}_metadata.yml"));
        let mut diagnostics = Vec::new();
        for source in
            paths.filter(|path| files.exists(path)).filter_map(|path| files.source(&path).ok())
        {
            let Ok(settings) = Setting::yaml(&source) else {
                diagnostics.push(Diagnostic::new(
                    Code::InvalidSetting,
                    Span::new(&source, 0..0),
                    "this is not YAML",
                ));
                self.may_be_draft |= source.text.contains("draft");
                continue;
            };
            self.draft |= settings.flag("draft") == Some(true);
            let other = settings.table("").iter().find(|(key, _)| key != "draft");
            let message = "of a folder's settings, only `draft` is read";
            diagnostics.extend(other.map(|(_, own)| own.error(message).warning()));
        }
        diagnostics
    }

    /// Makes the first heading the title, if it is in no block and `fits` its level and words.
    pub(in crate::project) fn hoist(&mut self, fits: impl Fn(u8, &str) -> bool) -> bool {
        let (body, mut at) = (&mut self.text.body, 0);
        while let Some(node) = body.get(at) {
            let close =
                if matches!(node.kind, Kind::Open(_)) { markdown::close_of(body, at) } else { at };
            if let Kind::Open(Tag::Heading(level, id)) = &node.kind {
                if !fits(*level, &markdown::plain_text(&body[at + 1..close])) {
                    break;
                }
                self.title_id = Some(id.to_string());
                self.text.title = body[at + 1..close].to_vec();
                body.drain(at..=close);
                return true;
            }
            at = close + 1;
        }
        false
    }
}
