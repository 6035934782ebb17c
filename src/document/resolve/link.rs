//! Where each link and image leads, or that it is broken.

use std::ops::Range;
use std::sync::Arc;

use super::directive::{self, SCHEMES};
use super::{On, Resolver};
use crate::catalog::{Query, Refusal};
use crate::diagnostic::{Code, Span, did_you_mean, neighbours};
use crate::document::{Body, Content, Figure, Html, Image, Link, Nodes, Summary, Target};
use crate::files::address;
use crate::markdown::{self, Raw};
use crate::project::Place;

/// Schemes that have no `//`. Any other is taken for a mistyped directive.
const OPAQUE_SCHEMES: [&str; 9] =
    ["mailto", "tel", "sms", "data", "doi", "urn", "geo", "xmpp", "magnet"];
/// The kinds of image that pdfLaTeX includes, the best first.
const PRINTABLE: [&str; 4] = ["pdf", "png", "jpg", "jpeg"];
const RECORDS: &str = "records.";

/// An anchor that a link looked for on a page.
pub struct Anchor {
    pub page: usize,
    /// Its id, if the page had it just as the link spells it.
    pub found: Option<String>,
}

/// If this result is a record, the path of its file. A picture may lead to it, though no page names it.
pub fn recorded_file(query: &Query) -> Option<&str> {
    query.name.strip_prefix(RECORDS)
}

impl Resolver<'_> {
    pub(super) fn link(&mut self, link: markdown::Link, text: Nodes, span: &Span) -> Content {
        if let Some((scheme, query)) = directive::split(&link.destination) {
            return self.claim(scheme, query, link.title, text, span);
        }
        let target = self.target(&link.destination, span);
        Content::Link(Link { target, title: link.title, text }.into())
    }

    pub(super) fn figure(
        &mut self,
        image: markdown::Image,
        caption: Nodes,
        span: &Span,
    ) -> Content {
        let (id, label) = (image.id.clone(), self.label(image.id.as_deref()));
        let body = match directive::split(&image.link.destination) {
            Some(("show", query)) => self.exhibit(query, id.as_deref(), span),
            _ => Some(Body::Image(self.image(image, Nodes::default(), span))),
        };
        match body {
            Some(body) => Content::Figure(Figure { id, label, caption, body }.into()),
            None => Content::Paragraph(caption),
        }
    }

    pub(super) fn image(
        &mut self,
        image: markdown::Image,
        alternative: Nodes,
        span: &Span,
    ) -> Image {
        let markdown::Image { link: markdown::Link { destination, title }, id, width, description } =
            image;
        let mut wrong = |message: &str, hint| {
            self.report(Refusal::input(message).hint(hint).at(Code::BrokenLink, span.clone()))
        };
        if [".pdf", ".eps"].iter().any(|end| destination.ends_with(end)) {
            let hint =
                "name an SVG or PNG; the LaTeX report takes a PDF of the same name beside it";
            wrong("browsers cannot show this kind of image", hint);
        }
        let source = if let Some((scheme, _)) = directive::split(&destination) {
            let message = format!("an image cannot have the scheme `{scheme}:`");
            wrong(&message, "drop the `!`, or use `show:` for a figure");
            Target::External(String::new())
        } else {
            self.target(&destination, span)
        };
        let printable = self.on_page(span).and_then(|on| on.printable(&source));
        let record = self.on_page(span).and_then(|on| on.record(&source));
        self.records.extend(record.iter().map(|summary| summary.query.clone()));
        Image { source, printable, title, id, width, alternative, description, record }
    }

    pub(super) fn html(&mut self, raw: Raw, span: &Span) -> Content {
        let links = if self.on.is_some() { &raw.links[..] } else { &[] };
        let target =
            |link: &Range<usize>| self.target(&raw.address(link), &span.part(link.clone()));
        let targets: Vec<Target> = links.iter().map(target).collect();
        let is_picture = |link: &Range<usize>| {
            let tag = raw.html[..link.start].rsplit('<').next().and_then(|tag| tag.get(..3));
            tag.is_some_and(|tag| tag.eq_ignore_ascii_case("img"))
                && !raw.alternatives.contains(link)
        };
        let pictures = links
            .iter()
            .zip(&targets)
            .filter(|(link, source)| is_picture(link) && !source.is_for_dark());
        let pictures = pictures.map(|(_, source)| self.on?.printable(source)).collect();
        Content::Html(Html { targets, pictures, raw: raw.without_comments() }.into())
    }

    fn target(&mut self, destination: &str, span: &Span) -> Target {
        let on = if address::is_web(destination) { None } else { self.on_page(span) };
        let Some(on) = on else { return Target::External(destination.into()) };
        let found = on.target(destination);
        // Only the preview has drafts to find.
        if let Ok(Target::Page(page, _)) = &found
            && on.scope.project.pages[*page].draft
            && !on.page.draft
        {
            let refusal = Refusal::input(format!("{destination} is a draft, so a build will fail"));
            self.report(
                refusal
                    .hint("publish it, or remove the link")
                    .at(Code::BrokenLink, span.clone())
                    .warning(),
            );
        }
        let target = found.unwrap_or_else(|refusal| {
            self.report(refusal.at(Code::BrokenLink, span.clone()));
            // In a lenient build, a link to a missing anchor still leads to its page.
            match destination.split_once('#').map(|(page, _)| on.target(page)) {
                Some(Ok(place @ (Target::Page(..) | Target::File(..)))) => place,
                _ => Target::External(destination.into()),
            }
        });
        if let (Target::Page(page, id), Some((_, typed))) = (&target, destination.split_once('#')) {
            self.anchors.push(Anchor { page: *page, found: id.clone().filter(|id| id == typed) });
        }
        target
    }
}

impl On<'_> {
    fn target(&self, destination: &str) -> Result<Target, Refusal> {
        if is_external(destination)? {
            return Ok(Target::External(destination.into()));
        }
        let (typed, suffix) = address::split_suffix(destination);
        let anchor = suffix.split_once('#').map(|(_, anchor)| address::decoded(anchor));
        let page = match typed {
            "" => self.index,
            _ => match self.place(&address::decoded(typed))? {
                Place::Page(page) => page,
                Place::File(file) => {
                    self.scope.project.check_anchor(&file, &anchor.unwrap_or_default())?;
                    return Ok(Target::File(file, suffix.into()));
                }
                Place::Elsewhere(url) if address::is_url(&url) || url.starts_with('/') => {
                    return Ok(Target::External(url + suffix));
                }
                Place::Elsewhere(url) => {
                    return Ok(Target::External(address::root(&self.page.address) + &url + suffix));
                }
                Place::Withheld(what, hint) => {
                    return Err(Refusal::input(format!("{typed} {what}")).hint(hint));
                }
                Place::Unreadable => return Ok(Target::Page(self.index, None)),
                Place::Draft => {
                    return Err(Refusal::input(format!("{typed} is a draft"))
                        .hint("publish it, or remove the link"));
                }
            },
        };
        let Some(anchor) = anchor.filter(|anchor| !anchor.is_empty()) else {
            return Ok(Target::Page(page, None));
        };
        let other = &self.scope.project.pages[page];
        let anchors = &other.anchors;
        match anchors.get(&*anchor).or_else(|| anchors.get(&address::key(&anchor))) {
            Some(anchor) => Ok(Target::Page(page, Some(anchor.clone()))),
            None if anchor == "top" => Ok(Target::Page(page, None)),
            None => {
                let near =
                    neighbours(&anchor, |range| anchors.range::<str, _>(range).map(String::as_str));
                Err(Refusal::input(format!("{} has no anchor `{anchor}`", other.source.name))
                    .hint("a heading's anchor is its words in lower case, joined by hyphens")
                    .suggest(&anchor, near))
            }
        }
    }

    /// What a path names.
    fn place(&self, typed: &str) -> Result<Place, Refusal> {
        self.scope.project.find_from(self.page, typed).map_err(|refusal| {
            match self.scope.catalog.entry(typed) {
                Ok(_) => refusal
                    .hint(format!("to name the result, write `claim:{typed}` or `show:{typed}`")),
                Err(_) => refusal,
            }
        })
    }

    /// The result that tells how a file was made, if it is a recorded output or lies in one.
    fn record(&self, source: &Target) -> Option<Arc<Summary>> {
        let Target::File(path, _) = source else { return None };
        let name = format!("{RECORDS}{}", self.scope.project.files.source_of(path));
        let ends = name.match_indices('/').map(|(at, _)| at).chain([name.len()]);
        let mut queries = ends.map(|end| Query { name: name[..end].into(), arguments: Vec::new() });
        queries
            .find_map(|query| Some(self.scope.outcomes.get(&query)?.as_ref().ok()?.summary.clone()))
    }

    /// An image that pdfLaTeX cannot include may have a twin that it can, as `a.svg` has `a.pdf`.
    fn printable(&self, source: &Target) -> Option<(String, &'static str)> {
        if let Target::External(url) = source {
            let kind = url.strip_prefix("data:image/")?.split_once(";base64,")?.0;
            return Some((url.clone(), PRINTABLE.into_iter().find(|known| *known == kind)?));
        }
        let Target::File(path, _) = source else { return None };
        let (stem, extension) = path.rsplit_once('.')?;
        let mut kinds = PRINTABLE
            .into_iter()
            .filter(|kind| kind.eq_ignore_ascii_case(extension))
            .chain(PRINTABLE);
        kinds.find_map(|kind| {
            let endings = [kind.to_owned(), kind.to_uppercase()].into_iter();
            let mut endings =
                endings.chain(kind.eq_ignore_ascii_case(extension).then(|| extension.into()));
            endings.find_map(|ending| {
                match self.scope.project.find("", &format!("{stem}.{ending}")).ok()? {
                    Place::File(twin) => Some((twin, kind)),
                    _ => None,
                }
            })
        })
    }
}

/// Refuses a scheme that a page cannot use.
fn is_external(destination: &str) -> Result<bool, Refusal> {
    if destination.is_empty() {
        return Err(Refusal::input("this link is empty").hint("give it a destination"));
    }
    let is_scheme = |scheme: &str| {
        !scheme.is_empty() && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-".contains(c))
    };
    let Some((scheme, rest)) = destination.split_once(':').filter(|(scheme, _)| is_scheme(scheme))
    else {
        return Ok(destination.starts_with("//"));
    };
    let lower = scheme.to_ascii_lowercase();
    let has_host = rest.starts_with("//")
        && did_you_mean(&lower, SCHEMES).is_none()
        && !["file", "javascript"].contains(&lower.as_str());
    if has_host || OPAQUE_SCHEMES.contains(&lower.as_str()) {
        return Ok(true);
    }
    if SCHEMES.contains(&scheme) {
        return Err(Refusal::input(format!("`{scheme}:` is not checked inside HTML"))
            .hint("write it as a Markdown link"));
    }
    Err(Refusal::input(format!("`{scheme}:` is not a scheme that a page can use"))
        .hint("results are named with claim:, show: or erratum:")
        .suggest(&lower, SCHEMES))
}
