//! Which of a project's files Quarto renders or copies.

use crate::files::Patterns;
use crate::files::setting::Setting;
use crate::project::Layout;

/// What Quarto never renders, at any depth, and what it writes beside the pages.
const SKIPPED: &str = "_* README.md README.qmd CLAUDE.md CLAUDE.local.md AGENTS.md AGENTS.local.md \
    *.llms.md *.html.md *.knit.md *.out.ipynb *.embed.ipynb *.quarto.ipynb *_files/ \
    node_modules/ renv/ packrat/ rsconnect/ venv/ env/";

pub fn read(settings: &Setting, site: &Setting, layout: &mut Layout) {
    let except = |line: String| format!("!{line}");

    let (unwanted, wanted) =
        split(settings.texts("project.resources").chain(settings.texts("resources")));
    let wanted =
        wanted.into_iter().chain(["/CNAME", "/robots.txt", "/_redirects"]).map(String::from);
    layout.resources =
        Some(wanted.chain(unwanted.into_iter().flat_map(anywhere).map(except)).collect());

    let output = settings.texts("project.output-dir").filter(|folder| *folder != ".");
    let (unwanted, wanted) = split(settings.texts("project.render"));
    layout.skipped = Patterns::new(SKIPPED.split_whitespace());
    layout.skipped.add(Patterns::new(output.map(from_top)));
    layout.skipped.add(Patterns::new(unwanted.into_iter().flat_map(anywhere)));
    // Turn the list of what to render into a list of what to skip.
    if settings.get("project.render").is_some() && !layout.only_listed {
        let lines = |glob: &str| match glob.contains(['*', '?', '[', '{']) {
            true => anywhere(glob),
            false => with_contents(&from_top(glob)),
        };
        let pages = ["*.qmd", "*.md", "*.markdown", "*.ipynb"].map(String::from).into_iter();
        let exceptions = wanted.into_iter().flat_map(lines).map(except);
        layout.skipped.add(Patterns::new(pages.chain(exceptions)));
    }

    let drafts = site.texts("drafts").chain(settings.texts("drafts"));
    let drafts = drafts.flat_map(|path| [from_top(path), from_top(&path.replace('[', "\\["))]);
    layout.exclude(Patterns::new(drafts));
}

/// The patterns that start with `!`, without it, and the others.
fn split<'a>(globs: impl Iterator<Item = &'a str>) -> (Vec<&'a str>, Vec<&'a str>) {
    let (unwanted, wanted): (Vec<_>, _) = globs.partition(|glob| glob.starts_with('!'));
    (unwanted.into_iter().map(|glob| &glob[1..]).collect(), wanted)
}

fn from_top(glob: &str) -> String {
    format!("/{}", glob.trim_start_matches("./").trim_start_matches('/'))
}

/// To Quarto, a pattern matches at any depth unless it starts with `/` or `./`.
fn anywhere(glob: &str) -> [String; 2] {
    match glob.starts_with('/') || glob.starts_with("./") {
        true => with_contents(&from_top(glob)),
        false => with_contents(&format!("**/{}", glob.trim_start_matches("**/"))),
    }
}

fn with_contents(glob: &str) -> [String; 2] {
    let path = glob.trim_end_matches('/').trim_end_matches("/.");
    [path.into(), format!("{path}/**")]
}
