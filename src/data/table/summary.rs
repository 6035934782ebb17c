//! Summary rows, which are not data: one of units below the header, and totals with what follows them.

use std::borrow::Cow;
use std::ops::Range;

use itertools::Itertools;

use super::{Backing, Frame};
use crate::data::number::{self, Mark, is_blank, is_number};
use crate::data::options::toml_text;
use crate::data::sql::{identifier, text_literal};
use crate::data::text::quoted;
use crate::diagnostic::Refusal;
use crate::tex::among;

const TOTALS: &str = "total totals subtotal sum sums overall average averages avg mean means median \
    sd std stdev stddev gesamt gesamtergebnis summe mittelwert somme moyenne totale totaal suma \
    итого всего 合计 合計 总计 σ ∑";
/// Beside a total, a row with one of these names is one too.
const STATISTICS: &str = "min minimum max maximum n count range mode variance var se sem iqr";
const UNITS: &str = "% s ms us µs μs ns sec secs seconds min minutes h hours d days years m cm mm km \
    nm µm g kg mg l ml b kb mb gb kib mib gib bytes hz khz mhz ghz v mv a ma w kw j k °c ° € $ eur \
    usd count unit units";
/// The words that mark a total among the rows. Those of one list are added up together.
const AMONG_ROWS: [&str; 2] = ["total totals subtotal", "all overall"];
/// How many rows are looked at to tell a column of numbers.
const SAMPLE: usize = 20;
/// The most rows of a computed table that are all searched for the word "total".
const MOST_SEARCHED: usize = 10_000;
/// The most rows of totals and notes at the end.
const FOOT: usize = 12;

#[derive(Debug, Clone)]
pub struct SummaryRow {
    pub row: usize,
    /// Whether it is a total, and not a row of units.
    pub is_total: bool,
    /// The text that marks it, by which a query can tell it from the others.
    pub label: String,
}

impl Frame {
    pub fn summary_rows(&self) -> &[SummaryRow] {
        self.summary_rows.get_or_init(|| match &self.backing {
            Backing::Files(files) if files.options.all_rows => Vec::new(),
            Backing::Files(files) => (files.parts.iter())
                .flat_map(|part| {
                    let grid = Grid {
                        rows: part.rows(),
                        columns: part.sheet.names.len(),
                        text: &|row, column| part.cell(row, column).into(),
                        mark: &|column| part.sheet_mark(column),
                    };
                    let found = grid.find(may_name_total(&part.sheet.source.text));
                    found
                        .into_iter()
                        .map(|found| SummaryRow { row: part.start + found.row, ..found })
                })
                .collect(),
            // In what a program made, a row is a total only if it says so.
            backing => {
                let text = |row, column| self.text(row, column);
                let grid = Grid {
                    rows: self.rows,
                    columns: self.names.len(),
                    text: &text,
                    mark: &|_| Mark::Point,
                };
                let mut found = grid.find(self.rows <= MOST_SEARCHED);
                found
                    .retain(|found| found.is_total && found.label.to_lowercase().contains("total"));
                if let Backing::Answer(carried) = backing {
                    found.extend_from_slice(carried);
                }
                found
                    .into_iter()
                    .sorted_by_key(|found| found.row)
                    .dedup_by(|a, b| a.row == b.row)
                    .collect()
            }
        })
    }

    /// The error for a summary row that `user`, a query or a chart, would include.
    pub fn summary_error(&self, summary: &SummaryRow, user: &str) -> Refusal {
        let row = match summary.label.is_empty() {
            true => "this row".into(),
            false => format!("the row {}", quoted(&summary.label)),
        };
        let what = if summary.is_total { "a total of others" } else { "a row of units" };
        let at = (0..self.names.len())
            .find(|&at| self.text(summary.row, at) == summary.label)
            .unwrap_or(0);
        let hint = self.files().map_or("leave it out with `where`".into(), |files| {
            let name = &self.names[at];
            let is_bare = name.starts_with(char::is_alphabetic)
                && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            let name = if is_bare { name.clone() } else { identifier(name) };
            let alike =
                self.summary_rows().iter().filter(|one| self.text(one.row, at) == one.label);
            let labels = alike.map(|one| text_literal(&one.label)).unique().collect_vec();
            let test = match &labels[..] {
                _ if summary.label.is_empty() => "is null".into(),
                [label] => format!("= {label}"),
                [_, _, _, _, _, _, ..] if summary.label.to_lowercase().contains("total") => {
                    "like '%total%'".into()
                }
                labels => format!("in ({})", labels.join(", ")),
            };
            let skip = files.options.advice("skip", &toml_text(&format!("{name} {test}")));
            format!("if it is data, add `rows=all`; if not, leave it out with `where`, or {skip}")
        });
        self.error(
            summary.row,
            at,
            format!("{row} seems to be {what}, and {user} would treat it as data"),
        )
        .hint(hint)
    }
}

/// A table whose cells are fetched on demand.
struct Grid<'a, 'f> {
    rows: usize,
    columns: usize,
    /// By row and column.
    text: &'f dyn Fn(usize, usize) -> Cow<'a, str>,
    mark: &'f dyn Fn(usize) -> Mark,
}

impl<'a> Grid<'a, '_> {
    /// In order. Unless a word for a total `may_occur`, only the first and the last rows are read.
    fn find(&self, may_occur: bool) -> Vec<SummaryRow> {
        if self.rows == 0 {
            return Vec::new();
        }
        let found = |row, is_total| {
            let label = self.row(row).find(|text| !text.is_empty() && !is_number(text));
            SummaryRow { row, is_total, label: label.unwrap_or_default().into() }
        };
        let foot = (2..self.rows).rev().take(FOOT).map(|row| (row, self.is_total(row)));
        let foot =
            foot.take_while(|&(row, is_total)| is_total || self.may_be_in_foot(row)).collect_vec();
        // A row without numbers that stands above them all is data.
        let top = foot.iter().rposition(|&(row, _)| self.has_number(row));
        let foot = &foot[..top.filter(|_| foot.iter().any(|row| row.1)).map_or(0, |top| top + 1)];
        let end = self.rows - foot.len();
        let units = (self.rows > 1 && self.is_units()).then(|| found(0, false));
        let first = self.is_sum_of_rest(end).then(|| found(0, true));
        let named = (0..self.columns).filter(|_| may_occur).flat_map(|column| {
            let is_candidate = |&row: &usize| {
                let text = (self.text)(row, column);
                text.len() < 80 && may_name_total(&text)
            };
            let candidates = (0..end).filter(is_candidate).collect_vec();
            AMONG_ROWS.map(|words| self.named_totals(column, &candidates, words, end)).concat()
        });
        let all = units
            .into_iter()
            .chain(named)
            .chain(first)
            .chain(foot.iter().map(|&(row, _)| found(row, true)));
        all.sorted_by_key(|found| found.row).dedup_by(|a, b| a.row == b.row).collect()
    }

    fn value(&self, row: usize, column: usize) -> Option<f64> {
        number::plain(&(self.text)(row, column), (self.mark)(column))?.parse().ok()
    }

    /// Whether `total` is the sum of these rows, of which at least `terms` are not zero.
    fn is_sum(
        &self,
        total: f64,
        rows: impl Iterator<Item = usize>,
        column: usize,
        terms: usize,
    ) -> bool {
        let (mut count, mut sum, mut has_negative) = (0, 0.0, total < 0.0);
        for term in rows.filter_map(|row| self.value(row, column)) {
            (count, sum) = (count + usize::from(term != 0.0), sum + term);
            has_negative |= term < 0.0;
            if !has_negative && sum > 2.0 * total {
                return false;
            }
        }
        count >= terms && (sum - total).abs() <= 1e-9 * total.abs()
    }

    /// Whether the first row is named, and holds the sums of the others up to `end`, as `World` does.
    fn is_sum_of_rest(&self, end: usize) -> bool {
        let Some((at, label)) = self.label(0).filter(|_| end >= 3) else {
            return false;
        };
        let numbers = (at..self.columns)
            .filter_map(|column| Some((column, self.value(0, column)?)))
            .collect_vec();
        let terms = if numbers.len() > 1 { 2 } else { 3 };
        let sums = numbers.iter().filter(|&&(column, total)| {
            is_distinctive(total) && self.is_sum(total, 1..end, column, terms)
        });
        let count = sums.count();
        count > 0
            && count >= numbers.len().min(2)
            && (1..end).all(|row| (self.text)(row, at) != label)
    }

    /// Those of the `candidates` that this column calls totals of the rows above `end`.
    ///
    /// `Total protein` is a name, and a recurring `total` may be a category, as of eclipses. They
    /// count if they add up to the other rows, or if `total` occurs once for each set of the others.
    /// `all` is often a category, so it counts only if it adds up or could be the others' mean.
    fn named_totals(
        &self,
        column: usize,
        candidates: &[usize],
        words: &'static str,
        end: usize,
    ) -> Vec<SummaryRow> {
        let split = |row: usize| {
            let lower = (self.text)(row, column).to_lowercase().replace(['-', ':', '.'], "");
            let lower = lower.replace("sub total", "subtotal").replace("grand total", "total");
            let word =
                words.split(' ').find(|word| lower.split(' ').any(|other| other == *word))?;
            let rest = lower.split(' ').filter(|other| *other != word).join(" ");
            self.has_number(row).then_some((row, word, rest))
        };
        let named = candidates.iter().copied().filter_map(split).collect_vec();
        if named.is_empty() {
            return Vec::new();
        }
        let others =
            (0..end).filter(|row| named.binary_search_by_key(row, |named| named.0).is_err());
        let labels = others
            .clone()
            .counts_by(|row| (self.text)(row, column).to_lowercase().replace(['-', ':', '.'], ""));
        // Published totals are often rounded apart from their parts.
        let adds_up = (0..self.columns).any(|at| {
            let total: f64 = named.iter().filter_map(|named| self.value(named.0, at)).sum();
            let sum: f64 = others.clone().filter_map(|row| self.value(row, at)).sum();
            total != 0.0 && end >= 3 * named.len() && (sum - total).abs() <= 0.005 * total.abs()
        });
        let bare = named.iter().filter(|(.., rest)| rest.is_empty()).count();
        let recurring = labels.values().filter(|&&count| count > 1).count();
        let is_regular =
            bare == 1 || (recurring > 1 && labels.values().all(|&count| count <= bare));
        let is_mean = named.iter().any(|named| named.1 == "all")
            && self.may_be_means(&named.iter().map(|named| named.0).collect_vec(), end);
        let is_total = |(_, word, rest): &&(usize, &str, String)| match *word {
            _ if adds_up => true,
            "subtotal" => true,
            "all" => is_mean,
            _ if rest.is_empty() => is_regular,
            _ => labels.contains_key(rest),
        };
        let found = |&(row, ..): &(usize, _, _)| SummaryRow {
            row,
            is_total: true,
            label: (self.text)(row, column).into(),
        };
        named.iter().filter(is_total).map(found).collect()
    }

    /// Whether in some column each of these rows lies between the values of its group. The groups are
    /// the runs of rows above them, or else the runs below them.
    fn may_be_means(&self, rows: &[usize], end: usize) -> bool {
        let starts = [0].into_iter().chain(rows.iter().map(|row| row + 1));
        let runs =
            starts.zip(rows.iter().chain([&end])).map(|(start, &end)| start..end).collect_vec();
        let is_between = |column: usize, row: usize, group: &Range<usize>| {
            let values = group.clone().filter_map(|row| self.value(row, column)).minmax();
            let both = self.value(row, column).zip(values.into_option());
            both.is_some_and(|(value, (least, most))| least < value && value < most)
        };
        (0..self.columns).cartesian_product([&runs[..], &runs[1..]]).any(|(column, groups)| {
            rows.iter().zip(groups).all(|(&row, group)| is_between(column, row, group))
        })
    }

    fn row(&self, row: usize) -> impl Iterator<Item = Cow<'a, str>> {
        (0..self.columns).map(move |column| (self.text)(row, column))
    }

    /// Whether the first rows below the very first have numbers there, and no text.
    fn is_numeric(&self, column: usize, end: usize) -> bool {
        let texts = (1..end.min(SAMPLE)).map(|row| (self.text)(row, column));
        let mut present = texts.filter(|text| !is_blank(text)).peekable();
        present.peek().is_some() && present.all(|text| is_number(&text))
    }

    fn is_units(&self) -> bool {
        let texts: Vec<_> = self.row(0).collect();
        let end = self.rows.saturating_sub(1).max(2);
        let (units, others): (Vec<_>, Vec<_>) = (0..self.columns)
            .filter(|&column| !is_blank(&texts[column]))
            .partition(|&column| self.is_numeric(column, end));
        let is_unit = |&column: &usize| {
            let text = texts[column].to_lowercase();
            text.starts_with(['(', '[']) || text.split('/').all(|part| among(UNITS, part))
        };
        let has_keys = (0..self.columns).any(|column| !self.is_numeric(column, end));
        // A dash is the unit of a pure number.
        let has_dash = texts.iter().any(|text| ["-", "–", "—"].contains(&&**text));
        if has_dash && self.columns > 1 && units.is_empty() && others.is_empty() {
            return true;
        }
        !texts.iter().any(|text| is_number(text))
            && !units.is_empty()
            && (units.iter().any(is_unit) || (others.is_empty() && (has_keys || units.len() > 1)))
    }

    fn has_number(&self, row: usize) -> bool {
        self.row(row).any(|text| is_number(&text))
    }

    /// Its first text, with the column.
    fn label(&self, row: usize) -> Option<(usize, Cow<'a, str>)> {
        self.row(row).enumerate().find(|(_, text)| !is_blank(text) && !is_number(text))
    }

    fn is_called(&self, row: usize, names: &str) -> bool {
        let name = |label: &str| label.to_lowercase().replace([' ', '-', ':', '.'], "");
        self.label(row).is_some_and(|(_, label)| label.len() < 20 && among(names, &name(&label)))
    }

    /// Whether it is a statistic, or a note such as the source.
    fn may_be_in_foot(&self, row: usize) -> bool {
        self.is_called(row, STATISTICS) || !self.has_number(row)
    }

    fn is_total(&self, row: usize) -> bool {
        let is_named = self.label(row).as_ref().is_some_and(|(column, label)| {
            let lower = label.to_lowercase();
            let mut words = lower
                .split(|c: char| c.is_whitespace() || ":(.*".contains(c))
                .filter(|word| !word.is_empty());
            let first = words.find(|&word| word != "grand").unwrap_or_default();
            // A method may be called "mean", but then it has other rows, or words after it.
            let whole = first == "total" || lower.contains('(') || words.next().is_none();
            among(TOTALS, first)
                && whole
                && (0..row).all(|above| (self.text)(above, *column) != *label)
        });
        is_named && self.has_number(row) || self.adds_up(row)
    }

    /// Whether its numbers are the sums of their columns, by more than one coincidence.
    fn adds_up(&self, row: usize) -> bool {
        let key = (self.text)(row, 0);
        let unlike = self.value(row, 0).is_none()
            && (key.split(' ').next().is_some_and(|word| word.eq_ignore_ascii_case("all"))
                || key.is_empty()
                || self.is_numeric(0, row));
        if !unlike && row < 3 {
            return false;
        }
        let is_sum = |column| {
            self.value(row, column)
                .filter(|&total| total != 0.0 && self.is_sum(total, 0..row, column, 2))
        };
        let sums: Vec<f64> = (0..self.columns).filter_map(is_sum).collect();
        if unlike {
            !sums.is_empty()
        } else {
            sums.len() > 1 && sums.into_iter().any(is_distinctive)
        }
    }
}

/// A quick test that is false of most texts with none of the words [`AMONG_ROWS`].
fn may_name_total(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
    let has_word = |word: &&str| {
        text.contains(word)
            && memchr::memmem::find_iter(bytes, word)
                .any(|at| !is_letter(at.wrapping_sub(1)) && !is_letter(at + word.len()))
    };
    ["otal", "OTAL", "verall", "VERALL"].iter().any(|part| text.contains(part))
        || ["all", "All", "ALL"].iter().any(has_word)
}

/// Whether a sum is unlikely to match by chance, as small counts do.
fn is_distinctive(sum: f64) -> bool {
    sum.abs() >= 10.0 || sum.fract() != 0.0
}
