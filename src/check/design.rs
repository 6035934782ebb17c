//! Checks that copies of a shape hold each edge of a host exactly, at least or at most λ times.
//!
//! Every edge of every block is counted in a table of all the pairs. Nothing is inferred from a
//! symmetry.

use super::tally::Tally;
use super::{Established, Graph, MOST_LAMBDA, MOST_VERTICES, Rejection, classes};

/// What a list of blocks is claimed to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Every edge is in exactly λ blocks.
    Decomposition,
    /// Every edge is in at least λ blocks.
    Covering,
    /// Every edge is in at most λ blocks.
    Packing,
}

impl Kind {
    /// The word for it in a certificate.
    pub fn name(self) -> &'static str {
        match self {
            Self::Decomposition => "decomposition",
            Self::Covering => "covering",
            Self::Packing => "packing",
        }
    }

    /// How often an edge is held, in words: `exactly once`, `at most 3 times`.
    pub fn often(self, lambda: usize) -> String {
        let bound = match self {
            Self::Decomposition => "exactly",
            Self::Covering => "at least",
            Self::Packing => "at most",
        };
        match lambda {
            1 => format!("{bound} once"),
            2 => format!("{bound} twice"),
            _ => format!("{bound} {lambda} times"),
        }
    }
}

/// All that is claimed of some blocks.
#[derive(Debug, Clone)]
pub struct Terms {
    pub kind: Kind,
    pub shape: Graph,
    pub vertices: usize,
    /// `None` for the complete graph.
    pub host: Option<Graph>,
    pub lambda: usize,
    /// A resolution: lists of blocks, which are numbered from 0.
    pub classes: Option<Vec<Vec<i64>>>,
}

/// What the checker established of the blocks that it accepted.
#[derive(Debug, Clone)]
pub struct Verified {
    /// `exists` for a decomposition, and otherwise the kind.
    pub shows: Established,
    /// The kind, shape and sizes, in a few words.
    pub subject: Established,
    pub kind: Established,
    pub shape: Established,
    pub host: Established,
    pub lambda: Established,
    pub vertices: Established,
    pub copies: Established,
    /// The edges of the host.
    pub pairs: Established,
    /// The meetings beyond a pair's first λ.
    pub repeats: Established,
    /// The meetings that a packing leaves out.
    pub leave: Established,
    pub classes: Option<Established>,
}

impl Terms {
    /// Refuses terms that no blocks could meet, or that would take too much memory to check.
    pub(super) fn are_sound(&self) -> Result<(), Rejection> {
        let (vertices, cells) = (self.vertices, self.shape.order());
        Rejection::beyond(vertices, MOST_VERTICES, "vertices")?;
        Rejection::beyond(self.lambda, MOST_LAMBDA, "for `lambda`")?;
        match self.host.as_ref().map(Graph::order) {
            Some(order) if order != vertices => Err(Rejection::HostOrder { vertices, order }),
            _ if self.lambda == 0 => Err(Rejection::Lambda),
            _ if cells > vertices => {
                Err(Rejection::TooFewVertices { shape: self.shape.to_string(), cells, vertices })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn pairs(&self) -> usize {
        let complete = self.vertices * (self.vertices - 1) / 2;
        self.host.as_ref().map_or(complete, |host| host.edges().len())
    }
}

/// Checks blocks, each of which lists a vertex for each vertex of the shape.
pub fn design<'a, V: Copy + Into<i64> + 'a>(
    terms: &Terms,
    blocks: impl Iterator<Item = &'a [V]> + Clone,
) -> Result<Verified, Rejection> {
    terms.are_sound()?;
    let &Terms { kind, vertices, lambda, .. } = terms;
    let edges = terms.shape.edges();
    let host = terms.host.as_ref().map(|host| {
        let mut joined = Tally::new(vertices, 1);
        host.edges().iter().for_each(|&edge| _ = joined.add(edge));
        joined
    });
    let (mut met, mut last_seen_in) = (Tally::new(vertices, lambda), vec![0; vertices]);
    let (mut copies, mut repeats) = (0, 0);
    for (block, entries) in (1..).zip(blocks.clone()) {
        fills(&terms.shape, block, entries, &mut last_seen_in)?;
        let pairs = || edges.iter().map(|&edge| ends(entries, edge));
        if let Some(pair) = host.as_ref().and_then(|host| pairs().find(|&at| host.get(at) == 0)) {
            return Err(Rejection::ForeignPair { pair, block });
        }
        for pair in pairs().filter(|&pair| !met.add(pair)) {
            if kind != Kind::Covering {
                let lacks = |other: &&[V]| edges.iter().all(|&edge| ends(other, edge) != pair);
                let (first, last) = (1 + blocks.take_while(lacks).count(), block);
                return Err(match lambda {
                    1 => Rejection::RepeatedPair { pair, first, last },
                    _ => Rejection::FrequentPair { pair, lambda, first, last },
                });
            }
            repeats += 1;
        }
        copies = block;
    }
    // No pair is counted past λ, so none falls short if the counts have their full sum.
    let missing = lambda * terms.pairs() - (copies * edges.len() - repeats);
    if missing > 0 && kind != Kind::Packing {
        return Err(shortfall(terms, &met, missing));
    } else if copies == 0 {
        return Err(Rejection::Empty("blocks"));
    }
    if let Some(classes) = &terms.classes {
        classes::resolution(classes, &blocks.collect::<Vec<_>>(), vertices)?;
    }
    Ok(accepted(terms, copies, repeats, missing))
}

/// A block must have as many vertices as the shape, all in range and all different.
fn fills<V: Copy + Into<i64>>(
    shape: &Graph,
    block: usize,
    entries: &[V],
    last_seen_in: &mut [usize],
) -> Result<(), Rejection> {
    let (found, cells, last) = (entries.len(), shape.order(), last_seen_in.len() - 1);
    if found != cells {
        return Err(Rejection::BlockSize { block, found, shape: shape.to_string(), cells });
    }
    for vertex in entries.iter().map(|&entry| entry.into()) {
        let Some(seen) = usize::try_from(vertex).ok().and_then(|at| last_seen_in.get_mut(at))
        else {
            return Err(Rejection::OutOfRange { block, vertex, last });
        };
        if std::mem::replace(seen, block) == block {
            return Err(Rejection::RepeatedVertex { block, vertex: vertex as usize });
        }
    }
    Ok(())
}

/// The vertices at the ends of an edge, the smaller first.
fn ends<V: Copy + Into<i64>>(entries: &[V], (a, b): (usize, usize)) -> (usize, usize) {
    let (a, b) = (entries[a].into() as usize, entries[b].into() as usize);
    (a.min(b), a.max(b))
}

/// The first edge of the host that is in too few blocks.
fn shortfall(terms: &Terms, met: &Tally, missing: usize) -> Rejection {
    let &Terms { vertices, lambda, .. } = terms;
    let is_short = |&pair: &(usize, usize)| met.get(pair) < lambda;
    let mut all = (0..vertices).flat_map(|low| (low + 1..vertices).map(move |high| (low, high)));
    let pair = match &terms.host {
        Some(host) => host.edges().iter().copied().find(is_short),
        None => all.find(is_short),
    };
    let pair = pair.expect("the counts fall short of their full sum");
    match lambda {
        1 => Rejection::MissingPair { pair, missing },
        _ => Rejection::RarePair { pair, found: met.get(pair), lambda },
    }
}

fn accepted(terms: &Terms, copies: usize, repeats: usize, leave: usize) -> Verified {
    let &Terms { kind, vertices, lambda, ref shape, .. } = terms;
    let (pairs, often) = (terms.pairs(), kind.often(lambda));
    let blocks = if copies == 1 { "1 copy".into() } else { format!("{copies} copies") };
    let each = match &terms.host {
        Some(host) => format!("every edge of {host} ({pairs} in all) is used {often}"),
        None => {
            format!("every pair of the {vertices} vertices ({pairs} in all) is adjacent {often}")
        }
    };
    let classes = terms.classes.as_ref().map(Vec::len);
    let resolved = match classes {
        None => String::new(),
        Some(1) => ", and their one class holds every vertex once".into(),
        Some(count) => format!(", and each of their {count} classes holds every vertex once"),
    };
    let summary = format!("in {blocks} of {shape}, {each}{resolved}: a {}", kind.name());
    let word = if kind == Kind::Decomposition { "exists" } else { kind.name() };
    let shows = Established::new(word, &summary);
    let host = terms.host.as_ref().map_or(format!("K{vertices}"), Graph::to_string);
    let fold = if lambda > 1 { format!("{lambda}-fold ") } else { String::new() };
    let resolvable = if classes.is_some() { "resolvable " } else { "" };
    Verified {
        subject: shows
            .text(format!("{resolvable}{fold}{} of {host} by {blocks} of {shape}", kind.name())),
        kind: shows.text(kind.name()),
        shape: shows.text(shape.to_string()),
        host: shows.text(host),
        lambda: shows.count(lambda),
        vertices: shows.count(vertices),
        copies: shows.count(copies),
        pairs: shows.count(pairs),
        repeats: shows.count(repeats),
        leave: shows.count(leave),
        classes: classes.map(|count| shows.count(count)),
        shows,
    }
}
