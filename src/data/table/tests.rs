//! The types and units of columns, and the values that they show.

use std::sync::Arc;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::types::unit_of_name;
use super::{FileSet, Frame, Part, Use, cells, text_of};
use crate::catalog::Fact;
use crate::data::number::{Mark, plain};
use crate::data::options::Options;
use crate::data::read;

/// The table of a CSV text. `keys` are as in a query, such as `types=v:text units=t:s`.
pub fn frame(csv: &str, keys: &str) -> Arc<Frame> {
    let mut options = Options::default();
    for (key, value) in keys.split_whitespace().filter_map(|pair| pair.split_once('=')) {
        options.set(key, value).unwrap();
    }
    let sheet = read::sheet("t.csv", csv.into(), &options.place).unwrap();
    let part = Part::new(sheet.into(), Vec::new(), &options);
    Frame::of_files(
        FileSet::new(options, vec![part], Fact::reported("", "t.csv"), Vec::new()).unwrap(),
    )
    .into()
}

fn column(name: &str, cells: &str, keys: &str) -> Arc<Frame> {
    let rows = cells.split('|').enumerate().map(|(row, cell)| format!("r{row},{cell}\n"));
    frame(&format!("k,{name}\n{}", rows.collect::<String>()), keys)
}

/// Its type, its unit and what a query sees.
fn typed(name: &str, cells: &str, keys: &str) -> String {
    let frame = column(name, cells, keys);
    frame.column(1).map_or_else(
        |error| error.message,
        |column| {
            let unit = column.r#type.unit.iter().map(|unit| format!(" in {unit}")).join("");
            format!("{}{unit}: {}", column.type_name(), column.cells.iter().map(text_of).join("|"))
        },
    )
}

#[test]
fn a_type_follows_from_all_the_cells() {
    for (cells, expected) in [
        ("1|NA|-3", "integer: 1||-3"),
        ("1|2.50|inf", "decimal: 1|2.5|Infinity"),
        ("1|none|3", "integer: 1|none|3"),
        ("True|no|1|", "boolean: 1|0|1|"),
        ("2024-01-31|3 Feb 2024", "date: 2024-01-31|2024-02-03"),
        ("007|120", "text: 007|120"),
        ("9f3c2e1|1234e56|7654321", "text: 9f3c2e1|1234e56|7654321"),
        ("7B|13B|350M", "text: 7B|13B|350M"),
        ("45%|0|7.5%", "decimal in fraction: 0.45|0|0.075"),
        ("9 ms|10ms", "duration in ms: 9|10"),
        ("9 ms|1.5 s", "duration in s: 0.009|1.5"),
        ("1 KiB|808 bytes", "integer in B: 1024|808"),
        ("59:30|1:02:03", "duration in s: 3570|3723"),
        ("09:30|09:30:15", "`09:30` may be hours and minutes, or minutes and seconds"),
        ("\"1,234 ms\"|2 ms", "`1,234 ms` may mean 1234 or 1.234"),
        ("9 ms|2 GB", "text: 9 ms|2 GB"),
        ("9 ms|10", "`10` has no `ms`, but `9 ms` in its column has"),
    ] {
        assert_eq!(typed("v", cells, ""), expected);
    }
    assert!(typed("v", "3.10|3.9.1", "").starts_with("version"));
}

#[test]
fn a_declaration_settles_the_type_and_the_unit() {
    for (cells, keys, expected) in [
        ("1.10|1.1", "types=v:text", "text: 1.10|1.1"),
        ("007|120|000", "types=v:integer", "integer: 7|120|0"),
        ("y|N|0", "types=v:boolean", "boolean: 1|0|0"),
        ("45%|55", "units=v:%", "integer in %: 45|55"),
        ("1 KiB|512 B", "units=v:KiB", "decimal in KiB: 1|0.5"),
        ("09:30|09:30:15", "units=v:min", "duration in min: 570|570.25"),
        ("9:05", "units=v:h", "`9:05` cannot be converted to the unit of its column"),
        ("1|2.5", "types=v:integer", "`2.5` is not of the declared type, integer"),
        ("1|soon", "types=v:date", "`1` is not of the declared type, date"),
        ("9 ms", "units=v:B", "`9 ms` cannot be converted to the unit of its column"),
    ] {
        assert_eq!(typed("v", cells, keys), expected);
    }
}

#[test]
fn per_cent_in_a_header_is_a_whole_word() {
    for name in ["error_pct", "Share (%)", "F1 %", "percent", "% solved"] {
        assert_eq!(typed(name, "0.8", ""), "decimal in %: 0.8", "{name}");
    }
    for name in ["perceptron", "percentile", "95% CI", "F1@50%"] {
        assert_eq!(typed(name, "0.8", ""), "decimal: 0.8", "{name}");
    }
}

#[test]
fn a_header_may_name_a_size_or_a_time() {
    let unit = |name| unit_of_name(name).map_or("-".into(), |unit| unit.to_string());
    let named = ["ms", "time_ms_mean", "Time (s)", "Peak [GiB]", "Seconds", "wait (min)"];
    assert_eq!(named.map(unit).join(" "), "ms ms s GiB s min");
    for name in
        ["ms_ssim", "MB/s", "tokens_per_s", "year", "time_min", "Params (B)", "Cohen's d", "s"]
    {
        assert_eq!(unit(name), "-", "{name}");
    }
}

#[test]
fn only_what_could_be_versions_is_ambiguous() {
    let check = |name, cells| {
        let r#type = column(name, cells, "").type_of(1).unwrap();
        [Use::Group, Use::Sort].map(|purpose| r#type.check(purpose).is_err())
    };
    assert_eq!(check("v", "3.8|3.9|3.10"), [false, true]);
    assert_eq!(check("v", "1.1|1.2|1.10"), [true, true]);
    assert_eq!(check("python", "3.9|3.12"), [false, true]);
    assert_eq!(check("v", "Control|control"), [true, true]);
    assert_eq!(check("torch", "1.13|2.9|2.12"), [false, true]);
    assert_eq!(check("seconds", "2.9|2.12"), [false; 2]);
    let measurements = ["2.9|2.12|3.456", "2.9|2.12|2.47", "2.9|2.12|2.05", "0.9|0.12", "2.9|3.12"];
    for clean in ["0.80|0.90|0.1|0.2", "1.10|1.25|2.50", "1|1.0|2.5", "1.5|1.50|1.05", "A|a"]
        .into_iter()
        .chain(measurements)
    {
        assert_eq!(check("v", clean), [false; 2], "{clean}");
    }
}

#[test]
fn a_value_keeps_its_digits_and_has_its_unit() {
    let values = |cells, keys| {
        let values = column("v", cells, keys).values(1, &[0, 1]).unwrap().into_iter().flatten();
        values
            .map(|value| {
                (
                    value.plain().to_owned(),
                    value.number().unwrap(),
                    value.unit().map(|unit| unit.to_string()),
                )
            })
            .collect_vec()
    };
    let value = |text: &str, number, unit: &str| (text.to_owned(), number, Some(unit.to_owned()));
    assert_eq!(
        values("1.50 GiB|3 MiB", ""),
        [value("1.50 GiB", 1.5, "GiB"), value("3 MiB", 3.0, "MiB")]
    );
    assert_eq!(
        values("45%|55", "units=v:%"),
        [value("45%", 0.45, "fraction"), value("55", 55.0, "%")]
    );
    let may_be_fraction = |cells| {
        column("v", cells, "").values(1, &[0]).unwrap()[0].as_ref().unwrap().may_be_fraction()
    };
    assert_eq!([may_be_fraction("0.8|0.9"), may_be_fraction("0.8|4.5")], [true, false]);
}

#[test]
fn totals_are_found_wherever_they_stand() {
    for (csv, rows) in [
        (
            "k,v\nEast,1\nEast,2\nEast Total,3\nWest,4\nWest Total,4\nGrand Total,7\n",
            &[2, 4, 5][..],
        ),
        ("k,v\nWorld,70\nAsia,40\nEurope,10\nAfrica,20\n", &[0]),
        ("y,sex,v\n2020,Total,3\n2020,M,1\n2020,F,2\n2021,Total,7\n2021,M,3\n2021,F,4\n", &[0, 3]),
        ("y,sex,rate\n1,Total,5.5\n1,M,5\n1,F,6\n2,Total,7.4\n2,M,7\n2,F,8\n", &[0, 3]),
        ("eclipse,v\nTotal,7\nRing,4\nTotal,2\nPartial,1\nPartial,3\nPartial,5\n", &[]),
        ("k,v\nTotal protein,7\nAlbumin,4\nUrea,5\nSodium,1\n", &[]),
        ("k,v\na,10\nb,6\nc,4\n", &[]),
    ] {
        assert_eq!(
            frame(csv, "").summary_rows().iter().map(|summary| summary.row).collect_vec(),
            rows,
            "{csv}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_quick_reader_of_numbers_agrees_with_the_general_one(text in r"-?[0-9]{0,9}\.?[0-9]{0,9}[.e-]?") {
        if let Some(quick) = cells::short_number(&text) {
            let general = plain(&text, Mark::Point);
            prop_assert_eq!(Some(quick), general.as_deref().map(cells::number));
        }
    }
}
