//! Getting a solver ready for a question.

use crate::description::Description;
use crate::load::Encoding;
use crate::owner::Owner;
use crate::settings::{Parameters, Style};
use cpz_engine::{Config, Limits, Lit, Model, Solver, Stopped};
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

/// One question about a model as it stood when the question was asked.
pub struct Job {
    pub owner: Owner,
    pub description: Arc<Description>,
    pub parameters: Parameters,
    pub limits: Limits,
    /// The flag that ends this job's search, which the limits share.
    pub interrupt: Arc<AtomicBool>,
    pub began: Instant,
    style: Style,
}

/// A solver with a model in it.
pub struct Loaded {
    pub solver: Solver,
    pub encoding: Encoding,
    /// What the solver assumes: the model's assumptions, and then any hints that must hold.
    pub assumptions: Vec<Lit>,
    owner: Owner,
    style: Style,
    strategy_count: usize,
}

/// The outer error is a fault of the model, and the inner one a limit that was reached while loading.
pub type Loading<T> = PyResult<Result<T, Stopped>>;

impl Job {
    pub fn new(owner: &Owner, parameters: Parameters) -> PyResult<Job> {
        let interrupt = Arc::<AtomicBool>::default();
        Ok(Job {
            owner: owner.clone(),
            description: owner.snapshot(),
            began: Instant::now(),
            limits: parameters.limits()?.with_interrupt(interrupt.clone()),
            interrupt,
            style: parameters.style()?,
            parameters,
        })
    }

    pub fn is_enumeration(&self) -> bool {
        self.parameters.enumerate_all_solutions && self.description.goal.is_none()
    }

    /// The kept solver with what is new in the model, if all that it has learnt still holds; or else a new one.
    pub fn load(&self, kept: Option<Loaded>) -> Loading<Loaded> {
        let still_holds = |kept: &Loaded| {
            kept.owner.is(&self.owner)
                && kept.style == self.style
                && kept.strategy_count == self.description.strategies.len()
                && kept.encoding.is_part_of(&self.description)
                && !kept.encoding.is_cluttered()
        };
        let Some(Loaded { mut solver, mut encoding, .. }) = kept.filter(still_holds) else {
            return self.load_afresh(Encoding::default());
        };
        let assumptions = self.extend(solver.model(), &mut encoding)?;
        Ok(assumptions.map(|assumptions| self.ready(solver, encoding, assumptions)))
    }

    pub fn load_afresh(&self, mut encoding: Encoding) -> Loading<Loaded> {
        let mut model = Model::new();
        Ok(match self.extend(&mut model, &mut encoding)? {
            Ok(assumptions) => {
                let config = self.config(&mut model, &encoding)?;
                Ok(self.ready(Solver::with_config(model, config), encoding, assumptions))
            }
            Err(stopped) => Err(stopped),
        })
    }

    /// Loads what the model lacks, and the hints. Returns the literals to assume.
    pub fn extend(&self, model: &mut Model, encoding: &mut Encoding) -> Loading<Vec<Lit>> {
        encoding.extend(model.limit(self.limits.clone()), &self.description)?;
        model.limit(Limits::default());
        let mut assumptions = encoding.lits(model, &self.description.assumptions);
        model.clear_hints();
        for &(index, value) in &self.description.hints {
            let hint = encoding.ints[index].equals(value);
            if self.parameters.fix_variables_to_their_hinted_value {
                assumptions.push(model.lit(hint));
            } else {
                model.hint(hint);
            }
        }
        Ok(model.stopped().map_or(Ok(assumptions), Err))
    }

    pub fn config(&self, model: &mut Model, encoding: &Encoding) -> PyResult<Config> {
        Ok(self.style.config(encoding.script(model, &self.description)?))
    }

    fn ready(&self, mut solver: Solver, encoding: Encoding, assumptions: Vec<Lit>) -> Loaded {
        solver.limit(self.limits.clone()).assume(assumptions.clone());
        let strategy_count = self.description.strategies.len();
        Loaded { solver, encoding, assumptions, owner: self.owner.clone(), style: self.style, strategy_count }
    }
}
