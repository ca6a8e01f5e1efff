//! Running the constraints until nothing more follows, and asking them why.

use crate::state::{Clash, Inference, Reason};
use crate::{Context, Explanation, Limits, Lit, Model, Stopped};

/// Propagation steps between two looks at the clock.
const TICKS: u32 = 64;

impl Model {
    /// Propagates to a fixpoint or a clash. Clauses and counters go before any propagator.
    pub(crate) fn propagate(&mut self, limits: &Limits) -> Result<Result<(), Clash>, Stopped> {
        loop {
            self.tick(limits)?;
            if let Err(clash) = self.state.follow() {
                return Ok(Err(clash));
            }
            let Some(id) = self.state.agenda.pop() else { return Ok(Ok(())) };
            if let Err(clash) = self.run(id) {
                return Ok(Err(clash));
            }
        }
    }

    pub(crate) fn tick(&mut self, limits: &Limits) -> Result<(), Stopped> {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks % TICKS == 1 { limits.check() } else { Ok(()) }
    }

    pub(crate) fn run(&mut self, propagator: u32) -> Result<(), Clash> {
        let mut context = Context { state: &mut self.state, propagator };
        self.propagators[propagator as usize].propagate(&mut context).map_err(|conflict| conflict.0)
    }

    /// Lists earlier literals that imply `lit`, which holds above the root.
    #[inline]
    pub(crate) fn grounds(&mut self, lit: Lit, out: &mut Vec<Lit>) {
        let origin = *self.state.trail.origin(lit);
        self.explain(lit, origin.reason, origin.position, out);
    }

    /// Lists true literals that cannot all hold.
    pub(crate) fn clashing(&mut self, Clash { lit, reason }: Clash, out: &mut Vec<Lit>) {
        out.clear();
        self.explain(lit, reason, u32::MAX, out);
        match reason {
            Reason::Inference(at) if lit == Lit::FALSE => {
                self.state.cite((!self.state.inferences[at as usize].atom).resolve(), u32::MAX, out);
            }
            _ => out.push(!lit),
        }
    }

    #[inline]
    fn explain(&mut self, lit: Lit, reason: Reason, position: u32, out: &mut Vec<Lit>) {
        let state = &self.state;
        match reason {
            Reason::Given => {}
            Reason::Lit(other) => out.push(other),
            // A clause keeps the literal that it implies in front.
            Reason::Clause(clause) => out.extend(state.clauses.lits(clause)[1..].iter().map(|&other| !other)),
            Reason::Counter(counter) => state.counters.explain(counter, lit, position, &state.trail, out),
            Reason::Inference(at) => {
                let Inference { propagator, note, atom } = state.inferences[at as usize];
                self.propagators[propagator as usize].explain(atom, note, &mut Explanation { state, position, out });
            }
        }
    }
}
