//! Thirty-two positions side by side, and the deductions that are made on all of them at once.
//!
//! A cell's candidates are nine bits, and one vector holds the same cell of many positions. So the
//! deductions are plain logic on whole vectors, with no shuffle and no branch. They only ever
//! remove candidates that belong to no solution.
//!
//! A *triad* is the three cells in which a box meets a row or a column. The functions here are
//! inlined by force, and use no closures, so that they are compiled for the caller's vector level.

use fearless_simd::prelude::*;

/// The same on every processor, so that every processor makes the same search.
pub const LANES: usize = 32;

pub const EVERY_DIGIT: u16 = 0x1ff;

/// The candidates of each cell.
pub type Position = [u16; 81];

/// Each run of three boxes shares no row or column, so a processor can overlap their work.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

const ACROSS: usize = 0;
const DOWN: usize = 1;

/// One set of digits for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Sets([u16; LANES]);

pub struct Lanes {
    cells: [Sets; 81],
    /// For each direction and each box, the candidates of its three triads.
    triads: [[[Sets; 3]; 9]; 2],
}

/// What a sweep found, with a bit for each lane.
#[derive(Default)]
pub struct Progress {
    /// The position has no solution.
    pub refuted: u32,
    /// Another sweep would probably remove more.
    pub moving: u32,
}

/// The lanes from `start` on that fit in one of the processor's vectors.
#[derive(Clone, Copy)]
struct Window<S> {
    simd: S,
    start: usize,
}

impl<S: Simd> Window<S> {
    #[inline(always)]
    fn load(self, sets: &Sets) -> S::u16s {
        S::u16s::from_slice(self.simd, &sets.0[self.start..][..S::u16s::LEN])
    }

    #[inline(always)]
    fn store(self, vector: S::u16s, sets: &mut Sets) {
        vector.store_slice(&mut sets.0[self.start..][..S::u16s::LEN]);
    }

    #[inline(always)]
    fn load_triads(self, [a, b, c]: &[Sets; 3]) -> [S::u16s; 3] {
        [self.load(a), self.load(b), self.load(c)]
    }

    /// The cells of a box, row by row.
    #[inline(always)]
    fn load_box(self, cells: &[Sets; 81], number: usize) -> [S::u16s; 9] {
        let (mut vectors, cells) =
            ([S::u16s::splat(self.simd, 0); 9], &cells[corner(number)..][..21]);
        for (at, vector) in vectors.iter_mut().enumerate() {
            *vector = self.load(&cells[at / 3 * 9 + at % 3]);
        }
        vectors
    }

    /// A bit for each lane in which `vector` is not zero.
    #[inline(always)]
    fn nonzero(self, vector: S::u16s) -> u32 {
        (vector.simd_ne(0).to_bitmask() as u32) << self.start
    }
}

impl Lanes {
    pub fn new() -> Self {
        let none = Sets([0; LANES]);
        Self { cells: [none; 81], triads: [[[none; 3]; 9]; 2] }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize, position: &mut Position) {
        for (candidates, sets) in position.iter_mut().zip(&self.cells) {
            *candidates = sets.0[lane];
        }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, position: &Position) {
        for (&candidates, sets) in position.iter().zip(&mut self.cells) {
            sets.0[lane] = candidates;
        }
    }

    #[inline(always)]
    pub fn put_cell(&mut self, lane: usize, cell: usize, candidates: u16) {
        self.cells[cell].0[lane] = candidates;
    }

    /// How often a cell's candidates occur in the four triads that share its row or column but not
    /// its box, as of the last sweep. A guess at a cell with many such rivals has many consequences.
    #[inline(always)]
    pub fn rivals(&self, lane: usize, cell: usize) -> u32 {
        let triads = self.triads.as_flattened().as_flattened();
        let mut around = 0;
        for &triad in &AROUND[cell] {
            around = around << 16 | u64::from(triads[usize::from(triad)].0[lane]);
        }
        (around & (u64::from(self.cells[cell].0[lane]) * 0x0001_0001_0001_0001)).count_ones()
    }

    /// Applies the rules once to each box, in at least the `busy` lanes.
    ///
    /// A position that is not refuted and has one candidate in each cell is a solution: each box
    /// holds every digit, and the last box of each band and stack was fitted to the other two.
    #[inline(always)]
    pub fn sweep<S: Simd>(&mut self, simd: S, busy: u32) -> Progress {
        let mut progress = Progress::default();
        for index in 0..LANES / S::u16s::LEN {
            let window = Window { simd, start: index * S::u16s::LEN };
            if busy >> window.start == 0 {
                break;
            }
            for number in 0..9 {
                self.store_triads(window, number, &window.load_box(&self.cells, number));
            }
            let (mut conflicts, mut changes) = (S::u16s::splat(simd, 0), S::u16s::splat(simd, 0));
            for (turn, &number) in BOX_ORDER.iter().enumerate() {
                let (conflict, change) = self.update_box(window, number);
                conflicts |= conflict;
                // The rest of this sweep acts on whatever the first three boxes find.
                if turn >= 3 {
                    changes |= change;
                }
            }
            progress.refuted |= window.nonzero(conflicts);
            progress.moving |= window.nonzero(changes);
        }
        progress
    }

    /// Gives two vectors: one that is not zero where the box cannot be filled, and one that is not
    /// zero where its triads have changed.
    #[inline(always)]
    fn update_box<S: Simd>(&mut self, window: Window<S>, number: usize) -> (S::u16s, S::u16s) {
        let [left, right, above, below] = neighbours(number);
        let rows = room::<S>(
            window.load_triads(&self.triads[ACROSS][left]),
            window.load_triads(&self.triads[ACROSS][right]),
        );
        let columns = room::<S>(
            window.load_triads(&self.triads[DOWN][above]),
            window.load_triads(&self.triads[DOWN][below]),
        );
        let mut cells = window.load_box(&self.cells, number);
        for at in 0..9 {
            cells[at] &= rows[at / 3] & columns[at % 3];
        }
        let placed_twice = naked_singles(window.simd, &mut cells);
        confined_digits(window.simd, &mut cells);

        let (stored, mut least) = (&mut self.cells[corner(number)..][..21], cells[0]);
        for (at, &cell) in cells.iter().enumerate() {
            window.store(cell, &mut stored[at / 3 * 9 + at % 3]);
            least = least.min(cell);
        }
        let (across, down) = triads::<S>(&cells);
        let missing = (across[0] | across[1] | across[2]) ^ EVERY_DIGIT;
        let empty = S::u16s::splat(window.simd, 1).saturating_sub(least);
        let mut change = S::u16s::splat(window.simd, 0);
        for line in 0..3 {
            change |= across[line] ^ window.load(&self.triads[ACROSS][number][line]);
            change |= down[line] ^ window.load(&self.triads[DOWN][number][line]);
        }
        self.store_triads(window, number, &cells);
        (placed_twice | missing | empty, change)
    }

    #[inline(always)]
    fn store_triads<S: Simd>(&mut self, window: Window<S>, number: usize, cells: &[S::u16s; 9]) {
        let (across, down) = triads::<S>(cells);
        for line in 0..3 {
            window.store(across[line], &mut self.triads[ACROSS][number][line]);
            window.store(down[line], &mut self.triads[DOWN][number][line]);
        }
    }
}

/// The top left cell of a box.
#[inline(always)]
const fn corner(number: usize) -> usize {
    number / 3 * 27 + number % 3 * 3
}

/// The other two boxes of a box's band, then of its stack.
#[inline(always)]
const fn neighbours(number: usize) -> [usize; 4] {
    let band = number / 3 * 3;
    [band + (number + 1) % 3, band + (number + 2) % 3, (number + 3) % 9, (number + 6) % 9]
}

/// For each cell, the four triads in line with it outside its box, numbered as they are stored.
static AROUND: [[u8; 4]; 81] = {
    let (mut table, mut cell) = ([[0; 4]; 81], 0);
    while cell < 81 {
        let [left, right, above, below] = neighbours(cell / 27 * 3 + cell % 9 / 3);
        let (row, column) = (ACROSS * 27 + cell / 9 % 3, DOWN * 27 + cell % 3);
        table[cell] = [
            (row + left * 3) as u8,
            (row + right * 3) as u8,
            (column + above * 3) as u8,
            (column + below * 3) as u8,
        ];
        cell += 1;
    }
    table
};

/// The candidates of a box's triads along rows, and along columns.
#[inline(always)]
fn triads<S: Simd>(&[a, b, c, d, e, f, g, h, i]: &[S::u16s; 9]) -> ([S::u16s; 3], [S::u16s; 3]) {
    ([a | b | c, d | e | f, g | h | i], [a | d | g, b | e | h, c | f | i])
}

/// The digits that a box may hold in each of three lines, given the triads of the two boxes in line
/// with it: those that the two can hold in the other lines, one in each.
#[inline(always)]
fn room<S: Simd>([a, b, c]: [S::u16s; 3], [x, y, z]: [S::u16s; 3]) -> [S::u16s; 3] {
    [(b & z) | (c & y), (a & z) | (c & x), (a & y) | (b & x)]
}

/// The digits that occur in just one of three triads, for each of the three.
#[inline(always)]
fn confined<S: Simd>([a, b, c]: [S::u16s; 3]) -> [S::u16s; 3] {
    [a & !(b | c), b & !(a | c), c & !(a | b)]
}

#[inline(always)]
fn without_least<S: Simd>(digits: S::u16s) -> S::u16s {
    digits & (digits - 1)
}

/// Removes each cell's lone candidate from the rest of the box. Gives the digits that two cells
/// claim in this way.
#[inline(always)]
fn naked_singles<S: Simd>(simd: S, cells: &mut [S::u16s; 9]) -> S::u16s {
    let none = S::u16s::splat(simd, 0);
    let (mut lone, mut placed, mut twice) = ([none; 9], none, none);
    for at in 0..9 {
        lone[at] = without_least::<S>(cells[at]).simd_eq(none).select(cells[at], none);
        twice |= placed & lone[at];
        placed |= lone[at];
    }
    for at in 0..9 {
        cells[at] = (cells[at] & !placed) | lone[at];
    }
    twice
}

/// A digit that is confined to one row and one column of a box fills the cell where they cross,
/// and three digits that are confined to one triad leave no room there for any other.
#[inline(always)]
fn confined_digits<S: Simd>(simd: S, cells: &mut [S::u16s; 9]) {
    let (across, down) = triads::<S>(cells);
    let (across, down) = (confined::<S>(across), confined::<S>(down));
    let (mut rows, mut columns) = (across, down);
    for line in 0..3 {
        rows[line] = filling(simd, across[line]);
        columns[line] = filling(simd, down[line]);
    }
    for at in 0..9 {
        let hidden = across[at / 3] & down[at % 3];
        cells[at] = hidden.simd_eq(0).select(cells[at], hidden) & rows[at / 3] & columns[at % 3];
    }
}

/// What a triad may hold when these digits are confined to it.
#[inline(always)]
fn filling<S: Simd>(simd: S, confined: S::u16s) -> S::u16s {
    let beyond_two = without_least::<S>(without_least::<S>(confined));
    beyond_two.simd_eq(0).select(S::u16s::splat(simd, u16::MAX), confined)
}
