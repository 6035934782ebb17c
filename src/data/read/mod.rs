//! From the bytes of a data file to its [`Sheet`], by the file's extension.

mod csv;
mod grid;
mod json;
mod levels;
pub mod mark;
mod plain;
mod sheet;
mod syntax;
mod workbook;
mod xlsx;

use std::sync::Arc;

pub use sheet::{MOST_BYTES, MOST_CELLS, Sheet, invalid_at};

use crate::diagnostic::{Code, Refusal, Source};

/// Where the table is in its file, as far as the author has said.
#[derive(Debug, Clone, Default)]
pub struct Place {
    /// The line that names the columns.
    pub header: Option<usize>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// A JSON Pointer.
    pub at: Option<String>,
    /// Whether a workbook's hidden rows and columns are data.
    pub keeps_hidden: Option<bool>,
    /// Whether a blank line in a table of one column is a missing value.
    pub keeps_blank: Option<bool>,
}

/// `name` is how messages name the file.
pub fn sheet(name: &str, bytes: Vec<u8>, place: &Place) -> Result<Sheet, Refusal> {
    let invalid =
        |refusal: Refusal| Refusal { code: Some(Code::InvalidData), ..refusal.in_file(name) };
    if bytes.starts_with(b"version https://git-lfs.") {
        let message = "this file is a Git LFS pointer, and its data was not fetched";
        return Err(invalid(Refusal::input(message).hint("run `git lfs pull`")));
    }
    let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let misplaced = match (extension.as_str(), place) {
        ("json" | "jsonl", Place { header: Some(_), .. }) => {
            "`header=` is for CSV files and workbooks"
        }
        (other, Place { sheet: Some(_), .. }) if other != "xlsx" => "`sheet=` is for workbooks",
        (other, Place { at: Some(_), .. }) if other != "json" => "`at=` is for .json files",
        ("xlsx", _) => return xlsx::read(name, &bytes, place),
        _ => "",
    };
    if !misplaced.is_empty() {
        return Err(Refusal::call(misplaced));
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| {
        invalid(Refusal::call("this file is not UTF-8 text").hint("save it again as UTF-8"))
    })?;
    let source = &Arc::new(Source::new(name, text));
    match extension.as_str() {
        "json" => {
            json::read(&source.text, place.at.as_deref()).and_then(|all| Sheet::new(source, all))
        }
        "jsonl" => json::read_lines(&source.text).and_then(|all| Sheet::new(source, all)),
        _ => csv::read(source, place),
    }
    .map_err(|error| sheet::locate(source, error))
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn read(name: &str, text: &str, at: Option<&str>) -> String {
        let place = Place { at: at.map(String::from), ..Place::default() };
        match sheet(name, text.into(), &place) {
            Ok(sheet) => {
                let row = |row| (0..sheet.names.len()).map(|at| sheet.get(row, at)).join(",");
                [sheet.names.join(",")].into_iter().chain((0..sheet.rows).map(row)).join("|")
            }
            Err(refusal) => refusal.to_string(),
        }
    }

    #[test]
    fn a_header_of_several_levels_is_one_row() {
        assert_eq!(
            read("a.csv", ",acc,n\n,mean,max\nm,,\na,1,2\n", None),
            "m,acc_mean,n_max|a,1,2"
        );
        assert_eq!(read("a.csv", ",acc,acc\n,mean,std\nm,,\na,1,2\n", None), "m,mean,std|a,1,2");
        assert_eq!(
            read("a.csv", ",,x,x,y\n,k,1,2,1\nm,s,,,\na,b,1,2,3\n", None),
            "m,s,x_1,x_2,y_1|a,b,1,2,3"
        );
        assert_eq!(
            read("a.csv", "m,acc,acc,n\n,mean,std,max\na,1,2,3\n", None),
            "m,acc_mean,acc_std,n_max|a,1,2,3"
        );
        assert_eq!(read("a.csv", ",x,y\na,1,2\nb,,\n", None), ",x,y|a,1,2|b,,");
    }

    #[test]
    fn a_quoted_gap_in_a_lone_column_is_a_row() {
        assert_eq!(read("a.csv", "v\n1\n\"\"\n3\n\n", None), "v|1||3");
        assert_eq!(read("a.csv", "k,v\na,1\n\"\"\n\nb,3\n", None), "k,v|a,1|b,3");
    }

    #[test]
    fn json_may_have_python_floats_and_other_keys_beside_its_rows() {
        let json =
            r#"{"cpu": {"n": 2}, "runs": [{"t": NaN, "all": [1, 2]}, {"t": -Infinity}], "a/b": 7}"#;
        assert_eq!(read("a.json", json, None), "t,all|NaN,[1, 2]|-Infinity,");
        assert_eq!(read("a.json", json, Some("/runs/0/all")), "value|1|2");
        assert_eq!(read("a.json", json, Some("/a~1b")), "value|7");
        assert!(read("a.json", json, Some("/run")).contains("the keys here are `cpu`, `runs`"));
        assert!(read("a.json", r#"{"a": [{"x": 1}], "b": [{"x": 2}]}"#, None).contains("`at=/a`"));
        assert!(read("a.json", "[1NaN]", None).contains("not JSON"));
    }

    #[test]
    fn spaces_do_not_change_the_shape_of_json() {
        let compact = r#"{"n":{"1":5,"3":6},"t":{"1":1,"3":2}}"#;
        assert_eq!(
            read("a.json", &compact.replace(':', ": "), None),
            read("a.json", compact, None)
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        /// One pair of quotation marks sends a file through the general reader.
        #[test]
        fn a_long_plain_file_reads_as_any_other(tail in r"(([a1]{0,2} ?,){1,2}[ 2b\x0b]{0,2}\n{1,2}|k,v,w\n|,,\n| , , \n){0,4}(c,3,4)?") {
            let file = |first: &str| format!("k,v,w\n{first},1,2\n{}{tail}", "a, 1,2\n".repeat(300));
            prop_assert_eq!(read("a.csv", &file("x"), None), read("a.csv", &file("\"x\""), None));
        }
    }
}
