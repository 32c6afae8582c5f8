//! Room for what few objects have at a time.

use std::cell::Cell;

/// Like a `Cell<Option<T>>`, and only a pointer wide while it is empty.
pub struct Sparse<T>(Cell<Option<Box<T>>>);

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T: Copy> Sparse<T> {
    pub fn get(&self) -> Option<T> {
        let boxed = self.0.take();
        let value = boxed.as_deref().copied();
        self.0.set(boxed);
        value
    }

    pub fn set(&self, value: Option<T>) {
        self.0.set(match (self.0.take(), value) {
            (Some(mut boxed), Some(value)) => {
                *boxed = value;
                Some(boxed)
            }
            (_, value) => value.map(Box::new),
        });
    }

    pub fn replace(&self, value: Option<T>) -> Option<T> {
        let before = self.get();
        self.set(value);
        before
    }

    pub fn take(&self) -> Option<T> {
        self.replace(None)
    }
}
