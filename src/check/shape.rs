//! The checker's own reading of a graph's name, and its own list of that graph's edges.
//!
//! Each graph is written from its definition, with the numbering of `docs/certificates.md`.

use super::{MOST_EDGES, MOST_VERTICES, Rejection};

/// The most bytes of a name that a message repeats.
pub(super) const LONGEST_SHOWN: usize = 40;

/// The number of vertices, and the edges.
type Edges = (usize, Vec<(usize, usize)>);

/// Why a name is refused: a cause in words, or a limit.
enum NameError {
    Name(&'static str),
    Limit(Rejection),
}

const NAMES: &str = "expected a name such as C9, P4xP4, K4, K3,3, Q3, petersen, star5 or g6:Bw";

pub(super) fn read(name: &str) -> Result<Edges, Rejection> {
    let graph = match name.trim().strip_prefix("g6:") {
        Some(code) => graph6(code.as_bytes()),
        None => factors(name).try_fold((1, Vec::new()), |all, next| times(all, factor(&next)?)),
    };
    let cause = match graph {
        Ok(graph) if !graph.1.is_empty() => return Ok(graph),
        Ok(_) => "it has no edges",
        Err(NameError::Name(cause)) => cause,
        Err(NameError::Limit(rejection)) => return Err(rejection),
    };
    Err(Rejection::Shape { shape: name.chars().take(LONGEST_SHOWN).collect(), cause })
}

/// Whether a name that [`read`] accepts is one of format 1: a product of paths and cycles.
pub(super) fn is_grid(name: &str) -> bool {
    factors(name).all(|factor| factor.starts_with(['P', 'C']) && factor != "PETERSEN")
}

fn factors(name: &str) -> impl Iterator<Item = String> {
    name.split(['x', 'X', '×', '□']).map(|factor| factor.trim().to_ascii_uppercase())
}

fn fits(vertices: usize, edges: usize) -> Result<(), NameError> {
    Rejection::beyond(vertices, MOST_VERTICES, "vertices")
        .and(Rejection::beyond(edges, MOST_EDGES, "edges in a shape or host"))
        .map_err(NameError::Limit)
}

fn number(digits: &str) -> Result<usize, NameError> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NameError::Name(NAMES));
    }
    let number = digits.parse().unwrap_or(usize::MAX);
    fits(number, 0).map(|()| number)
}

fn factor(name: &str) -> Result<Edges, NameError> {
    if name == "PETERSEN" {
        let spoke = |i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)];
        return Ok((10, (0..5).flat_map(spoke).collect()));
    }
    if let Some(leaves) = name.strip_prefix("STAR") {
        return multipartite(&[1, number(leaves)?]);
    }
    match name.split_at_checked(1).ok_or(NameError::Name(NAMES))? {
        ("P", length) => match number(length)? {
            0 => Err(NameError::Name("a path has at least 1 vertex")),
            length => Ok((length, (1..length).map(|at| (at - 1, at)).collect())),
        },
        ("C", length) => match number(length)? {
            ..3 => Err(NameError::Name("a cycle has at least 3 vertices")),
            length => Ok((length, (0..length).map(|at| (at, (at + 1) % length)).collect())),
        },
        ("Q", dimension) => (0..number(dimension)?)
            .try_fold((1, Vec::new()), |all, _| times(all, (2, vec![(0, 1)]))),
        ("K", sizes) if sizes.contains(',') => {
            let sizes = sizes.split(',').map(|size| number(size.trim()));
            multipartite(&sizes.take(MOST_VERTICES + 1).collect::<Result<Vec<_>, _>>()?)
        }
        ("K", order) => multipartite(&vec![1; number(order)?]),
        _ => Err(NameError::Name(NAMES)),
    }
}

/// The parts are numbered one after another, and each vertex is joined to all the later parts.
fn multipartite(sizes: &[usize]) -> Result<Edges, NameError> {
    if sizes.is_empty() || sizes.contains(&0) {
        return Err(NameError::Name(
            "a complete graph, and each part of one, has at least 1 vertex",
        ));
    }
    let order: usize = sizes.iter().sum();
    fits(order, 0)?;
    fits(order, sizes.iter().map(|size| size * (order - size)).sum::<usize>() / 2)?;
    let (mut edges, mut start) = (Vec::new(), 0);
    for size in sizes {
        for low in start..start + size {
            edges.extend((start + size..order).map(|high| (low, high)));
        }
        start += size;
    }
    Ok((order, edges))
}

/// The Cartesian product, by its definition: one coordinate moves and the other stays.
fn times((cells, outer): Edges, (length, inner): Edges) -> Result<Edges, NameError> {
    if length == 1 {
        return Ok((cells, outer));
    }
    fits(cells * length, cells * inner.len() + length * outer.len())?;
    let mut edges = Vec::new();
    for cell in 0..cells {
        edges.extend(inner.iter().map(|&(i, j)| (cell * length + i, cell * length + j)));
    }
    for (a, b) in outer {
        edges.extend((0..length).map(|i| (a * length + i, b * length + i)));
    }
    Ok((cells * length, edges))
}

/// Each byte less 63 is six bits: the order, and then the pairs 01, 02, 12, 03, … in turn.
fn graph6(code: &[u8]) -> Result<Edges, NameError> {
    if !code.iter().all(|byte| (63..=126).contains(byte)) {
        return Err(NameError::Name("graph6 has only the characters from ? to ~"));
    }
    let (size, body) = match code {
        [126, 126, ..] => return fits(usize::MAX, 0).map(|()| Edges::default()),
        [126, rest @ ..] => rest.split_at_checked(3),
        _ => code.split_at_checked(1),
    }
    .ok_or(NameError::Name("the graph6 string lacks its number of vertices"))?;
    let order = size.iter().fold(0, |order, &byte| order << 6 | usize::from(byte - 63));
    fits(order, body.iter().map(|byte| (byte - 63).count_ones() as usize).sum())?;
    let bit = |at: usize| (body[at / 6] - 63) >> (5 - at % 6) & 1 == 1;
    let used = order * order.saturating_sub(1) / 2;
    if body.len() != used.div_ceil(6) || (used..6 * body.len()).any(bit) {
        return Err(NameError::Name(
            "the graph6 string does not end with its last pair of vertices",
        ));
    }
    let pairs = (1..order).flat_map(|high| (0..high).map(move |low| (low, high)));
    Ok((order, pairs.enumerate().filter(|&(at, _)| bit(at)).map(|(_, pair)| pair).collect()))
}
