//! The contexts of the pages about results: one for each, the table of all, the errata, and the
//! levels of evidence.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Value, json};
use tera::Context;

use super::{Addresses, Views, preview};
use crate::catalog::{Fact, Format, Query};
use crate::document::{
    Body, Computed, Content, Document, Node, Quote, Role, Target, linear_text, plain_text,
};
use crate::files::{Input, address};
use crate::project::natural;
use crate::render::html::{Escaped, Setting, Writer};

/// A result's own page shows this many rows of its table at once.
pub const ROWS: usize = 300;

pub fn has_long_table(computed: &Computed) -> bool {
    computed.table.as_ref().is_some_and(|table| table.rows.len() > ROWS)
}

/// How the pages use each result.
pub struct Uses {
    /// The pages that name it, or that show a table or figure which links to it.
    pages: BTreeMap<Query, BTreeSet<usize>>,
    /// The values that claims lead to, by their ids.
    quoted: BTreeMap<Query, BTreeMap<String, Vec<Quote>>>,
}

impl Uses {
    pub fn of(document: &Document) -> Self {
        let mut uses = Self { pages: document.users.clone(), quoted: BTreeMap::new() };
        for page in document.users.values().flatten().copied().collect::<BTreeSet<_>>() {
            for query in document.pages[page].gather(linked_from) {
                uses.pages.entry(query.clone()).or_default().insert(page);
            }
        }
        for (anchor, claim) in
            document.claims().filter_map(|(_, claim)| Some((claim.anchor()?, claim)))
        {
            let quoted = uses.quoted.entry(claim.result.query.clone()).or_default();
            quoted.entry(anchor).or_insert_with(|| claim.quotes.clone());
        }
        uses
    }
}

fn linked_from(node: &Node) -> Vec<&Query> {
    let Content::Figure(figure) = &node.content else { return Vec::new() };
    match &figure.body {
        Body::Drawing(_, drawing) => drawing.links.values().collect(),
        Body::Table(_, table, _) => {
            table.rows.iter().flatten().filter_map(|cell| cell.link.as_deref()).collect()
        }
        _ => Vec::new(),
    }
}

impl Views {
    pub fn result(&self, document: &Document, computed: &Computed) -> Context {
        let (query, finding) = (&computed.query, &computed.finding);
        let address = self.addresses.of_result(query);
        let here = self.here(document, &address);
        let mut writer = Writer::new(&here);

        let mut view = summary(&self.addresses, computed, &mut writer);
        view["statement_html"] = writer.html(&computed.statement).into();
        view["method_html"] = writer.html(&computed.method).into();
        view["credit_html"] = writer.html(&computed.credit).into();
        view["description"] = plain_text(&computed.statement).trim().into();
        view["command"] = query.command().into();
        view["inputs"] = computed.inputs.iter().map(|file| input(document, file)).collect();
        view["is_restricted"] = finding.is_restricted().into();
        view["figures_html"] =
            computed.drawings.iter().map(|drawing| writer.drawing_html(query, drawing)).collect();
        view["table"] = json!(computed.table.as_ref().map(|table| {
            let script = address::relative(&address, &self.addresses.of_rows(query));
            json!({ "html": writer.table_html(table, ROWS, &script), "rows": table.rows.len(), "shown": table.rows.len().min(ROWS) })
        }));
        let cells = finding
            .table
            .iter()
            .filter(|_| finding.main.is_none())
            .flat_map(|table| table.rows.iter().flatten());
        let mut levels: BTreeSet<_> =
            cells.map(|cell| cell.fact.evidence.level().to_string()).collect();
        levels.extend(levels.is_empty().then(|| finding.level().to_string()));
        view["cell_levels"] = json!(levels);
        let facts = finding.facts.iter().zip(&computed.labels).map(|(named, label)| {
            let mut view = fact(&named.fact, &mut writer);
            view["name"] = named.name.as_str().into();
            view["keys"] = named.keys().into();
            view["label_html"] = writer.html(label).into();
            view
        });
        view["facts"] = facts.collect();
        let quoted = self.uses.quoted.get(query).into_iter().flatten().map(|(id, quotes)| {
            let values: Value =
                quotes.iter().map(|one| quote(one, computed, &mut writer)).collect();
            json!({ "id": id, "values": values })
        });
        view["quoted"] = quoted.collect();
        let link = |&format: &Format| json!({ "format": format.name(), "address": address::encoded(&self.addresses.of_download(query, None, format)) });
        view["downloads"] = computed.downloads.iter().map(link).collect();

        let image =
            computed.drawings.first().and_then(|drawing| preview(&self.addresses, query, drawing));
        let mut context = self.context(&here, None, &writer.scripts, image);
        context.insert("result", &view);
        let users = self.uses.pages.get(query).into_iter().flatten();
        context.insert_value("used_by", self.links(document, users.copied()));
        context
    }

    /// The script with every row of a result's table, whose links start at the result's page.
    pub fn rows(&self, document: &Document, computed: &Computed) -> String {
        let address = self.addresses.of_result(&computed.query);
        let here = self.here(document, &address);
        computed.table.iter().map(|table| Writer::new(&here).rows_script(table)).collect()
    }

    pub fn all_results(&self, document: &Document) -> Context {
        let here = self.here(document, address::ALL_RESULTS);
        let mut writer = Writer::new(&here);
        let mut context = self.context(&here, None, &BTreeSet::from(["table"]), None);
        let summaries = listed(document)
            .into_iter()
            .map(|result| summary(&self.addresses, result, &mut writer));
        context.insert("results", &summaries.collect::<Vec<_>>());
        context
    }

    /// The same list as a script, for the theme's `shape-box.js`.
    pub fn results_script(&self, document: &Document) -> String {
        let line = |result: &Arc<Computed>| {
            let value = result.finding.main.as_ref().map(|main| main.value.to_string());
            let address = address::encoded(&self.addresses.of_result(&result.query));
            let (query, title) = (result.query.to_string(), linear_text(&result.title));
            format!(
                "allResults.push({});\n",
                json!([query, title, value.unwrap_or_default(), address])
            )
        };
        listed(document).into_iter().map(line).collect()
    }

    pub fn errata(&self, document: &Document) -> Context {
        let here = self.here(document, address::ERRATA);
        let mut writer = Writer::new(&here);
        let mut errata = Vec::new();
        for (page, claim) in document.claims().filter(|(_, claim)| claim.role == Role::Erratum) {
            let page = &document.pages[page];
            let title = writer.bare_html(&page.title);
            let query = claim.result.query.clone();
            let found = match claim.anchor() {
                Some(anchor) => Target::Quote(query, anchor),
                None => Target::Result(query),
            };
            errata.push(json!({
                "url": here.href(&found),
                "label_html": claim.quote().label.as_ref().map(|label| writer.bare_html(label)),
                "note": claim.note,
                "quoted_html": writer.bare_html(&claim.text),
                "fact": fact(&claim.quote().fact, &mut writer),
                "result": summary(&self.addresses, &document.results[&claim.result.query], &mut writer),
                "page": { "address": address::encoded(&page.address), "title_html": title },
            }));
        }
        let mut context = self.context(&here, None, &BTreeSet::new(), None);
        context.insert("errata", &errata);
        context
    }

    pub fn evidence(&self, document: &Document) -> Context {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for result in document.results.values() {
            *counts.entry(result.finding.level().to_string()).or_default() += 1;
        }
        let mut context =
            self.context(&self.here(document, address::EVIDENCE), None, &BTreeSet::new(), None);
        context.insert("counts", &counts);
        context
    }
}

/// The address of a file that a result read. Only one that is published anyway has one.
pub fn published(document: &Document, path: &str) -> Option<String> {
    document.files.address_of(path).filter(|address| document.assets.binary_search(address).is_ok())
}

fn input(document: &Document, Input { name, hash, .. }: &Input) -> Value {
    let address = published(document, name).map(|address| address::encoded(&address));
    json!({ "path": name, "hash": hash.to_string(), "address": address })
}

/// Every result that has a page, in the order of their queries.
fn listed(document: &Document) -> Vec<&Arc<Computed>> {
    let mut results: Vec<_> = document.results.values().collect();
    results.sort_by_cached_key(|result| natural(&result.query.to_string()));
    results
}

fn summary(addresses: &Addresses, computed: &Computed, writer: &mut Writer) -> Value {
    let query = &computed.query;
    json!({
        "address": address::encoded(&addresses.of_result(query)),
        "query": query.to_string(),
        "name": query.name,
        "title": plain_text(&computed.title),
        "title_html": writer.bare_html(&computed.title),
        "level": computed.finding.level().to_string(),
        "main": computed.finding.main.as_ref().map(|main| fact(main, writer)),
    })
}

fn quote(quote: &Quote, computed: &Computed, writer: &mut Writer) -> Value {
    let mut view = fact(&quote.fact, writer);
    let selection = &quote.request.selection;
    view["command"] = quote.request.command().into();
    view["label_html"] = match (&quote.label, &selection.column, &selection.row, &computed.table) {
        (Some(label), ..) => writer.html(label),
        (None, Some(column), Some(row), _) if computed.finding.is_restricted() => {
            Escaped(&format!("{column}, in the row {row}")).to_string()
        }
        (None, Some(column), Some(row), Some(table)) => {
            let key = Some(table.columns[0].name.as_str()).filter(|key| !key.is_empty());
            Escaped(&format!("{column}, where {} is {row}", key.unwrap_or("the row"))).to_string()
        }
        (None, Some(column), ..) => Escaped(column).to_string(),
        _ => writer.bare_html(&computed.title),
    }
    .into();
    view
}

fn fact(fact: &Fact, writer: &mut Writer) -> Value {
    json!({
        "value": fact.value.to_string(),
        "value_html": writer.value_html(&fact.value),
        "level": fact.evidence.level().to_string(),
        "detail": fact.evidence.detail(),
    })
}
