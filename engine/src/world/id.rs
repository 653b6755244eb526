use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize};
use std::{cell::RefCell, fmt};
use uuid::Uuid;

/// An entity's uuid. Keep one in a component to refer to that entity: it lasts through saving, and
/// when a scene is loaded twice or placed as an instance, it leads to the entity of the same copy.
#[repr(transparent)]
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    bytemuck::Pod,
    bytemuck::Zeroable,
)]
#[serde(transparent)]
pub struct EntityId(pub Uuid);

thread_local! {
    /// References can lie anywhere in a game's own types, so they are changed as they are read.
    static RENAMED: RefCell<FxHashMap<EntityId, EntityId>> = RefCell::default();
}

impl EntityId {
    /// Another, which depends on nothing but this one and `salt`.
    pub(crate) fn derive(self, salt: &[u8]) -> Self {
        let hash = twox_hash::XxHash3_128::oneshot(&[&self.0.as_bytes()[..], salt].concat());
        Self(uuid::Builder::from_custom_bytes(hash.to_le_bytes()).into_uuid())
    }

    /// While `work` runs, ids that it deserialises come out under their new names.
    pub(crate) fn renaming<T>(names: FxHashMap<Self, Self>, work: impl FnOnce() -> T) -> T {
        let outer = RENAMED.replace(names);
        let result = work();
        RENAMED.set(outer);
        result
    }
}

/// What new ids are made from, so that equal runs give equal ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct IdSource {
    pub seed: EntityId,
    /// How many have been given out.
    pub count: u64,
}

impl<'de> Deserialize<'de> for EntityId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = Self(Uuid::deserialize(deserializer)?);
        Ok(RENAMED.with_borrow(|names| names.get(&id).copied().unwrap_or(id)))
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
