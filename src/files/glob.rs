//! Patterns that pick files and name parts of their paths: `models/{author}_seed={seed}/*.csv`.
//!
//! `*` and `{name}` match within one name, `?` matches one character, and `**/` any folders.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Files;
use crate::diagnostic::Refusal;

pub struct Glob {
    typed: String,
    pieces: Vec<Piece>,
}

#[derive(PartialEq)]
enum Piece {
    Literal(char),
    Character,
    Star,
    Folders,
    /// Its name, and whether it matches only an integer.
    Capture(String, bool),
}

/// A path that matches, with each name of the pattern and what it stands for.
pub type Match = (String, Vec<(String, String)>);

impl Glob {
    pub fn is_pattern(text: &str) -> bool {
        text.contains(['*', '?', '{'])
    }

    pub fn new(pattern: &str, is_integer: impl Fn(&str) -> bool) -> Result<Self, Refusal> {
        let (typed, mut pieces) = (pattern.nfc().collect::<String>(), Vec::new());
        let mut rest = typed.as_str();
        while let Some(first) = rest.chars().next() {
            let (piece, length) = match first {
                '*' if rest.starts_with("**/") => (Piece::Folders, 3),
                '*' => (Piece::Star, 1),
                '?' => (Piece::Character, 1),
                '{' => {
                    let name = rest[1..].split_once('}').map(|(name, _)| name);
                    let is_name = |name: &&str| {
                        !name.is_empty()
                            && name.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c))
                    };
                    let name = name.filter(is_name).ok_or_else(|| {
                        Refusal::call(format!("in the pattern `{typed}`, a `{{` does not start a name"))
                            .hint("write a pattern such as `runs/{method}_{seed}.csv`; `*` matches any part of a name")
                    })?;
                    (Piece::Capture(name.into(), is_integer(name)), name.len() + 2)
                }
                other => (Piece::Literal(other), other.len_utf8()),
            };
            pieces.push(piece);
            rest = &rest[length..];
        }
        Ok(Self { typed, pieces })
    }

    pub fn covers(&self, path: &str) -> bool {
        split(&self.pieces, &path.nfc().collect_vec(), false).is_some()
    }

    /// `None` if the path does not match. It is an error if it does in two ways.
    fn captures(&self, path: &str) -> Result<Option<Vec<(String, String)>>, Refusal> {
        let characters = path.nfc().collect_vec();
        let [shortest, longest] =
            [false, true].map(|is_greedy| split(&self.pieces, &characters, is_greedy));
        let Some((shortest, longest)) = shortest.zip(longest) else { return Ok(None) };
        if let Some(((name, one), (_, other))) =
            shortest.iter().zip(&longest).find(|(one, other)| one != other)
        {
            return Err(Refusal::input(format!("in this path, `{{{name}}}` may be `{one}` or `{other}`"))
                .in_file(path)
                .hint("make the pattern more exact; a name whose type in `types` is `integer` matches only digits"));
        }
        let captures = shortest.into_iter().unique().collect_vec();
        Ok(captures.iter().map(|(name, _)| name).all_unique().then_some(captures))
    }
}

impl Piece {
    /// Where it may end, if it starts at `from`.
    fn ends(&self, path: &[char], from: usize) -> Vec<usize> {
        let run = |fits: &dyn Fn(char) -> bool| {
            from + path[from..].iter().take_while(|&&c| fits(c)).count()
        };
        match self {
            Self::Literal(literal) => (from + 1..=run(&|c| c == *literal)).take(1).collect(),
            Self::Character => (from + 1..=run(&|c| c != '/')).take(1).collect(),
            Self::Star => (from..=run(&|c| c != '/')).collect(),
            Self::Folders => {
                (from..=path.len()).filter(|&end| end == from || path[end - 1] == '/').collect()
            }
            Self::Capture(_, true) => {
                Some(run(&|c| c.is_ascii_digit())).filter(|&end| end > from).into_iter().collect()
            }
            Self::Capture(..) => (from + 1..=run(&|c| c != '/')).collect(),
        }
    }
}

/// The captures, if each piece takes as little, or as much, as lets the rest match.
fn split(pieces: &[Piece], path: &[char], is_greedy: bool) -> Option<Vec<(String, String)>> {
    // For each piece, the places from which it and the later ones match to the end.
    let mut starts = vec![vec![false; path.len() + 1]; pieces.len() + 1];
    starts[pieces.len()][path.len()] = true;
    for (at, piece) in pieces.iter().enumerate().rev() {
        for from in 0..=path.len() {
            starts[at][from] = match piece {
                Piece::Literal(literal) => {
                    path.get(from) == Some(literal) && starts[at + 1][from + 1]
                }
                _ => piece.ends(path, from).into_iter().any(|end| starts[at + 1][end]),
            };
        }
    }
    let (mut from, mut captures) = (0, Vec::new());
    for (piece, next) in pieces.iter().zip(&starts[1..]) {
        let mut ends = piece.ends(path, from).into_iter().filter(|&end| next[end]);
        let end = if is_greedy { ends.next_back() } else { ends.next() }?;
        if let Piece::Capture(name, _) = piece {
            captures.push((name.clone(), path[from..end].iter().collect()));
        }
        from = end;
    }
    (from == path.len()).then_some(captures)
}

impl Files {
    /// The files that match, in order. Each folder that could hold one is logged, so the preview
    /// sees a new one. Hidden files and backups match no wildcard.
    pub fn paths_matching(&self, glob: &Glob) -> Result<Vec<String>, Refusal> {
        let mut paths = vec![String::new()];
        for segment in glob.typed.split('/') {
            let pattern = Glob::new(segment, |_| false)?;
            let inside = |folder: &String| {
                let listed = || if folder.is_empty() { "." } else { folder.as_str() };
                let names = match segment.contains("**") {
                    _ if !Glob::is_pattern(segment) => vec![segment.into()],
                    _ if !self.is_folder(listed()) => Vec::new(),
                    true => self.below(listed()),
                    false => self
                        .names(listed())
                        .into_iter()
                        .filter(|name| pattern.covers(name))
                        .collect(),
                };
                names.into_iter().map(|name| format!("{folder}{name}/")).collect_vec()
            };
            paths = paths.iter().flat_map(inside).collect();
            if segment.contains("**") {
                break;
            }
        }
        let is_match =
            |path: &&str| glob.covers(path) && self.exists(path) && !self.is_folder(path);
        Ok(paths
            .iter()
            .map(|path| path.trim_end_matches('/'))
            .filter(is_match)
            .sorted()
            .map(String::from)
            .collect())
    }

    /// The same, with what each name of the pattern stands for.
    pub fn matching(&self, glob: &Glob) -> Result<Vec<Match>, Refusal> {
        let captured = |path: String| Ok(glob.captures(&path)?.map(|captures| (path, captures)));
        self.paths_matching(glob)?.into_iter().map(captured).flatten_ok().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn captures(pattern: &str, path: &str) -> String {
        match Glob::new(pattern, |name| name == "n").and_then(|glob| glob.captures(path)) {
            Ok(found) => found.map_or("no".into(), |all| {
                all.iter().map(|(name, text)| format!("{name}={text}")).join(" ")
            }),
            Err(error) => error.message,
        }
    }

    #[test]
    fn a_name_stands_for_one_part_of_one_name() {
        assert_eq!(captures("m/{a}_seed={b}/*.csv", "m/x_y_seed=3/l.csv"), "a=x_y b=3");
        assert_eq!(captures("m/{a}.csv", "m/x/y.csv"), "no");
        assert_eq!(captures("**/{a}/?.csv", "p/q/r/1.csv"), "a=r");
        assert_eq!(captures("{a}/{a}.csv", "x/x.csv"), "a=x");
        assert_eq!(captures("{a}/{a}.csv", "x/y.csv"), "no");
        assert_eq!(captures("{a}_{n}.csv", "random_forest_12.csv"), "a=random_forest n=12");
        assert_eq!(captures("{a}_{b}.csv", "x_y_z.csv"), "in this path, `{a}` may be `x` or `x_y`");
        assert!(captures("{a,b}.csv", "a.csv").contains("does not start a name"));
    }
}
