//! Whatever the data and the width, every label can be read: it is inside, large and clear.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::scene::{Anchor, Item, Point};

/// The least and the greatest corner of the ink of a label.
fn bounds(at: Point, label: &Label) -> (Point, Point) {
    let (width, half) = (label.width(), 0.35 * label.size);
    let start = match label.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => -width / 2.0,
        Anchor::End => -width,
    };
    let turns = label.angle / 360.0;
    let corners = [start, start + width].into_iter().cartesian_product([-half, half]);
    let corners =
        corners.map(|(x, y)| at + Point::polar(x, turns + 0.25) + Point::polar(y, turns + 0.5));
    let (xs, ys): (Vec<f64>, Vec<f64>) = corners.map(|corner| (corner.x, corner.y)).unzip();
    let [(left, right), (top, bottom)] =
        [xs, ys].map(|all| all.into_iter().minmax().into_option().unwrap());
    (Point::new(left, top), Point::new(right, bottom))
}

fn layout_errors(scene: &Scene) -> Vec<String> {
    let labels = scene.still().into_iter().filter_map(|(_, item)| match item {
        Item::Label(at, label) => Some((label, bounds(*at, label))),
        _ => None,
    });
    let (labels, mut layout_errors) = (labels.collect_vec(), Vec::new());
    for (label, (from, to)) in &labels {
        let inside = from.x >= 0.0 && from.y >= 0.0 && to.x <= scene.width && to.y <= scene.height;
        if !inside || label.size < SMALL {
            layout_errors.push(format!("{} is small or outside", label.plain()));
        }
    }
    let square = labels.iter().filter(|(label, _)| label.angle % 90.0 == 0.0);
    for [(one, (a, b)), (other, (c, d))] in square.array_combinations() {
        if a.x < d.x && c.x < b.x && a.y < d.y && c.y < b.y {
            layout_errors.push(format!("{} touches {}", one.plain(), other.plain()));
        }
    }
    layout_errors
}

fn name() -> impl Strategy<Value = String> {
    prop_oneof!["[a-z]{1,7}", "[A-Z][a-z]{2,9}( [a-z]{2,9}){0,7}", "W{20,60}"]
}

fn values() -> impl Strategy<Value = Vec<Option<f64>>> {
    let offsets = prop_oneof![Just(0.0), Just(0.0), Just(1e9), Just(-50.0)];
    let powers = prop_oneof![-3..7, -280..280_i32];
    let shares = prop::collection::vec(prop::option::weighted(0.9, -0.3..1.0), 200);
    (offsets, powers, shares).prop_map(|(offset, power, shares)| {
        let value = |share: f64| offset + share * libm::exp10(f64::from(power));
        shares.into_iter().map(|share| share.map(value)).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 70, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn labels_are_inside_large_and_apart(
        mark in prop::sample::select(&[Mark::Line, Mark::Bar, Mark::Scatter, Mark::Dot, Mark::Histogram(None), Mark::Box, Mark::Cell][..]),
        names in prop_oneof![prop::collection::vec(name(), 1..6), prop::collection::vec(name(), 6..30)],
        series in prop::collection::vec(name(), 1..5),
        titles in [name(), name(), name()],
        values in values(),
        (named, log) in any::<(bool, bool)>(),
        (panels, is_free, has_ends, has_rule) in (prop_oneof![Just(0), 1..6_usize], any::<bool>(), any::<bool>(), any::<bool>()),
        width in prop::sample::select(&[300.0, 340.0, 540.0][..]),
    ) {
        let [x, y, legend] = titles.map(Label::text);
        let values = values.into_iter().map(|value| if log { value.map(f64::abs) } else { value }).collect_vec();
        let spacing = if log { Spacing::Log } else { Spacing::Linear };
        let named = match mark {
            Mark::Line | Mark::Scatter => named,
            _ => mark != Mark::Histogram(None),
        };
        let x = if named { Axis::named(x, Names::new(&names, false)) } else { Axis::new(x, spacing) };
        let chart = Chart::new(mark, "", x, Axis::new(y, spacing)).legend(legend, Names::new(&series, false));
        let place = |at: usize| if named { at as f64 } else { values[199 - at].unwrap_or(1.0) };
        let data = |values: &[Option<f64>]| {
            let datum = |(at, &y)| Datum { x: place(at), y, ..Datum::default() };
            let all = values.chunks(names.len()).take(series.len());
            all.map(|values| values.iter().enumerate().map(datum).collect_vec()).collect_vec()
        };
        let mut chart = match if mark == Mark::Cell { 0 } else { panels } {
            0 => data(&values).into_iter().fold(chart, Chart::series),
            _ => (0..panels).fold(chart, |chart, at| chart.facet(names[at % names.len()].clone(), data(&values[9 * at..]))),
        };
        if let Some(at) = values[0].filter(|_| has_rule && !matches!(mark, Mark::Cell | Mark::Histogram(_))) {
            chart = chart.ruled(Rule { is_on_x: false, at, label: Some(Label::text(&series[0])) });
        }
        let chart = chart.free_scales(is_free).ends((has_ends && mark == Mark::Line).then_some(Ends::Both));
        prop_assert_eq!(layout_errors(&chart.draw(width)), Vec::<String>::new(), "{:?} at {}", mark, width);
    }
}

#[test]
fn names_that_differ_late_are_still_told_apart() {
    let long = |middle: &str| format!("{}{middle}{}", "a/".repeat(5000), "b".repeat(5000));
    let names = Names::new([long("first"), long("second")], false);
    let chart = Chart::new(
        Mark::Bar,
        "",
        Axis::named(Label::text(""), names),
        Axis::linear(Label::text("")),
    );
    let svg = chart.series([(0.0, 1.0), (1.0, 2.0)]).scene().to_inline_svg(&|_| None);
    assert!(svg.contains("first") && svg.contains("second") && svg.len() < 9000, "{svg}");
}
