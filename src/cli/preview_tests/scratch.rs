//! A project in a scratch folder, with a preview that is told what a watcher would tell it.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use crate::catalog::Catalog;
use crate::data;
use crate::diagnostic::Error;
use crate::document::Cache;
use crate::files::Files;
use crate::project::Drafts;
use crate::publish::{BaseUrl, Builder, Publication, Site};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(data::ENTRIES.to_vec()).unwrap());

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tool {
    Native,
    MkDocs,
    Quarto,
}

pub struct Scratch {
    _folder: tempfile::TempDir,
    files: Files,
    pages: PathBuf,
    is_lenient: bool,
    builder: Builder<'static>,
    changed: Vec<PathBuf>,
}

pub struct Compared {
    pub redone: Option<usize>,
    pub has_diagnostics: bool,
}

fn base_url() -> BaseUrl {
    "http://localhost/".parse().unwrap()
}

impl Scratch {
    pub fn new(tool: Tool, is_lenient: bool) -> Self {
        let folder = tempfile::Builder::new().prefix("walecki").tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        let pages = top.join(if tool == Tool::Native { "content" } else { "docs" });
        fs::create_dir(&pages).unwrap();
        let root = if tool == Tool::Quarto { &pages } else { &top };
        let files = Files::open(root, Some(&top)).unwrap();
        let builder = Builder::new(&files, &CATALOG, is_lenient, base_url());
        Self { _folder: folder, files, pages, is_lenient, builder, changed: Vec::new() }
    }

    /// A path starts at the folder of pages, or with `/` at the project's.
    fn place(&self, path: &str) -> PathBuf {
        match (path.strip_prefix('/'), path.strip_prefix("../")) {
            (Some(rest), _) => self.files.root().join(rest),
            (_, Some(rest)) => self.files.fence().join(rest),
            _ => self.pages.join(path),
        }
    }

    /// With no text, this deletes the file, and its folder if that is then empty. A text that
    /// starts with `->` makes a symbolic link.
    pub fn write(&mut self, path: &str, text: Option<&str>) {
        let path = self.place(path);
        let folder = path.parent().unwrap();
        let new = path.ancestors().take_while(|path| path.symlink_metadata().is_err()).last();
        self.changed.push(new.unwrap_or(&path).into());
        _ = fs::remove_file(&path);
        let Some(text) = text else {
            if folder != self.pages && fs::remove_dir(folder).is_ok() {
                self.changed.push(folder.into());
            }
            return;
        };
        fs::create_dir_all(folder).unwrap();
        match text.strip_prefix("->") {
            #[cfg(unix)]
            Some(target) => std::os::unix::fs::symlink(self.place(target), &path).unwrap(),
            _ => fs::write(&path, text).unwrap(),
        }
    }

    /// Brings the preview up to date, and holds it to a build that remembers nothing.
    #[track_caller]
    pub fn compare(&mut self) -> Compared {
        let changed = std::mem::take(&mut self.changed);
        let built = self.builder.build(&changed);
        assert!(self.builder.holds(&[self.files.fence().into()]), "the log is not of the disk");
        let preview = built.site.and_then(|site| {
            self.builder.try_templates(&site, || true)?;
            Ok(site)
        });
        match (&preview, &self.fresh()) {
            (Ok(preview), Ok(fresh)) => assert_same(preview, fresh),
            (preview, fresh) => {
                let diagnostics =
                    |site: &Result<_, Error>| site.as_ref().err().map(Error::to_string);
                assert_eq!(diagnostics(preview), diagnostics(fresh));
            }
        }
        Compared { redone: built.redone, has_diagnostics: preview.is_err() }
    }

    fn fresh(&self) -> Result<Arc<Site>, Error> {
        let cache = &mut Cache::default();
        let layout = crate::import::layout(&self.files)?;
        let all = Publication::load(
            &self.files,
            layout,
            &CATALOG,
            cache,
            Drafts::Shown,
            self.is_lenient,
            &|_| true,
        )?;
        let site = Site::new(all, Some(base_url()))?;
        site.check(true).map(|()| site.into())
    }
}

#[track_caller]
fn assert_same(preview: &Site, fresh: &Site) {
    assert_eq!(preview.warnings, fresh.warnings);
    assert_eq!(preview.addresses(), fresh.addresses());
    // These are slow to make, and are made of nothing that the pages do not show.
    let is_slow =
        |address: &&str| [".png", ".pdf", ".woff2"].iter().any(|end| address.ends_with(end));
    for address in fresh.addresses().iter().map(AsRef::as_ref).filter(|address| !is_slow(address)) {
        let (shown, built) = (preview.render(address), fresh.render(address));
        if shown != built {
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
            assert_eq!(
                shown.map(|bytes| text(&bytes)),
                built.map(|bytes| text(&bytes)),
                "{address}"
            );
        }
    }
}
