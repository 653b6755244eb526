//! The one place that decides where barriers go.

/// The resources, by raw handle, that commands have used since the last barrier.
#[derive(Default)]
pub(super) struct Hazards {
    read: Vec<u64>,
    written: Vec<u64>,
}

impl Hazards {
    pub fn clear(&mut self) {
        self.read.clear();
        self.written.clear();
    }

    /// Notes a command, and says whether a barrier must come before it.
    pub fn admit(&mut self, reads: &[u64], writes: &[u64]) -> bool {
        let clashes = reads.iter().chain(writes).any(|handle| self.written.contains(handle))
            || writes.iter().any(|handle| self.read.contains(handle));
        if clashes {
            self.clear();
        }
        self.read.extend(reads);
        self.written.extend(writes);
        clashes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_write_needs_a_barrier_between_two_uses() {
        let mut hazards = Hazards::default();
        assert!(!hazards.admit(&[1], &[2]));
        assert!(!hazards.admit(&[1], &[3]));
        assert!(hazards.admit(&[2], &[]), "read after write");
        assert!(!hazards.admit(&[3], &[]), "the last barrier covered this");
        assert!(hazards.admit(&[], &[3]), "write after read");
        assert!(hazards.admit(&[], &[3]), "write after write");
    }
}
