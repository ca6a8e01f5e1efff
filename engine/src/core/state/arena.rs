//! The clause arena: clauses end to end in one vector, so that a visit reads one stretch of memory.
//!
//! ```text
//! | header: len, lbd, last_used, search_from | lit 0 | lit 1 | lit 2 | ... | header | lit 0 | ...
//! ^ a ClauseRef
//! ```

use crate::core::Lit;

/// Where a clause begins. [`Arena::retain`] moves clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClauseRef(u32);

/// The first two literals of a clause are the watched ones.
pub(super) const WATCHED: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Header {
    len: u32,
    /// The literal block distance of a learnt clause; 0 for a clause of the model.
    pub lbd: u32,
    pub vivification: Vivification,
    /// The number of the last conflict that the clause took part in.
    pub last_used: u32,
    /// Where the last search for a new watch ended.
    pub search_from: u32,
}

/// Whether inprocessing has tried to shorten a learnt clause. It is stored in one word with the LBD.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Vivification {
    Untried,
    Tried,
    /// A shorter clause has replaced this one, which waits to be deleted.
    Replaced,
}

impl Header {
    const WORDS: usize = 4;

    #[inline]
    fn read(words: &[u32]) -> Header {
        let vivification = match words[1] & 3 {
            0 => Vivification::Untried,
            1 => Vivification::Tried,
            _ => Vivification::Replaced,
        };
        Header { len: words[0], lbd: words[1] >> 2, vivification, last_used: words[2], search_from: words[3] }
    }

    #[inline]
    fn words(self) -> [u32; Header::WORDS] {
        [self.len, self.lbd << 2 | self.vivification as u32, self.last_used, self.search_from]
    }

    pub fn is_learnt(self) -> bool {
        self.lbd > 0
    }
}

/// One clause, open to change.
pub(super) struct Clause<'a> {
    header: &'a mut [u32],
    lits: &'a mut [u32],
}

impl Clause<'_> {
    #[inline]
    pub fn header(&self) -> Header {
        Header::read(self.header)
    }

    #[inline]
    pub fn change_header(&mut self, change: impl FnOnce(&mut Header)) {
        let mut header = self.header();
        change(&mut header);
        self.header.copy_from_slice(&header.words());
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.lits.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Lit {
        Lit(self.lits[index])
    }

    #[inline]
    pub fn set(&mut self, index: usize, lit: Lit) {
        self.lits[index] = lit.0;
    }

    /// The watched literal that is not `watched`.
    #[inline]
    pub fn other_watch(&self, watched: Lit) -> Lit {
        debug_assert!(self.get(0) == watched || self.get(1) == watched);
        // The one that is `watched` cancels out, with no branch to mispredict.
        Lit(self.lits[0] ^ self.lits[1] ^ watched.0)
    }
}

#[derive(Clone, Default)]
pub(super) struct Arena {
    words: Vec<u32>,
}

impl Arena {
    #[inline]
    pub fn push(&mut self, lits: &[Lit], lbd: u32, last_used: u32) -> ClauseRef {
        debug_assert!(lits.len() > WATCHED);
        let start = ClauseRef(self.words.len() as u32);
        let header = Header {
            len: lits.len() as u32,
            lbd,
            vivification: Vivification::Untried,
            last_used,
            search_from: WATCHED as u32,
        };
        self.words.extend_from_slice(&header.words());
        self.words.extend(lits.iter().map(|lit| lit.0));
        start
    }

    #[inline]
    pub fn header(&self, clause: ClauseRef) -> Header {
        Header::read(&self.words[clause.0 as usize..][..Header::WORDS])
    }

    #[inline]
    pub fn lits(&self, clause: ClauseRef) -> impl Iterator<Item = Lit> {
        let len = self.header(clause).len as usize;
        self.words[clause.0 as usize + Header::WORDS..][..len].iter().map(|&word| Lit(word))
    }

    #[inline]
    pub fn get_mut(&mut self, clause: ClauseRef) -> Clause<'_> {
        let (header, rest) = self.words[clause.0 as usize..].split_at_mut(Header::WORDS);
        let len = Header::read(header).len as usize;
        Clause { header, lits: &mut rest[..len] }
    }

    fn size_in_words(&self, clause: ClauseRef) -> u32 {
        Header::WORDS as u32 + self.header(clause).len
    }

    pub fn iter(&self) -> impl Iterator<Item = ClauseRef> {
        let starting_at = |start: u32| ((start as usize) < self.words.len()).then_some(ClauseRef(start));
        std::iter::successors(starting_at(0), move |&clause| starting_at(clause.0 + self.size_in_words(clause)))
    }

    /// Deletes clauses and closes the gaps. `keep` is given each clause, where it is and where it would move to.
    pub fn retain(&mut self, mut keep: impl FnMut(Clause, ClauseRef, ClauseRef) -> bool) {
        let mut from = 0;
        let mut to = 0;
        while (from as usize) < self.words.len() {
            let size = self.size_in_words(ClauseRef(from));
            if keep(self.get_mut(ClauseRef(from)), ClauseRef(from), ClauseRef(to)) {
                self.words.copy_within(from as usize..(from + size) as usize, to as usize);
                to += size;
            }
            from += size;
        }
        self.words.truncate(to as usize);
    }

    pub fn words(&self) -> usize {
        self.words.len()
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }
}
