//! Files that are seldom meant for a site: keys, credentials, backups and data.

use memchr::memmem;

use super::Reason;
use crate::files::{Files, address};

const KEY_NAMES: [&str; 4] = ["id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"];
const KEY_STORES: [&str; 7] = ["p12", "pfx", "p8", "ppk", "jks", "keystore", "kdbx"];
const CREDENTIALS: [&str; 4] = ["secret", "secrets", "credentials", "client_secret"];
const SETTINGS: [&str; 8] = ["", "json", "toml", "yaml", "yml", "ini", "txt", "csv"];
const BACKUPS: [&str; 10] =
    ["bak", "backup", "bkp", "old", "orig", "rej", "save", "swp", "swo", "tmp"];
/// The extensions of tables, databases, arrays and notebooks.
const DATA: &str = "accdb arff arrow avro csv db dbf dta duckdb dump feather fst h5 h5ad hdf hdf5 ipynb \
    joblib json jsonl mat mdb nc ndjson npy npz numbers ods orc parquet pickle pkl por psv qs rda \
    rdata rds sas7bdat sav sql sqlite sqlite3 tab tsv xls xlsb xlsm xlsx xpt zsav";
/// What may follow such an extension: compression, or SQLite's journal.
const DATA_SUFFIXES: [&str; 8] = [".gz", ".bz2", ".xz", ".zst", ".zip", "-wal", "-shm", "-journal"];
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

/// Whether a file is data by its extension. Certificates and the JSON that browsers ask for are not.
pub fn is_data(path: &str) -> bool {
    let name = parts(path).0;
    let bare = DATA_SUFFIXES.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
    let extension = parts(bare).1;
    let is_public = name == "manifest.json"
        || ["certificates/", ".well-known/"].iter().any(|folder| path.starts_with(folder));
    DATA.split_whitespace().any(|known| known == extension) && !(extension == "json" && is_public)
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
