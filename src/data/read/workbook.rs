//! What the workbook library does not report, read from the workbook's XML.

use std::io::{BufRead, BufReader, Cursor};
use std::ops::RangeInclusive;

/// The hidden rows and columns of a sheet, counted from 1. Rows that a filter hides are among them.
#[derive(Default)]
pub struct Hidden {
    /// In order.
    rows: Vec<usize>,
    columns: Vec<RangeInclusive<usize>>,
}

impl Hidden {
    /// `index` counts all the workbook's sheets from 0. Gives `None` if the sheet's XML is not found.
    pub fn read(bytes: &[u8], index: usize) -> Option<Self> {
        let values = |path, element, key| {
            let mut all = Vec::new();
            visit(bytes, path, &[element], |_, tag| {
                all.extend(attribute(tag, key).map(String::from))
            })?;
            Some(all)
        };
        let id = values("xl/workbook.xml", "sheet", "id")?.into_iter().nth(index)?;
        let [ids, targets] =
            ["Id", "Target"].map(|key| values("xl/_rels/workbook.xml.rels", "Relationship", key));
        let (_, target) = ids?.into_iter().zip(targets?).find(|(known, _)| *known == id)?;
        let path = target.strip_prefix('/').map_or(format!("xl/{target}"), String::from);
        let (mut hidden, mut row) = (Self::default(), 0);
        visit(bytes, &path, &["row", "col"], |element, tag| {
            let number = |key| attribute(tag, key)?.parse().ok();
            if element == "row" {
                row = number("r").unwrap_or(row + 1);
                hidden.rows.extend(is_set(tag, "hidden").then_some(row));
            } else if is_set(tag, "hidden") {
                hidden.columns.extend(number("min").zip(number("max")).map(|(min, max)| min..=max));
            }
        })?;
        Some(hidden)
    }

    pub fn has_row(&self, row: usize) -> bool {
        self.rows.binary_search(&row).is_ok()
    }

    pub fn has_column(&self, column: usize) -> bool {
        self.columns.iter().any(|range| range.contains(&column))
    }
}

/// Whether the workbook asks to be calculated when it is opened. XlsxWriter, and so pandas, does
/// that, and stores 0 for every formula.
pub fn is_uncalculated(bytes: &[u8]) -> bool {
    let mut asks = false;
    visit(bytes, "xl/workbook.xml", &["calcPr"], |_, tag| asks |= is_set(tag, "fullCalcOnLoad"));
    asks
}

/// Calls `found` with the name and the attributes of each of these elements in a file of the archive.
fn visit(
    bytes: &[u8],
    path: &str,
    names: &[&str],
    mut found: impl FnMut(&str, &str),
) -> Option<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    for tag in BufReader::new(archive.by_name(path).ok()?).split(b'<') {
        let tag = String::from_utf8(tag.ok()?).ok()?;
        let (name, attributes) =
            tag.split_once(char::is_whitespace).unwrap_or((tag.trim_end_matches(['/', '>']), ""));
        if names.contains(&local(name)) {
            found(local(name), attributes);
        }
    }
    Some(())
}

/// A name without its namespace.
fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name).trim()
}

fn attribute<'a>(mut attributes: &'a str, key: &str) -> Option<&'a str> {
    loop {
        let (name, rest) = attributes.split_once('=')?;
        let mut rest = rest.trim_start().chars();
        let (quote, value) = (rest.next()?, rest.as_str());
        let (value, rest) = value.split_once(quote)?;
        if local(name) == key {
            return Some(value);
        }
        attributes = rest;
    }
}

fn is_set(attributes: &str, key: &str) -> bool {
    matches!(attribute(attributes, key), Some("1" | "true"))
}
