//! The native half of a `CpSolver`: it takes a question from Python, and keeps what was learnt for the next.

mod listener;
mod loaded;
mod solve;

use crate::description::Linear;
use crate::guest::{self, is_ctrl_c, unanswered};
use crate::load::{Encoding, refusal};
use crate::model::BaseModel;
use crate::owner::lock;
use crate::response::{Response, Status};
use crate::settings::Parameters;
use cpz_engine::{Int, Lit, Stopped};
use listener::Listener;
use loaded::{Job, Loaded};
use pyo3::prelude::*;
use solve::Wanted;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

/// How far an enumeration may run ahead of its callback. To wait for each would cost more than to find it.
const SOLUTIONS_AHEAD: usize = 64;

/// Runs searches, and keeps the solver of the last.
#[pyclass(frozen, module = "cpz._native")]
#[derive(Default)]
pub struct Searcher {
    /// The last solver. It is taken out during a search, so a callback may start another.
    kept: Mutex<Option<Loaded>>,
    /// The interrupts of the searches that may be running.
    interrupts: Mutex<Vec<Weak<AtomicBool>>>,
}

impl Searcher {
    fn begin(&self, model: &BaseModel, parameters: Parameters) -> PyResult<Job> {
        let job = Job::new(&model.0, parameters)?;
        let mut interrupts = lock(&self.interrupts);
        interrupts.retain(|interrupt| interrupt.strong_count() > 0);
        interrupts.push(Arc::downgrade(&job.interrupt));
        Ok(job)
    }

    /// Asks a question about some expressions, for which only a whole answer will do.
    fn ask<T: Send>(
        &self,
        py: Python,
        job: &Job,
        expressions: &[Linear],
        question: impl FnOnce(&mut Loaded, Vec<Int>) -> Result<T, Stopped> + Send,
    ) -> PyResult<T> {
        guest::work(py, &job.interrupt, || {
            let kept = lock(&self.kept).take();
            let mut loaded = job.load(kept)?.map_err(unanswered)?;
            let xs: Result<Vec<Int>, _> =
                expressions.iter().map(|linear| loaded.encoding.asked(loaded.solver.model(), linear)).collect();
            let answer = question(&mut loaded, xs.map_err(|error| refusal("an expression", error))?);
            *lock(&self.kept) = Some(loaded);
            answer.map_err(unanswered)
        })
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> Searcher {
        Searcher::default()
    }

    /// Ends the searches that are running, from any thread.
    fn stop(&self) {
        lock(&self.interrupts).iter().filter_map(Weak::upgrade).for_each(|interrupt| interrupt.store(true, Relaxed));
    }

    /// Solves, and calls the listeners on this thread with each solution and each new bound.
    fn solve<'py>(
        &self,
        py: Python<'py>,
        model: &BaseModel,
        parameters: Parameters,
        on_solution: Option<&Bound<'py, PyAny>>,
        on_bound: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Response> {
        let job = &self.begin(model, parameters)?;
        let wanted = Wanted { solutions: on_solution.or(on_bound).is_some(), bounds: on_bound.is_some() };
        let ahead = if job.is_enumeration() { SOLUTIONS_AHEAD } else { 0 };
        let mut listener = Listener::new(job, on_solution, on_bound);
        let kept = lock(&self.kept).take();
        let search = |sender| job.solve(kept, wanted, sender);
        let (result, exception) =
            guest::work_and_listen(py, &job.interrupt, ahead, search, |news| listener.hear(py, news));
        let (mut response, loaded) = result?;
        match exception {
            Some(exception) if !is_ctrl_c(py, &exception) => return Err(exception),
            // The listener may have missed some solutions.
            Some(_) if job.is_enumeration() && response.status == Status::Optimal => response.status = Status::Feasible,
            // What a search has learnt while it ran ahead depends on timing.
            None if !listener.has_stopped => *lock(&self.kept) = loaded,
            _ => {}
        }
        Ok(listener.conclude(response))
    }

    /// How many solutions differ on the expressions, or else on the variables.
    fn count(
        &self,
        py: Python,
        model: &BaseModel,
        parameters: Parameters,
        expressions: Option<&Bound<PyAny>>,
    ) -> PyResult<u64> {
        let expressions = expressions.map(|expressions| model.0.linears(expressions)).transpose()?;
        self.ask(py, &self.begin(model, parameters)?, expressions.as_deref().unwrap_or_default(), |loaded, xs| {
            loaded.solver.count(if expressions.is_some() { xs } else { loaded.encoding.ints.clone() })
        })
    }

    /// For each expression, the value that it has in every solution, if there is one such. `None` if there is no solution.
    fn common(
        &self,
        py: Python,
        model: &BaseModel,
        parameters: Parameters,
        expressions: &Bound<PyAny>,
    ) -> PyResult<Option<Vec<Option<i64>>>> {
        let expressions = model.0.linears(expressions)?;
        self.ask(py, &self.begin(model, parameters)?, &expressions, |Loaded { solver, .. }, xs| {
            let Some(first) = solver.solve()? else { return Ok(None) };
            let values: Vec<i64> = xs.iter().map(|&x| first.int(x)).collect();
            let lits: Vec<Lit> =
                xs.iter().zip(&values).map(|(x, &value)| solver.model().lit(x.equals(value))).collect();
            let mut common = solver.common(&lits)?.unwrap_or_default();
            common.sort_unstable();
            Ok(Some(
                lits.iter()
                    .zip(values)
                    .map(|(lit, value)| common.binary_search(lit).is_ok().then_some(value))
                    .collect(),
            ))
        })
    }

    /// The names of constraints that cannot all hold, none of them spare. `None` if there is a solution.
    fn clash(&self, py: Python, model: &BaseModel, parameters: Parameters) -> PyResult<Option<Vec<String>>> {
        let job = &self.begin(model, parameters)?;
        guest::work(py, &job.interrupt, || {
            let Loaded { mut solver, encoding, assumptions, .. } =
                job.load_afresh(Encoding::with_switches())?.map_err(unanswered)?;
            assumptions.into_iter().for_each(|lit| solver.model().require(lit));
            // The literals were made in the order of the constraints.
            let mut named: Vec<(Lit, String)> =
                encoding.switches.into_iter().flatten().map(|(name, lit)| (lit, name)).collect();
            named.sort_unstable();
            let core = solver.assume(named.iter().map(|&(lit, _)| lit)).minimal_core().map_err(unanswered)?;
            Ok(core.map(|core| named.into_iter().filter(|(lit, _)| core.contains(lit)).map(|(_, name)| name).collect()))
        })
    }
}
