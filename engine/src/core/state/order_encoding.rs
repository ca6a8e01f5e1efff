//! The order encoding: the literals that stand for the bounds of integer variables.
//!
//! A bound literal cuts a domain between two neighbouring values, so a hole of any width costs one.
//! The literals of a domain form a chain, in which each knows the next weaker one in both
//! directions. The chain takes the place of the binary clauses between them.
//!
//! ```text
//! x in {0, 1, 7, 8}:    TRUE <-- [x >= 1] <-- [x >= 7] <-- [x >= 8]
//!                                [x <= 0] --> [x <= 1] --> [x <= 7] --> TRUE     (their negations)
//! ```
//!
//! A wide (*sparse*) domain starts with no literals, and a cut is linked in when it is first needed. Such a
//! *lazy* literal is *transient* unless it is pinned: it is taken out again once nothing uses it (`reclaim.rs`).

use super::trail::{Conflict, Reason, Sink, Trail};
use crate::core::{Lit, SignedVar};
use std::collections::BTreeMap;

/// What a bound literal says, `var >= value`, and its place in the chain.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub var: SignedVar,
    pub value: i64,
    /// The next weaker literal, or true.
    weaker: Lit,
    /// Whether something outside the search may hold the literal. Kept on the positive one.
    is_pinned: bool,
}

/// The literals on either side of a bound. They are the same one if it says just that bound.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours {
    /// The strongest literal that the bound implies, or true.
    pub weaker: Lit,
    /// The weakest literal that implies the bound, or false.
    pub stronger: Lit,
}

/// Finds the literal of `x >= v`.
#[derive(Clone)]
enum Cuts {
    /// A literal for each value above `min`, with indices in a row from `first`.
    Dense { min: i64, first: usize },
    /// The literals made so far, each by the least value above its cut.
    Sparse(BTreeMap<i64, Lit>),
}

#[derive(Clone, Default)]
pub(crate) struct OrderEncoding {
    /// The bound literals of each domain.
    cuts: Vec<Cuts>,
    /// The link of each bound literal, by its code.
    links: Vec<Option<Link>>,
    pub has_sparse_domain: bool,
    /// The lazy literals, all positive, that may yet be reclaimed.
    pub transient: Vec<Lit>,
    pub made_since_reclaim: usize,
}

impl OrderEncoding {
    /// Adds the next domain, with no literals yet.
    pub fn add_sparse(&mut self) {
        self.cuts.push(Cuts::Sparse(BTreeMap::new()));
        self.has_sparse_domain = true;
    }

    pub fn is_sparse(&self, var: SignedVar) -> bool {
        matches!(self.cuts[var.domain()], Cuts::Sparse(_))
    }

    /// Adds the next domain, with all its literals.
    pub fn add_dense(&mut self, min: i64, max: i64, trail: &mut Trail) {
        let var = SignedVar::positive(self.cuts.len());
        self.cuts.push(Cuts::Dense { min, first: trail.lit_count() });
        let mut weaker = Lit::TRUE;
        for value in min..max {
            let lit = trail.new_lit();
            self.link(lit, var, value, value + 1, Neighbours { weaker, stronger: Lit::FALSE });
            weaker = lit;
        }
    }

    /// Makes the literal that chooses between `var <= low` and `var >= high`, in a sparse domain.
    pub fn cut(&mut self, var: SignedVar, low: i64, high: i64, trail: &mut Trail) -> Lit {
        if var.is_negated() {
            return !self.cut(-var, -high, -low, trail);
        }
        let lit = trail.spare_lit();
        self.link(lit, var, low, high, self.neighbours(var, high));
        let Cuts::Sparse(cuts) = &mut self.cuts[var.domain()] else { unreachable!("a dense domain has every cut") };
        cuts.insert(high, lit);
        lit
    }

    fn link(&mut self, lit: Lit, var: SignedVar, low: i64, high: i64, between: Neighbours) {
        if self.links.len() <= lit.code() {
            self.links.resize(lit.code() + 2, None);
        }
        self.links[lit.code()] = Some(Link { var, value: high, weaker: between.weaker, is_pinned: false });
        self.links[(!lit).code()] = Some(Link { var: -var, value: -low, weaker: !between.stronger, is_pinned: false });
        self.join(between.weaker, lit);
        self.join(lit, between.stronger);
    }

    /// Makes two literals neighbours in the chain. Either may be a constant at its end.
    fn join(&mut self, weaker: Lit, stronger: Lit) {
        if let Some(link) = &mut self.links[stronger.code()] {
            link.weaker = weaker;
        }
        if let Some(link) = &mut self.links[(!weaker).code()] {
            link.weaker = !stronger;
        }
    }

    /// Takes a positive, lazy literal out of its chain.
    pub fn remove(&mut self, lit: Lit) {
        let [link, negation] = [lit, !lit].map(|lit| self.links[lit.code()].take().expect("it is a bound literal"));
        self.join(link.weaker, !negation.weaker);
        if let Cuts::Sparse(cuts) = &mut self.cuts[link.var.domain()] {
            cuts.remove(&link.value);
        }
    }

    /// Keeps `lit` for good, if it is a bound literal.
    pub fn pin(&mut self, lit: Lit) {
        if let Some(Some(link)) = self.links.get_mut(Lit::from_index(lit.index()).code()) {
            link.is_pinned = true;
        }
    }

    /// Whether `positive` is a lazy literal that only the search has asked for.
    #[inline]
    pub fn is_transient(&self, positive: Lit) -> bool {
        self.link_of(positive).is_some_and(|link| !link.is_pinned && self.is_sparse(link.var))
    }

    /// What `lit` says, if it is a bound literal.
    #[inline]
    pub fn link_of(&self, lit: Lit) -> Option<Link> {
        self.links.get(lit.code()).copied().flatten()
    }

    /// The literals around `var >= value`, which the root bounds leave open.
    #[inline]
    pub fn neighbours(&self, var: SignedVar, value: i64) -> Neighbours {
        if var.is_negated() {
            // `-x >= value` is the negation of `x >= 1 - value`.
            let opposite = self.positive_neighbours(var.domain(), 1 - value);
            Neighbours { weaker: !opposite.stronger, stronger: !opposite.weaker }
        } else {
            self.positive_neighbours(var.domain(), value)
        }
    }

    #[inline]
    fn positive_neighbours(&self, domain: usize, value: i64) -> Neighbours {
        match &self.cuts[domain] {
            Cuts::Dense { min, first } => {
                let lit = Lit::from_index(first + (value - min - 1) as usize);
                Neighbours { weaker: lit, stronger: lit }
            }
            Cuts::Sparse(cuts) => self.sparse_neighbours(cuts, value),
        }
    }

    fn sparse_neighbours(&self, cuts: &BTreeMap<i64, Lit>, value: i64) -> Neighbours {
        let Some((_, &stronger)) = cuts.range(value..).next() else {
            let strongest = cuts.last_key_value().map_or(Lit::TRUE, |(_, &lit)| lit);
            return Neighbours { weaker: strongest, stronger: Lit::FALSE };
        };
        let link = |lit| self.link_of(lit).expect("a cut is a bound literal");
        let greatest_below_cut = -link(!stronger).value;
        let weaker = if value > greatest_below_cut { stronger } else { link(stronger).weaker };
        Neighbours { weaker, stronger }
    }

    /// The literal of `var >= value`, which the root bounds leave open. It is made if need be.
    #[inline]
    pub fn lit(&mut self, var: SignedVar, value: i64, trail: &mut Trail) -> Lit {
        let Neighbours { weaker, stronger } = self.neighbours(var, value);
        if weaker == stronger {
            return weaker;
        }
        let lit = self.cut(var, value - 1, value, trail);
        self.transient.push(Lit::from_index(lit.index()));
        self.made_since_reclaim += 1;
        lit
    }

    /// `value`, or the end of the hole that it lies in. The root bounds leave `var >= value` open.
    pub fn round_up(&self, var: SignedVar, value: i64) -> i64 {
        self.link_of(self.neighbours(var, value).weaker).map_or(value, |link| link.value.max(value))
    }

    /// The first and the last value of each declared hole between two values of a domain.
    pub fn holes(&self, domain: usize, min: i64, max: i64) -> impl Iterator<Item = (i64, i64)> + '_ {
        let cuts = match &self.cuts[domain] {
            Cuts::Sparse(cuts) if min < max => Some(cuts.range(min + 1..=max)),
            _ => None,
        };
        cuts.into_iter().flatten().filter_map(|(&high, &lit)| {
            let low = -self.link_of(!lit)?.value;
            (low + 1 < high).then_some((low + 1, high - 1))
        })
    }

    /// Makes the weaker literals of the chain follow `lit`, which has become true.
    #[inline]
    pub fn propagate(&self, lit: Lit, trail: &mut Trail, sink: &mut impl Sink) -> Result<(), Conflict> {
        let mut last = lit;
        while let Some(Link { weaker, .. }) = self.link_of(last)
            && !trail.holds(weaker)
        {
            trail.imply(weaker, Reason::Lit(lit), sink)?;
            last = weaker;
        }
        Ok(())
    }

    /// The weakest literal from before `position` that shows `var >= value`, which held then, but not at the root.
    pub fn witness(&self, var: SignedVar, value: i64, position: u32, trail: &Trail) -> Lit {
        let mut lit = self.neighbours(var, value).stronger;
        // It may have come on the trail later, implied by a stronger one.
        while !trail.held(lit, position)
            && let Some(negation) = self.link_of(!lit)
        {
            lit = !negation.weaker;
        }
        lit
    }
}
