//! Charts for a paper: panels, dots, limits, reference lines, and words at the ends of lines.

use itertools::Itertools;

use crate::charts::{Drawing, show};
use crate::harness::{Project, assert_has};

const RUNS: &str = "set,m,x,y\nsmall,a,1,1\nsmall,a,2,2\nsmall,b,1,3\nsmall,b,2,4\nlarge,a,1,100\nlarge,a,2,400\nlarge,b,1,50\nlarge,b,2,60\n";
const BLUE: &str = "stroke=\"#0f62a6\"";

#[test]
fn panels_have_one_legend_and_share_their_axes_unless_they_are_free() {
    let rise = |keys: &str| {
        let chart = Drawing::of(RUNS, &format!("x=x y=y by=m facet=set {keys}"));
        assert_eq!(
            chart
                .texts()
                .split('|')
                .filter(|text| ["a", "b", "small", "large"].contains(text))
                .count(),
            4
        );
        let lines = chart.outlines(&[BLUE, "stroke-width=\"1.6\""]);
        let [small, large] = [1, 2].map(|at| lines[at][0].1 - lines[at][1].1);
        large / small
    };
    assert!((rise("") - 300.0).abs() < 10.0, "{}", rise(""));
    assert!(rise("scales=free") < 4.0);
    let height = |name: &str, width: &str| {
        let chart = Drawing::of(
            RUNS,
            &format!("x=x y=y by=m facet=set scales=free order=large --width {width}"),
        );
        chart.labels().into_iter().find(|label| label.0 == name).unwrap().2
    };
    assert_eq!(height("large", "150mm"), height("small", "150mm"));
    assert!(height("large", "70mm") < height("small", "70mm"));
}

#[test]
fn a_limit_says_what_it_hides_and_never_cuts_a_bar() {
    assert_has(
        &Drawing::of(RUNS, "x=x y=y by=m facet=set ylim=,80").texts(),
        &["2 values lie outside"],
    );
    assert!(!Drawing::of(RUNS, "x=x y=y by=m facet=set ylim=0,500").texts().contains("outside"));
    let bars = "k,v\na,91\nb,92\n";
    show(bars, "view=bar ylim=90,").exits(2).says("bars start at zero").says("view=dot");
    show(bars, "ylim=90,").prints("Dot chart");
    show(bars, "view=bar ylim=0,91.5").exits(2).says("cut off");
    show(bars, "view=dot ylim=1,2").exits(2).says("no value lies within");
    show(bars, "view=dot ylim=2,1").exits(2).says("lower limit must come first");
    show(bars, "view=dot xlim=90,93").exits(2).says("use `ylim=`");
    show(bars, "view=dot log=y ylim=0,").exits(2).says("only positive");
}

#[test]
fn a_rule_lies_at_its_number_or_at_a_result_of_the_same_table() {
    let project = Project::new()
        .with("content/data/t.csv", "x,y\n1,10\n2,40\n")
        .with("content/values.toml", "mean = { sql = 'select avg(y) from t' }");
    for rule in ["25", "values.mean", "data.t?column=y&stat=mean"] {
        let chart = Drawing(
            project
                .run(&format!("show data.t rule={rule} rulelabel=Mean --format svg"))
                .exits(0)
                .stdout,
        );
        let lines = chart.outlines(&["stroke=\"#000000\"", "stroke-dasharray"]);
        assert_eq!(chart.value(lines.last().unwrap()[0].1, [0.0, 40.0]), 25.0, "{rule}");
        assert_has(&chart.texts(), &["Mean"]);
    }
}

#[test]
fn raw_rows_are_averaged_sorted_and_formatted() {
    let csv = "m,acc\na,0.5\na,0.7\nb,0.9\nb,0.8\nc,0.1\nc,0.2\n";
    let texts =
        Drawing::of(csv, "view=dot by=m y=acc stat=mean,sd order=descending as=0.0%").texts();
    assert_has(&texts, &["85.0|60.0|15.0|b|a|c|", "acc, mean ± sd (%)"]);
    let chosen = Drawing::of(csv, "view=bar x=m y=acc stat=mean highlight=b");
    assert_eq!(
        ["fill=\"#0f62a6\"", "fill=\"#929292\""].map(|ink| chosen.outlines(&[ink]).len()),
        [1, 2]
    );
}

#[test]
fn lines_are_named_at_their_ends_without_overlap() {
    let chart = Drawing::of("x,one,two\n1,1,5\n2,9.01,9\n", "ends=both places=2");
    let ends = chart
        .labels()
        .into_iter()
        .filter(|label| label.0.contains("one") || label.0.contains("two"));
    let (one, two) = ends.collect_tuple().unwrap();
    assert_eq!(
        [&*one.0, &*two.0].map(|text| text.split_whitespace().join(" ")),
        ["one 9.01", "two 9.00"]
    );
    assert!(two.2 - one.2 > 12.0);
}

#[test]
fn a_log_with_its_series_on_alternate_rows_has_lines() {
    let points = |csv: &str, keys: &str| {
        Drawing::of(csv, keys).outlines(&[BLUE, "stroke-width=\"1.6\""]).pop().unwrap().len()
    };
    assert_eq!(points("step,train,val\n1,9,\n1,,8\n2,7,\n2,,6\n3,5,\n3,,6\n", "x=step"), 3);
    assert_eq!(points("step,train,val\n1,9,\n2,,8\n3,7,\n4,,6\n", ""), 2);
    assert_eq!(points("step,train,val\n1,9,\n2,8,8\n3,7,\n4,6,6\n5,5,\n6,4,5\n", "y=val"), 3);
    assert_eq!(points("step,split,loss\n1,train,9\n1,val,8\n2,train,7\n2,val,6\n", ""), 2);
}

#[test]
fn bars_with_repeated_names_keep_every_name() {
    let rows =
        (1..=8).cartesian_product(["a", "b"]).map(|(n, m)| format!("{n}00000,{m},3\n")).join("");
    let count =
        |keys: &str| Drawing::of(&format!("n,m,t\n{rows}"), keys).texts().matches("00000").count();
    assert_eq!([count("view=bar"), count("view=bar x=n y=t")], [8, 16]);
}

#[test]
fn values_are_scaled_by_their_unit_and_not_by_their_title() {
    let has = |csv, keys, label| {
        let texts = Drawing::of(csv, keys).texts();
        assert!(texts.split('|').any(|text| text == label), "{keys}: {texts}");
    };
    has("k,acc\na,0.912\nb,0.5\n", "as=percent ylabel=Accuracy(%)", "91.2");
    has("k,acc\na,91.2%\nb,50%\n", "as=percent ylabel=Accuracy", "91.2");
    has("k,acc_pct\na,91.2\nb,50\n", "as=percent", "91.2");
    has("k,x,y\na,900 ms,1.5 s\nb,300 ms,2.5 s\n", "view=heatmap", "1500");
}
