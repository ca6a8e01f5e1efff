//! Drops the parts of the engine that the search calls, but that stay idle unless a model or a caller asks for them.
//! The compiler cannot tell: to it, the code for integer variables is in use even if nothing can make one.

use super::names;
use super::scopes::source_name;
use anyhow::Result;
use syn::{File, ImplItem, ImplItemFn, Item, ItemImpl, Type};

struct Part {
    /// The part is idle if none of these methods is left in the bundle.
    entries: &'static [&'static str],
    /// Methods, and what each does while the part is idle.
    bodies: &'static [(&'static str, &'static str)],
    /// Types to drop with the part. Their operator impls name them, so they never look unused.
    types: &'static [&'static str],
}

const NEVER: &str = "unreachable!()";

const PARTS: &[Part] = &[
    // Integer variables. An `Int` made from a literal or a constant is still there, and reaches none of these.
    Part {
        entries: &["Model::declare_int"],
        bodies: &[
            ("Bounds::lower_at", NEVER),
            ("Bounds::undo", ""),
            ("IntegerRanking::best", "None"),
            ("IntegerRanking::bump", ""),
            ("OrderEncoding::pin", ""),
            ("OrderEncoding::propagate", NEVER),
            ("Path::begin_replay", NEVER),
            ("Solver::reclaim_lits", NEVER),
            ("Solver::replay", NEVER),
            ("State::bound_lit", NEVER),
            ("State::bound_witness", NEVER),
            ("State::equality_lit", NEVER),
            ("State::equality_lits", "Vec::new()"),
            ("State::held_equality_lit", "None"),
            ("State::is_reclaim_due", "false"),
            ("State::raise_bound", NEVER),
            ("Stretch::cut_cycle_short", NEVER),
            ("Stretch::is_due", "false"),
            ("WideInts::halve_in_place_of", "decision"),
            ("WideInts::next_half", "None"),
            ("WideInts::on_asserted", ""),
            ("WideInts::undo", ""),
        ],
        types: &[],
    },
    // Arithmetic expressions.
    Part { entries: &["Model::normalise"], bodies: &[], types: &["Expr"] },
    // Observers.
    Part {
        entries: &["Model::observe"],
        bodies: &[("Solver::notify", ""), ("Solver::notify_conflict", "")],
        types: &[],
    },
    // Assumptions.
    Part {
        entries: &["Solver::assume", "Solver::common", "Solver::try_within", "Shared::prepare"],
        bodies: &[("Solver::push_assumption", NEVER)],
        types: &[],
    },
    // Enumeration.
    Part { entries: &["Sweep::new"], bodies: &[("Solver::next_sweep_decision", "None")], types: &[] },
    // Optimisation.
    Part {
        entries: &["Solver::add_searcher", "Solver::add_guard"],
        bodies: &[("Solver::advice", "None"), ("Solver::drop_searchers", "")],
        types: &[],
    },
    // The portfolio.
    Part { entries: &["Member::join"], bodies: &[("Member::on_learnt", NEVER)], types: &[] },
    // Limits, other than on conflicts.
    Part {
        entries: &["Limits::with_deadline", "Limits::with_interrupt", "Limits::with_memory"],
        bodies: &[("Model::check", "Ok(())")],
        types: &[],
    },
    // Descriptions of literals, which otherwise only a debug assertion reads.
    Part { entries: &["State::describe"], bodies: &[("State::describe_resolved", "String::new()")], types: &[] },
];

/// Drop dead code before this, since it may hold entries, and after, since the old bodies had callees.
pub fn drop_idle(file: &mut File) -> Result<()> {
    let present: Vec<String> = methods(file).map(|(name, _)| name).collect();
    let is_idle = |part: &&Part| !present.iter().any(|name| part.entries.contains(&name.as_str()));
    for part in PARTS.iter().filter(is_idle) {
        for (name, method) in methods(file) {
            if let Some((_, body)) = part.bodies.iter().find(|(listed, _)| *listed == name) {
                method.block = syn::parse_str(&format!("{{ {body} }}"))?;
            }
        }
        file.items
            .retain_mut(|item| !names::all_in(item).iter().any(|(_, name)| part.types.contains(&source_name(name))));
    }
    Ok(())
}

/// The listed methods that the file lacks.
#[cfg(test)]
pub fn unknown_methods(file: &mut File) -> Vec<&'static str> {
    let present: Vec<String> = methods(file).map(|(name, _)| name).collect();
    let listed = PARTS.iter().flat_map(|part| part.entries.iter().chain(part.bodies.iter().map(|(name, _)| name)));
    listed.copied().filter(|name| !present.iter().any(|known| known == name)).collect()
}

/// Each method, as `Type::name`.
fn methods(file: &mut File) -> impl Iterator<Item = (String, &mut ImplItemFn)> {
    let mut methods = Vec::new();
    for item in &mut file.items {
        let Item::Impl(ItemImpl { self_ty, items, .. }) = item else { continue };
        let Type::Path(owner) = &**self_ty else { continue };
        let owner = owner.path.segments[0].ident.to_string();
        for member in items {
            if let ImplItem::Fn(method) = member {
                methods.push((format!("{}::{}", source_name(&owner), method.sig.ident), method));
            }
        }
    }
    methods.into_iter()
}
