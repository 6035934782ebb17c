//! What the settings add to every page, and the files that are published because of a link.

use std::collections::BTreeSet;

use super::{Place, Placed, Privacy, Project};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::address;
use crate::markdown::Raw;

/// Each is a URL, or an address that is ready for one.
#[derive(Debug, Clone, Default)]
pub struct Frame {
    pub logo: Option<String>,
    pub icon: Option<String>,
    pub css: Vec<String>,
    /// For every page.
    pub scripts: Vec<String>,
    /// The scripts that only a page with a diagram loads.
    pub mermaid: Vec<String>,
    /// The footer's HTML, cut wherever the way to the site's root belongs.
    pub footer: Vec<String>,
    /// The further addresses of the site's feed.
    pub feeds: Vec<String>,
    /// The addresses of those that are the project's own files.
    files: Vec<String>,
}

impl Project {
    pub(super) fn frame(&self, diagnostics: &mut Vec<Diagnostic>) -> Frame {
        let (options, mut files) = (&self.config.options, Vec::new());
        let mut find = |path: &Placed| {
            if address::is_url(&path.text) {
                return Some(path.text.clone());
            }
            let (typed, suffix) = address::split_suffix(&path.text);
            match self.find("", typed) {
                Ok(Place::File(file)) => {
                    let url = address::encoded(&file) + suffix;
                    files.push(file);
                    return Some(url);
                }
                Ok(_) => {
                    diagnostics.push(path.error(format!("{} is not a published file", path.text)))
                }
                Err(refusal) => diagnostics.push(refusal.at(Code::BrokenLink, path.span.clone())),
            }
            None
        };
        let logo = options.logo.as_ref().and_then(&mut find);
        let icon = options.icon.as_ref().and_then(&mut find);
        let css = options.css.iter().filter_map(&mut find).collect();
        let (mermaid, scripts) =
            options.scripts.iter().filter_map(find).partition(|url| is_mermaid(url));
        let footer =
            options.footer.as_ref().map_or(Vec::new(), |html| self.footer(html, &mut files));
        for path in self.outline.files() {
            match self.find("", &path.text) {
                Ok(Place::File(file)) if file == path.text || self.assets.contains(&file) => {
                    files.push(file)
                }
                Ok(Place::Page(_) | Place::Elsewhere(_)) => {}
                Ok(_) => {
                    diagnostics.push(path.error(format!("{} is not published there", path.text)))
                }
                Err(refusal) => diagnostics.push(refusal.at(Code::BrokenLink, path.span.clone())),
            }
        }
        Frame { logo, icon, css, scripts, mermaid, footer, feeds: self.feeds(), files }
    }

    /// A link to a page or a file of the site must work at any depth. Any other is left alone.
    fn footer(&self, html: &str, files: &mut Vec<String>) -> Vec<String> {
        let (raw, mut parts, mut done) = (Raw::scan(html.into()), vec![String::new()], 0);
        for link in &raw.links {
            let typed = raw.address(link);
            let (path, suffix) = address::split_suffix(&typed);
            let url = match self.find("", &address::decoded(path)) {
                _ if path.is_empty() || address::is_url(path) => continue,
                Ok(Place::Page(page)) => {
                    self.config.url(address::encoded(&self.pages[page].address))
                }
                Ok(Place::File(file)) => address::encoded(files.push_mut(file)),
                _ => continue,
            };
            parts.last_mut().into_iter().for_each(|last| *last += &html[done..link.start]);
            parts.push(url + &suffix.replace('&', "&amp;"));
            done = link.end;
        }
        parts.last_mut().into_iter().for_each(|last| *last += &html[done..]);
        parts
    }

    /// The addresses of the files that are published, in order: the assets that are not held back,
    /// those that pages or the settings name, and what any of their styles load.
    pub fn published<'a>(
        &self,
        privacy: &Privacy,
        linked: impl Iterator<Item = &'a String>,
    ) -> Vec<String> {
        let assets = self.assets.iter().filter(|path| privacy.reason(path).is_none());
        let redirects =
            self.redirects.values().map(|url| address::decoded(address::split_suffix(url).0));
        let redirects =
            redirects.filter(|to| matches!(self.places.get(&**to), Some(Place::File(_))));
        let named = self.frame.files.iter().chain(privacy.public_tables());
        let mut pending: Vec<String> =
            assets.chain(named).cloned().chain(linked.cloned()).collect();
        pending.extend(redirects.map(String::from));
        let mut known = BTreeSet::new();
        while let Some(file) = pending.pop() {
            if address::ABOUT_RESULTS.contains(&file.as_str()) || !known.insert(file.clone()) {
                continue;
            }
            if file.ends_with(".css") {
                let css = self.files.read(&self.files.source_of(&file)).unwrap_or_default();
                pending.extend(loaded(&css).filter_map(|typed| {
                    let typed = address::decoded(typed);
                    match self.find(address::split(&file).0, &typed) {
                        Ok(Place::File(file)) => Some(file),
                        _ => None,
                    }
                }));
            }
        }
        known.into_iter().collect()
    }
}

pub(super) fn is_mermaid(script: &str) -> bool {
    script.to_ascii_lowercase().contains("mermaid")
}

/// What follows each `url(` and `@import`.
fn loaded(css: &str) -> impl Iterator<Item = &str> {
    let starts = ["url(", "@import"].into_iter().flat_map(|start| css.split(start).skip(1));
    let starts = starts.map(|rest| rest.trim_start().trim_start_matches(['"', '\'']));
    starts.filter_map(|rest| rest.split([')', '"', '\'', '?', '#', '\n']).next())
}
