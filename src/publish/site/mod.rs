//! The files of a site. Each is rendered on demand: all of them by a build, and by the preview only
//! those that are asked for.

mod addresses;
mod feed;
mod products;
mod search;
mod sitemap;
mod social;
mod unreached;
mod views;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use rayon::prelude::*;

use super::Publication;
use super::theme::Theme;
use crate::catalog::{Refusal, Selection};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::Document;
use crate::files::address;
use crate::output;
use crate::project::Extent;
use crate::project::privacy::HeldBack;
use addresses::Addresses;
use products::{Product, add_generated, authored, check_names};
use views::Views;

pub struct Site {
    pub document: Document,
    /// The publication's, and then its own.
    pub warnings: Vec<Diagnostic>,
    theme: Arc<Theme>,
    views: Views,
    products: BTreeMap<String, Product>,
    /// It has addresses of its own, and is made when one is first asked for.
    search: OnceLock<search::Index>,
}

/// A URL under which a site is published. It ends in `/`.
#[derive(Debug, Clone)]
pub struct BaseUrl(String);

impl std::str::FromStr for BaseUrl {
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, Self::Err> {
        match url.split_once("://") {
            Some(("http" | "https", rest))
                if !rest.is_empty()
                    && !rest.starts_with('/')
                    && !rest.contains(['?', '#', ' ', '"', '<', '>']) =>
            {
                Ok(Self(format!("{}/", url.trim_end_matches('/'))))
            }
            _ => Err("expected a URL such as https://user.github.io/repo/"),
        }
    }
}

impl BaseUrl {
    pub fn join(&self, address: &str) -> String {
        self.0.clone() + &address::encoded(address)
    }

    /// The part after the host, such as `/repo/`.
    pub fn path(&self) -> &str {
        self.0.match_indices('/').nth(2).map_or("/", |(at, _)| &self.0[at..])
    }
}

impl Site {
    pub fn new(
        Publication { document, mut warnings, theme, is_lenient }: Publication,
        base_url: Option<BaseUrl>,
    ) -> Result<Self, Error> {
        if document.extent != Extent::Site {
            let refusal = Refusal::call("there are no pages to make a site of");
            return Err(refusal.hint("name a project's folder that has content/index.md").into());
        }
        let mut diagnostics = Vec::new();
        let base_url = base_url.or_else(|| {
            let url = document.config.options.url.as_ref()?;
            url.text.parse().map_err(|why: &str| diagnostics.push(url.error(why))).ok()
        });
        let dated =
            base_url.as_ref().map_or(Vec::new(), |_| feed::dated(&document, &mut diagnostics));
        let mut products = authored(&document, base_url.is_some(), !dated.is_empty());
        let addresses = Addresses::new(document.results.keys());
        add_generated(&mut products, &document, &theme, &addresses, &mut diagnostics);
        check_names(&mut products, &document, &mut diagnostics);
        sitemap::split(&mut products, &document);
        diagnostics.extend(unreached::warning(&document));
        let words = theme.words(&document.config.language, &mut diagnostics);
        warnings.extend(Error::or_warnings(diagnostics, is_lenient)?);
        let (has_feed, is_themed) =
            (products.contains_key(feed::ADDRESS), theme.has_own_templates());
        let views = Views::new(&document, addresses, words, base_url, has_feed, is_themed);
        Ok(Self { views, document, warnings, theme, products, search: OnceLock::new() })
    }

    /// Renders every file, and puts them in the folder `out`.
    pub fn write(&self, out: &Path) -> Result<(), Error> {
        let addresses = self.addresses();
        let addresses: Vec<&str> = addresses.iter().map(AsRef::as_ref).collect();
        output::write(out, output::Owner::Site, &addresses, |address| {
            self.render_over(address, || output::disk::contents(&out.join(address)))
        })
    }

    /// Renders every file, or only the author's pages, and keeps none.
    pub fn check(&self, only_pages: bool) -> Result<(), Error> {
        let wanted = self
            .products
            .par_iter()
            .filter(|(_, product)| !matches!(product, Product::SearchIndex))
            .filter(|(_, product)| !only_pages || matches!(product, Product::Page(_)));
        let diagnostics: Vec<Diagnostic> =
            wanted.filter_map(|(address, _)| self.render(address).err()).collect();
        Error::unless_empty(diagnostics)
    }

    pub fn base_url(&self) -> Option<&BaseUrl> {
        self.views.base_url.as_ref()
    }

    /// Every address, in order.
    pub fn addresses(&self) -> Vec<Cow<'_, str>> {
        let parts = self.search().addresses();
        self.products.keys().map(Cow::from).merge(parts.into_iter().map(Cow::from)).collect()
    }

    /// What the file at one of its addresses is made from.
    pub fn source(&self, address: &str) -> String {
        products::source(
            &self.document,
            address,
            self.products.get(address).unwrap_or(&Product::SearchIndex),
        )
    }

    /// The files among the pages that it does not publish.
    pub fn held_back(&self) -> Vec<HeldBack> {
        let Document { files, pages, assets, privacy, .. } = &self.document;
        let pages = pages.iter().map(|page| files.content(&page.path));
        privacy.held_back(&pages.chain(assets.iter().map(|asset| files.source_of(asset))).collect())
    }

    /// The addresses of the author's pages.
    pub fn pages(&self) -> impl Iterator<Item = &String> {
        let pages = self.products.iter().filter(|(_, product)| matches!(product, Product::Page(_)));
        pages.map(|(address, _)| address)
    }

    /// Whether the author has a say in how pages are rendered. If not, that cannot fail.
    pub fn has_own_templates(&self) -> bool {
        self.theme.has_own_templates()
            || self.document.pages.iter().any(|page| page.template.is_some())
    }

    pub fn has(&self, address: &str) -> bool {
        let is_part = || self.search().has(address);
        self.products.contains_key(address) || (address.starts_with(search::FOLDER) && is_part())
    }

    /// Making it uses the thread pool, so it must not be first asked for from there.
    fn search(&self) -> &search::Index {
        self.search.get_or_init(|| search::Index::new(&self.document, &self.views.addresses))
    }

    /// The file at an address that the site has.
    pub fn render(&self, address: &str) -> Result<Cow<'_, [u8]>, Diagnostic> {
        self.render_over(address, Vec::new)
    }

    /// `earlier` reads the file that an earlier build left at that address.
    fn render_over(
        &self,
        address: &str,
        earlier: impl FnOnce() -> Vec<u8>,
    ) -> Result<Cow<'_, [u8]>, Diagnostic> {
        let (document, views) = (&self.document, &self.views);
        let refused = |refusal: Refusal| Diagnostic::in_file(Code::FailedResult, address, refusal);
        let (template, context) = match self.products.get(address).unwrap_or(&Product::SearchIndex)
        {
            Product::Page(page) => {
                let template = document.pages[*page].template.as_deref();
                let template = template.filter(|name| self.theme.has(name));
                (template.unwrap_or("page.html"), views.page(document, *page, address))
            }
            Product::Result(result) => ("result.html", views.result(document, result)),
            Product::AllResults => ("results.html", views.all_results(document)),
            Product::Errata => ("errata.html", views.errata(document)),
            Product::Evidence => ("evidence.html", views.evidence(document)),
            Product::NotFound => ("404.html", views.not_found(document)),
            Product::Sitemap(number) => {
                let pages = sitemap::part(&self.products, document, *number);
                ("sitemap.xml", views.sitemap(document, pages))
            }
            Product::SitemapIndex => {
                ("sitemap-index.xml", views.sitemap(document, sitemap::parts(&self.products)))
            }
            Product::Feed => {
                ("feed.xml", views.feed(document, &feed::dated(document, &mut Vec::new())))
            }
            Product::Redirect => ("redirect.html", views.redirect(document, address)),
            Product::SearchIndex => return Ok(self.search().render(address).into()),
            Product::Rows(result) => return Ok(views.rows(document, result).into_bytes().into()),
            Product::ResultsScript => {
                return Ok(views.results_script(document).into_bytes().into());
            }
            Product::Empty => return Ok(Cow::default()),
            Product::Theme => {
                let (words, file) = (views.words.for_script(address), &*self.theme.files[address]);
                return Ok(
                    words.map_or(file.into(), |line| [line.as_bytes(), file].concat().into())
                );
            }
            Product::Index => ("pages.html", views.index(document, address)),
            Product::Card => {
                return social::card(&document.config).map(Cow::Owned).map_err(refused);
            }
            Product::Download(result, view, format) => {
                let selection = Selection { view: view.map(String::from), ..Selection::default() };
                let bytes = result.finding.write(&result.query, &selection, *format, earlier);
                return bytes.map(Cow::Owned).map_err(refused);
            }
            Product::Asset => return document.asset(address).map(Cow::Owned),
        };
        Ok(self.theme.render(template, &context)?.into_bytes().into())
    }
}
