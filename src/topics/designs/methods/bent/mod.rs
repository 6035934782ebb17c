//! Square grids of composite side, as addition tables of *bent* paths. The page *Every composite
//! side* proves that a [`Recipe`] gives a design, but that a recipe exists is known only by search.
//!
//! The recipes in `content/atlas/bent/` are built into the program, and expanded when asked for.

mod frame;
mod inflate;
mod market;
pub mod plane;
mod rainbow;
pub mod recipe;
mod search;

use serde_json::Value;

use super::binary;
use crate::topics::designs::paper::{self, PAPER};
use crate::topics::designs::{Answer, Design, Factor, Shape};
use inflate::Pair;
use plane::Plane;
use recipe::Recipe;

/// The name of the method in a table.
pub const NAME: &str = "bent tables";

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/recipes.rs"));

/// A side that the construction suits, with what all its designs have in common.
pub struct Square {
    pub plane: Plane,
    /// Empty for an odd side.
    pub pairs: Vec<Pair>,
}

impl Square {
    /// The side must be composite, not a power of two, and leave 0 or 3 on division by 4.
    pub fn of(shape: &Shape, vertices: usize) -> Option<Self> {
        let [Factor::Path(n), Factor::Path(other)] = *shape.factors() else { return None };
        let fits = n == other && vertices == n * n && shape.copies(vertices).is_some();
        let plane = (fits && !n.is_power_of_two()).then(|| Plane::new(n))?;
        let pairs = match plane.even_part() {
            1 => Vec::new(),
            4 => inflate::pairs(4, paper::five_grids().blocks()),
            q => inflate::pairs(q, binary::Binary::new(q as u32).design().blocks()),
        };
        (plane.primes.len() > 1).then_some(Self { plane, pairs })
    }

    /// A design that is not yet checked, and its recipe as JSON. See [`search::recipe`].
    pub fn search(
        &self,
        seed: u64,
        afford: impl FnMut(u64, Option<usize>) -> bool,
    ) -> Option<(Design, Value)> {
        let recipe = search::recipe(&self.plane, &self.pairs, seed, afford)?;
        Some((self.expand(&recipe)?, serde_json::to_value(recipe).ok()?))
    }

    /// How many bent tables a design has.
    pub fn tables(&self) -> usize {
        self.plane.bent_tables()
    }

    /// Puts the stored recipe, if there is one, through [`Recipe::test`].
    pub fn test_stored(&self) -> Option<Result<usize, String>> {
        self.stored().map(|recipe| recipe.test(&self.plane))
    }

    pub fn stored(&self) -> Option<Recipe> {
        let name = format!("{}.json", Shape::square(self.plane.side));
        let (_, bytes) = FILES.iter().find(|(file, _)| *file == name)?;
        Some(serde_json::from_slice(bytes).expect("a test reads every stored recipe"))
    }

    fn expand(&self, recipe: &Recipe) -> Option<Design> {
        let (plane, shape) = (&self.plane, Shape::square(self.plane.side));
        let mut design = Design::new(&shape, shape.order());
        for [rows, columns] in recipe.grids(plane, &self.pairs)? {
            let row = |&row| columns.iter().map(move |&column| plane.add(row, column));
            design.push(rows.iter().flat_map(row).map(|point| plane.vertex(point) as u32));
        }
        Some(design)
    }
}

pub fn credit() -> String {
    format!("Left open in the paper of {PAPER}.")
}

pub fn grid(shape: &Shape, vertices: usize) -> Option<Answer> {
    let square = Square::of(shape, vertices)?;
    let (recipe, plane) = (square.stored()?, &square.plane);
    let (n, tables) = (plane.side, recipe.tables.len());
    let rest = match plane.even_part() {
        1 => String::new(),
        q => format!(" The other {} grow from the design of side {q}.", (q + 1) * n / 4),
    };
    let method = format!(
        "The vertex $x + {n}y$ is the point $(x, y)$ of $R^2$, where $R = {}$, numbered with its \
         first coordinate changing fastest. The shifts of {tables} bent addition tables are {} \
         grids.{rest} The command `walecki search {shape} --seed {}` found the paths. They are \
         stored, and the design is expanded and checked each time that it is used.",
        plane.tex(),
        tables * n,
        recipe.seed
    );
    Some(Answer::built(NAME, square.expand(&recipe)?).method(method).credit(credit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(side: usize) -> (Square, Recipe) {
        let square = Square::of(&Shape::square(side), side * side).unwrap();
        let recipe = square.stored().unwrap();
        (square, recipe)
    }

    #[test]
    fn the_short_test_and_the_checker_both_refuse_a_damaged_recipe() {
        type Damage = fn(&mut Recipe);
        let damages: [(&str, Damage); 5] = [
            ("not a step just once", |recipe| recipe.tables[0].rows.swap(0, 5)),
            ("not a step just once", |recipe| _ = recipe.tables.pop()),
            ("not a step just once", |recipe| recipe.steps[0][0][0] = recipe.steps[0][0][1]),
            ("table 2 do not add up", |recipe| recipe.tables[1].columns[3] ^= 1),
            ("table 1 do not add up", |recipe| recipe.tables[0].basis[0][1] = 0),
        ];
        for (cause, damage) in damages {
            let (square, mut recipe) = stored(12);
            assert_eq!(recipe.test(&square.plane), Ok(64));
            damage(&mut recipe);
            assert!(recipe.test(&square.plane).unwrap_err().contains(cause), "{cause}");
            assert!(square.expand(&recipe).is_none_or(|design| design.check().is_err()), "{cause}");
        }
    }

    /// The lemma on bends, on frames that no search has chosen.
    #[test]
    fn any_two_sets_of_any_frame_add_up_to_the_plane() {
        use itertools::{Itertools, iproduct};
        let random = &mut crate::search::random(0, 0);
        for plane in [6, 12, 21, 27, 30, 36].map(Plane::new) {
            let mut frame = frame::Frame::bent(&plane, random);
            for _ in 0..20 {
                frame.nudge(&plane, random);
                let [rows, columns] = [0, 1].map(|axis| frame.points(&plane, axis));
                let shifts = plane.span(frame.basis().map(|[a, b]| plane.add(a, b)));
                for (one, other) in [(&rows, &columns), (&rows, &shifts), (&columns, &shifts)] {
                    let sums = iproduct!(one, other).map(|(&a, &b)| plane.add(a, b));
                    assert_eq!(sums.unique().count(), plane.side * plane.side);
                }
                let all = iproduct!(&rows, &rows).map(|(&a, &b)| plane.colour(plane.sub(a, b)));
                let all = all.filter(|&colour| colour != plane::NO_COLOUR).sorted().dedup();
                assert!(all.eq(frame.colours(&plane, 0).into_iter().sorted()));
            }
        }
    }
}
