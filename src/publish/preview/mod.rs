//! The preview: the site served from memory on loopback, and revised whenever a file changes.
//!
//! `watch` tells which paths have changed, `builder` redoes what those reach, and `server` shows it.

mod builder;
mod server;
mod watch;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::BaseUrl;
use crate::catalog::{Catalog, Refusal};
use crate::diagnostic::{Diagnostic, counted};
use crate::files::Files;
pub use builder::Builder;
use builder::Built;
use server::{Shown, start};
use watch::{PATIENCE, Watcher};

/// How long a save may pause between its steps.
const PAUSE: Duration = Duration::from_millis(30);
/// After so long a build is shown, even if files go on changing under it.
const LONGEST_WITHHELD: Duration = Duration::from_secs(1);

/// Serves until the program is stopped. `say` is given a line for the user after each build.
pub fn serve(
    project: &Files,
    is_lenient: bool,
    port: u16,
    catalog: &Catalog,
    say: impl Fn(&str),
) -> Result<(), Refusal> {
    let unusable = |error| {
        Refusal::call(format!("cannot listen on port {port}: {error}"))
            .hint("choose another with --port")
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(unusable)?;
    let url = format!("http://{}/", listener.local_addr().map_err(unusable)?);
    let base_url: BaseUrl = url.parse().expect("an address and a port make a URL");

    let unwatchable =
        |error| Refusal::call(format!("cannot watch {}: {error}", project.root().display()));
    let mut watcher = Watcher::new(project).map_err(unwatchable)?;
    let mut builder = Builder::new(project, catalog, is_lenient, base_url);
    let (show, shown) = tokio::sync::watch::channel(Shown::default());
    let mut server = Some((listener, shown));
    let mut warned = Vec::new();
    loop {
        let (Built { site, redone }, time) =
            build_when_saved(&mut builder, &mut watcher).map_err(unwatchable)?;
        let revised = site.as_ref().ok().filter(|_| redone.is_some()).cloned();
        let next = show.borrow().next(&site);
        // The old site is freed only when the new one is on show.
        let old = show.send_replace(next);
        say(&match site {
            Ok(site) => {
                let all = counted(site.document.pages.len(), "page");
                let pages = redone.map_or(all.clone(), |redone| format!("{redone} of {all}"));
                let warnings = new_warnings(&site.warnings, &mut warned);
                format!("{warnings}built {pages} in {} ms", time.as_millis())
            }
            Err(error) => error.to_string(),
        });
        drop(old);
        if let Some((listener, shown)) = server.take() {
            start(listener, shown).map_err(unusable)?;
            say(&format!("serving {url} (Ctrl-C to stop)"));
        }
        if let Some(site) = revised
            && let Err(error) = builder.try_templates(&site, || watcher.changes().is_empty())
        {
            say(&error.to_string());
            show.send_modify(|shown| *shown = shown.next(&Err(error)));
        }
        watcher.wait().map_err(unwatchable)?;
    }
}

/// Builds from files that nobody was halfway through saving. Gives the time that the build took.
fn build_when_saved(
    builder: &mut Builder,
    watcher: &mut Watcher,
) -> notify::Result<(Built, Duration)> {
    let first = Instant::now();
    loop {
        let changed = saved(builder, watcher)?;
        let started = Instant::now();
        let built = builder.build(&changed);
        let unwatched = watcher.follow(builder.files(), &builder.files().take_log())?;
        let has_missed = !unwatched.is_empty() && !builder.holds(&unwatched);
        if has_missed {
            watcher.add_changes(unwatched);
        }
        let later = watcher.changes();
        let is_torn = watcher.is_saving(&changed) || !builder.holds(&[changed, later].concat());
        let has_sequel = is_torn && (!watcher.changes().is_empty() || watcher.hears(PAUSE));
        if !has_sequel || first.elapsed() > LONGEST_WITHHELD {
            return Ok((built, started.elapsed()));
        }
    }
}

/// The paths that a save has changed. An editor that renames adds a file for a moment, or removes
/// one. That would outdate the whole project, so it is worth a pause to see it undone.
fn saved(builder: &Builder, watcher: &mut Watcher) -> notify::Result<Vec<PathBuf>> {
    let end = Instant::now() + PATIENCE;
    watcher.settle(end);
    while Instant::now() < end && !builder.is_local(&watcher.changes()) && watcher.hears(PAUSE) {
        watcher.settle(end);
    }
    watcher.take()
}

/// The warnings that the last good build did not give, as a site being moved may have hundreds.
fn new_warnings(warnings: &[Diagnostic], earlier: &mut Vec<Diagnostic>) -> String {
    let is_new = |warning: &&Diagnostic| {
        let from = earlier.partition_point(|old| old.order() < warning.order());
        let mut alike = earlier[from..].iter().take_while(|old| old.order() == warning.order());
        !alike.any(|old| old == *warning)
    };
    let text = warnings.iter().filter(is_new).map(|warning| format!("{warning}\n\n")).collect();
    *earlier = crate::diagnostic::in_order(warnings.to_vec());
    text
}
