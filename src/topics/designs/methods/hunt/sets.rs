//! Sets of vertices and of classes, as the bits of a few words.

use std::ops::{BitAnd, BitOrAssign};

use crate::algebra::set::Set;
use crate::search::local::Values;

/// One more than the largest number of a class.
pub const MOST_CLASSES: usize = 256;

/// The members, from the least up.
pub fn members(set: Values) -> impl Iterator<Item = usize> {
    Set(set).iter()
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Classes([u64; MOST_CLASSES / 64]);

impl Classes {
    pub fn contains(&self, class: u8) -> bool {
        self.0[usize::from(class / 64)] >> (class % 64) & 1 == 1
    }

    /// Whether the class was there to remove.
    pub fn remove(&mut self, class: u8) -> bool {
        let present = self.contains(class);
        self.0[usize::from(class / 64)] &= !(1 << (class % 64));
        present
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        let word =
            |(at, word): (usize, u64)| members(word.into()).map(move |bit| (64 * at + bit) as u8);
        self.0.into_iter().enumerate().flat_map(word)
    }
}

impl FromIterator<u8> for Classes {
    fn from_iter<I: IntoIterator<Item = u8>>(classes: I) -> Self {
        let mut set = Self::default();
        classes.into_iter().for_each(|class| set.0[usize::from(class / 64)] |= 1 << (class % 64));
        set
    }
}

impl BitAnd for Classes {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl BitOrAssign for Classes {
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }
}
