//! A data file's columns as plain lists, in which `link` looks for a paper's numbers.

use rusqlite::types::ValueRef;
use rustc_hash::FxHashMap;

use super::table::Kind;
use super::{EXTENSIONS, load, source};
use crate::catalog::{Files, Refusal};
use crate::number::Unit;

pub struct Field {
    pub name: String,
    /// For each row, the place of its cell among `texts`.
    pub codes: Vec<u32>,
    /// Each distinct cell, as it is first typed.
    pub texts: Vec<String>,
    /// For each row its number or NaN, if this is a column of numbers.
    pub numbers: Vec<f64>,
    pub unit: Option<Unit>,
    /// Whether it has a number beyond −1 or 1.
    pub is_large: bool,
}

/// Whether a file's name is that of a table.
pub fn is_table(path: &str) -> bool {
    let extension = path.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    extension
        .is_some_and(|extension| extension != "sql" && EXTENSIONS.contains(&extension.as_str()))
}

/// The columns that can be read, typed as `data?path=…` types them.
pub fn fields(files: &Files, path: &str) -> Result<Vec<Field>, Refusal> {
    let frame = load::frame(files, &source::options_of_path(files, path)?)?;
    let field = |(at, name): (usize, &String)| {
        let column = frame.column(at).ok()?;
        let (mut known, mut texts) = (FxHashMap::default(), Vec::new());
        let codes = column.cells.iter().enumerate().map(|(row, cell)| {
            let identity = match cell {
                ValueRef::Integer(integer) => (1, integer as u64, &[][..]),
                ValueRef::Real(real) => (2, real.to_bits(), &[][..]),
                ValueRef::Text(bytes) | ValueRef::Blob(bytes) => (3, 0, bytes),
                ValueRef::Null => (0, 0, &[][..]),
            };
            *known.entry(identity).or_insert_with(|| {
                texts.push(if cell == ValueRef::Null {
                    String::new()
                } else {
                    frame.text(row, at).trim().into()
                });
                texts.len() as u32 - 1
            })
        });
        let codes = codes.collect();
        let number = |cell| match cell {
            ValueRef::Integer(integer) => integer as f64,
            ValueRef::Real(real) => real,
            _ => f64::NAN,
        };
        // With many words among its numbers, it names things and measures none.
        let is_numeric = column.r#type.kind == Kind::Number && column.words() * 10 < frame.rows;
        let numbers =
            if is_numeric { column.cells.iter().map(number).collect() } else { Vec::new() };
        Some(Field {
            name: name.clone(),
            codes,
            texts,
            numbers,
            unit: column.r#type.unit.clone(),
            is_large: column.r#type.is_large,
        })
    };
    Ok(frame.names.iter().enumerate().filter_map(field).collect())
}
