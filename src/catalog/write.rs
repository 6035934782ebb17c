//! A finding as a file.

use std::borrow::Borrow;

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Cell, Fact, Finding, Format, Heading, Query, Refusal, Selection, Table};
use crate::number::Style;
use crate::scene::{Look, Print, Scene, Sheets};

/// A site's PNG is for slides and previews of links, as the SVG and PDF beside it serve for print.
const SITE_DPI: u32 = 120;

impl Finding {
    /// The formats that this finding can be written in.
    pub(crate) fn formats(&self) -> Vec<Format> {
        let printable = |scene: &Scene| scene.print(Look::default()).check_fonts().is_ok();
        // Pages hold an author's names, of which the still figures may show only some.
        let has_fonts = self.figures.iter().all(|figure| printable(figure.scene()))
            && self.pages.iter().all(|pages| pages().iter().all(printable));
        let usable = |format: &Format| has_fonts || !matches!(format, Format::Png | Format::Pdf);
        self.offered().filter(usable).collect()
    }

    /// The formats that suit this finding's parts, which is known without drawing anything.
    fn offered(&self) -> impl Iterator<Item = Format> {
        let downloads = self.downloads.iter().map(|&(format, _)| format);
        let others = downloads.filter(|format| matches!(format, Format::Other { .. }));
        Format::among(others).into_iter().filter(|&format| match format {
            _ if self.downloads.iter().any(|(known, _)| *known == format) => true,
            Format::Text | Format::Json | Format::Tex => true,
            Format::Csv => self.select_table().is_ok(),
            _ => format.is_picture() && !self.figures.is_empty(),
        })
    }

    /// The selected part as a site offers it. An SVG or PNG is the figure as its page first shows
    /// it, and so is a long PDF, since hundreds of designs with all their blocks would swell the site.
    /// `earlier` reads the file that the last build wrote, which is reused if it is the same PNG.
    pub(crate) fn write(
        &self,
        query: &Query,
        selection: &Selection,
        format: Format,
        earlier: impl FnOnce() -> Vec<u8>,
    ) -> Result<Vec<u8>, Refusal> {
        let look = Look { dpi: Some(SITE_DPI), ..Look::default() };
        let scene = || self.select_figure(selection).map(|figure| figure.scene());
        let print = || scene().map(|scene| scene.print(look));
        match format {
            Format::Svg => Ok(print()?.svg().into()),
            Format::Png => print()?.png_reusing(&earlier()).map_err(Refusal::call),
            Format::Pdf if scene()?.is_long() => print()?.pdf().map_err(Refusal::call),
            _ => self.write_as(query, selection, format, Look::default()),
        }
    }

    /// The selected part in a format. `look` matters to figures only.
    pub(crate) fn write_as(
        &self,
        query: &Query,
        selection: &Selection,
        format: Format,
        look: Look,
    ) -> Result<Vec<u8>, Refusal> {
        let look = Look { width: look.width.or(self.width), ..look };
        let block = selection.block.filter(|_| !format.is_picture());
        let fact = self.select(&Selection { block, ..selection.clone() })?;
        if let Some((_, write)) = self.on_request.iter().find(|(known, _)| *known == format) {
            return write().map(String::into_bytes);
        }
        let explained = format.is_picture() && self.no_figure.is_some();
        if !explained && !self.offered().contains(&format) {
            let (name, names) = (&query.name, self.offered().map(Format::name).join(", "));
            let format = format.name();
            let refusal =
                Refusal::call(format!("{name} has no {format} form here; it has {names}"));
            let found = Some(self.statement.clone()).filter(|statement| !statement.is_empty());
            return Err(Refusal { hint: found, ..refusal });
        }
        let whole = *selection == Selection::default();
        let is_part = !selection.is_whole() || selection.view.is_some();
        let general =
            matches!(format, Format::Text | Format::Csv | Format::Tex) || format.is_picture();
        if let Some((_, write)) =
            self.downloads.iter().find(|(known, _)| *known == format && (whole || !general))
        {
            return Ok(write());
        }
        if let Some(pages) = self.pages.as_ref().filter(|_| whole && format == Format::Pdf) {
            return picture(&pages(), format, look);
        }
        if format.is_picture() {
            let scene = self.select_figure(selection)?.part(selection)?;
            let has_pages = matches!(format, Format::Pdf | Format::Tikz);
            let sheets = scene.sheets(if has_pages { Sheets::Pages } else { Sheets::One });
            return picture(&sheets, format, look);
        }
        let (table, style) = (self.select_table(), selection.style);
        Ok(match (format, fact.map(|fact| &fact.value)) {
            (Format::Text, Some(value)) => format!("{}\n", value.styled(style)).into(),
            (Format::Text, None) => to_text(&table?.styled(style)).into(),
            (Format::Json, _) => (indented(&self.to_json(query, fact), "\n") + "\n").into(),
            (Format::Csv, _) if style == Style::default() => table?.to_csv(),
            (Format::Csv, _) => table?.styled(style).to_csv(),
            (Format::Tex, Some(value)) if is_part || self.table.is_none() => {
                format!("{}\n", value.for_reader(style).to_latex()).into()
            }
            (Format::Tex, _) => table?.for_reader(style).to_latex().into(),
            _ => unreachable!("the others are pictures, or are offered only as downloads"),
        })
    }

    fn to_json(&self, query: &Query, fact: Option<&Fact>) -> Json {
        let describe = |fact: &Fact| {
            let (level, detail) = (fact.evidence.level().to_string(), fact.evidence.detail());
            let mut json =
                json!({ "value": fact.value.to_json(), "evidence": level, "detail": detail });
            if let Some(interval) = fact.evidence.interval() {
                json["interval"] = json!(interval);
            }
            json
        };
        let mut json =
            fact.map_or_else(|| json!({ "evidence": self.level().to_string() }), describe);
        json["query"] = query.to_string().into();
        let texts = [
            ("title", &self.title),
            ("statement", &self.statement),
            ("method", &self.method),
            ("credit", &self.credit),
        ];
        for (key, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            json[key] = text.as_str().into();
        }
        for named in &self.facts {
            json["facts"][&named.name] = describe(&named.fact);
        }
        if let Some(table) = &self.table {
            let rows: Vec<Vec<_>> = table
                .rows
                .iter()
                .map(|row| row.iter().map(|cell| cell.fact.value.to_json()).collect())
                .collect();
            json["table"] = json!({ "columns": table.columns, "rows": rows });
        }
        json
    }
}

/// JSON in which a table has a line for each row. `start` is what starts the present line.
fn indented(json: &Json, start: &str) -> String {
    let inner = format!("{start}  ");
    match json {
        Json::Object(fields) if !fields.is_empty() => {
            let field = |(key, value): (&String, _)| {
                format!("{inner}{}: {}", json!(key), indented(value, &inner))
            };
            format!("{{{}{start}}}", fields.iter().map(field).join(","))
        }
        Json::Array(rows) if rows.iter().any(Json::is_array) => {
            format!("[{}{start}]", rows.iter().map(|row| format!("{inner}{row}")).join(","))
        }
        _ => json.to_string(),
    }
}

/// The file of some sheets, of which an SVG or a PNG has one.
fn picture(sheets: &[impl Borrow<Scene>], format: Format, look: Look) -> Result<Vec<u8>, Refusal> {
    let prints: Vec<Print> = sheets.iter().map(|sheet| sheet.borrow().print(look)).collect();
    match format {
        Format::Svg => Ok(prints[0].svg().into()),
        Format::Png => prints[0].png().map_err(Refusal::call),
        Format::Tikz => Ok(prints.iter().map(Print::tikz).join("\\par\\noindent\n").into()),
        _ => Print::pdf_pages(&prints).map_err(Refusal::call),
    }
}

/// A deviation follows its value after "±", and the best value has a star.
fn to_text(table: &Table) -> String {
    let headings = table.headings();
    let text = |row: &[Cell], heading: &Heading| {
        let deviation = heading.deviation.map(|at| row[at].fact.value.to_string());
        let deviation = deviation.filter(|text| !text.is_empty()).map(|text| format!(" ± {text}"));
        let Cell { fact, is_best, .. } = &row[heading.column];
        format!(
            "{}{}{}",
            if *is_best { "*" } else { "" },
            fact.value,
            deviation.unwrap_or_default()
        )
    };
    let name = |heading: &Heading| match heading.group.is_empty() {
        true => heading.name.clone(),
        false => table.columns[heading.column].clone(),
    };
    let rows =
        table.rows.iter().map(|row| headings.iter().map(|heading| text(row, heading)).collect());
    let lines: Vec<Vec<String>> =
        std::iter::once(headings.iter().map(name).collect()).chain(rows).collect();
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let layout: Vec<(usize, bool)> =
        headings.iter().enumerate().map(|(at, heading)| (width(at), heading.is_numeric)).collect();
    let set = |line: &Vec<String>| {
        let pad = |(text, &(width, numeric)): (&String, &(usize, bool))| {
            let padding = " ".repeat(width - text.chars().count());
            if numeric { padding + text } else { format!("{text}{padding}") }
        };
        format!("{}\n", line.iter().zip(&layout).map(pad).collect::<Vec<_>>().join("  ").trim_end())
    };
    lines.iter().map(set).collect()
}

impl Table {
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    pub(crate) fn to_csv(&self) -> Vec<u8> {
        let inert = |text: String| {
            if text.len() > 1 && text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
                format!("'{text}")
            } else {
                text
            }
        };
        let field = |cell: &Cell| match &cell.fact.value {
            value if value.to_string().starts_with('<') && value.exact().is_some() => {
                value.plain().into()
            }
            value if value.number().is_some() => value.to_string(),
            value => inert(value.to_string()),
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = self.columns.iter().cloned().map(inert).collect::<Vec<_>>();
        for record in std::iter::once(header)
            .chain(self.rows.iter().map(|row| row.iter().map(field).collect()))
        {
            writer.write_record(record).expect("rows are equally long, and memory can be written");
        }
        writer.into_inner().expect("memory can be written")
    }
}
