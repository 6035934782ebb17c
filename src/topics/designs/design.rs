//! Copies of a shape in a host, which is a complete graph unless another is given. A [`Design`] is
//! only a proposal until it is checked.

use std::slice::ChunksExact;
use std::sync::Arc;

use itertools::Itertools;

use super::shape::{Name, Shape, pairs};
use crate::catalog::Refusal;
use crate::check::{self, Blocks, Kind, Rejection, Terms, Verified};

/// Blocks that each list one vertex for each cell of the shape, in row-major order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Design {
    kind: Kind,
    shape: Shape,
    vertices: usize,
    /// Shared, as a figure keeps a copy of its design.
    cells: Arc<Vec<u32>>,
    /// Never a complete graph.
    host: Option<Shape>,
    lambda: usize,
    /// A resolution, in which blocks are numbered from 0.
    classes: Option<Vec<Vec<usize>>>,
}

impl Design {
    /// A decomposition with no blocks yet.
    pub fn new(shape: &Shape, vertices: usize) -> Self {
        let cells = Vec::with_capacity(shape.copies(vertices).unwrap_or(0) * shape.order());
        Self::with_cells(shape.clone(), vertices, cells)
    }

    fn with_cells(shape: Shape, vertices: usize, cells: Vec<u32>) -> Self {
        let kind = Kind::Decomposition;
        Self { kind, shape, vertices, cells: cells.into(), host: None, lambda: 1, classes: None }
    }

    /// Claims only that every pair is adjacent at least once.
    pub fn covering(self) -> Self {
        Self { kind: Kind::Covering, ..self }
    }

    /// Claims that the blocks hold each edge of `host`, and do so `lambda` times.
    pub fn within(self, host: Option<Shape>, lambda: usize) -> Self {
        Self { host: host.filter(|host| !host.is_complete()), lambda, ..self }
    }

    /// The design in a certificate, once the checker has accepted it.
    pub fn of_certificate(certificate: &Blocks) -> Result<(Self, Verified), Refusal> {
        let (verified, terms) = (certificate.check()?, &certificate.terms);
        let cells = certificate.blocks.iter().flatten().map(|&vertex| vertex as u32).collect();
        let class = |entries: &Vec<i64>| entries.iter().map(|&entry| entry as usize).collect();
        let design = Self {
            kind: terms.kind,
            classes: terms.classes.as_ref().map(|classes| classes.iter().map(class).collect()),
            ..Self::with_cells(Shape::of_graph(&terms.shape)?, terms.vertices, cells)
        };
        let host = terms.host.as_ref().map(Shape::of_graph).transpose()?;
        Ok((design.within(host, terms.lambda), verified))
    }

    /// Adds a block.
    ///
    /// # Panics
    /// Unless it has one vertex for each cell.
    pub fn push(&mut self, block: impl IntoIterator<Item = u32>) {
        let before = self.cells.len();
        Arc::make_mut(&mut self.cells).extend(block);
        assert_eq!(self.cells.len() - before, self.shape.order(), "a block must fill the shape");
    }

    /// Adds the addition table that has `add(rows[i], columns[j])` in cell `(i, j)`.
    pub fn push_sums(&mut self, rows: &[u32], columns: &[u32], add: impl Fn(u32, u32) -> u32) {
        assert_eq!(rows.len() * columns.len(), self.shape.order(), "a block must fill the shape");
        let cells = Arc::make_mut(&mut self.cells);
        for &row in rows {
            cells.extend(columns.iter().map(|&column| add(row, column)));
        }
    }

    /// Whether it holds each pair of the complete graph exactly once.
    pub fn is_exact(&self) -> bool {
        self.kind == Kind::Decomposition && self.host.is_none() && self.lambda == 1
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// `None` for the complete graph.
    pub fn host(&self) -> Option<&Shape> {
        self.host.as_ref()
    }

    pub fn lambda(&self) -> usize {
        self.lambda
    }

    pub fn classes(&self) -> Option<&[Vec<usize>]> {
        self.classes.as_deref()
    }

    /// The number of the host's edges.
    pub fn pairs(&self) -> usize {
        self.host.as_ref().map_or(pairs(self.vertices), Shape::edge_count)
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn vertices(&self) -> usize {
        self.vertices
    }

    pub fn copies(&self) -> usize {
        self.blocks().len()
    }

    pub fn blocks(&self) -> ChunksExact<'_, u32> {
        self.cells.chunks_exact(self.shape.order())
    }

    /// The pairs that are adjacent in a block, each with its smaller vertex first.
    pub fn pairs_in(&self, block: &[u32]) -> Vec<(u32, u32)> {
        let pair = |(a, b): (usize, usize)| (block[a].min(block[b]), block[a].max(block[b]));
        self.shape.edges().into_iter().map(pair).collect()
    }

    /// The same graphs, listed in the order of an isomorphic shape; `None` for any other shape.
    pub fn reshaped(mut self, shape: &Shape) -> Option<Self> {
        if self.shape != *shape {
            let sources = shape.isomorphism(&self.shape)?;
            for block in Arc::make_mut(&mut self.cells).chunks_exact_mut(shape.order()) {
                let moved: Vec<u32> = sources.iter().map(|&source| block[source]).collect();
                block.copy_from_slice(&moved);
            }
            self.shape = shape.clone();
        }
        Some(self)
    }

    /// The same design with its vertices renumbered, so that the first block reads 0, 1, 2, …,
    /// and then the rest of a first class. A host's vertices cannot be exchanged, and so stay.
    pub fn starting_in_order(mut self) -> Self {
        if self.host.is_some() {
            return self;
        }
        let leading = if self.classes.is_some() { self.vertices } else { self.shape.order() };
        let first = self.cells.iter().take(leading).copied();
        let mut numbers = vec![0; self.vertices];
        for (number, vertex) in (0..).zip(first.chain(0..self.vertices as u32).unique()) {
            numbers[vertex as usize] = number;
        }
        Arc::make_mut(&mut self.cells)
            .iter_mut()
            .for_each(|vertex| *vertex = numbers[*vertex as usize]);
        self
    }

    /// Every block so many times over.
    pub fn repeated(self, times: usize) -> Self {
        Self { cells: self.cells.repeat(times).into(), ..self }
    }

    /// Cuts each block, which must hold every vertex, into one class of copies of `part`.
    pub fn resolved(self, part: &Shape) -> Self {
        let each = self.shape.order() / part.order();
        let class = |class: usize| (class * each..(class + 1) * each).collect();
        Self { classes: Some((0..self.copies()).map(class).collect()), shape: part.clone(), ..self }
    }

    /// The reverse: each class of a checked resolution as one block, whose shape is a union.
    pub fn days(&self) -> Option<Self> {
        let (classes, size) = (self.classes.as_ref()?, self.shape.order());
        let block = |&block: &usize| &self.cells[block * size..][..size];
        let cells = classes.iter().flatten().flat_map(block).copied().collect();
        let days =
            Self::with_cells(self.shape.union(self.vertices / size).ok()?, self.vertices, cells);
        Some(Self { kind: self.kind, ..days }.within(self.host.clone(), self.lambda))
    }

    /// Hands the blocks to the independent checker.
    pub fn check(&self) -> Result<Verified, Rejection> {
        let class = |blocks: &Vec<usize>| blocks.iter().map(|&block| block as i64).collect();
        let terms = Terms {
            kind: self.kind,
            shape: self.shape.for_checker("shape")?,
            vertices: self.vertices,
            host: self.host.as_ref().map(|host| host.for_checker("host")).transpose()?,
            lambda: self.lambda,
            classes: self.classes.as_ref().map(|classes| classes.iter().map(class).collect()),
        };
        check::design(&terms, self.blocks())
    }
}

impl Shape {
    /// The shape that a certificate names or lists.
    pub fn of_graph(graph: &check::Graph) -> Result<Self, Refusal> {
        let listed = || Self::listed(graph.order(), graph.edges());
        graph.name().map_or_else(listed, str::parse).map_err(Refusal::input)
    }

    /// Whether a certificate can give the shape by its name.
    pub fn has_name(&self) -> bool {
        !matches!(self.name(), Some(Name::Listed | Name::Union(..)))
    }

    /// The checker is told only the name, if there is one, and lists the edges itself.
    pub(super) fn for_checker(&self, role: &'static str) -> Result<check::Graph, Rejection> {
        if self.has_name() {
            return check::Graph::named(&self.to_string());
        }
        let edges = self.edges().into_iter().map(|(a, b)| [a as i64, b as i64]).collect_vec();
        check::Graph::listed(role, self.order(), &edges)
    }
}

impl From<Rejection> for Refusal {
    fn from(rejection: Rejection) -> Self {
        if rejection.is_undecided() { Self::call(rejection) } else { Self::input(rejection) }
    }
}
