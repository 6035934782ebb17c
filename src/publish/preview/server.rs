//! The preview's server.
//!
//! A request is answered from one site's list of addresses, never from a path on disk, so it
//! gets a whole page, old or new, and nothing outside the site.

use std::net::TcpListener;
use std::sync::Arc;
use std::time::SystemTime;

use axum::Router;
use axum::extract::{Path as UrlPath, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use tokio::sync::watch;

use crate::diagnostic::{Error, counted};
use crate::files::address;
use crate::publish::Site;
use crate::render::html::Escaped;

/// What the server shows.
#[derive(Clone, Default)]
pub struct Shown {
    /// Differs for every build, also from those of an earlier preview that a browser still shows.
    version: u128,
    /// The last good site.
    site: Option<Arc<Site>>,
    diagnostics: String,
}

type Shared = watch::Receiver<Shown>;

impl Shown {
    /// What is shown after a build.
    pub fn next(&self, built: &Result<Arc<Site>, Error>) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let version = now.max(self.version + 1);
        match built {
            Ok(site) => Self { version, site: Some(site.clone()), diagnostics: String::new() },
            Err(error) => Self { version, site: self.site.clone(), diagnostics: error.to_string() },
        }
    }

    fn answer(&self, path: &str) -> Response {
        let typed = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
        let address = if typed.is_empty() || typed.ends_with('/') {
            format!("{typed}{}", address::HOME)
        } else {
            typed.into_owned()
        };
        let Some(site) = &self.site else {
            return self.page(StatusCode::SERVICE_UNAVAILABLE, b"", "");
        };
        if site.has(&format!("{address}/{}", address::HOME)) {
            return Redirect::temporary(&format!("/{}/", address::encoded(&address)))
                .into_response();
        }
        let (status, address) = if site.has(&address) {
            (StatusCode::OK, address.as_str())
        } else {
            (StatusCode::NOT_FOUND, address::NOT_FOUND)
        };
        match site.render(address) {
            Ok(bytes) if address.ends_with(".html") => self.page(status, &bytes, ""),
            Ok(bytes) => {
                let kind = mime_guess::from_path(address).first_or_text_plain().to_string();
                let charset = if kind.starts_with("text/") { "; charset=utf-8" } else { "" };
                (
                    [
                        (header::CONTENT_TYPE, kind + charset),
                        (header::CACHE_CONTROL, "no-cache".into()),
                    ],
                    bytes.into_owned(),
                )
                    .into_response()
            }
            Err(error) => self.page(StatusCode::INTERNAL_SERVER_ERROR, b"", &error.to_string()),
        }
    }

    /// A count that unfolds, as a site that is being moved may have hundreds.
    fn warnings(&self) -> String {
        let warnings = self.site.as_ref().map_or(&[][..], |site| &site.warnings);
        if warnings.is_empty() {
            return String::new();
        }
        format!(
            "<details style=\"{OVERLAY};padding-block:0.3rem;border-color:#e2a336\">\
             <summary style=\"color:inherit\">{}</summary><div style=\"white-space:pre\">{}</div></details>",
            counted(warnings.len(), "warning"),
            Escaped(&warnings.iter().take(200).join("\n\n"))
        )
    }

    /// Adds the errors, and the script that reloads the page, before the end of the body.
    fn page(&self, status: StatusCode, html: &[u8], more_diagnostics: &str) -> Response {
        let html = if html.is_empty() {
            b"<!doctype html><title>Errors</title><body></body>"
        } else {
            html
        };
        let (before, after) =
            html.split_at(memchr::memmem::rfind(html, b"</body>").unwrap_or(html.len()));
        let diagnostics = format!("{}{more_diagnostics}", self.diagnostics);
        let overlay = match diagnostics.as_str() {
            "" => self.warnings(),
            diagnostics => {
                format!("<pre role=\"alert\" style=\"{OVERLAY}\">{}</pre>", Escaped(diagnostics))
            }
        };
        let script = format!(
            "<script src=\"/.walecki/reload.js\" data-version=\"{}\" defer></script>",
            self.version
        );
        let headers = [
            (header::CONTENT_TYPE, "text/html; charset=utf-8"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        (status, headers, [before, overlay.as_bytes(), script.as_bytes(), after].concat())
            .into_response()
    }
}

const OVERLAY: &str = "position:fixed;inset:auto 0 0;z-index:99;max-height:60vh;margin:0;padding:1rem 1.5rem;\
    overflow:auto;white-space:pre-wrap;overflow-wrap:anywhere;border-top:4px solid #e5484d;border-radius:0;background:#1f1315;color:#ffe9e9;font:14px/1.45 monospace";

pub fn start(listener: TcpListener, shown: Shared) -> std::io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let reload = async || ([(header::CONTENT_TYPE, "text/javascript")], include_str!("reload.js"));
    let routes = Router::new()
        .route("/.walecki/reload.js", get(reload))
        .route("/.walecki/after/{version}", get(next_version))
        .fallback(get(file))
        .with_state(shown);
    std::thread::spawn(move || {
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        })
    });
    Ok(())
}

/// Answers once the build on show is not the one named.
async fn next_version(
    State(mut shown): State<Shared>,
    UrlPath(version): UrlPath<String>,
) -> StatusCode {
    let _ = shown.wait_for(|shown| shown.version.to_string() != version).await;
    StatusCode::NO_CONTENT
}

async fn file(State(shown): State<Shared>, headers: HeaderMap, uri: Uri) -> Response {
    // Another site could point a name of its own at loopback, and then read the drafts.
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or("localhost");
    if !matches!(host.split(':').next(), Some("localhost" | "127.0.0.1")) {
        return (StatusCode::FORBIDDEN, "the preview answers only to localhost and 127.0.0.1")
            .into_response();
    }
    let shown = shown.borrow().clone();
    let answer = tokio::task::spawn_blocking(move || shown.answer(uri.path())).await;
    answer.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
