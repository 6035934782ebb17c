//! Things that are made of files once for a whole build, so that each file is loaded once.

use std::any::Any;

use super::Files;
use super::shared::{Made, Slot};

impl Files {
    /// A copy with which things are [made once](Self::once), unless they are already. They
    /// are never made again, so this handle must not outlast a change to the files.
    pub fn sharing(&self) -> Self {
        let mut files = self.clone();
        files.shared.get_or_insert_default();
        files
    }

    /// The thing of this type and key. Whoever else wants it meanwhile waits, so `make` must not
    /// itself wait for anything that could want it.
    pub fn once<T: Any + Clone + Send + Sync>(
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

    /// The same without waiting, for things that may want each other. Two threads may both make
    /// one, and a failure is not kept.
    pub fn kept<T: Any + Clone + Send + Sync, E>(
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
        self.shared.as_ref().map_or_else(Slot::default, |shared| shared.slot::<T>(key))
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
        assert!(files.once("manifest", |files| files.exists("Cargo.toml")));
        let other = files.logging();
        assert!(other.once::<bool>("manifest", |_| panic!("made twice")));
        assert!(other.take_log().paths().any(|path| path.ends_with("Cargo.toml")));
    }
}
