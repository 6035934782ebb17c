//! Why a certificate was not accepted: a counterexample, or a limit that it passes.
//!
//! Blocks, classes, squares, rows and columns are counted from 1, as a reader counts them in the
//! file. Vertices and symbols are given as they are written.

/// The newest format that this program reads.
pub(super) const FORMAT: u64 = 3;

/// The most vertices and edges of a graph. A complete host has no limit on its edges if it is
/// given by `vertices` alone.
pub const MOST_VERTICES: usize = 12_500;
pub const MOST_EDGES: usize = 2_000_000;
pub const MOST_LAMBDA: usize = 65_535;
/// The most look-ups for a certificate in format 2, whose blocks may have far more edges than cells.
pub(super) const MOST_WORK: usize = 500_000_000;

type Pair = (usize, usize);

#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    #[error("not a certificate: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("the certificate is in format {0}, and this program reads formats 1 to {FORMAT}")]
    Format(u64),
    #[error("the design is too large: the limit is {0} {1}")]
    TooLarge(usize, &'static str),
    #[error(
        "the kind `{0}` is not one of decomposition, covering, packing, latin, colouring and \
         refutation"
    )]
    Kind(String),
    #[error("{0} needs `\"format\": {1}`")]
    Newer(String, u64),
    #[error("a certificate of the kind `{kind}` needs the key `{key}`")]
    Lacks { kind: String, key: &'static str },
    #[error("the key `{key}` has no meaning in a certificate of the kind `{kind}`")]
    Misplaced { kind: String, key: &'static str },
    #[error("`{0}` is empty")]
    Empty(&'static str),
    #[error("`lambda` is at least 1")]
    Lambda,

    #[error("`{shape}` is not a shape: {cause}")]
    Shape { shape: String, cause: &'static str },
    #[error("the {role} has the edge [{}, {}], {cause}", edge[0], edge[1])]
    Edge { role: &'static str, edge: [i64; 2], cause: String },
    #[error("`vertices` is {vertices}, but the host has {order}")]
    HostOrder { vertices: usize, order: usize },

    #[error("the shape {shape} has {cells} vertices, more than the design's {vertices}")]
    TooFewVertices { shape: String, cells: usize, vertices: usize },
    #[error("block {block} has {found} vertices, but the shape {shape} has {cells}")]
    BlockSize { block: usize, found: usize, shape: String, cells: usize },
    #[error("block {block} has the vertex {vertex}, outside the range 0 to {last}")]
    OutOfRange { block: usize, vertex: i64, last: usize },
    #[error("block {block} has the vertex {vertex} twice")]
    RepeatedVertex { block: usize, vertex: usize },
    #[error("the pair {} is adjacent in block {block}, but is no edge of the host", set(pair))]
    ForeignPair { pair: Pair, block: usize },
    #[error("the pair {} is repeated: it is adjacent in blocks {first} and {last}", set(pair))]
    RepeatedPair { pair: Pair, first: usize, last: usize },
    #[error(
        "the pair {} is adjacent more than {lambda} times: first in block {first}, and once too \
         often in block {last}",
        set(pair)
    )]
    FrequentPair { pair: Pair, lambda: usize, first: usize, last: usize },
    #[error(
        "the pair {} is missing: it is adjacent in no block ({missing} missing in all)",
        set(pair)
    )]
    MissingPair { pair: Pair, missing: usize },
    #[error(
        "the pair {} is adjacent in {found} of the blocks, and `lambda` is {lambda}",
        set(pair)
    )]
    RarePair { pair: Pair, found: usize, lambda: usize },

    #[error(
        "class {class} has the entry {entry}, but `classes` numbers the blocks from 0 to {last}"
    )]
    NoSuchBlock { class: usize, entry: i64, last: usize },
    #[error("the entry {entry} is in class {first}, and again in class {second}")]
    RepeatedBlock { entry: usize, first: usize, second: usize },
    #[error("class {class} has the vertex {vertex} twice: in its entries {first} and {second}")]
    ClassRepeats { class: usize, vertex: usize, first: usize, second: usize },
    #[error("class {class} lacks the vertex {vertex}")]
    ClassLacks { class: usize, vertex: usize },
    #[error("no class has the entry {0}, which stands for block {block}", block = .0 + 1)]
    Unclassed(usize),

    #[error("square {square} has {found} rows, but the first has {order}")]
    SquareSize { square: usize, found: usize, order: usize },
    #[error("row {row} of square {square} has {found} cells, but the order is {order}")]
    RowSize { square: usize, row: usize, found: usize, order: usize },
    #[error(
        "square {square} has the symbol {symbol} at {}, outside the range 0 to {last}",
        cell(at)
    )]
    NoSuchSymbol { square: usize, symbol: i64, at: Pair, last: usize },
    #[error(
        "square {square} is not Latin: it has the symbol {symbol} at {} and at {}",
        cell(first),
        cell(second)
    )]
    RepeatedSymbol { square: usize, symbol: usize, first: Pair, second: Pair },
    #[error(
        "squares {} and {} are not orthogonal: they have the symbols {} and {} both at {} and at {}",
        squares.0, squares.1, symbols.0, symbols.1, cell(first), cell(second)
    )]
    NotOrthogonal { squares: Pair, symbols: Pair, first: Pair, second: Pair },

    #[error("`colours` has {found} entries, but the host has {vertices} vertices")]
    ColourCount { found: usize, vertices: usize },
    #[error("the vertex {vertex} has the colour {colour}, but colours count from 0")]
    NoSuchColour { vertex: usize, colour: i64 },
    #[error("the edge {} has the colour {colour} at both ends", set(pair))]
    SameColour { pair: Pair, colour: i64 },

    #[error("a refutation has either `shape` or `cnf`, and `vertices` and `host` go with `shape`")]
    Source,
    #[error("no proof is needed: a copy has {edges} edges, and {edges} does not divide {pairs}")]
    Indivisible { edges: usize, pairs: usize },
    #[error("the refutation is too large: the limit is {0} {1}")]
    RefutationTooLarge(usize, &'static str),
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("{at}: {cause}")]
    Malformed { at: String, cause: String },
    #[error("{at}: step {step}, which adds clause {id}, fails: {cause}")]
    Step { at: String, step: usize, id: i64, cause: String },
    #[error("the proof ends after {0}, without the empty clause")]
    Unfinished(String),
}

fn set((low, high): &Pair) -> String {
    format!("{{{low}, {high}}}")
}

/// A cell whose row and column are given from 0.
fn cell((row, column): &Pair) -> String {
    format!("r{}c{}", row + 1, column + 1)
}

impl Rejection {
    /// Whether the certificate is beyond this program, and so may yet be true.
    pub fn is_undecided(&self) -> bool {
        matches!(
            self,
            Self::Format(_)
                | Self::TooLarge(..)
                | Self::RefutationTooLarge(..)
                | Self::Unreadable(_)
        )
    }

    /// Refuses a size that passes its limit.
    pub(super) fn beyond(size: usize, limit: usize, unit: &'static str) -> Result<(), Self> {
        if size > limit { Err(Self::TooLarge(limit, unit)) } else { Ok(()) }
    }
}
