//! The judge, the audit and fixes, on text in which `«…»` is a claim and `$…$` a formula.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::catalog::{Fact, Query, Request, Selection, Value};
use crate::diagnostic::{Diagnostic, Edit, Source, Span};
use crate::number::{Number, Numeral, Relation, Style, Term, Unit};
use crate::tex::MARKS;

/// A value such as `0.5`, `1024 B` or `12 million`. A `!` says that its column has larger numbers.
fn value(text: &str) -> Value {
    let (digits, unit) = text
        .split_once(' ')
        .map_or((text, None), |(digits, unit)| (digits, Some(Unit::named(unit))));
    let plain = digits.trim_end_matches('!');
    Value::typed(Number::read(plain).unwrap(), plain).in_column(unit, plain != digits)
}

/// The claims take the values in turn. `a,b` are two values of one claim.
pub fn passage(text: &str, values: &str, style: Style) -> Passage {
    let source = Arc::new(Source::new("page", text.into()));
    let span = |part: &str| {
        let start = part.as_ptr().addr() - source.text.as_ptr().addr();
        Span::new(&source, start..start + part.len())
    };
    let mut values = values.split(';');
    let mut claim = |part: &str| {
        let selection = Selection { style, ..Selection::default() };
        let request = Request {
            query: Query { name: "a.b".into(), arguments: Vec::new() },
            selection,
            is: None,
        };
        let all = values
            .next()
            .unwrap()
            .split(',')
            .map(|one| (request.clone(), Fact::computed(value(one))));
        Claim::new(Role::Claim, all.collect(), "a.b", span(part))
    };
    let mut passage = Passage::default();
    for (index, stretch) in source.text.split('$').enumerate() {
        let parts = stretch.split(['«', '»']).enumerate();
        if index % 2 == 1 {
            let tex =
                stretch.replace('«', &MARKS[0].to_string()).replace('»', &MARKS[1].to_string());
            let claims = parts.filter(|(at, _)| at % 2 == 1).map(|(_, part)| claim(part)).collect();
            passage.push_formula(&tex, &span(stretch), claims, |_| Some((span(stretch), false)));
            continue;
        }
        for (at, part) in parts {
            let start = passage.text.len();
            passage.push(part, Origin::Exact(span(part)));
            if at % 2 == 1 {
                passage.push_claim(start, claim(part));
            }
        }
    }
    passage
}

fn errors(text: &str, values: &str) -> Vec<Diagnostic> {
    judge(&passage(text, values, Style::default()))
}

/// A text without `«` is all one claim.
#[track_caller]
fn compare(values: &str, right: &[&str], wrong: &[&str]) {
    for (text, is_right) in
        right.iter().map(|text| (text, true)).chain(wrong.iter().map(|text| (text, false)))
    {
        let marked = if text.contains('«') { text.to_string() } else { format!("«{text}»") };
        let errors = errors(&marked, values);
        assert_eq!(
            errors.is_empty(),
            is_right,
            "{text} for {values}: {:?}",
            errors.first().map(|error| &error.message)
        );
    }
}

fn fixed(text: &str, values: &str) -> String {
    let mut edits: Vec<Edit> =
        errors(text, values).into_iter().flat_map(|error| error.edits).collect();
    edits.sort();
    Edit::apply(&edits, text).unwrap()
}

/// The numerals with this kind of status, joined by `|`.
pub fn marked(text: &str, values: &str, is_wanted: fn(Status) -> bool) -> String {
    let passage = passage(text, values, Style::default());
    let marks =
        Auditor::new([], true).marks(&passage).into_iter().filter(|mark| is_wanted(mark.status));
    marks.map(|mark| &passage.text[mark.range]).collect::<Vec<_>>().join("|")
}

#[test]
fn integers_are_exact_however_they_are_grouped() {
    compare(
        "1235520",
        &[
            "1235520",
            "1,235,520",
            "1 235 520",
            "1.235.520",
            "12,35,520",
            "1.2e6",
            "1.2 million",
            "«1» 235 520",
            "«1.2»M",
        ],
        &["1235521", "1235,52,0", "1,240,000", "-1235520", "1.3e6", "", "1235,520", "1,235 520"],
    );
    compare(
        "768",
        &[
            "768.0",
            "2⁸ · 3",
            "768 cubes",
            "at least 2⁸ · 3 cubes",
            "Table 2 «768»",
            "«768» 100-metre runs",
            "5–«768»",
        ],
        &[
            "7,68",
            "76.8",
            "768.4",
            "0,768",
            "0e4",
            "«768»½",
            "3,«768»",
            "«768» 000",
            "«768»k",
            "«768» hundred",
        ],
    );
    compare("314159", &["314,159"], &["3,14159", "3 14159"]);
    compare("6670903752021072936960", &["6.67 × 10²¹"], &["6670903752021072936961", "6.68e21"]);
    compare("100;200;300", &["«100» «200» «300»"], &[]);
}

#[test]
fn a_power_is_exact_and_a_scale_keeps_its_first_digit() {
    compare("576", &["6e2", "0.6 thousand"], &["10³", "10^{3}", "1e3", "a thousand"]);
    compare("1e-8", &["10^{-8}"], &["10^{-7}", "10^8"]);
    compare("980000", &["a million", "1.0 million"], &["1,000,000", "10⁶"]);
    compare("0.3333333333333333", &["1/3"], &["33/100"]);
    compare(
        "21",
        &[r"$6.67 \times 10^{«21»}$", "$«21»^2$", "$«21»k$", "$x - «21»$"],
        &["«21»²", r"$«21»\text{k}$"],
    );
}

#[test]
fn numbers_may_be_words() {
    compare(
        "24",
        &["twenty-four", "Twenty four", "twenty-«four»"],
        &["twenty", "four", "two dozen"],
    );
    compare("0", &["no", "None", "zero", "0"], &["one", "%", "."]);
}

#[test]
fn decimals_are_compared_at_the_precision_typed() {
    compare(
        "0.72940512",
        &[
            "73%",
            "72.9%",
            "72.94 %",
            "0.73",
            ".729",
            "73 per cent",
            "≈ 0.7",
            "«73» percentage points",
            "(73%)",
        ],
        &["72%", "73.0%", "72.9", "85%", "1", "«0.73»%"],
    );
    compare(
        "1.625",
        &["1.62×", "1.63x", "1.6 times", "1.6-fold", "r = 1.6", "F1 = 1.6"],
        &["1.7×", "1.64"],
    );
    compare("3.12", &["Python «3.12»"], &["Python «3.1»"]);
}

#[test]
fn a_bound_is_never_rounded_wherever_its_sign_stands() {
    compare(
        "0.8996",
        &[
            "< 0.9",
            "≤ 90%",
            "p > 10^{-6}",
            "0.5 < p ≤ 0.9",
            "0.9 > p",
            "at least 89%",
            "p < «.95»",
            "no more than «0.9»",
        ],
        &[
            "≥ 90%",
            "< 0.8996",
            "0.9 < p",
            "0.9 < p < 1",
            "0.1 < 0.2",
            "over 0.9",
            "«0.9» < p",
            "$p > «0.9»$",
            "«90»% or more",
        ],
    );
    compare(
        "0.0504",
        &["p = «0.05»", "0.01 < «0.05»", "a -> «0.05»"],
        &["p < «0.05»", "p_1 < «0.05»", "F1 < «0.05»", "less\nthan «0.05»"],
    );
}

#[test]
fn a_comparator_in_doubt_is_a_bound_only_inside_a_claim() {
    compare("5", &["averaged over «5» runs"], &["«over 5»"]);
    compare(
        "9",
        &["none needs more than «nine»", "Never more than «9»"],
        &["No. It needs more than «9»"],
    );
    compare("9.04", &["no errors in «more than 9» runs"], &["never more than «9»"]);
    compare("8", &["«over 5»"], &["averaged over «5» runs"]);
    compare("99.96", &["under «100»"], &["over «100»", "«100»+ cases"]);
}

#[test]
fn a_sign_reaches_past_a_currency() {
    compare("2.5", &["€«2.5»", "1–€«2.5»", "1 +/-«2.5»"], &["-€«2.5»", "€-«2.5»", "(−«2.5»)"]);
    compare("-2.5", &["-€«2.5»", "$y = 2x «-2.5»$"], &["€«2.5»"]);
}

#[test]
fn a_value_has_one_unit() {
    compare(
        "25504333657 B",
        &["«23.75» GiB", "25.5 GB", "25.5 billion bytes", "25504333657"],
        &["«23.75» GB", "«25504333657» s", "23.75"],
    );
    compare("90 s", &["a «1.5»-minute run", "90,000 ms"], &["«90» ms", "«90» years"]);
    compare("90", &["«90» ms", "«90» GiB", "90%"], &["«1.5» min", "9000%"]);
    compare("0.8 %", &["0.8%", "«0.8»%", "0.8"], &["80%"]);
    compare("0.8!", &["0.8%", "«0.8» per cent"], &["80%"]);
    compare("1.2 million", &["«1.2» million", "1,200 thousand", "1.2"], &["1.2 billion"]);
    compare("1.2", &[], &["«1.2» million"]);
    compare("5 M", &["«5»M"], &[]);
    compare("5 MB/s", &["«5» MB/s"], &["«5» GB/s"]);
}

#[test]
fn digits_places_and_percent_set_the_reading() {
    let holds =
        |text, values, keys| judge(&passage(text, values, Style::read(keys).unwrap())).is_empty();
    let verdicts = ["«5,400»", "«5.4e3»", "«5,432»", "«5,400.0»", "«5,500»", "«5e3»"];
    assert_eq!(
        verdicts.map(|text| holds(text, "5432", [None, Some("2"), None])),
        [true, true, false, false, false, false]
    );
    assert!(holds("«1»", "0.6", [Some("0"), None, None]));
    assert!(holds("«74.0(1.5)»", "0.73956,0.01495", [None, None, Some("percent")]));
    assert!(holds("«150»%", "1.5", [None, None, Some("percent")]));
}

#[test]
fn several_numbers_share_what_ends_them() {
    for (text, values) in [
        ("«86.0 ± 8.0»", "86,8"),
        ("«86 +/- 8%»", "0.86,0.08"),
        ("«86» ± 8%", "0.86,0.08"),
        ("«86.4» ± «2.1%»", "0.864;0.021"),
        ("«86.4%» ± «2.1»", "0.864;0.021"),
        ("«1.3-1.8 million»", "1.3e6,1.8e6"),
        ("«500–1.2 million»", "500,1.2e6"),
        ("between «45» and «60»%", "0.45;0.6"),
        ("an area of «0.93» and «12»% fewer", "0.93;0.12"),
        ("«(1.2 ± 0.3) × 10^{3}»", "1200,300"),
        ("«−2 to −1»", "-2,-1"),
        ("«five of 9»", "5,9"),
        ("«5/9»", "5,9"),
        ("«0.5 [−0.1, 1.1]»", "0.5,-0.1,1.1"),
        ("«t(8) = 13.2»", "8,13.2"),
    ] {
        compare(values, &[text], &[]);
    }
    compare("0.45;0.6", &[], &["From «0.45»–«60»%"]);
}

#[test]
fn a_fix_keeps_the_style_and_leaves_what_is_not_a_matter_of_digits() {
    for (text, values, expected) in [
        ("€«11.9»M, «11»k", "12400000;12400", "€«12.4»M, «12»k"),
        (
            "«4.9» percentage points, «20.00» GiB",
            "0.052;25504333657 B",
            "«5.2» percentage points, «23.75» GiB",
        ),
        ("«1.0 × 10²» «Three» «−.5»", "4e-7;8;-0.73", "«4.0 × 10⁻⁷» «Eight» «−.7»"),
    ] {
        assert_eq!(fixed(text, values), expected);
    }
    for (text, values) in [
        ("p < «0.01»", "0.0312"),
        ("-€«2.5»", "2.5"),
        ("«2.5»", "-2.7"),
        ("«5.2» percentage points", "0.052!"),
        ("«12.1» mln", "12400000"),
        ("Python «3.9»", "3.12"),
        ("«76»9", "768"),
        ("«p = 0.03»", "0.0000004"),
    ] {
        assert!(!errors(text, values).is_empty() && fixed(text, values) == text, "{text}");
    }
}

#[test]
fn the_audit_counts_whatever_may_be_a_result() {
    for (text, numbers) in [
        ("It took 1,250.5 ms, or 10ms, for 73% of 1.2 million runs.", "1,250.5|10|73%|1.2 million"),
        ("From -3 to −.5, 1.3–1.8, and a 9x9 or 4×4 grid", "-3|−.5|1.3|1.8|9|9|4|4"),
        ("About 6.67 × 10²¹ or 10³, in 2005; ½ of them", "6.67 × 10²¹|10³|2005|½"),
        (
            "Ten, eleven, twenty-four and a hundred, in the twenty-first run",
            "eleven|twenty-four|a hundred",
        ),
        ("A mean of 86 (8), a top-10 run, and in that case 12.", "86|8|10|12"),
        ("For 1/6 of them, per step 3 ms on a 48-bit bus", "1/6|3|48"),
        ("需要100秒和2.5倍, １２ or ٤٢ or 𝟕, 用M13", "100|2.5|１２|٤٢|𝟕"),
        ("Women (45) and men (8), with Recall@10=0.93 and Pearson R 0.9", "45|8|0.93|0.9"),
        ("It took 1800s, or 30d for 40m2 and 12.5cm3", "1800|30|40|12.5"),
        ("In May 25 patients died. Cases 120 and 340", "25|120|340"),
        ("See Table 2. 40 rows, on page 3, 50 of them", "40|50"),
        ("five percent, nine of ten; cases (15) rose; 1:25.", "five percent|nine|15|1|25"),
        ("Controls (2000) had problems 12 times, and Java 40 times slower", "2000|12|40"),
        (
            r"$n = 40$, $p = 0.03$, $95\%$, $3.2 \pm 0.1$, F1 $= 0.5$, $p < 10^{-6}$",
            "40|0.03|95%|3.2|0.1|0.5|10^{−6}",
        ),
        (r"$n = 4$, $x^2 + 12y = 40$, $K_{16}$, $a \equiv 12 \pmod{13}$", ""),
    ] {
        assert_eq!(marked(text, "", |status| status == Status::Unchecked), numbers);
    }
    assert_eq!(
        marked("$«t(8) = 13.2»$ and «R^{2} = 0.9»", "13.2;0.9", |status| status
            == Status::Unchecked),
        "8"
    );
}

#[test]
fn each_numeral_that_the_audit_passes_over_has_a_rule() {
    for (rule, text) in [
        (Rule::Name, "M13, x86_64, SHA-256, C++17, 0x1F, 3D, é7, v1.2.3, 2-SAT, 64-bit"),
        (Rule::Ordinal, "the 2nd, the twenty-first"),
        (Rule::Address, "https://a.org/12, 10.md, arXiv:2601.00165 and a1@b.org"),
        (
            Rule::Date,
            "On 26 July 2005, July 26, 2005, in Sept. 2005, 2005-07-26, 26/7/2005 at 12:30 UTC, the 1990s, Roe et al. (2004)",
        ),
        (Rule::Version, "Version 2.1, 1.2.3, Rust 1.95, Python 3.8 - 3.12"),
        (Rule::Pointer, "Theorem 3, steps 2, 3 and 4, pp. 3–5, equation (4)"),
        (Rule::Marker, "We (1) cut, (2) fold and (3) glue as in [2], §4.1 and #12, in O(1)"),
        (Rule::SmallWord, "one of two ways"),
    ] {
        let marks = Auditor::new([], true).marks(&passage(text, "", Style::default()));
        let odd = marks.iter().filter(|mark| mark.status != Status::Skipped(rule));
        assert_eq!(
            odd.map(|mark| (&text[mark.range.clone()], mark.status)).collect::<Vec<_>>(),
            [],
            "{text}"
        );
        assert!(
            marks.len() > 1
                && include_str!("../../docs/numbers.md")
                    .contains(&format!("| `{}` |", rule.name()))
        );
    }
}

#[test]
fn a_formula_may_round_a_decimal() {
    let holds = |text| {
        let [(_, left), (relation, right)] = Relation::split(text)[..] else { panic!("{text}") };
        relation.holds_between(&Term::read(left).unwrap(), &Term::read(right).unwrap())
    };
    for text in ["1/3 = 0.33", "2^{10} ≈ 1000", "2^{10} ≈ 10^3", "2/3 ≈ 0.66", "3! ≠ 5", "1 ≤ 1"]
    {
        assert!(holds(text), "{text}");
    }
    for text in ["1/3 = 0.34", "7/2 = 4", "2^{10} = 1000", "2^{10} ≈ 2100", "2^8 ≈ 1000", "1 < 1"]
    {
        assert!(!holds(text), "{text}");
    }
}

/// The comparator, sign, currency, digits, scale and unit of a quantity, and a value near it.
fn quantities() -> impl Strategy<Value = ([String; 6], String)> {
    let comparator = select(vec!["", "", "", "< ", "≥ ", "more than ", "at most ", "≈ "]);
    let scale = select(vec![("", 0), ("", 0), (" million", 6), ("k", 3), (" × 10³", 3)]);
    let unit = select(vec![
        ("", "", 0),
        ("%", "", -2),
        ("%", " %", 0),
        (" ms", " s", -3),
        (" GB", " B", 9),
        (" people", "", 0),
    ]);
    let parts = (comparator, select(vec!["", "", "-", "−"]), select(vec!["", "€"]), scale, unit);
    (parts, 1..3000i64, 0..3i64, -30..30i64, any::<bool>()).prop_map(
        |((comparator, sign, currency, scale, unit), digits, places, error, is_close)| {
            let numeral = Numeral {
                number: Number::decimal(digits, -places),
                place: -places,
                scale: crate::number::Scale::One,
            };
            let near = (digits * 10 + if is_close { error / 6 } else { error * 20 })
                * if sign.is_empty() { 1 } else { -1 };
            let parts = [comparator, sign, currency, &numeral.to_string(), scale.0, unit.0]
                .map(String::from);
            (parts, format!("{near}e{}{}", scale.1 + unit.2 - places - 1, unit.1))
        },
    )
}

fn bracketed(parts: &[String; 6], first: usize, last: usize) -> String {
    format!(
        "It was {}«{}»{} in all.",
        parts[..first].concat(),
        parts[first..=last].concat(),
        parts[last + 1..].concat()
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn moving_the_brackets_within_a_quantity_never_changes_the_verdict((parts, value) in quantities(), first in 0..=3usize, last in 3..6usize) {
        let holds = |first, last| errors(&bracketed(&parts, first, last), &value).is_empty();
        prop_assert_eq!(holds(first, last), holds(0, 5));
    }

    #[test]
    fn a_fix_is_true_and_final_and_changes_only_digits((parts, value) in quantities(), first in 0..=3usize, last in 3..6usize) {
        let text = bracketed(&parts, first, last);
        let new = fixed(&text, &value);
        if new != text {
            let frame = |text: &str| text.replace(|c: char| c.is_numeric() || ".⁻".contains(c), "");
            prop_assert!(errors(&new, &value).is_empty(), "{}", new);
            prop_assert!(["", "≈ "].contains(&parts[0].as_str()));
            prop_assert_eq!(frame(&new), frame(&text));
        }
        prop_assert_eq!(fixed(&new, &value), new);
    }

    #[test]
    fn only_the_value_agrees_with_an_integer(typed in r"[-+−]?[0-9 ,._^{}%é/!()]{0,9}") {
        let agrees = |value| errors(&format!("«{typed}»"), value).is_empty();
        prop_assert!(!(agrees("12") && agrees("13")));
    }

    #[test]
    fn no_text_stops_the_reader(parts in prop::collection::vec(r"([0-9]{1,3}|[ ,.<=±−–%€()/^{}×²é½xek+-]|one|over| of |million|GB|Table ){0,6}", 5), is_formula: bool) {
        let edge = if is_formula { "$" } else { "" };
        let text = format!("{}{edge}«{}»{}«{}»{edge}{}", parts[0], parts[1], parts[2], parts[3], parts[4]);
        let new = fixed(&text, "12;0.5,3");
        prop_assert!(errors(&new, "12;0.5,3").len() <= errors(&text, "12;0.5,3").len(), "{} became {}", text, new);
        marked(&text, "12;0.5,3", |_| true);
    }
}
