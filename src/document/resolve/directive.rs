//! Claims, errata, and inserted values, figures and tables: the result that each names.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{On, Resolver};
use crate::catalog::{Catalog, Query, Refusal, Request};
use crate::diagnostic::Span;
use crate::document::{Body, Claim, Computed, Content, Math, Nodes, Role};
use crate::files::address;
use crate::markdown::{self, Kind, LabelKind, Tag};
use crate::project::{Page, Project};
use crate::tex::{MARKS, Template};

pub const SCHEMES: [&str; 3] = ["claim", "show", "erratum"];

/// The scheme and the query, if a destination has one of our schemes.
pub fn split(destination: &str) -> Option<(&str, &str)> {
    destination.split_once(':').filter(|(scheme, _)| SCHEMES.contains(scheme))
}

/// The results that a page names. These are known first, so that all can be computed at once.
pub fn queries(project: &Project, index: usize, catalog: &Catalog) -> BTreeSet<Query> {
    let typed = project.texts(index).flatten().flat_map(typed_queries);
    let read = typed.filter_map(|typed| read(typed, &project.pages[index], project, catalog).ok());
    read.map(|request| request.query).collect()
}

fn typed_queries(node: &markdown::Node) -> Vec<&str> {
    let link = match &node.kind {
        Kind::Open(Tag::Link(link)) => link,
        Kind::Open(Tag::Figure(image)) => &image.link,
        Kind::Formula(math) => {
            let directives = math.template.iter().flat_map(|template| &template.directives);
            return directives.map(|directive| directive.query.as_str()).collect();
        }
        Kind::Citations(all) => {
            let words =
                all.iter().flat_map(|citation| citation.before.iter().chain(&citation.after));
            return words.flat_map(typed_queries).collect();
        }
        _ => return Vec::new(),
    };
    split(&link.destination).map(|(_, query)| query).into_iter().collect()
}

fn read(
    typed: &str,
    page: &Page,
    project: &Project,
    catalog: &Catalog,
) -> Result<Request, Refusal> {
    let file = project.files.content(&page.path);
    catalog.read(typed, &project.files.seen_from(address::split(&file).0))
}

impl Resolver<'_> {
    pub(super) fn claim(
        &mut self,
        scheme: &str,
        query: &str,
        note: String,
        text: Nodes,
        span: &Span,
    ) -> Content {
        match self.checked(role(scheme, !text.is_empty()), query, span) {
            Some(claim) => {
                let text_span =
                    text.first().zip(text.last()).map(|(first, last)| first.span.to(&last.span));
                Content::Claim(Claim { text, note, text_span, ..claim }.into())
            }
            // Its own error is reported, so its numbers need not be.
            None => {
                self.unjudged += usize::from(!text.is_empty());
                Content::Brackets(text)
            }
        }
    }

    /// A formula, with its values inserted.
    pub(super) fn math(&mut self, math: markdown::Math, span: &Span) -> Content {
        let directives = math.template.iter().flat_map(|template| &template.directives);
        let claims = directives.filter(|directive| directive.text.is_some()).count();
        let filled =
            math.template.and_then(|template| self.fill(&template, math.formula.display, span));
        self.unjudged += if filled.is_none() { claims } else { 0 };
        let (label, id) = (self.label(math.id.as_deref()), math.id);
        // A claim that has an error of its own leaves nothing for the audit to read.
        let marked = (claims > 0).then(String::new);
        let math = filled.unwrap_or(Math { marked, ..math.formula.into() });
        let fillings = math.formula.holes.iter().map(|hole| self.filling(hole, span)).collect();
        Content::Math(Math { id, label, fillings, ..math }.into())
    }

    fn fill(&mut self, template: &Template, display: bool, span: &Span) -> Option<Math> {
        let (mut claims, mut rest) = (Vec::new(), span.clone());
        for directive in &template.directives {
            let place = rest.find(&directive.typed);
            rest = place.as_ref().map_or(rest.clone(), |place| {
                rest.part(place.range().end - rest.range().start..rest.text().len())
            });
            let role = if directive.text.is_some() { Role::Claim } else { Role::Value };
            let claim = self.checked(Ok(role), &directive.query, place.as_ref().unwrap_or(span));
            let text_span = place
                .zip(directive.text.as_ref())
                .and_then(|(place, text)| place.find(&format!("{{{text}}}")));
            claims.push(claim.map(|claim| Claim { text_span, ..claim }));
        }
        let claims: Vec<Claim> = claims.into_iter().collect::<Option<_>>()?;
        let tex = |index: usize| {
            let value = || claims[index].quote().fact.value.to_formula();
            template.directives[index].text.clone().unwrap_or_else(value)
        };
        let set = self.on?.scope.project.typesetter.convert(&template.filled(tex), display);
        let formula = set.map_err(|error| self.report(error.at(span.clone()))).ok()?;
        let marked = template.filled(|index| format!("{}{}{}", MARKS[0], tex(index), MARKS[1]));
        Some(Math { claims, marked: Some(marked), ..formula.into() })
    }

    /// A claim that is yet to be given its text.
    fn checked(&mut self, role: Result<Role, Refusal>, query: &str, span: &Span) -> Option<Claim> {
        let found = self.on_page(span).map(|on| {
            let role = role?;
            let (request, result) = on.request(query, role == Role::Value)?;
            self.results.push(result.clone());
            let quotes = result.quotes(request)?;
            role.check(quotes.iter().map(|quote| &quote.request))?;
            let (text, note, text_span) = Default::default();
            Ok(Claim {
                role,
                text,
                note,
                typed: query.into(),
                result: result.summary.clone(),
                quotes,
                span: span.clone(),
                text_span,
            })
        });
        self.accept(found, span)
    }

    /// Without a label, this is the figure if the result has one, and otherwise the table.
    pub(super) fn exhibit(&mut self, query: &str, id: Option<&str>, span: &Span) -> Option<Body> {
        let found = self.on_page(span).map(|on| {
            let (Request { selection, .. }, result) = on.request(query, true)?;
            self.results.push(result.clone());
            let hint = "for some columns, write `columns=`; for one value, write `[](show:…)`";
            if !selection.is_whole() {
                return Err(Refusal::call(
                    "a figure or table cannot take `row=`, `column=` or `fact=`",
                )
                .hint(hint));
            }
            match (id.and_then(LabelKind::of), &result.drawings[..], &result.table) {
                (None, [], None) => Err(Refusal::call("this result has no figure or table")
                    .hint("for its value, write `[](show:…)`")),
                (None, [], _) | (Some(LabelKind::TABLE), ..) => {
                    Ok(Body::Table(result.summary.clone(), result.table_in(&selection)?, selection))
                }
                _ => Ok(Body::Drawing(result.summary.clone(), result.drawing(&selection)?)),
            }
        });
        self.accept(found, span)
    }

    fn accept<T>(&mut self, found: Option<Result<T, Refusal>>, span: &Span) -> Option<T> {
        found?.map_err(|refusal| self.report(refusal.of_query(span.clone()))).ok()
    }
}

fn role(scheme: &str, has_text: bool) -> Result<Role, Refusal> {
    match (scheme, has_text) {
        ("claim", true) => Ok(Role::Claim),
        ("erratum", true) => Ok(Role::Erratum),
        ("show", false) => Ok(Role::Value),
        (_, true) => Err(Refusal::call("`show:` inserts a value, and would drop this text")
            .hint("write `[](show:…)`, or `claim:` to check the text")),
        (_, false) => {
            Err(Refusal::call("there is no text to check").hint("`[](show:…)` inserts the value"))
        }
    }
}

impl On<'_> {
    fn request(&self, typed: &str, is_shown: bool) -> Result<(Request, Arc<Computed>), Refusal> {
        let request = read(typed, self.page, self.scope.project, self.scope.catalog)?;
        if is_shown && request.is.is_some() {
            return Err(Refusal::call("`is=` is not checked with `show:`").hint("use `claim:`"));
        }
        // The same text gave another query a moment ago only if a file has moved since.
        let moved = || Err(Refusal::input("a file that this query reads changed during the build"));
        let result = self.scope.outcomes.get(&request.query).cloned().unwrap_or_else(moved)?;
        Ok((request, result))
    }
}
