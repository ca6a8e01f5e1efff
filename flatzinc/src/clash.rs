//! Which of the user's constraints clash: a minimal set of them that has no solution.
//!
//! The text is loaded again, with each of the user's constraints under a literal of its own. The domains always hold.
//! The definition of a variable of the compiler's may constrain too, as when `max(xs) <= 3` has become its domain, and
//! several constraints may share it. So it holds wherever one that uses the variable does.

use crate::error::Error;
use crate::load;
use crate::options::Options;
use crate::parser::parse;
use crate::syntax::{Constraint, Expr};
use crate::unbounded::Unbounded;
use cpz_engine::{Core, Lit, Model, Solver};
use std::collections::BTreeMap;

const STOPPED: &str = "% a limit was reached before the constraints that clash were found\n";
const DOMAINS: &str =
    "% the domains alone have no solution; to see constraints that MiniZinc made domains, give it -g\n";
const MINIMAL: &str = "% these constraints clash, and without any one of them the rest do not:\n";
const UNFINISHED: &str = "% these constraints clash; a limit was reached before each was shown to be needed:\n";

/// Comment lines that name the constraints, for a text that has no solution.
pub fn explain(source: &str, options: &Options) -> String {
    match find(source, options) {
        Ok(Some((_, labels))) if labels.is_empty() => DOMAINS.to_owned(),
        Ok(Some((core, labels))) => {
            let lines: String = labels.iter().map(|label| format!("%   {label}\n")).collect();
            format!("{}{lines}", if core.is_minimal { MINIMAL } else { UNFINISHED })
        }
        Ok(None) => STOPPED.to_owned(),
        Err(error) => format!("% the constraints that clash cannot be found: {error}\n"),
    }
}

/// The core, with the label of each of its literals. Gives `None` if a limit is reached while loading.
fn find(source: &str, options: &Options) -> Result<Option<(Core, Vec<String>)>, Error> {
    let Some(mut program) = parse(source, &options.limits)? else { return Ok(None) };
    let own: Vec<Constraint> = program.constraints.extract_if(.., |item| item.origin.defined.is_none()).collect();
    let unbounded = Unbounded::analyse(&program);
    let definitions = std::mem::take(&mut program.constraints);
    let (mut model, only_implies) = (Model::new(), vec![false; program.variables.len()]);
    let Some(mut builder) = load::build(&mut model, &program, &unbounded, &only_implies, options)? else {
        return Ok(None);
    };
    let is_used: BTreeMap<usize, Lit> =
        definitions.iter().filter_map(|item| Some((item.origin.defined?, builder.model.bool()))).collect();
    let mut switches: BTreeMap<String, Lit> = BTreeMap::new();
    // Where there is a choice the earlier labels are dropped, and those of definitions mean less to the user.
    for constraint in definitions.iter().chain(&own) {
        let switch = *switches.entry(label(constraint)).or_insert_with(|| builder.model.bool());
        let guard = constraint.origin.defined.map_or(switch, |variable| is_used[&variable]);
        builder.model.implies(switch, guard);
        for argument in constraint.scalars() {
            if let Expr::Variable(variable) = argument
                && let Some(&used) = is_used.get(variable)
            {
                builder.model.implies(guard, used);
            }
        }
        builder.when(guard, |builder| load::post(builder, constraint, &only_implies))?;
    }
    if model.stopped().is_some() {
        return Ok(None);
    }
    let labels: BTreeMap<Lit, String> = switches.into_iter().map(|(label, switch)| (switch, label)).collect();
    let core = Solver::new(model).limit(options.limits.clone()).shrink_core(labels.keys().copied().collect(), u64::MAX);
    let labels = core.lits.iter().map(|switch| labels[switch].clone()).collect();
    Ok(Some((core, labels)))
}

/// What the user knows the constraint by. Items with one label are one constraint.
fn label(Constraint { line, name, origin, .. }: &Constraint) -> String {
    let names = origin.names.iter().map(|name| format!("\"{name}\""));
    let parts: Vec<String> = names.chain(origin.path.and_then(place)).collect();
    if parts.is_empty() {
        format!("{name}, on line {line} of the FlatZinc (--keep-paths gives the place in the model)")
    } else {
        parts.join(", ")
    }
}

/// The place of a path in the user's model, with the values of the generators there: `rota.mzn:12.5 (day=3)`.
///
/// A path has a step for each call or generator on the way to the constraint, each ending in `;`. A step is
/// `file|line|column|line|column|`, and then its kind or a binding such as `day=3`.
fn place(path: &str) -> Option<String> {
    let steps: Vec<Vec<&str>> = path.split(';').map(|step| step.splitn(6, '|').collect()).collect();
    let &[file, line, column, ..] = &steps.first()?[..] else { return None };
    let own = steps.iter().take_while(|step| step[0] == file).filter_map(|step| step.get(5).copied());
    let bindings: Vec<&str> = own.filter(|last| last.contains('=') && !last.contains('|')).collect();
    let file = file.rsplit(['/', '\\']).next()?;
    let values = if bindings.is_empty() { String::new() } else { format!(" ({})", bindings.join(", ")) };
    Some(format!("{file}:{line}.{column}{values}"))
}
