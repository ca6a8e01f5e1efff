//! A model whose rules and clues have names.

mod fault;
mod lines;
mod rule;
mod technique;

pub use fault::Fault;
pub(crate) use lines::{NO_BRANCH, NO_END, ONE_LOOP};
pub use rule::Rule;
pub use technique::Finding;
pub(crate) use technique::Technique;

use crate::board::Census;
use crate::engine::{Limits, Lit, Model, Stopped, When};
use crate::{Clue, Grade, Pos, Total};
use smallvec::{SmallVec, smallvec};
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

/// Where a puzzle posts its constraints. It is a [`Model`], which also knows which constraints are clues.
///
/// For solving, clues simply hold. For explaining and generating, each has a selector: a literal that
/// switches it on. So whatever is derived from a clue must be posted under it, or only if the
/// [clues are fixed](Rules::clues_are_fixed).
pub struct Rules {
    pub(crate) model: Model,
    pub(crate) limits: Limits,
    /// `None` where the clues simply hold.
    pub(crate) selectors: Option<BTreeMap<Clue, Lit>>,
    /// In a build for reasoning, the hardest grade that it will use.
    hardest: Option<Grade>,
    keeps_every_clue: bool,
    /// The rules have selectors only where that grade is above easy. A rule may have several.
    pub(crate) rule_selectors: Vec<(Rule, Lit)>,
    pub(crate) techniques: Vec<Technique>,
    /// The clues posted by [`given`](Rules::given), noted unless the clues are fixed.
    pub(crate) givens: Vec<Clue>,
    pub(crate) count_by: Vec<Lit>,
    pub(crate) censuses: Vec<Census>,
}

impl Rules {
    /// Rules in which the clues simply hold. `model` is empty.
    pub(crate) fn with_fixed_clues(mut model: Model, limits: Limits) -> Rules {
        model.limit(limits.clone());
        Rules {
            model,
            limits,
            selectors: None,
            hardest: None,
            keeps_every_clue: false,
            rule_selectors: Vec::new(),
            techniques: Vec::new(),
            givens: Vec::new(),
            count_by: Vec::new(),
            censuses: Vec::new(),
        }
    }

    /// Rules in which each clue gets a selector.
    pub(crate) fn with_selectors(limits: Limits) -> Rules {
        Rules { selectors: Some(BTreeMap::new()), ..Rules::with_fixed_clues(Model::new(), limits) }
    }

    /// Rules for reasoning up to a grade.
    pub(crate) fn for_reasoning(hardest: Grade, limits: Limits) -> Rules {
        Rules { hardest: Some(hardest), ..Rules::with_selectors(limits) }
    }

    /// Promises that no clue will be switched off. Easy reasoning then needs no selectors, as it counts no links.
    pub(crate) fn with_every_clue(self) -> Rules {
        let selectors = self.selectors.filter(|_| self.hardest > Some(Grade::Easy));
        Rules { selectors, keeps_every_clue: true, ..self }
    }

    /// Whether no clue will be switched off, though it may have a selector. The model's size may then follow the clues.
    pub(crate) fn keeps_every_clue(&self) -> bool {
        self.keeps_every_clue || self.clues_are_fixed()
    }

    /// Constraints posted through the result belong to the rule, which hints then name. A plain statement,
    /// such as `"no two stars touch"`, will do for a [`Rule`].
    #[inline]
    pub fn rule(&mut self, rule: impl Into<Rule>) -> When<'_> {
        let selector = self.rule_selector(rule.into());
        self.model.when(selector)
    }

    /// As [`rule`](Rules::rule), for what follows from the rule and these clues together.
    pub fn rule_with(&mut self, rule: impl Into<Rule>, clues: impl IntoIterator<Item = Clue>) -> When<'_> {
        if self.clues_are_fixed() {
            return self.rule(rule);
        }
        let mut selectors: SmallVec<[Lit; 4]> = smallvec![self.rule_selector(rule.into())];
        selectors.extend(clues.into_iter().map(|clue| self.selector(clue)));
        let all = self.model.all(selectors);
        self.model.when(all)
    }

    #[inline]
    fn rule_selector(&mut self, rule: Rule) -> Lit {
        if self.wants(Grade::Easy) { self.selector_for_reasoning(rule) } else { Lit::TRUE }
    }

    /// A rule above the hardest grade is off, and easy reasoning names no rules.
    fn selector_for_reasoning(&mut self, rule: Rule) -> Lit {
        match (self.hardest, self.rule_selectors.last()) {
            (Some(hardest), _) if rule.grade > hardest => Lit::FALSE,
            (Some(Grade::Easy), _) => Lit::TRUE,
            (_, Some(&(last, selector))) if last == rule => selector,
            _ => {
                let selector = self.model.bool();
                self.rule_selectors.push((rule, selector));
                selector
            }
        }
    }

    /// Constraints posted through the result belong to the clue.
    pub fn clue(&mut self, clue: Clue) -> When<'_> {
        let selector = self.selector(clue);
        self.model.when(selector)
    }

    /// Constraints posted through the result follow from these clues together.
    pub fn clues<const N: usize>(&mut self, clues: [Clue; N]) -> When<'_> {
        let selectors = clues.map(|clue| self.selector(clue));
        let all = self.model.all(selectors);
        self.model.when(all)
    }

    /// The literal that says that a clue is in force, for a rule that depends on clues.
    pub fn selector(&mut self, clue: Clue) -> Lit {
        match &mut self.selectors {
            Some(selectors) => *selectors.entry(clue).or_insert_with(|| self.model.bool()),
            None => Lit::TRUE,
        }
    }

    /// A cell that is printed filled in, as the literal of its symbol. Hints start from such cells.
    pub fn given(&mut self, pos: Pos, lit: Lit) {
        if !self.clues_are_fixed() {
            self.givens.push(Clue::cell(pos));
        }
        self.clue(Clue::cell(pos)).require(lit);
    }

    /// Says that each of the totals counts the same `things`, such as "tents", as do those given before. If two
    /// differ, their clues clash, which no search is then needed to see. In the words for that, the first total's
    /// name is taken for a plural.
    pub fn agree(&mut self, things: &str, totals: impl IntoIterator<Item = Total>) {
        let known = self.censuses.iter().position(|census| census.things == things);
        let mut census =
            known.map_or(Census { things: things.into(), totals: Vec::new() }, |at| self.censuses.remove(at));
        for total in totals {
            for other in census.totals.iter().filter(|other| other.amount != total.amount) {
                let clues = other.clues.iter().chain(&total.clues);
                let switched_off: Vec<Lit> = clues.map(|&clue| !self.selector(clue)).collect();
                self.model.clause(switched_off);
            }
            census.totals.push(total);
        }
        self.censuses.push(census);
    }

    /// Fails once time is up. A model that can take long to build calls it now and then.
    pub fn check_limits(&self) -> Result<(), Stopped> {
        self.limits.check()
    }

    /// Whether the clues simply hold. Constraints that only speed up the search may then be derived
    /// from any of them; hints are clearer without.
    pub fn clues_are_fixed(&self) -> bool {
        self.selectors.is_none() && self.hardest.is_none()
    }

    /// Names helper literals that the finished grid settles, the most telling first. Counting goes
    /// through them before the cells.
    pub fn count_by(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.count_by.extend(lits);
    }
}

impl Deref for Rules {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl DerefMut for Rules {
    fn deref_mut(&mut self) -> &mut Model {
        &mut self.model
    }
}
