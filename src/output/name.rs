//! What disks make of a file's name.

use unicode_normalization::UnicodeNormalization;

/// The longest name of a file or folder on common disks, in bytes.
pub const LONGEST: usize = 255;

/// Why no file on this system can have this address.
pub fn objection(address: &str) -> Option<String> {
    let length = address.split('/').map(str::len).max().filter(|&length| length > LONGEST);
    let long =
        length.map(|bytes| format!("a name of {bytes} bytes, and disks take at most {LONGEST}"));
    long.or_else(|| cfg!(windows).then(|| windows_objection(address))?)
}

/// Windows would refuse such a name, or take it for a device, a stream or a path to elsewhere.
pub fn windows_objection(address: &str) -> Option<String> {
    let is_unfit = |name: &&str| {
        let stem = name.split('.').next().unwrap_or_default().trim_end_matches(' ');
        let is_among =
            |text: &str, names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
        let is_port = |(kind, number): (&str, &str)| {
            is_among(kind, &["com", "lpt"]) && matches!(number.as_bytes(), [b'1'..=b'9'])
        };
        is_among(stem, &["con", "prn", "aux", "nul"])
            || stem.split_at_checked(3).is_some_and(is_port)
            || name.ends_with(['.', ' '])
            || name.bytes().any(|byte| {
                matches!(byte, ..b' ' | b'<' | b'>' | b':' | b'"' | b'\\' | b'|' | b'?' | b'*')
            })
    };
    address
        .split('/')
        .find(is_unfit)
        .map(|name| format!("the name {name}, which Windows does not allow"))
}

/// Addresses with one folded form are one file on the usual disks of macOS and Windows.
pub fn folded(address: &str) -> String {
    match address.is_ascii() {
        true => address.to_ascii_lowercase(),
        false => address.nfc().flat_map(char::to_lowercase).collect(),
    }
}

/// The folders that hold an address, the outermost first.
pub fn folders(address: &str) -> impl Iterator<Item = &str> {
    address.match_indices('/').map(|(at, _)| &address[..at])
}
