//! What has been read from our own classes' properties, kept until any of those is set.
//!
//! Reading takes a lock, and a tick would read the same values many times. Properties are seldom
//! set while a game runs, so one count of edits serves all objects.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::sparse::Sparse;

static EDITS: AtomicU64 = AtomicU64::new(0);

/// Every setter of a property that a [`Memo`] depends on must call this.
pub fn note_edit() {
    EDITS.fetch_add(1, Ordering::Relaxed);
}

/// Assigns a field that accepts any value.
macro_rules! set_noted {
    ($this:ident.$field:ident = $value:ident) => {{
        $this.$field = $value;
        $crate::memo::note_edit();
    }};
}

pub(crate) use set_noted;

pub struct Memo<T>(Sparse<(u64, T)>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Sparse::default())
    }
}

impl<T: Copy> Memo<T> {
    /// Frees the memory.
    pub fn forget(&self) {
        self.0.set(None);
    }

    pub fn get(&self, read: impl FnOnce() -> T) -> T {
        let edits = EDITS.load(Ordering::Relaxed);
        match self.0.get() {
            Some((read_at, value)) if read_at == edits => value,
            _ => {
                let value = read();
                self.0.set(Some((edits, value)));
                value
            }
        }
    }
}
