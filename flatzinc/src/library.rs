//! What MiniZinc needs to use cpz as a solver.

use cpz_engine::{Restarts, Strategy, ValueOrder};

/// The default of the program's `--memory-limit`, which the solver configuration declares.
pub const DEFAULT_MEMORY_MIB: u64 = 2048;

/// What MiniZinc knows the solver by.
pub const SOLVER_ID: &str = "org.cpz.cpz";

/// The folder of the solver library, beside the solver configuration.
const LIBRARY_FOLDER: &str = "cpz-mznlib";

/// The name and the text of a file in `mznlib/`.
macro_rules! embed {
    ($name:literal) => {
        ($name, include_str!(concat!("../mznlib/", $name)))
    };
}

const LIBRARY: &[(&str, &str)] = &[
    embed!("redefinitions-2.0.mzn"),
    embed!("redefinitions.mzn"),
    embed!("fzn_all_different_int.mzn"),
    embed!("fzn_alldifferent_except.mzn"),
    embed!("fzn_alldifferent_except_0.mzn"),
    embed!("fzn_alternative.mzn"),
    embed!("fzn_alternative_reif.mzn"),
    embed!("fzn_circuit.mzn"),
    embed!("fzn_circuit_reif.mzn"),
    embed!("fzn_connected.mzn"),
    embed!("fzn_connected_reif.mzn"),
    embed!("fzn_cost_regular_reif.mzn"),
    embed!("fzn_cumulative.mzn"),
    embed!("fzn_cumulative_opt.mzn"),
    embed!("fzn_diffn.mzn"),
    embed!("fzn_disjunctive.mzn"),
    embed!("fzn_disjunctive_opt.mzn"),
    embed!("fzn_disjunctive_strict.mzn"),
    embed!("fzn_disjunctive_strict_opt.mzn"),
    embed!("fzn_inverse.mzn"),
    embed!("fzn_reachable_enum.mzn"),
    embed!("fzn_reachable_enum_reif.mzn"),
    embed!("fzn_reachable_int.mzn"),
    embed!("fzn_reachable_int_reif.mzn"),
    embed!("fzn_regular.mzn"),
    embed!("fzn_regular_nfa_reif.mzn"),
    embed!("fzn_regular_nfa_set_reif.mzn"),
    embed!("fzn_regular_reif.mzn"),
    embed!("fzn_regular_set.mzn"),
    embed!("fzn_regular_set_reif.mzn"),
    embed!("fzn_seq_precede_chain_int_reif.mzn"),
    embed!("fzn_subcircuit.mzn"),
    embed!("fzn_subcircuit_reif.mzn"),
    embed!("fzn_table_bool.mzn"),
    embed!("fzn_table_bool_reif.mzn"),
    embed!("fzn_table_int.mzn"),
    embed!("fzn_table_int_reif.mzn"),
    embed!("fzn_tree_enum.mzn"),
    embed!("fzn_tree_enum_reif.mzn"),
    embed!("fzn_tree_int.mzn"),
    embed!("fzn_tree_int_reif.mzn"),
    embed!("fzn_value_precede_chain_int_reif.mzn"),
    embed!("fzn_value_precede_int_reif.mzn"),
];

/// The files of the solver configuration and its library, each as its path within a solver folder and its text.
/// `program` is the absolute path of the `cpz` binary.
pub fn solver_files(program: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for &(name, text) in LIBRARY {
        files.push((format!("{LIBRARY_FOLDER}/{name}"), text.to_owned()));
    }
    files.push(("cpz.msc".to_owned(), configuration(program)));
    files
}

fn configuration(program: &str) -> String {
    let configuration = serde_json::json!({
        "id": SOLVER_ID,
        "name": "cpz",
        "description": "A small finite-domain solver with clause learning",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": [program, "fzn"],
        "mznlib": LIBRARY_FOLDER,
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-n", "-i", "-f", "-p", "-s", "-v", "-r", "-t"],
        "extraFlags": [
            ["--memory-limit", "Stop, or refuse the model, at about this many MiB", "int", DEFAULT_MEMORY_MIB.to_string()],
            ["--gap", "Stop once the bound is within this fraction of the best objective", "float", "0.0"],
            ["--absolute-gap", "Stop once the bound is within this much of the best objective", "int", "0"],
            ["--explain", "If there is no solution, name constraints that clash", "bool", "false"],
            ["--heuristic", "What to branch on, from `cpz list`", "string", "annotations"],
            ["--values", "Which value to try first", one_of(ValueOrder::NAMED), ValueOrder::NAMED[0].0],
            ["--restarts", "When to restart", one_of(Restarts::NAMED), Restarts::NAMED[0].0],
            ["--strategies", "The ways to optimise, with commas between", "string", names(Strategy::NAMED).join(",")],
            ["--no-learning", "Backtrack without learning clauses", "bool", "false"],
            ["--conflict-limit", "Stop after this many conflicts", "int", "1000000"],
            ["--trace", "Write the search to this file as JSON Lines", "string", "trace.jsonl"],
            ["--search-plot", "Draw the search to this file as SVG", "string", "search.svg"],
            ["--profile", "Report what each kind of constraint did", "bool", "false"],
            ["--force", "Let the trace or the plot replace any file", "bool", "false"],
        ],
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    format!("{configuration:#}\n")
}

/// The type of a flag that takes one of the names of a table.
fn one_of<T>(table: &[(&str, T)]) -> String {
    format!("opt:{}", names(table).join(":"))
}

fn names<'a, T>(table: &[(&'a str, T)]) -> Vec<&'a str> {
    table.iter().map(|&(name, _)| name).collect()
}
