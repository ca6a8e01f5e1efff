//! Many short lists in one allocation.

/// Where one list lies among the items.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    room: u32,
}

/// A growable list for each key. A full list moves to the end with twice the room.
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
            Some(span) if span.len < span.room => {
                self.items[(span.start + span.len) as usize] = item;
                span.len += 1;
            }
            _ => self.grow(key, item),
        }
    }

    #[inline(never)]
    fn grow(&mut self, key: usize, item: T) {
        if key >= self.spans.len() {
            self.spans.resize(key + 64, Span::default());
        }
        let (old, start) = (self.range(key), self.items.len());
        let room = (2 * old.len()).max(4);
        self.spans[key] = Span { start: start as u32, len: old.len() as u32 + 1, room: room as u32 };
        self.items.extend_from_within(old);
        self.items.resize(start + room, item);
    }

    /// Drops `count` items from the end of a list.
    #[inline]
    pub fn shorten(&mut self, key: usize, count: usize) {
        if count > 0 {
            self.spans[key].len -= count as u32;
        }
    }

    /// Empties the lists, which all have keys below `keys`. Each keeps its room.
    pub fn clear(&mut self, keys: usize) {
        self.spans.iter_mut().take(keys).for_each(|span| span.len = 0);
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
