//! Memoizes values that are computed from files, so that a build loads each file once.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::{Files, Log};

/// A value, and the log of what was read to compute it.
type Made = (Box<dyn Any + Send + Sync>, Log);
type Slot = Arc<OnceLock<Made>>;
pub(super) type Memo = Mutex<BTreeMap<(TypeId, String), Slot>>;

impl Files {
    /// Returns a copy that [memoizes](Self::memoized). Nothing is ever recomputed, so the copy must not
    /// be used after the files change.
    pub fn sharing(&self) -> Self {
        let mut files = self.clone();
        files.shared.get_or_insert_default();
        files
    }

    /// The memoized value of this type and key. Other callers block while `make` runs, so it must
    /// not wait for anything that needs the same value.
    pub fn memoized<T: Any + Clone + Send + Sync>(
        &self,
        key: &str,
        make: impl FnOnce(&Self) -> T,
    ) -> T {
        let slot = self.slot::<T>(key);
        self.take(slot.get_or_init(|| {
            let files = self.logging_too();
            (Box::new(make(&files)), files.take_log())
        }))
    }

    /// Like `memoized`, but never blocks, for values that may depend on each other. Two threads may both
    /// compute one, and an error is not memoized.
    pub fn try_memoized<T: Any + Clone + Send + Sync, E>(
        &self,
        key: &str,
        make: impl FnOnce(&Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let slot = self.slot::<T>(key);
        if let Some(made) = slot.get() {
            return Ok(self.take(made));
        }
        let files = self.logging_too();
        let made = make(&files)?;
        Ok(self.take(slot.get_or_init(|| (Box::new(made), files.take_log()))))
    }

    fn slot<T: Any>(&self, key: &str) -> Slot {
        let Some(memo) = &self.shared else { return Slot::default() };
        let mut slots = memo.lock().expect("finding a slot cannot panic");
        slots.entry((TypeId::of::<T>(), key.into())).or_default().clone()
    }

    fn take<T: Any + Clone>(&self, (made, log): &Made) -> T {
        self.recall(log);
        made.downcast_ref::<T>().expect("a slot is found by its type").clone()
    }
}

#[cfg(test)]
mod tests {
    use super::Files;

    #[test]
    fn a_thing_is_made_once_and_what_it_read_is_logged_for_every_user() {
        let files = Files::anywhere().sharing().logging();
        assert!(files.memoized("manifest", |files| files.exists("Cargo.toml")));
        let other = files.logging();
        assert!(other.memoized::<bool>("manifest", |_| panic!("made twice")));
        assert!(other.take_log().paths().any(|path| path.ends_with("Cargo.toml")));
    }
}
