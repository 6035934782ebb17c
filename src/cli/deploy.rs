//! `walecki deploy`

use super::folder::Folder;
use super::site::{site, summary};
use super::{Failure, output};
use crate::catalog::Catalog;
use crate::diagnostic::counted;
use crate::publish::deploy::Branch;

/// Build the site, and push it to a git branch such as gh-pages
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki deploy
  walecki deploy notes --remote upstream --branch pages --dry-run")]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// The git remote to push to
    #[arg(long, value_name = "NAME", default_value = "origin")]
    remote: String,
    /// The branch that holds the site
    #[arg(long, value_name = "NAME", default_value = "gh-pages")]
    branch: String,
    /// List the files that would change, and push nothing
    #[arg(long)]
    dry_run: bool,
}

impl Arguments {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let publication = self.folder.load(catalog)?;
        let branch = Branch::fetch(&self.folder.dir, &self.remote, &self.branch)?;
        let base_url = match publication.document.config.options.url {
            Some(_) => None,
            None => branch.base_url(&publication.document)?,
        };
        let site = site(publication, base_url)?;
        let changes = branch.changes(&site)?;
        let target = format!("{}/{}", self.remote, self.branch);
        let files = counted(changes.0.len(), "file");
        let outcome = if changes.0.is_empty() {
            format!("{target} is up to date")
        } else if self.dry_run {
            let line = |(path, id): (&String, &Option<String>)| {
                format!("{} {path}\n", if id.is_some() { "write " } else { "delete" })
            };
            output::deliver(changes.0.iter().map(line).collect::<String>().as_bytes(), None)?;
            format!("would change {files} on {target}")
        } else {
            branch.push(&changes)?;
            format!("changed {files} on {target}")
        };
        output::note(format_args!("{}; {outcome}", summary(&site.document, &site.warnings)));
        output::note(match site.base_url() {
            Some(url) => format!("the site's address is {}", url.join("")),
            None => "the site has no sitemap, feed or 404 page until `url` is set".into(),
        });
        if branch.tip.is_none() && !self.dry_run {
            output::note(format_args!(
                "on GitHub, choose the branch {} under Settings › Pages",
                self.branch
            ));
        }
        Ok(())
    }
}
