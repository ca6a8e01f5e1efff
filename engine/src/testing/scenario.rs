//! Tests of strength: these domains become those, for this reason.

use crate::core::{AtOnce, NOW, Reason};
use crate::{Atom, Conflict, Int, Limits, Lit, Model};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Integers named `x0`, `x1` and so on, with constraints on them. Each method that checks something
/// panics if it does not hold.
///
/// ```
/// use cpz_engine::testing::Scenario;
///
/// Scenario::new([0..=9, 0..=9, 0..=9])
///     .post(|model, [x, y, z]| model.require((x + y).at_most(z - 2)).unwrap())
///     .narrows_to([0..=7, 0..=7, 2..=9])
///     .given(["x0 >= 3", "x2 <= 6"])
///     .narrows_to([3..=4, 0..=1, 5..=6])
///     .because("x1 <= 1", ["x0 >= 3", "x2 <= 6"]);
/// ```
///
/// An atom is written as a name, one of `>=`, `<=`, `=` and `!=`, and a number, with spaces between.
/// In a reason, an equality at an end of a declared domain reads as a bound.
pub struct Scenario<const N: usize> {
    model: Model,
    variables: [Int; N],
    /// How many variables the model had before anything was posted. Later ones are helpers.
    declared: usize,
    conflict: Option<Conflict>,
}

impl<const N: usize> Scenario<N> {
    /// A scenario with an integer for each domain.
    pub fn new(domains: [RangeInclusive<i64>; N]) -> Scenario<N> {
        let mut model = Model::new();
        model.begin_questions();
        let variables = domains.map(|domain| model.int(domain).expect("a domain lies within the limit"));
        for (index, &x) in variables.iter().enumerate() {
            model.name_int(x, &format!("x{index}"));
        }
        Scenario { declared: model.store.state.shapes.len(), model, variables, conflict: None }
    }

    /// Posts constraints and propagates them. It goes before any [`given`](Scenario::given).
    #[track_caller]
    pub fn post(mut self, post: impl FnOnce(&mut Model, [Int; N])) -> Self {
        assert_eq!(self.model.store.state.level(), 0, "`post` goes before `given`");
        post(&mut self.model, self.variables);
        self.model.store.refuted = self.model.store.refuted || propagate(&mut self.model).is_err();
        self
    }

    /// Decides the atoms together, and then propagates. Only what follows from decisions has a reason.
    #[track_caller]
    pub fn given<const M: usize>(mut self, atoms: [&str; M]) -> Self {
        self.assert_consistent();
        self.model.store.state.open_level();
        for text in atoms {
            let atom = self.parse(text);
            assert!(!self.model.store.state.holds(!atom), "`{text}` is false already");
            if !self.model.store.state.holds(atom) && self.conflict.is_none() {
                let state = &mut self.model.store.state;
                let enforced = state.enforce(atom.resolve(), Reason::None, &mut AtOnce);
                self.conflict = enforced.and_then(|()| state.unit_propagate(&mut AtOnce)).err();
            }
        }
        if self.conflict.is_none() {
            self.conflict = propagate(&mut self.model).err();
        }
        self
    }

    /// Takes back the last [`given`](Scenario::given).
    #[track_caller]
    pub fn undo(mut self) -> Self {
        let level = self.model.store.state.level().checked_sub(1).expect("nothing is given");
        self.model.store.state.backtrack(level);
        self.conflict = None;
        self
    }

    /// Checks the bounds of every variable.
    #[track_caller]
    pub fn narrows_to(self, bounds: [RangeInclusive<i64>; N]) -> Self {
        self.assert_consistent();
        let found = self.variables.map(|x| self.model.store.state.min(x)..=self.model.store.state.max(x));
        assert_eq!(found, bounds, "the bounds found (left) are not those expected (right)");
        self
    }

    /// Checks each value of one variable, such as `"x2"`.
    #[track_caller]
    pub fn leaves(self, name: &str, values: impl IntoIterator<Item = i64>) -> Self {
        self.assert_consistent();
        let left: Vec<i64> = self.model.store.state.values(self.variable(name)).collect();
        assert_eq!(left, values.into_iter().collect::<Vec<_>>(), "the values of {name}");
        self
    }

    /// Checks the reason for an atom, in any order. It is followed back through any helper
    /// variables, and has nothing that holds before the first [`given`](Scenario::given).
    #[track_caller]
    pub fn because<const M: usize>(mut self, conclusion: &str, reason: [&str; M]) -> Self {
        let atom = self.parse(conclusion);
        assert!(self.model.store.state.holds(atom), "`{conclusion}` does not hold");
        let mut showing = Vec::new();
        self.model.store.state.cite(atom.resolve(), NOW, &mut showing);
        let mut lits = Vec::new();
        for lit in showing {
            self.model.store.reason(lit, &mut lits);
        }
        assert_eq!(self.describe(lits), reason.map(String::from).into(), "the reason for `{conclusion}`");
        self
    }

    /// Checks that there is a conflict.
    #[track_caller]
    pub fn fails(self) -> Self {
        assert!(self.has_failed(), "there is no conflict");
        self
    }

    /// Checks that there is a conflict, with this nogood. It reads as in [`because`](Scenario::because).
    #[track_caller]
    pub fn fails_because<const M: usize>(mut self, nogood: [&str; M]) -> Self {
        self = self.fails();
        let mut lits = Vec::new();
        if let Some(conflict) = &self.conflict {
            self.model.store.nogood(conflict, &mut lits);
        }
        assert_eq!(self.describe(lits), nogood.map(String::from).into(), "the reason for the conflict");
        self
    }

    fn has_failed(&self) -> bool {
        self.model.store.refuted || self.conflict.is_some()
    }

    #[track_caller]
    fn assert_consistent(&self) {
        assert!(!self.has_failed(), "there is a conflict");
    }

    fn describe(&mut self, mut lits: Vec<Lit>) -> BTreeSet<String> {
        let mut texts = BTreeSet::new();
        while let Some(lit) = lits.pop() {
            let state = &self.model.store.state;
            if state.level_of(lit) == 0 {
                continue;
            }
            if state.owner(lit).is_some_and(|owner| owner.index() < self.declared) {
                texts.insert(state.describe(lit));
            } else {
                self.model.store.reason(lit, &mut lits);
            }
        }
        texts
    }

    #[track_caller]
    fn variable(&self, name: &str) -> Int {
        let Some(index) = (0..N).find(|index| name == format!("x{index}")) else { panic!("no variable is `{name}`") };
        self.variables[index]
    }

    #[track_caller]
    fn parse(&self, text: &str) -> Atom {
        let words: Vec<&str> = text.split_whitespace().collect();
        let value: Option<i64> = words.last().and_then(|word| word.parse().ok());
        match (&words[..], value) {
            (&[name, ">=", _], Some(value)) => self.variable(name).at_least(value),
            (&[name, "<=", _], Some(value)) => self.variable(name).at_most(value),
            (&[name, "=", _], Some(value)) => self.variable(name).equals(value),
            (&[name, "!=", _], Some(value)) => self.variable(name).differs(value),
            _ => panic!("`{text}` is not an atom such as `x0 >= 3`"),
        }
    }
}

pub(super) fn propagate(model: &mut Model) -> Result<(), Conflict> {
    model.store.propagate(&Limits::default()).expect("there is no limit")
}

/// Makes an open atom true on a new level, and propagates.
pub(super) fn decide(model: &mut Model, atom: Atom) -> Result<(), Conflict> {
    model.store.state.open_level();
    model.store.state.enforce(atom.resolve(), Reason::None, &mut AtOnce)?;
    propagate(model)
}
