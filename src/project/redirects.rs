//! Old addresses. Each gets a small page that leads on, and a link to one goes straight there.

use std::collections::BTreeMap;

use super::options::Options;
use super::{Place, Placed, Project};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::address;

/// The most redirects in a row.
const LONGEST: usize = 32;

/// The anchors to which the settings redirect.
pub fn anchors(options: &Options) -> impl Iterator<Item = String> {
    let typed = options.redirects.iter().filter_map(|(_, new)| new.text.split_once('#'));
    typed.map(|(_, anchor)| address::decoded(anchor).into_owned())
}

impl Project {
    /// Each old address, with a URL that may start at the site's root.
    pub(super) fn redirect(
        &mut self,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> BTreeMap<String, String> {
        let mut moves: BTreeMap<String, &Placed> = BTreeMap::new();
        let aliases = self.pages.iter().flat_map(|page| &page.aliases);
        for (old, new) in self.config.options.redirects.iter().chain(aliases) {
            match self.old_address(old) {
                _ if old.contains('#') => {
                    diagnostics.push(new.error("an anchor cannot be redirected").warning());
                }
                None => diagnostics.push(new.error(format!("{old} is not an address in the site"))),
                Some(old) if self.is_published(&old) => {
                    let error = new.error(format!("{old} is redirected, but is still published"));
                    diagnostics.push(error.hint("remove the redirect, or the page"));
                }
                Some(old) => drop(moves.insert(old, new)),
            }
        }
        let mut found = Vec::new();
        for (old, new) in &moves {
            match self.follow(new, &moves) {
                Ok((place, url)) => found.push((old.clone(), place, url)),
                Err(error) => diagnostics.push(error),
            }
        }
        let settle = |(old, place, url): (String, Place, String)| {
            self.places.insert(old.clone(), place);
            (old, url)
        };
        found.into_iter().map(settle).collect()
    }

    fn is_published(&self, address: &str) -> bool {
        match self.places.get(address) {
            Some(Place::Page(page)) => self.pages[*page].address == address,
            other => matches!(other, Some(Place::File(_))),
        }
    }

    /// An old place may be given as a page's path, a file's address or a folder's.
    fn old_address(&self, typed: &str) -> Option<String> {
        let path = address::key(&address::join("", typed)?);
        if address::is_hidden(&path) || address::is_url(typed) {
            return None;
        }
        Some(match address::page_stem(&path) {
            Some(_) => {
                address::of_page(&path, &["index", "readme"], self.config.options.folder_addresses)
            }
            None if path.ends_with(".html") || path.ends_with(".htm") => path,
            None => format!("{path}/{}", address::HOME).trim_start_matches('/').into(),
        })
    }

    fn follow(
        &self,
        first: &Placed,
        moves: &BTreeMap<String, &Placed>,
    ) -> Result<(Place, String), Diagnostic> {
        let mut link = first;
        for _ in 0..LONGEST {
            if address::is_url(&link.text) {
                return Ok((Place::Elsewhere(link.text.clone()), link.text.clone()));
            }
            let (typed, suffix) = address::split_suffix(&link.text);
            let typed = address::decoded(typed);
            if let Some(next) = self.old_address(&typed).and_then(|old| moves.get(&old)) {
                link = next;
                continue;
            }
            let place = self
                .find("", &typed)
                .map_err(|refusal| refusal.at(Code::InvalidNavigation, link.span.clone()))?;
            let url = match &place {
                Place::Page(page) => {
                    let (page, anchor) =
                        (&self.pages[*page], suffix.split_once('#').unwrap_or_default().1);
                    let anchor = address::decoded(anchor);
                    if !anchor.is_empty() && !page.anchors.contains(&*anchor) {
                        return Err(
                            link.error(format!("{} has no anchor `{anchor}`", page.source.name))
                        );
                    }
                    self.config.url(address::encoded(&page.address))
                }
                Place::File(file) if self.is_published(file) => address::encoded(file),
                Place::Elsewhere(url) => url.clone(),
                _ => return Err(link.error(format!("{typed} is not published"))),
            };
            return Ok((place, url + suffix));
        }
        Err(first.error("these redirects form a loop"))
    }
}
