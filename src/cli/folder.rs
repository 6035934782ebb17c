//! The project that a command works on, or the files of it that the command names.

use std::path::{Path, PathBuf};

use super::{Failure, output};
use crate::catalog::{Catalog, Files, Refusal};
use crate::diagnostic::{Diagnostic, Error};
use crate::document::{Cache, Document};
use crate::files::{address, slashed};
use crate::import;
use crate::manuscript::is_latex;
use crate::project::{Drafts, Layout, Project};
use crate::publish::Publication;

#[derive(clap::Args)]
pub struct Folder {
    /// The project folder. check, audit and export also take one LaTeX or Markdown file
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Let includes and links reach any file under this folder [default: DIR]
    #[arg(long, value_name = "PATH")]
    root: Option<PathBuf>,
    /// Turn errors such as broken links into warnings. False claims and stale records still fail
    #[arg(long)]
    pub lenient: bool,
    #[arg(skip)]
    named: Vec<PathBuf>,
}

impl Folder {
    /// Some files of the project in the current folder, or with none all of it.
    pub fn named(files: &[PathBuf]) -> Self {
        Self { dir: ".".into(), root: None, lenient: false, named: files.into() }
    }

    fn open(&self) -> Result<(Files, Layout), Error> {
        let is_file = self.dir.is_file();
        let files =
            Files::open(if is_file { Path::new(".") } else { &self.dir }, self.root.as_deref())?;
        let named = self.named.iter().chain(is_file.then_some(&self.dir));
        let paths: Vec<String> =
            named.map(|file| path_in(&files, file)).collect::<Result<_, _>>()?;
        let layout = if paths.is_empty() {
            import::layout(&files)
        } else {
            import::of_files(&files, &paths)
        }?;
        Ok((files, layout))
    }

    /// File access for the project, which knows the folder of pages.
    pub fn files(&self) -> Result<Files, Failure> {
        let (files, layout) = self.open()?;
        Ok(layout.files(&files))
    }

    /// Reads and checks the project, without its drafts, and prints the warnings.
    pub fn load(&self, catalog: &Catalog) -> Result<Publication, Failure> {
        let publication = self.load_with(catalog, &mut Cache::default(), &|_| true)?;
        output::warn(&publication.warnings);
        Ok(publication)
    }

    /// Only the diagnostics that `matters` picks count.
    pub fn load_with(
        &self,
        catalog: &Catalog,
        cache: &mut Cache,
        matters: &dyn Fn(&Diagnostic) -> bool,
    ) -> Result<Publication, Error> {
        let (files, layout) = self.open()?;
        Publication::load(&files, layout, catalog, cache, Drafts::Hidden, self.lenient, matters)
    }

    /// Reads the project despite any errors, with strict mode off.
    pub fn resolve(&self, catalog: &Catalog) -> Result<(Document, Vec<Diagnostic>), Failure> {
        let ((files, layout), mut diagnostics) = (self.open()?, Vec::new());
        let mut project = Project::load(&files, layout, Drafts::Hidden, &mut diagnostics);
        project.config.is_strict = false;
        Ok((
            Document::resolve(project, catalog, &mut Cache::default(), &mut diagnostics),
            diagnostics,
        ))
    }
}

/// The path of a manuscript from the project's folder.
fn path_in(files: &Files, file: &Path) -> Result<String, Refusal> {
    let name = file.display();
    let real = file
        .canonicalize()
        .map_err(|error| Refusal::call(format!("cannot read {name}: {error}")))?;
    let path = real.strip_prefix(files.root()).map(slashed).map_err(|_| {
        Refusal::call(format!("{name} lies outside the current folder"))
            .hint("run this in the folder that holds the paper and its data")
    })?;
    let wrong = || {
        Refusal::call(format!("{name} is neither LaTeX nor Markdown"))
            .hint("name a .tex or .md file, or a project's folder")
    };
    (is_latex(&path) || address::page_stem(&path).is_some()).then_some(path).ok_or_else(wrong)
}
