//! Charts of the author's tables. Numbers are read back from the drawing, by its own axis.

use itertools::Itertools;
use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};

use crate::harness::{Project, Run, assert_has, attributes};

const RUNS: &str =
    "size,method,mean,sd\n1,a,10,1\n2,a,NA,NA\n4,a,30,2\n8,a,35,2\n1,b,5,1\n8,b,25,4\n";

pub fn show(csv: &str, keys: &str) -> Run {
    Project::new().with("content/data/t.csv", csv).run(&format!("show data.t {keys} --format svg"))
}

/// A chart's file.
pub struct Drawing(pub String);

impl Drawing {
    #[track_caller]
    pub fn of(csv: &str, keys: &str) -> Self {
        Self(show(csv, keys).exits(0).stdout)
    }

    /// Each label with its place.
    pub fn labels(&self) -> Vec<(String, f64, f64)> {
        let label = |element: &str| {
            let (tag, rest) = element.split_once('>').unwrap();
            let text = rest.split("</text>").next().unwrap().split(['<', '>']).step_by(2).collect();
            let [x, y] = ["x", "y"].map(|name| attributes(tag, name)[0].parse().unwrap());
            (text, x, y)
        };
        self.0.split("<text").skip(1).map(label).collect()
    }

    pub fn texts(&self) -> String {
        self.labels().into_iter().map(|(text, ..)| text).join("|")
    }

    /// The corners of each outline in the paths that have all of these attributes.
    pub fn outlines(&self, paint: &[&str]) -> Vec<Vec<(f64, f64)>> {
        let paths = self.0.lines().filter(|line| paint.iter().all(|paint| line.contains(paint)));
        let mut outlines = Vec::new();
        let data = paths.flat_map(|path| attributes(path, "d"));
        // The steps are relative, and their sums are rounded as they were before being written.
        let corner = |x: f64, y: f64| ((x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0);
        for segment in data.flat_map(SimplifyingPathParser::from) {
            match segment.unwrap() {
                Segment::MoveTo { x, y } => outlines.push(vec![corner(x, y)]),
                Segment::LineTo { x, y } => outlines.last_mut().unwrap().push(corner(x, y)),
                _ => {}
            }
        }
        outlines
    }

    /// The value at a height, between the first and the last line of the grid, to two places.
    pub fn value(&self, y: f64, [low, high]: [f64; 2]) -> f64 {
        let grid = self.outlines(&["#c4c4c4"]);
        let (from, to) = (grid[0][0].1, grid[grid.len() - 1][0].1);
        for (value, at) in [(low, from), (high, to)] {
            let is_tick = |(text, _, y): &(String, _, f64)| {
                text.replace('−', "-").parse() == Ok(value) && (y - at).abs() < 6.0
            };
            assert!(self.labels().iter().any(is_tick), "no tick {value} among {}", self.texts());
        }
        ((low + (high - low) * (y - from) / (to - from)) * 100.0).round() / 100.0
    }
}

const BLUE_LINE: [&str; 2] = ["stroke=\"#0f62a6\"", "stroke-width=\"1.6\""];

#[test]
fn bars_start_at_zero_and_their_labels_tell_them_apart() {
    let bars = Drawing::of("k,v\na,99.95\nb,99.99\nc,100\nd,NA\ne,-20\n", "");
    assert!(bars.texts().starts_with("99.95|99.99|100|n/a|−20|"), "{}", bars.texts());
    let ends =
        |bar: &Vec<(f64, f64)>| [0, 2].map(|corner| bars.value(bar[corner].1, [-20.0, 100.0]));
    let ends = bars.outlines(&["fill=\"#0f62a6\""]).iter().map(ends).collect_vec();
    assert_eq!(ends, [[0.0, 99.95], [0.0, 99.99], [0.0, 100.0], [0.0, -20.0]]);
}

#[test]
fn a_missing_value_breaks_its_line_and_errors_reach_both_ways() {
    let chart = Drawing::of(RUNS, "y=mean by=method error=sd");
    let heights = |paint: &[&str]| {
        let each = |outline: &Vec<(f64, f64)>| {
            outline.iter().map(|&(_, y)| chart.value(y, [0.0, 40.0])).collect_vec()
        };
        chart.outlines(paint).iter().map(each).collect_vec()
    };
    // The first is the sample in the legend.
    assert_eq!(heights(&BLUE_LINE)[1..], [[30.0, 35.0]]);
    let whiskers = heights(&["stroke=\"#c8500a\"", "stroke-width=\"0.9\""]);
    assert_eq!([&whiskers[0], &whiskers[3]], [&[4.0, 6.0], &[21.0, 29.0]]);
}

#[test]
fn dates_and_logarithms_lie_at_their_true_distances() {
    let share = |csv: &str, keys: &str| {
        let line = &Drawing::of(csv, keys).outlines(&BLUE_LINE)[0];
        ((line[1].0 - line[0].0) / (line[2].0 - line[0].0) * 100.0).round()
    };
    assert_eq!(share("day,v\n2024-03-09,1\n2024-02-28,2\n2024-03-01,3\n", ""), 20.0);
    assert_eq!(share("day,v\n28/02/2024,1\n01/03/2024,2\n09/03/2024,3\n", ""), 20.0);
    assert_eq!(share("month,v\n2023-01,1\n2023-04,2\n2024-01,3\n", ""), 25.0);
    assert_has(&Drawing::of("season,v\n2010-11,1\n2011-12,2\n", "").texts(), &["2010-11|2011-12"]);
    let ambiguous = "day,v\n01/02/2024,1\n02/02/2024,2\n05/03/2024,3\n";
    assert_eq!([share(ambiguous, "dates=dmy"), share(ambiguous, "dates=mdy")], [3.0, 25.0]);
    assert_has(&Drawing::of(ambiguous, "view=line").texts(), &["The rows are evenly spaced"]);
    show(ambiguous, "x=day").exits(1).says("are ambiguous");
    assert_eq!(share("n,v\n1,1\n10,2\n10000,3\n", "log=x"), 25.0);
    assert_has(&Drawing::of("day,v\n2023-11-20,1\n2024-03-10,2\n", "").texts(), &["Jan|2024"]);
}

#[test]
fn a_histogram_counts_each_value_once_and_an_edge_upwards() {
    let csv = "v\n0.1\n0.15\n0.2\n0.3\n0.3\n0.35\nNA\n0.4\n";
    let chart = Drawing::of(csv, "view=histogram bins=3");
    let counts = chart
        .outlines(&["#c9dff2"])
        .iter()
        .map(|bar| chart.value(bar[0].1, [0.0, 4.0]))
        .collect_vec();
    assert_eq!(counts, [2.0, 1.0, 4.0]);
    assert_has(&chart.texts(), &["1 row with a missing value is not shown."]);
}

#[test]
fn a_box_has_the_quartiles_of_its_group() {
    let csv = "g,v\na,1\nb,7\na,2\na,3\na,4\nb,9\na,5\n";
    let chart = Drawing::of(csv, "view=box");
    let ends =
        |body: &Vec<(f64, f64)>| [0, 2].map(|corner| chart.value(body[corner].1, [0.0, 9.0]));
    assert_eq!(
        chart.outlines(&["#c9dff2"]).iter().map(ends).collect_vec(),
        [[2.0, 4.0], [7.5, 8.5]]
    );
}

#[test]
fn a_heat_map_is_the_same_from_long_rows_and_from_a_wide_table() {
    let long = "a,b,v\nq,y,4\np,x,1\np,y,2\n";
    let cells = "4|n/a|2|1|q|p|y|x|";
    for (csv, keys) in
        [(long, ""), (long, "x=b y=a"), (long, "x=b by=a"), ("a,y,x\nq,4,\np,2,1\n", "")]
    {
        assert_has(&Drawing::of(csv, &format!("view=heatmap {keys}")).texts(), &[cells]);
    }
}

#[test]
fn rows_that_cannot_be_drawn_are_counted_or_refused() {
    let gaps = "x,y\n1,1\n,2\n3,\n4,4\n";
    assert_has(
        &Drawing::of(gaps, "view=scatter").texts(),
        &["2 rows with a missing value are not shown."],
    );
    assert_has(
        &Drawing::of(gaps, "view=line").texts(),
        &["1 row with a missing value is not shown."],
    );
    assert_has(&Drawing::of("depth,y\n2,1\n4,2\nNone,3\n", "view=line").texts(), &["2|4|None"]);
    for (csv, keys, status, message) in [
        ("x,y\n0,1\n1,2\n", "log=x", 1, "t.csv:2:1: `0` cannot be on a logarithmic axis"),
        ("x,y,e\n1,1,-1\n", "error=e", 1, "t.csv:2:5: `-1` is a negative error"),
        ("x,y,a,b\n1,5,1,2\n", "error=a,b", 1, "t.csv:2:3: `5` is not between 1 and 2"),
        ("x,y,e\n1,50%,2\n", "error=e", 1, "t.csv:2:7: `2` is in another unit than `y`"),
        ("x,y,z,e\n1,1,2,3\n", "error=e y=z,y", 2, "does not say which"),
        (
            "x,y\n2024-01-31,1\n2024-02-01,2\nTotal,3\n",
            "y=y",
            1,
            "t.csv:4:1: `Total` is not a date",
        ),
        (
            "a,b,v\np,x,1\np,x,2\n",
            "view=heatmap",
            1,
            "t.csv:3:5: an earlier row has the same `a` and `b`",
        ),
        ("a,b,v\np,x,1\np,x,2\n", "view=bar by=b", 1, "their bars would hide each other"),
        ("k,n\na,1\nb,2\nTotal,3\n", "view=box y=n", 1, "t.csv:4:1: the row `Total` seems"),
        ("k,n\na,1\nb,2\nTotal,3\n", "view=histogram x=n", 1, "the chart would treat it as data"),
        (RUNS, "y=meen", 2, "did you mean `mean`?"),
        (RUNS, "view=pie", 2, "expected one of line, bar, dot"),
        (RUNS, "view=box error=sd", 2, "`error=` does not apply to `view=box`"),
        (RUNS, "xlabel=$\\input{a}$", 2, "cannot have `\\input`"),
    ] {
        show(csv, keys).exits(status).says(message);
    }
}

#[test]
fn errors_are_found_by_the_ending_of_their_names() {
    let chart = Drawing::of("k,a,a_sd,b,b_sd\nx,10,1,20,2\n", "error=sd");
    assert_has(&chart.0, &["Bar chart of a, b by k"]);
    assert_eq!(chart.outlines(&["stroke=\"#000000\"", "stroke-width=\"1\""]).len(), 6);
}

#[test]
fn a_title_may_hold_a_formula_or_a_price() {
    let project = Project::new().with("content/data/t.csv", RUNS);
    let tikz = project.run("show data.t xlabel=$n^2$ ylabel=US$ --format tikz").exits(0).stdout;
    assert_has(&tikz, &["{$n^2$}", r"{US\$}"]);
}

#[test]
fn text_keeps_its_size_at_any_width_of_a_column() {
    for width in [70.0, 85.0, 170.0] {
        let chart = Drawing::of(RUNS, &format!("by=method view=bar --width {width}mm"));
        let units: f64 =
            attributes(&chart.0, "viewBox")[0].split(' ').nth(2).unwrap().parse().unwrap();
        for size in attributes(&chart.0, "font-size") {
            let points = size.parse::<f64>().unwrap() * width / units * 72.0 / 25.4;
            assert!((7.0..9.0).contains(&points), "{points} pt at {width} mm");
        }
    }
}

#[test]
fn lines_and_bars_keep_their_addresses_and_other_views_have_their_own() {
    let page = "![A](show:data.t?view=bar&scale=log)\n\n![B](show:data.t?view=box&x=method)\n";
    let project = Project::page(page).with("content/data/t.csv", RUNS);
    project.write("content/site.toml", "publish = ['data/']");
    project.run("build").exits(0);
    let files =
        project.tree("site/results/data.t").into_keys().filter(|file| file.ends_with(".svg"));
    assert_eq!(
        files.collect_vec(),
        ["scale-log.bar.svg", "scale-log.line.svg", "view-box_x-method.box.svg"]
    );
}

#[test]
fn a_downloaded_svg_needs_no_font() {
    let svg = Drawing::of(RUNS, "by=method").0;
    let used = attributes(&svg, "xlink:href");
    assert!(
        used.len() > 20 && used.iter().all(|link| attributes(&svg, "id").contains(&&link[1..]))
    );
    assert!(svg.lines().filter(|line| line.contains("<text")).all(|line| !line.contains("fill=")));
    // Only the viewer's fonts may have these, so they stay text.
    let svg = Drawing::of("k,v\n数独,1\n", "").0;
    assert!(svg.lines().any(|line| line.contains("数独") && line.contains("fill=\"#000000\"")));
}

#[test]
fn an_absent_bar_is_marked_unless_series_only_colour_the_names() {
    assert_has(&Drawing::of("k,g,v\na,x,1\na,y,2\nb,y,3\n", "by=g").texts(), &["1|n/a|2|3|"]);
    let labels = Drawing::of("k,g,v\na,x,10.5\nb,y,20.5\n", "by=g").labels();
    let place = |wanted: &str| labels.iter().find(|(text, ..)| text == wanted).map(|label| label.1);
    assert_eq!([place("10.5"), place("20.5"), place("n/a")], [place("a"), place("b"), None]);
}
