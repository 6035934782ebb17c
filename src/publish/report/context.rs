//! What the report's two templates are given. Every string in it is already HTML or LaTeX.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};
use tera::Context;

use super::anchors::{Anchors, listed};
use crate::catalog::{self, Fact, Query};
use crate::document::{Claim, Computed, Document, Medium, Node, Quote, Role, plain_text_for};
use crate::project;
use crate::render::latex::Setting;

/// The language in which a report is written. Nodes come with their page, if they have one.
pub trait Markup<'a> {
    fn nodes(&mut self, page: Option<usize>, nodes: &'a [Node]) -> String;
    /// Nodes without their links and ids.
    fn bare(&mut self, page: Option<usize>, nodes: &'a [Node]) -> String;
    fn value(&mut self, value: &catalog::Value) -> String;
    fn text(&self, text: &str) -> String;
    fn code(&self, text: &str) -> String;
    fn id(&self, id: &str) -> String;
    fn url(&self, url: &str) -> String;
}

/// A language in which a template lays the pages out.
pub trait Templated<'a>: Markup<'a> {
    /// The heading of a page with its number, at a level from 0.
    fn heading(&mut self, page: usize, level: usize) -> String;
}

/// A site with no title of its own has that of its home page.
pub fn title(document: &Document) -> String {
    let home = &document.pages[document.outline.home()];
    match document.config.title == home.plain_title() {
        true => plain_text_for(Medium::Paper, &home.title).trim().into(),
        false => document.config.title.trim().into(),
    }
}

/// The claims, errata and inserted values in the report, each with its page.
fn claims(document: &Document) -> impl Iterator<Item = (usize, &Claim)> {
    listed(document).flat_map(|page| {
        let claims = document.pages[page].gather_for(Medium::Paper, Node::claims);
        claims.into_iter().map(move |claim| (page, claim))
    })
}

pub fn context<'a>(
    document: &'a Document,
    anchors: &Anchors<'a>,
    markup: &mut impl Templated<'a>,
) -> Context {
    let config = &document.config;
    let mut context = Context::new();
    context.insert("title", &markup.text(&title(document)));
    context.insert("author", &markup.text(&config.author));
    context.insert("description", &markup.text(&config.description));
    context.insert("language", &markup.text(&config.language));
    context.insert("version", env!("CARGO_PKG_VERSION"));
    let checked = claims(document).filter(|(_, claim)| claim.role != Role::Value);
    context.insert("claims", &checked.count());
    context.insert(
        "pages",
        &listed(document).map(|index| page(document, index, anchors, markup)).collect_vec(),
    );
    context.insert("works", &works(document, markup));
    context.insert("errata", &errata(document, anchors, markup));
    context.insert("results", &results(document, anchors, markup));
    context
}

fn page<'a>(
    document: &'a Document,
    index: usize,
    anchors: &Anchors,
    markup: &mut impl Templated<'a>,
) -> Value {
    let page = &document.pages[index];
    let level = anchors.level(index);
    let outline = &document.outline;
    let opening = |item: usize| {
        let title = document.item_titles[item].as_ref()?;
        let entry = &outline.items()[item];
        Some(json!({
            "title": markup.bare(None, title),
            "number": entry.number,
            "level": outline.level_of(item),
            "is_part": entry.role == project::Role::Part,
        }))
    };
    let openings = outline.openings(index).filter_map(opening).collect_vec();
    json!({
        "openings": openings,
        "number": outline.number(index),
        "id": format!("page:{index}"),
        "level": level,
        "title": markup.bare(Some(index), &page.title),
        "heading": markup.heading(index, level),
        "description": markup.nodes(Some(index), &page.description),
        "body": markup.nodes(Some(index), &page.body),
    })
}

pub fn works<'a>(document: &'a Document, markup: &mut impl Markup<'a>) -> Vec<Value> {
    let works = listed(document).flat_map(|page| &document.pages[page].works);
    let works = works.unique_by(|work| &work.key).sorted_by_key(|&work| work.order);
    works
        .map(|work| {
            json!({
                "id": markup.id(&work.id()),
                "entry": markup.nodes(None, &work.entry),
                "url": work.url.as_ref().map(|url| markup.url(url)),
                "url_text": work.url.as_ref().map(|url| markup.code(url)),
            })
        })
        .collect()
}

pub fn errata<'a>(
    document: &'a Document,
    anchors: &Anchors,
    markup: &mut impl Markup<'a>,
) -> Vec<Value> {
    let erratum = |(page, claim): (usize, &'a Claim)| {
        json!({
            "note": markup.text(&claim.note),
            "quoted": markup.bare(Some(page), &claim.text),
            "found": selected(claim, claim.quote(), markup),
            "result": anchors.number(&claim.result.query),
        })
    };
    claims(document).filter(|(_, claim)| claim.role == Role::Erratum).map(erratum).collect()
}

/// The appendix. A method or a credit that an earlier result shares is given only there.
pub fn results<'a>(
    document: &'a Document,
    anchors: &Anchors<'a>,
    markup: &mut impl Markup<'a>,
) -> Vec<Value> {
    let mut parts: BTreeMap<&Query, Vec<(&Claim, &Quote)>> = BTreeMap::new();
    for (_, claim) in claims(document) {
        let quotes = claim.quotes.iter().filter(|quote| !quote.request.selection.is_whole());
        parts.entry(&claim.result.query).or_default().extend(quotes.map(|quote| (claim, quote)));
    }
    let mut first_with = BTreeMap::new();
    let entry = |&computed: &&'a Computed| {
        let (query, finding) = (&computed.query, &computed.finding);
        let number = anchors.number(query);
        let first = *first_with.entry((&finding.method, &finding.credit)).or_insert(number);
        let repeated = first != number && !finding.method.is_empty();
        let parts =
            parts.get(query).into_iter().flatten().unique_by(|(_, quote)| quote.request.command());
        let pages = anchors.users[query].iter().copied();
        json!({
            "number": number,
            "title": markup.bare(None, &computed.title),
            "level": finding.level().to_string(),
            "main": finding.main.as_ref().map(|main| fact(main, markup)),
            "statement": markup.nodes(None, &computed.statement),
            "same_as": repeated.then_some(first),
            "method": if repeated { String::new() } else { markup.nodes(None, &computed.method) },
            "credit": if repeated { String::new() } else { markup.nodes(None, &computed.credit) },
            "facts": parts.map(|(claim, quote)| selected(claim, quote, markup)).collect_vec(),
            "command": markup.code(&query.command()),
            "pages": pages
                .map(|page| json!({ "id": format!("page:{page}"), "title": markup.bare(Some(page), &document.pages[page].title) }))
                .collect_vec(),
        })
    };
    anchors.results.iter().map(entry).collect()
}

/// The value that a claim picks, with words that say which it is.
fn selected<'a>(claim: &'a Claim, quote: &'a Quote, markup: &mut impl Markup<'a>) -> Value {
    let selection = &quote.request.selection;
    let mut view = fact(&quote.fact, markup);
    view["label"] = match (&quote.label, &selection.row, &selection.column) {
        (Some(label), ..) => markup.bare(None, label),
        (None, Some(row), Some(column)) => markup.text(&format!("Row {row}, {column}")),
        _ => markup.bare(None, &claim.result.title),
    }
    .into();
    view
}

fn fact<'a>(fact: &Fact, markup: &mut impl Markup<'a>) -> Value {
    json!({
        "value": markup.value(&fact.value),
        "level": fact.evidence.level().to_string(),
        "is_sampled": fact.evidence.interval().is_some(),
        "detail": markup.text(fact.evidence.detail()),
    })
}
