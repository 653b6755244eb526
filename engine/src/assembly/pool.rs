//! Keeps one copy of each value that some character holds.

use crate::sync::lock;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{
    hash::{BuildHasher, Hash},
    sync::{Arc, Mutex, Weak},
};

/// It keeps nothing alive, so it needs no owner and outlasts reloads. A holder changes its value
/// through `Arc::make_mut`, which first takes that out of the pool.
pub(super) struct Pool<T: ?Sized>(Mutex<Known<T>>);

struct Known<T: ?Sized> {
    values: FxHashMap<u64, Weak<T>>,
    /// How many may be added before those that have gone are cleared out, which frees their memory.
    until_sweep: usize,
}

impl<T: ?Sized + PartialEq> Pool<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Known { values: FxHashMap::with_hasher(FxBuildHasher), until_sweep: 0 }))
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
        while let Some(other) = known.values.get(&key).and_then(Weak::upgrade) {
            if *other == **value {
                *value = other;
                return;
            }
            key = key.wrapping_add(1);
        }
        if known.until_sweep == 0 {
            known.values.retain(|_, value| value.strong_count() > 0);
            let alive = known.values.len();
            known.values.shrink_to(2 * alive);
            known.until_sweep = 8 + alive / 8;
        }
        known.until_sweep -= 1;
        known.values.insert(key, Arc::downgrade(value));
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
        assert!(lock(&pool.0).values.capacity() < 32);
    }
}
