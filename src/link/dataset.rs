//! A data file with all that a typed table may have been made of: its rows, and the means and
//! standard deviations of its groups of rows.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::labels::{Word, words};
use crate::data::Field;

/// The most columns that are tried as keys, and the most in one key.
const MOST_KEYS: usize = 8;
const LONGEST_KEY: usize = 4;
/// The most cells that are read to find a file's groups and their means.
const MOST_WORK: usize = 30_000_000;
/// The most distinct texts of a column that labels are compared with.
const MOST_TEXTS: usize = 5000;

pub struct Dataset {
    pub path: String,
    pub fields: Vec<Field>,
    /// The words of each distinct text of each field that is a key.
    pub words: Vec<Vec<Vec<Word>>>,
    /// The rows themselves come first.
    pub views: Vec<View>,
    /// Whether it is nested JSON, whose first field is the path that a query names.
    pub is_nested: bool,
}

pub struct View {
    /// Each set of columns that tells its rows apart.
    pub keys: Vec<Vec<usize>>,
    /// For each of its rows, the first row of the file in it.
    pub rows: Vec<u32>,
    pub measures: Vec<Measure>,
}

/// A column of numbers in a view. A missing one is NaN.
pub struct Measure {
    pub field: usize,
    /// As `stat=` names it.
    pub stat: Option<&'static str>,
    pub values: Vec<f64>,
    sorted: Vec<f64>,
}

impl Measure {
    fn new(field: usize, stat: Option<&'static str>, values: Vec<f64>) -> Self {
        let mut sorted = values.iter().copied().filter(|value| value.is_finite()).collect_vec();
        sorted.sort_unstable_by(f64::total_cmp);
        Self { field, stat, values, sorted }
    }

    /// How many of its values lie between two numbers.
    pub fn count(&self, low: f64, high: f64) -> usize {
        self.at_least(low).partition_point(|value| *value <= high)
    }

    pub fn has_between(&self, low: f64, high: f64) -> bool {
        self.at_least(low).first().is_some_and(|first| *first <= high)
    }

    fn at_least(&self, low: f64) -> &[f64] {
        match self.sorted[..] {
            // Most columns are of another size altogether.
            [first, ..] if first >= low => &self.sorted,
            [.., last] if last < low => &[],
            _ => &self.sorted[self.sorted.partition_point(|value| *value < low)..],
        }
    }
}

impl Dataset {
    pub fn new(path: String, fields: Vec<Field>) -> Self {
        let is_nested = matches!(&fields[..], [key, value] if key.name == "key"
&& key.texts.len() == key.codes.len()
&& key.texts.len() <= MOST_TEXTS
&& key.numbers.is_empty()
&& !value.numbers.is_empty());
        if is_nested { Self::nested(path, fields) } else { Self::flat(path, fields) }
    }

    /// The steps of a path such as `ridge.test.f1` are keys of their own. So the cells of a typed
    /// column must differ in the same steps, and are not gathered from all over the file.
    fn nested(path: String, mut fields: Vec<Field>) -> Self {
        let paths = fields[0].texts.iter().map(|path| steps(path)).collect_vec();
        let step = |at: usize| {
            let cells = paths.iter().map(|steps| steps[at]);
            let texts = cells.clone().unique().collect_vec();
            let places: FxHashMap<_, _> = texts.iter().copied().zip(0..).collect();
            Field {
                name: String::new(),
                codes: cells.map(|cell| places[cell]).collect(),
                texts: texts.into_iter().map(String::from).collect(),
                numbers: Vec::new(),
                unit: None,
                is_large: false,
            }
        };
        let added = (0..LONGEST_KEY).map(step).collect_vec();
        let of_steps = added.iter().map(|step| step.texts.iter().map(|text| words(text)).collect());
        let words = [Vec::new(), Vec::new()].into_iter().chain(of_steps).collect();
        fields.extend(added);
        let view = View {
            keys: vec![(2..fields.len()).collect()],
            rows: fields[0].codes.clone(),
            measures: vec![Measure::new(1, None, fields[1].numbers.clone())],
        };
        Self { path, fields, words, views: vec![view], is_nested: true }
    }

    fn flat(path: String, fields: Vec<Field>) -> Self {
        let count = fields.first().map_or(0, |field| field.codes.len());
        let numeric = (0..fields.len()).filter(|&at| !fields[at].numbers.is_empty()).collect_vec();
        // A measurement has many digits, and a setting few.
        let is_round =
            |number: &f64| number.fract() == 0.0 || format!("{number:.3e}").parse() == Ok(*number);
        let may_be_key = |&at: &usize| {
            let Field { numbers, texts, .. } = &fields[at];
            texts.len() > 1
                && (numbers.is_empty()
                    || numbers.iter().take(200).filter(|number| number.is_finite()).all(is_round))
        };
        let candidates = (0..fields.len())
            .filter(may_be_key)
            .sorted_by_key(|&at| (at > 0 && !fields[at].numbers.is_empty(), at));
        let candidates = candidates.take(MOST_KEYS).collect_vec();
        let raw = numeric.iter().map(|&at| Measure::new(at, None, fields[at].numbers.clone()));
        let mut views = vec![View {
            keys: Vec::new(),
            rows: (0..count as u32).collect(),
            measures: raw.collect(),
        }];
        let (mut sizes, mut work) = (FxHashMap::<Vec<usize>, usize>::default(), 0);
        for key in
            (1..=LONGEST_KEY).flat_map(|length| candidates.iter().copied().combinations(length))
        {
            let without =
                |left_out: &usize| key.iter().copied().filter(|at| at != left_out).collect_vec();
            let parts = key
                .iter()
                .map(|at| if key.len() == 1 { Some(1) } else { sizes.get(&without(at)).copied() });
            let Some(largest) =
                parts.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().max())
            else {
                continue;
            };
            work += count * key.len();
            if largest == count || work > MOST_WORK {
                continue;
            }
            let (groups, rows) = group(&fields, &key);
            // A column that splits no group adds nothing.
            if rows.len() == largest {
                continue;
            }
            sizes.insert(key.clone(), rows.len());
            if rows.len() == count {
                views[0].keys.push(key);
            } else {
                let measured = numeric.iter().filter(|at| !key.contains(at));
                let measures = measured
                    .flat_map(|&at| moments(at, &fields[at].numbers, &groups, rows.len()))
                    .collect_vec();
                work += count * measures.len();
                views.push(View { keys: vec![key], rows, measures });
            }
        }
        let is_text_key = |at: usize| {
            candidates.contains(&at)
                && fields[at].numbers.is_empty()
                && fields[at].texts.len() <= MOST_TEXTS
        };
        let words = (0..fields.len()).map(|at| {
            fields[at].texts.iter().filter(|_| is_text_key(at)).map(|text| words(text)).collect()
        });
        Self { path, words: words.collect(), fields, views, is_nested: false }
    }
}

/// The last steps of a path, from its end, and then all the earlier ones. `0.5` is one step.
fn steps(mut path: &str) -> [&str; LONGEST_KEY] {
    std::array::from_fn(|step| {
        let is_digit = |at: usize| path.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let mut dots = path.rmatch_indices('.').map(|(at, _)| at);
        let dot = dots.find(|&at| !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)));
        let last;
        (path, last) = match dot.filter(|_| step + 1 < LONGEST_KEY) {
            Some(at) => (&path[..at], &path[at + 1..]),
            None => ("", path),
        };
        last
    })
}

/// The group of each row, and the first row of each group.
fn group(fields: &[Field], key: &[usize]) -> (Vec<u32>, Vec<u32>) {
    let (mut known, mut firsts) = (FxHashMap::default(), Vec::new());
    let groups = (0..fields[0].codes.len()).map(|row| {
        let codes =
            key.iter().fold(0u128, |codes, &at| codes << 32 | u128::from(fields[at].codes[row]));
        *known.entry(codes).or_insert_with(|| {
            firsts.push(row as u32);
            firsts.len() as u32 - 1
        })
    });
    (groups.collect(), firsts)
}

fn moments(field: usize, numbers: &[f64], groups: &[u32], count: usize) -> [Measure; 2] {
    let mut sums = vec![(0.0, 0.0, 0.0); count];
    for (&number, &group) in numbers.iter().zip(groups).filter(|(number, _)| number.is_finite()) {
        let (size, mean, squares) = &mut sums[group as usize];
        let gap = number - *mean;
        *size += 1.0;
        *mean += gap / *size;
        *squares += gap * (number - *mean);
    }
    let means = sums.iter().map(|&(size, mean, _)| if size > 0.0 { mean } else { f64::NAN });
    let deviation = |&(size, _, squares): &(f64, f64, f64)| {
        if size > 1.0 { (squares / (size - 1.0)).sqrt() } else { f64::NAN }
    };
    [
        Measure::new(field, Some("mean"), means.collect()),
        Measure::new(field, Some("sd"), sums.iter().map(deviation).collect()),
    ]
}
