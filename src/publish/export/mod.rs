//! A project's labelled and named figures and tables, and its values, as files for a paper.
//!
//! Several exports with different options may share a folder. A file goes when its label does.

mod values;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use itertools::Itertools;

use crate::catalog::{Format, Refusal, Selection, Table, Value};
use crate::diagnostic::{Code, Diagnostic, Error, Span, in_order};
use crate::document::{
    Body, Computed, Content, Document, Figure, Grid, Nodes, Stretch, Summary, Target, stretches,
};
use crate::files::address;
use crate::number::Number;
use crate::output;
use crate::render::latex::Writer;
use crate::scene::Look;
use crate::tex;

pub const FORMATS: [Format; 6] =
    [Format::Svg, Format::Png, Format::Pdf, Format::Tikz, Format::Csv, Format::Tex];

/// What is to be exported, and how.
pub struct Export {
    /// Some of [`FORMATS`].
    pub formats: Vec<Format>,
    /// Labels, of which each may end in `*`. With none, everything is exported.
    pub only: Vec<String>,
    pub look: Look,
    /// Whether the folder is only compared with what would be written.
    pub is_check: bool,
}

/// A figure or table that a page labels, or that the settings name.
struct Exhibit<'a> {
    label: Cow<'a, str>,
    source: Source<'a>,
}

enum Source<'a> {
    Page(usize, &'a Figure, &'a Span),
    Settings(&'a Computed),
}

enum Product<'a> {
    Result(&'a Exhibit<'a>, &'a Computed, Selection, Format),
    /// The author's own image, by its path from `content/`.
    Image(&'a str),
    Ready(Vec<u8>),
}

impl Export {
    /// Writes the folder, and returns the number of files asked for, and the warnings.
    pub fn write(
        &self,
        document: &Document,
        folder: &Path,
    ) -> Result<(usize, Vec<Diagnostic>), Error> {
        let exhibits = exhibits(document)?;
        self.check_names(&exhibits)?;
        let (mut products, mut warnings) = (BTreeMap::new(), Vec::new());
        for exhibit in exhibits.iter().filter(|exhibit| self.wants(&exhibit.label)) {
            products.extend(exhibit.products(document, &self.formats, &mut warnings));
        }
        if self.wants("values") && self.formats.contains(&Format::Tex) {
            let file = values::file(document, &mut warnings);
            products.insert(values::FILE.into(), Product::Ready(file.into()));
        }
        let count = products.len();
        let all = exhibits.iter().flat_map(|one| one.products(document, &FORMATS, &mut Vec::new()));
        let names = all.map(|(name, _)| name).chain([values::FILE.into()]);
        let earlier = names.filter(|name| !products.contains_key(name)).collect();

        let warnings = Mutex::new(warnings);
        let addresses = products.keys().map(String::as_str).collect_vec();
        let render = |address: &str| match &products[address] {
            Product::Ready(bytes) => Ok(bytes.into()),
            Product::Image(path) => document.asset(path).map(Cow::Owned),
            Product::Result(exhibit, result, selection, format) => {
                let locate = |message| exhibit.locate(format!("{address}: {message}"));
                let bytes = (result.finding.write_as(&result.query, selection, *format, self.look))
                    .map_err(|refusal| locate(refusal.message))?;
                if matches!(format, Format::Tex | Format::Tikz) {
                    let complaint = tex::complaint(&String::from_utf8_lossy(&bytes));
                    let warning = complaint.map(|message| locate(message).warning());
                    warnings.lock().expect("adding a warning cannot panic").extend(warning);
                }
                Ok(bytes.into())
            }
        };
        match self.is_check {
            true => output::compare(folder, output::Owner::Export, &addresses, &earlier, render),
            false => {
                output::write_some(folder, output::Owner::Export, &addresses, &earlier, render)
            }
        }?;
        let warnings = warnings.into_inner().expect("adding a warning cannot panic");
        Ok((count, in_order(warnings)))
    }

    fn wants(&self, label: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|pattern| matches(pattern, label))
    }

    fn check_names(&self, exhibits: &[Exhibit]) -> Result<(), Refusal> {
        let labels = || exhibits.iter().map(|exhibit| &*exhibit.label).chain(["values"]);
        let unknown = self.only.iter().find(|only| !labels().any(|label| matches(only, label)));
        let Some(pattern) = unknown else { return Ok(()) };
        let refusal = Refusal::call(format!("no figure or table has the label `{pattern}`"));
        Err(refusal.hint("a label may end in `*`").suggest(pattern, labels()))
    }
}

/// An error for each exported table that a manuscript inputs and that is out of date. A figure
/// depends on the options of its export, so only `export --check` can compare it.
pub fn stale_tables(document: &Document) -> Vec<Diagnostic> {
    let (mut errors, exhibits) =
        (Vec::new(), LazyCell::new(|| exhibits(document).unwrap_or_default()));
    for path in &document.papers.exported {
        let name = address::split(path).1;
        let named =
            exhibits.iter().filter(|exhibit| name.strip_suffix(".tex") == Some(&exhibit.label));
        for (_, product) in
            named.flat_map(|exhibit| exhibit.products(document, &[Format::Tex], &mut Vec::new()))
        {
            let current = match product {
                Product::Ready(bytes) => Some(bytes),
                Product::Result(_, result, selection, format) => {
                    result.finding.write_as(&result.query, &selection, format, Look::default()).ok()
                }
                Product::Image(_) => None,
            };
            if current != document.files.source(path).ok().map(|old| old.text.clone().into_bytes())
            {
                let error = Diagnostic::in_file(
                    Code::StaleExport,
                    document.files.name(path),
                    "this table is out of date",
                );
                errors.push(error.hint("run `walecki export` again").fatal());
            }
        }
    }
    errors
}

fn matches(pattern: &str, label: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == label, |start| label.starts_with(start))
}

/// A page may show a named figure under the label that it has anyway, but no other.
fn exhibits(document: &Document) -> Result<Vec<Exhibit<'_>>, Diagnostic> {
    let of_page = |page: usize| {
        document.pages[page].gather(|node| {
            let Content::Figure(figure) = &node.content else { return None };
            Some(Exhibit {
                label: figure.id.as_deref()?.into(),
                source: Source::Page(page, figure, &node.span),
            })
        })
    };
    let mut all = (0..document.pages.len()).flat_map(of_page).collect_vec();
    for result in &document.declared {
        let label = match result.query.name.split_once('.') {
            Some(("figures", name)) => format!("fig-{name}"),
            Some(("tables", name)) => format!("tbl-{name}"),
            _ => continue,
        };
        match all.iter().find(|other| other.label == label) {
            None => all.push(Exhibit { label: label.into(), source: Source::Settings(result) }),
            Some(Exhibit { source: Source::Page(_, figure, _), .. })
                if figure.result().is_some_and(|shown| shown.query == result.query) => {}
            Some(other) => {
                let message =
                    format!("this and {} would both be exported as {label}", result.query);
                return Err(other.locate(message).hint("rename one of them"));
            }
        }
    }
    Ok(all)
}

impl Exhibit<'_> {
    /// The files of this exhibit in some formats, each with its name.
    fn products<'a>(
        &'a self,
        document: &'a Document,
        formats: &[Format],
        warnings: &mut Vec<Diagnostic>,
    ) -> Vec<(String, Product<'a>)> {
        let formats = |pictures| {
            formats.iter().copied().filter(move |format| format.is_picture() == pictures)
        };
        let name = |ending: &str| format!("{}.{ending}", self.label);
        let file = |format: Format, product| (name(format.extension()), product);
        let written = |result: &'a Computed, selection: &Selection, pictures| {
            let product =
                |format| file(format, Product::Result(self, result, selection.clone(), format));
            formats(pictures).map(product).collect()
        };
        let of_result = |result: &Summary, selection: &Selection, pictures| {
            written(&document.results[&result.query], selection, pictures)
        };
        let (page, figure) = match self.source {
            Source::Page(page, figure, _) => (page, figure),
            Source::Settings(result) => {
                return written(result, &Selection::default(), !result.drawings.is_empty());
            }
        };
        match &figure.body {
            Body::Grid(grid) => {
                let mut writer = Writer::new(None);
                writer.page = Some(page);
                let mut typed = |format| match format {
                    Format::Tex => writer.grid(grid).tabular().into(),
                    _ => texts(grid).to_csv(),
                };
                let files = formats(false)
                    .map(|format| file(format, Product::Ready(typed(format))))
                    .collect();
                warnings.extend(writer.warnings);
                files
            }
            Body::Table(result, _, Selection { style, .. }) => {
                of_result(result, &Selection { style: *style, ..Selection::default() }, false)
            }
            // Naming the view gives the page's figure, where the result has a PDF of its own.
            Body::Drawing(result, drawing) => {
                let (view, block, style) =
                    (Some(drawing.name.into()), drawing.block, drawing.style);
                of_result(result, &Selection { view, block, style, ..Selection::default() }, true)
            }
            Body::Image(_) if formats(true).next().is_none() => Vec::new(),
            Body::Image(image) => match &image.source {
                Target::File(path, _) if document.assets.contains(path) => {
                    let ending = Path::new(path).extension().unwrap_or("image".as_ref());
                    vec![(name(&ending.to_string_lossy().to_lowercase()), Product::Image(path))]
                }
                _ => {
                    let message = "this image is not a file of the project, and is not exported";
                    warnings.push(self.locate(message.into()).warning());
                    Vec::new()
                }
            },
        }
    }

    fn locate(&self, message: String) -> Diagnostic {
        match self.source {
            Source::Page(_, _, span) => Diagnostic::new(Code::Printing, span.clone(), message),
            Source::Settings(result) => Diagnostic::in_file(Code::Printing, &result.query, message),
        }
    }
}

/// The texts of a table that is typed in Markdown, with its formulas between dollar signs.
fn texts(grid: &Grid) -> Table {
    let text = |cell: &Nodes| -> String {
        let spell = |stretch| match stretch {
            Stretch::Words(words) => words,
            Stretch::Formula(tex) => format!("${tex}$"),
        };
        stretches(cell).into_iter().map(spell).collect()
    };
    let mut rows = grid.rows.iter().map(|row| row.iter().map(text));
    let mut table = Table::new(rows.next().into_iter().flatten());
    // A negative number must not be taken for a spreadsheet's formula.
    let value = |text: String| match Number::read(&text) {
        Some(number) => Value::typed(number, text),
        None => text.into(),
    };
    rows.for_each(|row| table.row(row.map(|text| value(text).into())));
    table
}
