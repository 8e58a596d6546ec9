//! How much a script's value holds. Rhai's own limits miss a map's keys, and whatever is put in by index.

use rhai::Dynamic;

/// What one value may hold, in bytes, and how deeply its lists and maps may nest.
const HEAVIEST: usize = 64_000;
const DEEPEST: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Bulk {
    pub items: usize,
    /// In bytes.
    pub text: usize,
}

impl Bulk {
    pub fn of(value: &Dynamic) -> Self {
        let mut bulk = Self::default();
        bulk.add(value, 0);
        bulk
    }

    pub fn of_text(text: usize) -> Self {
        Self { items: 1, text }
    }

    fn add(&mut self, value: &Dynamic, depth: usize) {
        self.items += 1;
        if depth > DEEPEST {
            self.text += HEAVIEST;
        } else if let Ok(items) = value.as_array_ref() {
            items.iter().for_each(|item| self.add(item, depth + 1));
        } else if let Ok(fields) = value.as_map_ref() {
            for (key, item) in fields.iter() {
                self.text += key.len();
                self.add(item, depth + 1);
            }
        } else {
            self.text += value.as_immutable_string_ref().map_or(0, |text| text.len());
        }
    }

    pub fn times(self, count: usize) -> Self {
        Self { items: self.items * count, text: self.text * count }
    }

    pub fn is_too_much(self) -> bool {
        self.bytes() > HEAVIEST
    }

    /// About the memory that it takes.
    pub fn bytes(self) -> usize {
        self.items * 16 + self.text
    }

    /// About the work of going through it, in bytes of text.
    pub fn work(self) -> usize {
        self.items * 2 + self.text
    }
}
