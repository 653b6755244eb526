//! Locking.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing that the engine keeps behind a lock is left half changed by another thread's panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
