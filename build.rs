//! Embeds the theme, the stored designs, the starter and the fonts, so that an installed
//! binary works in any folder. Notes which revision it is, for `--version` and the starter's workflow.
//!
//! Each list is a Rust expression of type `&[(&str, &[u8])]` in `OUT_DIR`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

#[path = "src/fonts/mod.rs"]
mod fonts;

type Files = Vec<(String, PathBuf)>;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" {
        // The limits on nesting are set for the stack of Linux and macOS, which is eight times Windows's.
        println!("cargo::rustc-link-arg=/STACK:{}", 8 << 20);
    }
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let (revision, source) = origin(&root).unwrap_or_default();
    let suffix = if revision.is_empty() { String::new() } else { format!(" ({revision})") };
    println!("cargo::rustc-env=BUILT_VERSION={}{suffix}", env::var("CARGO_PKG_VERSION")?);
    println!("cargo::rustc-env=BUILT_REVISION={revision}");
    println!("cargo::rustc-env=BUILT_SOURCE={}", public_url(&source).unwrap_or_default());
    write_list(&out.join("templates.rs"), &folder(&root.join("templates"))?)?;
    write_list(&out.join("certificates.rs"), &folder(&root.join("content/certificates"))?)?;
    write_list(&out.join("recipes.rs"), &folder(&root.join("content/atlas/bent"))?)?;
    write_list(&out.join("starter.rs"), &folder(&root.join("examples/starter"))?)?;
    write_list(&out.join("webfonts.rs"), &fonts::write(&out)?)
}

/// The commit that is being built, and the remote that it came from, which may be empty.
fn origin(root: &Path) -> Option<(String, String)> {
    let git = |arguments: &[&str]| {
        let output = Command::new("git").current_dir(root).args(arguments).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    // An unpacked package may lie in somebody else's repository.
    let revision = git(&["rev-parse", "HEAD"]).filter(|_| root.join(".git").exists())?;
    // A development build would be compiled again after every commit, so it may name an earlier one.
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"]).map(|path| root.join(path));
    if let Some(log) = log
        .filter(|log| log.exists() && env::var("PROFILE").is_ok_and(|profile| profile == "release"))
    {
        println!("cargo::rerun-if-changed={}", log.display());
    }
    let remote = git(&["config", "--get", "remote.origin.url"]).unwrap_or_default();
    // `cargo install --git` clones from a copy of its own, which remembers what it fetched.
    let copy = Some(remote.trim_start_matches("file://")).filter(|path| path.contains("/git/db/"));
    let fetched = copy.and_then(|copy| fs::read_to_string(Path::new(copy).join("FETCH_HEAD")).ok());
    let fetched = fetched.and_then(|text| Some(text.split_whitespace().next_back()?.to_owned()));
    Some((revision, fetched.unwrap_or(remote)))
}

/// A remote as anybody can fetch it, without a name or password.
fn public_url(remote: &str) -> Option<String> {
    let rest = match remote.strip_prefix("git@") {
        Some(rest) => rest.replacen(':', "/", 1),
        None => remote.strip_prefix("https://")?.rsplit('@').next()?.to_owned(),
    };
    rest.chars()
        .all(|c| c.is_ascii_alphanumeric() || "./_-~:".contains(c))
        .then(|| format!("https://{rest}"))
}

fn folder(root: &Path) -> Result<Files, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={}", root.display());
    let mut files = Files::new();
    for entry in walkdir::WalkDir::new(root).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
            files.push((name, path));
        }
    }
    Ok(files)
}

fn write_list(path: &Path, files: &Files) -> Result<(), Box<dyn Error>> {
    let rows: Vec<String> =
        files.iter().map(|(name, file)| format!("({name:?}, include_bytes!({file:?}))")).collect();
    Ok(fs::write(path, format!("&[{}]", rows.join(",\n")))?)
}
