//! Naming variables.

use crate::{Int, Lit, Model, Var};
use std::fmt::Debug;

impl Model {
    /// Names a Boolean, for [`State::describe`](crate::State::describe).
    pub fn name_bool(&mut self, lit: Lit, name: &str) {
        self.store.state.names.lits.insert(lit, name.into());
        self.store.state.names.lits.insert(!lit, format!("!{name}"));
    }

    /// Names an integer, for [`State::describe`](crate::State::describe). Its views share the last name given.
    pub fn name_int(&mut self, x: Int, name: &str) {
        self.store.state.names.name_int(x, name);
    }

    /// Names a choice, for [`State::describe`](crate::State::describe).
    pub fn name_var<T: Debug>(&mut self, var: &Var<T>, name: &str) {
        for (value, lit) in &var.options {
            self.store.state.names.lits.insert(!*lit, format!("{name} != {value:?}"));
        }
        // Of two values, each is the other's negation, and reads better as an equality.
        for (value, lit) in &var.options {
            self.store.state.names.lits.insert(*lit, format!("{name} = {value:?}"));
        }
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
