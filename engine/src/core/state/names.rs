//! Optional names for variables, so that literals can be shown in a model's own terms.

use crate::core::{Base, Int, Lit, Map, Resolved, Shape, State};

#[derive(Clone, Default)]
pub(crate) struct Names {
    /// The text of a literal that has one of its own.
    pub lits: Map<Lit, String>,
    /// By positive base: the view that was named, and its name.
    ints: Map<Base, (Int, String)>,
}

impl Names {
    pub fn name_int(&mut self, x: Int, name: &str) {
        self.ints.insert(positive_base(x), (x, name.into()));
    }
}

fn positive_base(x: Int) -> Base {
    if x.base.is_negated() { (-x).base } else { x.base }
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
                (Int { base: Base::Signed(var.unsigned()), offset: 0 }, format!("i{}", var.domain()))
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
            && let Some((value, equal)) = self.equalities.of(var).find(|(_, equal)| equal.index() == lit.index())
        {
            let atom = Resolved::Equal(var, value);
            return if lit == equal { atom } else { !atom };
        }
        Resolved::Lit(lit)
    }
}
