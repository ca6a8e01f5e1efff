//! A search that the modeller prescribes, as MiniZinc's annotations and CP-SAT's decision strategies do.

mod values;
mod variables;

pub use values::{Value, ValueChoice};
pub use variables::VariableChoice;

use super::{Activity, Branch, ConflictInfo};
use crate::{Config, Heuristic, Int, Lit, Random, Restarts, State, Strategy};
use variables::Degrees;

/// Some variables, and how to branch on them.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The variables to fix before the next stage begins.
    pub variables: Vec<Int>,
    /// Which of them to branch on.
    pub variable_choice: VariableChoice,
    /// Which of its values to try first.
    pub value_choice: ValueChoice,
}

/// Follows stages in order, and leaves what they do not cover to [`Activity`].
///
/// ```
/// use cpz_engine::heuristics::{Script, Stage, Value, ValueChoice, VariableChoice};
/// use cpz_engine::{Config, Model, Solver};
///
/// let mut model = Model::new();
/// let [x, y] = model.int_array(0..=9)?;
/// model.require((x + y).equals(12))?;
/// let (variable_choice, value_choice) = (VariableChoice::InputOrder, ValueChoice::Indomain(Value::Max));
/// let script = Script::new(vec![Stage { variables: vec![y, x], variable_choice, value_choice }]);
/// let mut solver = Solver::with_config(model, script.alone(Config::default()));
/// assert_eq!(solver.solve()?.map(|solution| solution.int(y)), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Script {
    stages: Vec<Stage>,
    /// By stage: how many of its first variables are known to be fixed, so that a descent takes linear time.
    fixed: Vec<usize>,
    degrees: Degrees,
    mode: Mode,
    activity: Activity,
    random: Random,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Alone,
    TurnOfStages,
    TurnOfActivity,
}

impl Script {
    /// A script of these stages, with no degrees.
    pub fn new(stages: Vec<Stage>) -> Script {
        let (degrees, activity) = (Degrees::default(), Activity::default());
        Script { fixed: vec![0; stages.len()], stages, degrees, mode: Mode::Alone, activity, random: Random::new(0) }
    }

    /// Sets the number of constraints on each [`Variable`](crate::Variable), by its index.
    #[must_use]
    pub fn with_degrees(self, constraint_counts: Vec<u64>) -> Script {
        Script { degrees: Degrees::new(constraint_counts), ..self }
    }

    /// The configuration that follows the script and nothing else: no restarts, and only branch and bound.
    pub fn alone(self, config: Config) -> Config {
        let config = config.with_restarts(Restarts::None).with_strategies([Strategy::BranchAndBound]);
        config.with_heuristic(Box::new(self))
    }

    /// The configuration in which the stages and activity take turns, from one restart to the next.
    pub fn in_turns(self, config: Config) -> Config {
        config.with_heuristic(Box::new(Script { mode: Mode::TurnOfStages, ..self }))
    }
}

impl Heuristic for Script {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        if self.mode != Mode::TurnOfActivity {
            for (Stage { variables, variable_choice, value_choice }, fixed) in self.stages.iter().zip(&mut self.fixed) {
                *fixed += variables[*fixed..].iter().take_while(|&&x| state.fixed(x).is_some()).count();
                if let Some(x) = variable_choice.choose(state, &variables[*fixed..], &self.degrees, &mut self.random) {
                    return Some(Branch::Try(value_choice.choose(state, x, &mut self.random)));
                }
            }
        }
        self.activity.choose(state)
    }

    fn seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
        self.activity.seed(seed);
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        self.degrees.on_conflict(state, conflict.clashing);
        self.activity.conflict(state, conflict);
    }

    fn undo(&mut self, lits: &[Lit]) {
        self.fixed.fill(0);
        self.activity.undo(lits);
    }

    fn restart(&mut self) {
        self.mode = match self.mode {
            Mode::Alone => Mode::Alone,
            Mode::TurnOfStages => Mode::TurnOfActivity,
            Mode::TurnOfActivity => Mode::TurnOfStages,
        };
    }
}
