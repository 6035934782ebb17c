//! Head starts for a cylinder `Cm × Pk` with `m` odd and `k` even, on `k` layers that are each a
//! copy of `Z_m`. Three blocks are laid down whose union has a symmetry that the blocks lack, so
//! the rest of the complete graph can be searched under a group that no whole design has.

use itertools::Itertools;

use super::action::Action;
use super::extension::extension;
use crate::topics::designs::methods::cycles;
use crate::topics::designs::{Factor, Shape, paper};

pub fn action(shape: &Shape, vertices: usize) -> Option<Action> {
    let [Factor::Cycle(m @ 7..), Factor::Path(k @ 4..)] = *shape.factors() else { return None };
    if vertices != m * k || m % 2 == 0 || m % 3 == 0 || k % 2 == 1 {
        return None;
    }
    let (laid, swaps) = if k == 4 { (mirrored(m), 2) } else { (flipping(m, k)?, 1) };
    let (group, elements) = extension(vertices, m, swaps, 1);
    Action::beside(&group, elements, laid, shape)
}

/// For four layers, exchanged in pairs 0, 1 and 2, 3. Each block runs along every layer by a step
/// of its own. The exchange fixes the first block, and swaps the middle rungs of the other two.
fn mirrored(m: usize) -> Vec<Vec<u8>> {
    let paths = [
        [(2, 0), (0, 0), (1, 0), (3, 0)],
        [(2, 1), (0, 0), (1, 1), (3, 2)],
        [(3, 1), (0, 1), (1, 0), (2, 0)],
    ];
    let block = |(step, path): (usize, [(usize, usize); 4])| {
        let rung =
            move |at: usize| path.map(|(layer, lead)| (layer * m + (at * step + lead) % m) as u8);
        (0..m).flat_map(rung).collect()
    };
    (1..).zip(paths).map(block).collect()
}

/// For six layers or more. The rungs of the three blocks are three of Walecki's zigzags across the
/// layers, and each is turned end over end by going halfway round them. Of the steps along `Z_m`,
/// the blocks share out 1 without that flip, and 1 and 2 with it. Each must flip an even number of
/// times, so the block that takes every step of 1 makes one of them without.
fn flipping(m: usize, k: usize) -> Option<Vec<Vec<u8>>> {
    let cycles = cycles::of_circulant(m, 2)?;
    let steps =
        |cycle: &[usize]| cycle.iter().copied().circular_tuple_windows::<(_, _)>().collect_vec();
    let is_short = |&(a, b): &(usize, usize)| (a + 1) % m == b || (b + 1) % m == a;
    let odd = cycles
        .iter()
        .find(|cycle| steps(cycle).iter().filter(|step| !is_short(step)).count() % 2 == 1)?;
    let (a, b) = steps(odd).into_iter().find(is_short)?;
    let round = (0..m).collect_vec();
    let block = |(turn, cycle): (u32, &Vec<usize>)| {
        let mut rung = paper::zigzag::zigzag(k as u32, turn).collect_vec();
        let mut block = Vec::new();
        for step in steps(cycle) {
            block.extend(rung.iter().map(|&layer| (layer as usize * m + step.0) as u8));
            let is_exchanged = step == (a, b) || step == (b, a);
            if (turn == 2 || !is_short(&step)) != is_exchanged {
                rung.reverse();
            }
        }
        block
    };
    Some((0..).zip(cycles.iter().chain([&round])).map(block).collect())
}
