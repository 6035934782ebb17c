//! `walecki build`, `check`, `serve` and `new`

use std::path::PathBuf;

use itertools::Itertools;

use super::folder::Folder;
use super::{Failure, fix, output};
use crate::catalog::{Catalog, Files, Refusal};
use crate::diagnostic::{Diagnostic, counted};
use crate::document::{Cache, Document};
use crate::import;
use crate::project::Extent;
use crate::publish::{self, BaseUrl, Publication, Site, starter};

/// Prints the warnings that the site adds to the publication's.
pub fn site(publication: Publication, base_url: Option<BaseUrl>) -> Result<Site, Failure> {
    let known = publication.warnings.len();
    let site = Site::new(publication, base_url)?;
    output::warn(&site.warnings[known..]);
    Ok(site)
}

/// File access for a command that is run in a project, or anywhere else.
pub fn here() -> Files {
    let files = Files::anywhere();
    import::layout(&files).map_or(files.clone(), |layout| layout.files(&files))
}

/// Check every claim and link, and write the site
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki build
  walecki build notes --out public --base-url https://user.github.io/notes/
  walecki build book --root . --lenient")]
pub struct Build {
    #[command(flatten)]
    folder: Folder,
    /// Where to write the site [default: DIR/site]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The address of the published site. Adds a sitemap, a 404 page, canonical links and social previews
    #[arg(long, value_name = "URL")]
    base_url: Option<BaseUrl>,
    /// List each published file with its source, and each private file with the reason
    #[arg(long)]
    list: bool,
}

impl Build {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let out = self.out.unwrap_or_else(|| self.folder.dir.join("site"));
        let files = self.folder.files()?;
        crate::output::check(&out, &files)?;
        crate::output::check_links(&out, &files)?;
        let publication = self.folder.load(catalog)?;
        if publication.document.extent == Extent::Pageless {
            let summary = summary(&publication.document, &publication.warnings);
            output::note(format_args!("{summary}; there are no pages, so no site was written"));
            return Ok(());
        }
        let site = site(publication, self.base_url)?;
        site.write(&out)?;
        let held = site.held_back();
        if self.list {
            let outputs = site
                .addresses()
                .into_iter()
                .map(|address| format!("{address} <- {}\n", site.source(&address)));
            let held =
                held.iter().map(|file| format!("held back: {} ({})\n", file.name, file.reason));
            output::deliver(outputs.chain(held).collect::<String>().as_bytes(), None)?;
        }
        let (folders, files): (Vec<_>, Vec<_>) =
            held.iter().partition(|file| file.name.ends_with('/'));
        let counts = [(files.len(), "file"), (folders.len(), "folder")]
            .into_iter()
            .filter(|count| count.0 > 0);
        let held = match counts.map(|(count, noun)| counted(count, noun)).join(" and ") {
            none if none.is_empty() => none,
            counts if self.list => format!("; {counts} held back"),
            counts => format!("; {counts} held back (see --list)"),
        };
        output::note(format_args!(
            "{}; wrote {}{held}",
            summary(&site.document, &site.warnings),
            out.display()
        ));
        // The program is about to end, and freeing a large site would take a tenth of its time.
        std::mem::forget(site);
        Ok(())
    }
}

/// Check every claim and link in a site or a paper, without building it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  walecki check\n  walecki check notes --fix\n  walecki check paper/main.tex"
)]
pub struct Check {
    #[command(flatten)]
    folder: Folder,
    /// Replace each wrong number with the right one, keeping its format and precision
    #[arg(long)]
    fix: bool,
}

impl Check {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        crate::output::check_links(&self.folder.dir.join("site"), &self.folder.files()?)?;
        let mut cache = Cache::default();
        let mut load = || self.folder.load_with(catalog, &mut cache, &|_| true);
        let publication = if self.fix { fix::load_and_fix(load) } else { load() }?;
        output::warn(&publication.warnings);
        if publication.document.extent != Extent::Site {
            output::note(summary(&publication.document, &publication.warnings));
            return Ok(());
        }
        let site = site(publication, None)?;
        site.check(false)?;
        output::note(summary(&site.document, &site.warnings));
        Ok(())
    }
}

pub fn summary(document: &Document, warnings: &[Diagnostic]) -> String {
    let is_site = document.extent == Extent::Site;
    let pages =
        document.pages.iter().filter(|page| is_site || !page.source.text.is_empty()).count();
    let unless_none = |count: usize, noun| (count > 0).then(|| counted(count, noun));
    // A site's pages are audited only on request, as that would slow every build.
    let given = &document.config.given;
    let of_pages =
        document.pages.iter().filter(|_| !is_site).map(|page| page.audit(given, None, false));
    let audits = document.papers.texts.iter().map(|text| text.audit(given, false)).chain(of_pages);
    let unchecked = audits.map(|audit| audit.findings.len()).sum();
    let parts = [
        unless_none(pages, "page"),
        unless_none(document.papers.texts.len(), "manuscript"),
        is_site.then(|| counted(document.results.len(), "result") + " computed"),
        Some(counted(document.checked(), "claim") + " checked"),
        unless_none(unchecked, "number").map(|count| count + " not checked (see `walecki audit`)"),
        unless_none(warnings.len(), "warning"),
    ];
    parts.into_iter().flatten().join(", ")
}

/// Preview the site, including drafts. The browser reloads when you save
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  walecki serve\n  walecki serve notes --port 8080")]
pub struct Serve {
    #[command(flatten)]
    folder: Folder,
    /// The port on 127.0.0.1. Use 0 to pick a free one
    #[arg(long, value_name = "N", default_value_t = 4000)]
    port: u16,
}

impl Serve {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let (files, lenient) = (self.folder.files()?, self.folder.lenient);
        Ok(publish::serve(&files, lenient, self.port, catalog, |line| output::note(line))?)
    }
}

/// Create a starter site, with a workflow for GitHub Pages
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  walecki new notes && walecki serve notes\n  walecki new --workflow"
)]
pub struct New {
    /// The folder to create. Existing files are never overwritten
    #[arg(required_unless_present = "workflow")]
    dir: Option<PathBuf>,
    /// Only add the workflow, to an existing project
    #[arg(long)]
    workflow: bool,
}

impl New {
    pub fn run(self) -> Result<(), Failure> {
        let dir = self.dir.unwrap_or_else(|| ".".into());
        if self.workflow {
            starter::create(&dir, true)?;
            let file = dir.join(starter::WORKFLOW);
            output::note(format_args!(
                "wrote {}; on GitHub, set Settings › Pages › Source to GitHub Actions",
                file.display()
            ));
            for name in starter::unknown_variables() {
                output::note(format_args!(
                    "this copy of walecki does not know its source, so also set the Actions variable {name}"
                ));
            }
            return Ok(());
        }
        if let Some(sign) = Files::open(&dir, None).ok().as_ref().and_then(import::existing_site) {
            let message =
                format!("{} already holds a site, with {sign}; nothing was written", dir.display());
            return Err(Refusal::call(message)
                .hint("build it where it is, or name a new folder")
                .into());
        }
        starter::create(&dir, false)?;
        output::note(format_args!("made {0}; preview it with `walecki serve {0}`", dir.display()));
        Ok(())
    }
}
