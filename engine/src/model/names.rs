//! Optional names for variables, so that literals can be shown in a model's own terms.

use crate::core::Resolved;
use crate::core::Shape;
use crate::core::{Base, SignedVar};
use crate::{Int, Lit, Map, Model, State, Var};
use std::fmt::Debug;

#[derive(Clone, Default)]
pub(crate) struct Names {
    /// The text of a literal that has one of its own.
    lits: Map<Lit, String>,
    /// By positive base: the view that was named, and its name.
    ints: Map<Base, (Int, String)>,
}

fn positive_base(x: Int) -> Base {
    if x.base.is_negated() { (-x).base } else { x.base }
}

impl Model {
    /// Names a Boolean, for [`State::describe`].
    pub fn name_bool(&mut self, lit: Lit, name: &str) {
        self.state.names.lits.insert(lit, name.into());
        self.state.names.lits.insert(!lit, format!("!{name}"));
    }

    /// Names an integer, for [`State::describe`]. Views of one variable share a name: the last given.
    pub fn name_int(&mut self, x: Int, name: &str) {
        self.state.names.ints.insert(positive_base(x), (x, name.into()));
    }

    /// Names a choice, for [`State::describe`].
    pub fn name_var<T: Debug>(&mut self, var: &Var<T>, name: &str) {
        for (value, lit) in &var.options {
            self.state.names.lits.insert(!*lit, format!("{name} != {value:?}"));
        }
        // Of two values, each is the other's negation, and reads better as an equality.
        for (value, lit) in &var.options {
            self.state.names.lits.insert(*lit, format!("{name} = {value:?}"));
        }
    }
}

impl State {
    /// What a literal says, such as `start >= 3`, `light = Red` or `!late`. An integer with no name
    /// is `i0`, `i1` and so on, and a Boolean `b1`, `b2`.
    ///
    /// ```
    /// let mut model = cpz_engine::Model::new();
    /// let start = model.int(0..=9)?;
    /// model.name_int(start, "start");
    /// let late = model.lit(start.at_least(3));
    /// assert_eq!(model.state().describe(!late), "start <= 2");
    /// # Ok::<(), cpz_engine::Error>(())
    /// ```
    pub fn describe(&self, lit: Lit) -> String {
        if lit.index() == Lit::TRUE.index() {
            return lit.is_positive().to_string();
        }
        if let Some(text) = self.names.lits.get(&lit) {
            return text.clone();
        }
        self.describe_resolved(self.resolved_of(lit))
    }

    pub(crate) fn describe_resolved(&self, atom: Resolved) -> String {
        let (base, value, [relation, mirrored]) = match atom {
            Resolved::Lit(lit) => (Base::Lit(lit), 1, [">=", "<="]),
            Resolved::AtLeast(var, value) => (Base::Signed(var), value, [">=", "<="]),
            Resolved::Equal(var, value) => (Base::Signed(var), value, ["=", "="]),
            Resolved::NotEqual(var, value) => (Base::Signed(var), value, ["!=", "!="]),
        };
        let (view, name) = match (self.named_view(base), base) {
            (Some(named), _) => named,
            (None, Base::Lit(lit)) => return format!("{lit:?}"),
            (None, Base::Signed(var)) => {
                (Int { base: Base::Signed(SignedVar::positive(var.domain())), offset: 0 }, format!("i{}", var.domain()))
            }
        };
        if view.base == base {
            format!("{name} {relation} {}", value.saturating_add(view.offset))
        } else {
            format!("{name} {mirrored} {}", value.saturating_add((-view).offset).saturating_neg())
        }
    }

    /// The named view of a base or of its negation.
    fn named_view(&self, base: Base) -> Option<(Int, String)> {
        self.names.ints.get(&positive_base(Int { base, offset: 0 })).cloned()
    }

    fn resolved_of(&self, lit: Lit) -> Resolved {
        if let Some(link) = self.encoding.link_of(lit) {
            return Resolved::AtLeast(link.var, link.value);
        }
        if let Some(owner) = self.owner(lit)
            && let Shape::Int(Int { base: Base::Signed(var), .. }) = self.shapes[owner.index()]
            && let Some((value, equal)) =
                self.equalities.of(var.domain()).find(|(_, equal)| equal.index() == lit.index())
        {
            let atom = Resolved::Equal(var, value);
            return if lit == equal { atom } else { !atom };
        }
        Resolved::Lit(lit)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Atom, Lit, Model};

    fn describe<const N: usize>(model: &mut Model, atoms: [impl Into<Atom>; N]) -> [String; N] {
        atoms.map(|atom| {
            let lit = model.lit(atom.into());
            model.state().describe(lit)
        })
    }

    #[test]
    fn an_integer_is_described_in_terms_of_the_view_that_was_named() {
        let mut model = Model::new();
        let x = model.int(0..=9).unwrap();
        assert_eq!(describe(&mut model, [x.at_most(4), x.equals(5)]), ["i0 <= 4", "i0 = 5"]);
        let rest = model.offset(-x, 10).unwrap();
        model.name_int(rest, "rest");
        let atoms = [rest.at_least(3), rest.at_most(3), rest.equals(3), rest.differs(3)];
        assert_eq!(describe(&mut model, atoms), ["rest >= 3", "rest <= 3", "rest = 3", "rest != 3"]);
        let coin = model.int(5..=6).unwrap();
        model.name_int(coin, "coin");
        assert_eq!(describe(&mut model, [coin.equals(5), coin.equals(6)]), ["coin <= 5", "coin >= 6"]);
    }

    #[test]
    fn booleans_and_choices_are_described_by_name() {
        let mut model = Model::new();
        let [late, unnamed] = [(); 2].map(|()| model.bool());
        model.name_bool(late, "late");
        assert_eq!(describe(&mut model, [late, !late, !unnamed, Lit::FALSE]), ["late", "!late", "!b2", "false"]);
        let light = model.var(['r', 'a', 'g']);
        let side = model.var(['l', 'r']);
        model.name_var(&light, "light");
        model.name_var(&side, "side");
        let lits = [light.is('a'), !light.is('g'), !side.is('l')];
        assert_eq!(describe(&mut model, lits), ["light = 'a'", "light != 'g'", "side = 'r'"]);
    }
}
