//! What is at each address of a site. No two things have the same.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Addresses, feed, search, social, views};
use crate::catalog::Format;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Computed, Document};
use crate::files::address;
use crate::output::name;
use crate::publish::theme::Theme;

pub type Products = BTreeMap<String, Product>;

/// What is at an address.
#[derive(Clone)]
pub enum Product {
    Page(usize),
    Result(Arc<Computed>),
    Download(Arc<Computed>, Option<&'static str>, Format),
    Rows(Arc<Computed>),
    Asset,
    Theme,
    AllResults,
    ResultsScript,
    Errata,
    Evidence,
    NotFound,
    /// The list of all pages, which stands in for search where there are no scripts.
    Index,
    SearchIndex,
    /// One of its lists of pages.
    Sitemap(usize),
    SitemapIndex,
    Feed,
    Redirect,
    Card,
    Empty,
}

/// The author's files, and those of ours whose places they may take.
pub fn authored(document: &Document, has_url: bool, has_feed: bool) -> Products {
    let ours = [
        (".nojekyll", Product::Empty, true),
        // A book's first chapter is also its home page.
        (address::HOME, Product::Page(document.outline.home()), true),
        (address::NOT_FOUND, Product::NotFound, has_url),
        ("theme/pages.html", Product::Index, true),
        (address::SITEMAP, Product::Sitemap(0), has_url),
        (social::CARD, Product::Card, has_url),
        (feed::ADDRESS, Product::Feed, has_feed),
    ];
    let ours =
        ours.into_iter().filter(|entry| entry.2).map(|(at, product, _)| (at.into(), product));
    let mut products: Products = ours.collect();
    let feeds = document.frame.feeds.iter().filter(|_| has_feed);
    products.extend(feeds.map(|address| (address.clone(), Product::Feed)));
    products.extend(document.redirects.keys().map(|old| (old.clone(), Product::Redirect)));
    let pages = document.pages.iter().enumerate();
    products.extend(pages.map(|(index, page)| (page.address.clone(), Product::Page(index))));
    products.extend(document.assets.iter().map(|path| (path.clone(), Product::Asset)));
    products
}

/// Adds the files whose addresses are ours alone. Whatever is in their way is an error, and is left out.
pub fn add_generated(
    products: &mut Products,
    document: &Document,
    theme: &Theme,
    addresses: &Addresses,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for (address, product) in generated(document, theme, addresses) {
        if let Some(other) = products.insert(address.clone(), product.clone()) {
            let what = match product {
                Product::Result(result) | Product::Rows(result) | Product::Download(result, ..) => {
                    format!("the result {}", result.query)
                }
                Product::Theme | Product::SearchIndex => "the theme".into(),
                _ => "its own page about the results".into(),
            };
            let message = format!(
                "this would be published as {address}, which the generator uses for {what}"
            );
            diagnostics.push(
                Diagnostic::in_file(
                    Code::InvalidAddress,
                    author(document, &address, &other),
                    message,
                )
                .hint("rename it"),
            );
        }
    }
    let is_in_index = |address: &String, _: &mut _| Path::new(address).starts_with(search::FOLDER);
    for (address, other) in products.extract_if("theme/".to_owned().., is_in_index) {
        let message =
            format!("this would be published as {address}, among the files of the search index");
        diagnostics.push(
            Diagnostic::in_file(Code::InvalidAddress, author(document, &address, &other), message)
                .hint("rename it"),
        );
    }
}

/// Reports and leaves out what no disk can hold, and warns of what only some can.
pub fn check_names(
    products: &mut Products,
    document: &Document,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let (mut folded, mut refused) = (FxHashMap::default(), Vec::new());
    let error = |address: &str, message: String| {
        Diagnostic::in_file(
            Code::InvalidAddress,
            author(document, address, &products[address]),
            message,
        )
        .hint("rename it")
    };
    for (address, product) in products.iter() {
        if let Some(objection) = name::objection(address) {
            diagnostics.push(
                error(address, format!("this would be published under {objection}"))
                    .hint("shorten it, or rename it"),
            );
            refused.push(address.clone());
        } else if let Some(objection) = name::windows_objection(address) {
            diagnostics
                .push(error(address, format!("this is published under {objection}")).warning());
        }
        if let Some(twin) = folded.insert(name::folded(address), address) {
            let message = format!(
                "{address} and {twin} differ only in case, so on macOS and Windows one overwrites the other"
            );
            let is_authored = matches!(product, Product::Page(_) | Product::Asset);
            diagnostics.push(error(if is_authored { address } else { twin }, message).warning());
        }
        if let Some(file) = name::folders(address).find(|folder| products.contains_key(*folder)) {
            let message =
                format!("this would be published as {file}, which is also the name of a folder");
            diagnostics.push(error(file, message));
            refused.push(file.into());
        }
    }
    refused.iter().for_each(|address| drop(products.remove(address)));
}

/// The name of the author's file at an address.
fn author(document: &Document, address: &str, product: &Product) -> String {
    match product {
        Product::Page(page) => document.pages[*page].source.name.clone(),
        Product::Asset => document.files.name(document.files.source_of(address)),
        _ => address.into(),
    }
}

/// What a product is made from, in words.
pub fn source(document: &Document, address: &str, product: &Product) -> String {
    match product {
        Product::Page(_) | Product::Asset => author(document, address, product),
        Product::Result(result) | Product::Rows(result) | Product::Download(result, ..) => {
            format!("the result {}", result.query)
        }
        Product::AllResults | Product::ResultsScript | Product::Errata | Product::Evidence => {
            "all results".into()
        }
        Product::Index
        | Product::SearchIndex
        | Product::Sitemap(_)
        | Product::SitemapIndex
        | Product::Feed => "all pages".into(),
        Product::Redirect | Product::Card => "the settings".into(),
        Product::Theme | Product::NotFound | Product::Empty => "the theme".into(),
    }
}

/// The files that the generator adds.
fn generated(document: &Document, theme: &Theme, addresses: &Addresses) -> Vec<(String, Product)> {
    let mut products: Vec<_> =
        theme.files.keys().map(|address| (address.clone(), Product::Theme)).collect();
    products.push((search::CONTENTS.into(), Product::SearchIndex));
    let is_ours = |file: &&str| !document.assets.iter().any(|asset| asset == file);
    let ours: Vec<&str> = address::ABOUT_RESULTS.into_iter().filter(is_ours).collect();
    if !document.results.is_empty() || document.pages.iter().any(|page| page.links_to(&ours)) {
        let about = [Product::AllResults, Product::Errata, Product::Evidence];
        products.extend(address::ABOUT_RESULTS.map(String::from).into_iter().zip(about));
    }
    let drawings = document.results.values().flat_map(|result| &result.drawings);
    if drawings
        .filter_map(|drawing| drawing.scene.player())
        .any(|player| player.script == "shape-box")
    {
        products.push(("results/all.js".into(), Product::ResultsScript));
    }
    for (query, result) in &document.results {
        products.push((addresses.of_result(query), Product::Result(result.clone())));
        if views::has_long_table(result) {
            products.push((addresses.of_rows(query), Product::Rows(result.clone())));
        }
        let pictures = result
            .drawings
            .iter()
            .flat_map(|drawing| drawing.formats.iter().map(|format| (Some(drawing.name), format)));
        for (view, &format) in result.downloads.iter().map(|format| (None, format)).chain(pictures)
        {
            let product = Product::Download(result.clone(), view, format);
            products.push((addresses.of_download(query, view, format), product));
        }
    }
    products
}
