//! Sites that were made with other tools, built as they stand beside those tools.
//!
//! Each comparison needs the tool's program and a site: `MDBOOK` and `MDBOOK_SITE`, or `MKDOCS` or
//! `ZENSICAL` and `MKDOCS_SITE`. `docs/performance.md` says which sites.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::figures::{at_most, note};
use crate::measure::{by_turns, cost, walecki};

pub fn run() {
    let config = env::var("MKDOCS_CONFIG").unwrap_or("mkdocs.yml".into());
    let mdbook = |command: &mut Command, out: &Path| {
        command.args(["build", "--dest-dir"]).arg(out);
    };
    let mkdocs = |command: &mut Command, out: &Path| {
        command.args(["build", "--config-file", &config, "--site-dir"]).arg(out);
    };
    // Zensical writes only to the folder that its settings name.
    let zensical = |command: &mut Command, _: &Path| {
        command.args(["build", "--clean", "--config-file", &config]);
    };
    if let Some(times) = beside("MDBOOK", "MDBOOK_SITE", 9, mdbook) {
        at_most("mdbook.cpu_s", times, 1.0);
    }
    if let Some(times) = beside("MKDOCS", "MKDOCS_SITE", 7, mkdocs) {
        at_most("mkdocs.cpu_s", times, 0.1);
    }
    if let Some(times) = beside("ZENSICAL", "MKDOCS_SITE", 7, zensical) {
        note("zensical.cpu_s", times);
    }
}

/// Our CPU time and a tool's, in the site's folder. `tool` and `site` name environment variables,
/// and `arguments` is given an empty folder for the output.
fn beside(
    tool: &str,
    site: &str,
    runs: usize,
    arguments: impl Fn(&mut Command, &Path),
) -> Option<(f64, f64)> {
    let (Some(program), Some(folder)) = (env::var_os(tool), env::var_os(site)) else {
        println!("  not run: set {tool} and {site}");
        return None;
    };
    let out = || tempfile::tempdir().unwrap();
    let (ours, theirs) = by_turns(
        runs,
        || cost(walecki("build --lenient --out").current_dir(&folder).arg(out().path())),
        || {
            let (mut command, out) = (Command::new(&program), out());
            arguments(&mut command, out.path());
            cost(command.current_dir(&folder))
        },
    );
    Some((ours.cpu, theirs.cpu))
}
