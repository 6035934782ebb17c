//! The text of a notebook's cells, with the place of each character in its JSON, so that an error
//! points into the file and `check --fix` can edit it.

use std::ops::Range;

use crate::markdown::Spliced;

/// The text of each cell's `source`, by the cell's number. The file must be valid JSON.
pub fn of_cells(file: &Spliced) -> Vec<Spliced> {
    let (text, mut cells) = (file.text(), Vec::new());
    // For each object or list that is open, the last key in it.
    let (mut path, mut at) = (Vec::<&str>::new(), 0);
    while let Some(found) = text[at..].find(['"', '{', '}', '[', ']']) {
        let start = at + found;
        at = start + 1;
        match text.as_bytes()[start] {
            b'"' => {
                let inside = at..end_of_string(text, at);
                at = inside.end + 1;
                match (&mut path[..], cells.last_mut()) {
                    ([.., key], _) if text[at..].trim_start().starts_with(':') => {
                        *key = &text[inside]
                    }
                    (["cells", "", "source", ..], Some(cell)) => decode(file, inside, cell),
                    _ => {}
                }
            }
            b'{' | b'[' => {
                cells.extend((path == ["cells", ""]).then(|| file.emptied()));
                path.push("");
            }
            _ => drop(path.pop()),
        }
    }
    cells
}

fn end_of_string(text: &str, mut at: usize) -> usize {
    loop {
        at += memchr::memchr2(b'"', b'\\', &text.as_bytes()[at..]).expect("it is valid JSON");
        if text.as_bytes()[at] == b'"' {
            return at;
        }
        at += 2;
    }
}

fn decode(file: &Spliced, Range { mut start, end }: Range<usize>, out: &mut Spliced) {
    let text = file.text();
    while let Some(found) = text[start..end].find('\\') {
        let from = start + found;
        out.copy(file, start..from);
        // A character may take two escapes of six bytes.
        let read = |length| {
            Some((
                length,
                serde_json::from_str::<String>(&format!("\"{}\"", text.get(from..from + length)?))
                    .ok()?,
            ))
        };
        let (length, character) =
            [2, 6, 12].into_iter().find_map(read).unwrap_or((2, String::new()));
        start = from + length;
        out.insert_stored(&character.replace('\r', ""), file.span(from..start));
    }
    out.copy(file, start..end);
}
