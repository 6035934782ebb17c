//! A repository that holds a paper and no site, and files that a command names by themselves.

use super::{READERS, layout, our_setting, plain};
use crate::diagnostic::{Code, Error};
use crate::files::{Files, Mount, address};
use crate::manuscript::is_latex;
use crate::project::{Extent, Layout};

/// A paper's chapters may lie in `content/` too.
fn has_pages(files: &Files, folder: &str) -> bool {
    files.is_file(&format!("{folder}/site.toml"))
        || !files.stems(folder, &["md", "markdown", "qmd", "ipynb"]).is_empty()
}

/// Whether there is a manuscript, or something to export for one, and no folder of pages. A README
/// then makes no site.
pub fn is_paper(files: &Files) -> bool {
    let is_tied = || {
        crate::claims::Ties::load(files)
            .is_ok_and(|ties| ties.paths().any(|(path, _)| is_latex(path)))
    };
    (our_setting(files, "manuscripts").is_some()
        || (files.exists(crate::claims::TIES) && is_tied()))
        && !READERS.iter().any(|(name, _)| files.exists(name))
        && !has_pages(files, "content")
        && !has_pages(files, "docs")
        && !files.exists("index.md")
}

pub fn pageless() -> Layout {
    Layout { extent: Extent::Pageless, ..plain::github("") }
}

/// The layout in which only these files are read, by their paths from the project's folder. Their
/// data is the project's, if the folder is one.
pub fn of_files(files: &Files, paths: &[String]) -> Result<Layout, Error> {
    let is_project = files.exists("walecki.toml") || has_pages(files, "content");
    let mut layout = match is_project.then(|| layout(files)) {
        Some(Ok(layout)) => layout,
        _ => {
            let mut layout = pageless();
            layout.read_settings(files)?;
            layout
        }
    };
    // No site is published, so it does not matter what another tool would do to it.
    layout.diagnostics.retain(|diagnostic| diagnostic.code != Code::Unsupported);
    let (latex, markdown): (Vec<_>, Vec<_>) =
        paths.iter().cloned().partition(|path| is_latex(path));
    for path in markdown {
        let (known, from_pages) = (layout.files(files), address::root(layout.pages()) + &path);
        let address =
            known.address("", &from_pages).filter(|address| known.content(address) == path);
        let address = address.unwrap_or_else(|| {
            let name = format!("named/{}", path.replace("../", ""));
            layout.mounts.push(Mount { name: name.clone(), source: from_pages });
            name
        });
        layout.named_pages.push(address);
    }
    Ok(Layout { extent: Extent::Named, named_manuscripts: latex, ..layout })
}
