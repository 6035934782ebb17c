//! Files that are seldom meant for a site: keys, credentials, backups, and all that may be data.

use memchr::memmem;

use super::Reason;
use crate::files::{Files, address};
use crate::tex::among;

const KEY_NAMES: [&str; 4] = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const KEY_STORES: [&str; 7] = ["p12", "pfx", "p8", "ppk", "jks", "keystore", "kdbx"];
const CREDENTIALS: [&str; 4] = ["secret", "secrets", "credentials", "client_secret"];
const SETTINGS: [&str; 8] = ["", "json", "toml", "yaml", "yml", "ini", "txt", "csv"];
const BACKUPS: [&str; 10] =
    ["bak", "backup", "bkp", "old", "orig", "rej", "save", "swp", "swo", "tmp"];
/// The extensions of what a browser shows or runs.
const FOR_BROWSERS: &str = "html htm css js mjs wasm webmanifest pdf svg png apng jpg jpeg gif webp \
    avif ico woff woff2 ttf otf eot mp3 m4a ogg opus wav mp4 mov webm vtt";
/// The files that hosts, crawlers and browsers ask for by name, and notices that must go with a copy.
const WELL_KNOWN: &str = "cname _headers _redirects robots.txt ads.txt humans.txt llms.txt \
    manifest.json license license.txt notice notice.txt";
/// No file that is only a key is larger, in bytes.
const LARGEST_KEY: u64 = 64 << 10;

/// The name in lower case, and its last extension.
fn parts(path: &str) -> (String, String) {
    let name = address::split(path).1.to_lowercase();
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending).into();
    (name, ending)
}

/// What a file's name alone tells.
pub fn by_name(path: &str) -> Option<Reason> {
    let (name, ending) = parts(path);
    let mut pieces = name.split('.');
    let (stem, ending) = (pieces.next().unwrap_or_default(), ending.as_str());
    let is_credentials = CREDENTIALS.contains(&stem) || stem.starts_with("client_secret_");
    if (KEY_NAMES.contains(&stem) && ending != "pub") || KEY_STORES.contains(&ending) {
        Some(Reason::Key)
    } else if name == "env"
        || pieces.clone().any(|piece| piece == "env")
        || (is_credentials && SETTINGS.contains(&ending))
    {
        Some(Reason::Credentials)
    } else if name.starts_with("~$")
        || BACKUPS.contains(&ending)
        || pieces.any(|piece| piece == "bak")
    {
        Some(Reason::Backup)
    } else {
        None
    }
}

/// Whether a file is of a kind that is published even if nothing names it. Any other may hold data.
pub fn is_for_readers(path: &str) -> bool {
    let (name, extension) = parts(path);
    among(FOR_BROWSERS, &extension)
        || among(WELL_KNOWN, &name)
        || path.starts_with(".well-known/")
        || (path.starts_with("certificates/") && among("json cnf lrat", &extension))
}

/// Whether a file is a private key, by its name or by what it holds.
pub fn is_key(files: &Files, path: &str) -> bool {
    if by_name(path) == Some(Reason::Key) {
        return true;
    }
    let ending = parts(path).1;
    let kind = mime_guess::from_ext(&ending).first_raw().unwrap_or_default();
    let is_media =
        ["image/", "video/", "audio/", "font/"].iter().any(|prefix| kind.starts_with(prefix));
    if is_media || ["html", "js", "pdf"].contains(&&*ending) {
        return false;
    }
    let Ok(bytes) = files.contents(path, LARGEST_KEY) else { return false };
    let has = |mark: &str| memmem::find(&bytes, mark.as_bytes()).is_some();
    // A `.pem` may be a public certificate, and a `.key` a Keynote archive.
    let is_other = has("-----BEGIN ") || bytes.starts_with(b"PK");
    has("PRIVATE KEY-----")
        || has("PRIVATE KEY BLOCK-----")
        || (["key", "pem"].contains(&&*ending) && !is_other)
}
