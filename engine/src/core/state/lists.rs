//! Many short lists in one allocation.

/// The capacity that a list starts with, and how many lists are added at a time.
const FIRST_CAPACITY: usize = 4;
const NEW_KEYS: usize = 64;

/// Where one list lies among the items.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    capacity: u32,
}

/// A growable list for each key. A full list moves to the end with twice the capacity.
#[derive(Clone)]
pub(crate) struct Lists<T> {
    spans: Vec<Span>,
    pub items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { spans: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// The key's places in `items`. They stay put while other lists grow.
    #[inline]
    pub fn range(&self, key: usize) -> std::ops::Range<usize> {
        self.spans.get(key).map_or(0..0, |span| span.start as usize..span.start as usize + span.len as usize)
    }

    #[inline]
    pub fn get(&self, key: usize) -> &[T] {
        &self.items[self.range(key)]
    }

    #[inline(always)]
    pub fn push(&mut self, key: usize, item: T) {
        match self.spans.get_mut(key) {
            Some(span) if span.len < span.capacity => {
                self.items[(span.start + span.len) as usize] = item;
                span.len += 1;
            }
            _ => self.grow_and_push(key, item),
        }
    }

    #[inline(never)]
    fn grow_and_push(&mut self, key: usize, item: T) {
        if key >= self.spans.len() {
            self.spans.resize(key + NEW_KEYS, Span::default());
        }
        let old = self.range(key);
        let start = self.items.len();
        let capacity = (2 * old.len()).max(FIRST_CAPACITY);
        self.spans[key] = Span { start: start as u32, len: old.len() as u32 + 1, capacity: capacity as u32 };
        self.items.extend_from_within(old);
        // The new item also fills the spare places.
        self.items.resize(start + capacity, item);
    }

    /// Drops `count` items from the end of a list.
    #[inline]
    pub fn shorten(&mut self, key: usize, count: usize) {
        if count > 0 {
            self.spans[key].len -= count as u32;
        }
    }

    /// Empties the lists, which all have keys below `keys`. Each keeps its capacity.
    pub fn clear(&mut self, keys: usize) {
        for span in self.spans.iter_mut().take(keys) {
            span.len = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_keep_their_items_as_they_grow_past_each_other() {
        let mut lists = Lists::default();
        for item in 0..100 {
            lists.push(item % 3, item);
        }
        lists.shorten(1, 30);
        assert_eq!(lists.get(0), (0..100).step_by(3).collect::<Vec<_>>());
        assert_eq!(lists.get(1), [1, 4, 7]);
        assert!(lists.get(1000).is_empty());
    }
}
