//! Diagnostics for the code that another tool runs and walecki does not: plugins, hooks and scripts.
//!
//! Such code may keep pages private. Unless it is known not to, the build fails until the author has
//! listed the private pages under `exclude`.

use super::our_setting;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::files::Files;
use crate::files::setting::Setting;
use crate::project::Layout;
use crate::tex::among;

/// The MkDocs plugins and mdBook preprocessors that only add to a site or restyle it.
const HARMLESS: &str = "admonish autolinks autorefs awesome-nav awesome-pages bib bibtex callouts \
    d2 drawio emojicodes enumerate-headings ezlinks git-authors git-committers git-revision-date \
    git-revision-date-localized glightbox graphviz htmlproofer include-markdown info kroki \
    kroki-preprocessor last-changed llmstxt mermaid2 mike minify-html mkdocstrings open-in-new-tab \
    open-on-gh optimize pagetoc plantuml print-site privacy roamlinks social svgbob swagger-ui-tag \
    table-reader tabs toc toggle-sidebar typeset with-pdf";

pub fn is_harmless(plugin: &str) -> bool {
    let name = plugin.trim_start_matches("mkdocs-").replace('_', "-");
    among(HARMLESS, &name)
}

/// Reports that `what` is not run.
pub fn not_run(layout: &mut Layout, files: &Files, setting: &Setting, what: &str, can_hide: bool) {
    match can_hide {
        true => {
            let message = format!("{what} is not run, and it may hide pages or text");
            layout.diagnostics.push(may_hide(files, Location::Span(setting.span.clone()), message));
        }
        false => layout.warn(setting, format!("{what} is not run")),
    }
}

/// An error that even a lenient build stops for. It is only a warning once `exclude` is set.
pub fn may_hide(files: &Files, location: Location, message: String) -> Diagnostic {
    let diagnostic = Diagnostic::new(Code::Unsupported, location, message);
    match our_setting(files, "exclude") {
        Some(_) => diagnostic.warning(),
        None => diagnostic
            .hint("list the private pages under `exclude` in walecki.toml; if there are none, write `exclude = []`")
            .fatal(),
    }
}
