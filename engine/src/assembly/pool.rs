//! Keeps one copy of each value that some character holds.

use crate::sync::lock;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{
    hash::{BuildHasher, Hash},
    sync::{Arc, Mutex, Weak},
};

/// It keeps nothing alive, so it needs no owner and outlasts reloads. A holder changes its value
/// through `Arc::make_mut`, which first takes that out of the pool.
pub(super) struct Pool<T: ?Sized>(Mutex<FxHashMap<u64, Weak<T>>>);

impl<T: ?Sized + PartialEq> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    /// Puts an equal value that is held elsewhere in the place of this one.
    pub fn share(&self, value: &mut Arc<T>)
    where
        T: Hash,
    {
        self.share_by(FxBuildHasher.hash_one(&**value), value);
    }

    fn share_by(&self, hash: u64, value: &mut Arc<T>) {
        let mut known = lock(&self.0);
        // Values that differ and have one hash lie under the keys that follow it.
        let mut key = hash;
        while let Some(other) = known.get(&key).and_then(Weak::upgrade) {
            if *other == **value {
                *value = other;
                return;
            }
            key = key.wrapping_add(1);
        }
        // The map only grows once the values that have gone are cleared out.
        if known.len() == known.capacity() {
            known.retain(|_, value| value.strong_count() > 0);
            let alive = known.len();
            known.reserve(alive / 2);
        }
        known.insert(key, Arc::downgrade(value));
    }
}

/// The same for lists, which may share their items where they differ as wholes.
pub(super) struct ListPool<T> {
    items: Pool<T>,
    lists: Pool<[Arc<T>]>,
}

impl<T: Hash + PartialEq> ListPool<T> {
    pub const fn new() -> Self {
        Self { items: Pool::new(), lists: Pool::new() }
    }

    pub fn share(&self, list: &mut Arc<[Arc<T>]>) {
        let mut hasher = FxBuildHasher.build_hasher();
        for item in Arc::make_mut(list) {
            self.items.share(item);
            Arc::as_ptr(item).hash(&mut hasher);
        }
        self.lists.share_by(std::hash::Hasher::finish(&hasher), list);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_values_become_one_even_where_hashes_clash() {
        let pool = Pool::new();
        let mut values = [1, 2, 1, 2].map(Arc::new);
        for value in &mut values {
            pool.share_by(7, value);
        }
        assert!(Arc::ptr_eq(&values[0], &values[2]) && Arc::ptr_eq(&values[1], &values[3]));
        assert_eq!(values.map(|value| *value), [1, 2, 1, 2]);
    }

    #[test]
    fn values_that_nobody_holds_do_not_pile_up() {
        let pool = Pool::new();
        for number in 0..10_000 {
            pool.share(&mut Arc::new(number));
        }
        assert!(lock(&pool.0).capacity() < 32);
    }
}
