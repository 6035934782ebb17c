//! What the computations of one build have made of files. `once` fills it.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::Log;

/// A thing, with what was read to make it.
pub(super) type Made = (Box<dyn Any + Send + Sync>, Log);
pub(super) type Slot = Arc<OnceLock<Made>>;

#[derive(Debug, Default)]
pub(super) struct Shared(Mutex<BTreeMap<(TypeId, String), Slot>>);

impl Shared {
    pub fn slot<T: Any>(&self, key: &str) -> Slot {
        let mut slots = self.0.lock().expect("finding a slot cannot panic");
        slots.entry((TypeId::of::<T>(), key.into())).or_default().clone()
    }
}
