//! cpz against Gecode. These need MiniZinc, from the system and from npm, as `.ci/run` installs them:
//! `cargo test -p cpz --test peer -- --ignored`.

mod support;

use cpz::engine::Random;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use support::{Finished, cpz};

/// The standard output of a program that must succeed.
fn run(command: &mut Command, input: &str) -> String {
    let Finished { exit, stdout, stderr } = support::finish(support::start(command), input);
    assert_eq!(exit, 0, "{command:?}: {stderr}\n{input}");
    stdout
}

/// Each solution as its sorted lines, and then the closing marker.
fn solutions(output: &str) -> Vec<BTreeSet<&str>> {
    let mut blocks: Vec<BTreeSet<&str>> = output.split("----------\n").map(|block| block.lines().collect()).collect();
    blocks.sort();
    blocks
}

/// Half reification is off for the peer, since the compiler's faults in it would spoil the expected answer too.
const GECODE: &[&str] = &["--solver", "gecode", "-G", "std", "--no-half-reifications"];

/// The folder is the home folder too, so that the preferences of whoever runs the tests play no part.
fn install(folder: &str) {
    run(Command::new(env!("CARGO_BIN_EXE_cpz")).env("HOME", folder).args(["fzn", "--install", folder]), "");
}

/// MiniZinc, with the installation in this folder.
fn minizinc(folder: &str) -> Command {
    let mut command = Command::new("minizinc");
    command.env("HOME", folder).env("MZN_SOLVER_PATH", folder);
    command
}

/// The FlatZinc of the installed compiler, and that of the current one, which must give no warning.
fn flatten(folder: &str, model: &Path) -> [String; 2] {
    let mut current = Command::new("node");
    current.args(["tests/support/flatten.cjs", "../target/npm/node_modules/minizinc", folder]).arg(model);
    let Finished { exit, stdout, stderr } = support::finish(support::start(&mut current), "");
    assert_eq!((exit, &*stderr), (0, ""), "{}", std::fs::read_to_string(model).unwrap());

    let mut installed = minizinc(folder);
    installed.args(["-c", "--solver", "cpz", "--no-output-ozn", "--output-fzn-to-stdout"]);
    [run(installed.arg(model), ""), stdout]
}

#[test]
#[ignore = "needs MiniZinc"]
fn models_give_the_same_solutions_and_optima() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/solvers");
    install(folder);
    let models: Vec<_> = std::fs::read_dir("tests/models").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(models.len() >= 5);
    for model in models {
        // A model that optimises prints only its objective.
        let is_satisfaction = std::fs::read_to_string(&model).unwrap().contains("satisfy;");
        let solve = |solver_args: &[&str]| {
            let mut minizinc = minizinc(folder);
            minizinc.args(solver_args);
            if is_satisfaction {
                minizinc.arg("-a");
            }
            run(minizinc.arg(&model), "")
        };
        let expected = solve(GECODE);
        assert!(expected.ends_with("----------\n==========\n"), "{model:?}");
        for solver in [&["--solver", "cpz"][..], &["--solver", "cpz", "-f", "-r", "7"]] {
            assert_eq!(solutions(&solve(solver)), solutions(&expected), "{model:?}");
        }
    }
}

#[test]
#[ignore = "needs MiniZinc, and its npm package in target/npm"]
fn the_current_compiler_takes_the_library_without_a_warning() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/solvers-for-npm");
    install(folder);
    // The optimum, or else the number of solutions.
    let verdict = |flatzinc: &str| {
        let output = cpz("fzn -a -s -", flatzinc).stdout;
        assert!(output.contains("=========="), "{output}");
        let statistic = |name| output.lines().find(|line| line.contains(name)).map(String::from);
        statistic(" objective=").or(statistic(" nSolutions="))
    };
    for model in std::fs::read_dir("tests/models").unwrap().map(|entry| entry.unwrap().path()) {
        let [installed, current] = flatten(folder, &model);
        assert_eq!(verdict(&current), verdict(&installed), "{model:?}");
    }
}

/// Each global that the manual calls native: the variables, a call, and the predicate that it must come to.
const NATIVE: &[(&str, &str, &str)] = &[
    (INTEGERS, "all_different(x)", "fzn_all_different_int"),
    (INTEGERS, "alldifferent_except_0(x)", "fzn_alldifferent_except_0"),
    (INTEGERS, "alldifferent_except(x, {2})", "fzn_alldifferent_except_0"),
    (INTEGERS, "circuit(x)", "cpz_circuit"),
    (INTEGERS, "subcircuit(x)", "cpz_subcircuit"),
    (INTEGERS, "cumulative(x, [2, 1, 2, 3], [1, 2, 1, 1], 3)", "fzn_cumulative"),
    (INTEGERS, "disjunctive(x, [2, 1, 0, 1])", "fzn_disjunctive"),
    (INTEGERS, "disjunctive_strict(x, [2, 1, 0, 1])", "fzn_disjunctive"),
    (INTEGERS, "diffn([x[1], x[2]], [x[3], x[4]], [2, 3], [3, 1])", "fzn_diffn"),
    (INTEGERS, "table(x, [| 1, 2, 3, 4 | 0, 2, 2, 9 | 4, 4, 0, 1 |])", "cpz_table"),
    (INTEGERS, "regular(x, 2, 3, [| 1, 2, 0 | 0, 1, 2 |], 1, {2})", "cpz_regular"),
    (INTEGERS, "regular(x, 2, 0..1, array2d(1..2, 0..1, [1, 2, 2, 1]), 1, {2})", "cpz_regular"),
    (INTEGERS, "max(x) = x[2] + 1", "array_int_maximum"),
    (INTEGERS, "min(x) = x[2] - 1", "array_int_minimum"),
    (OPTIONAL, "disjunctive(x, [2, 0, 1])", "cpz_disjunctive_opt"),
    (OPTIONAL, "disjunctive_strict(x, [2, 0, 1])", "cpz_disjunctive_opt"),
    (OPTIONAL, "cumulative(x, [2, 2, 3], [1, 2, 2], 3)", "cpz_cumulative_opt"),
    (BOOLEANS, "table(x[1..2], [| true, false | false, false |])", "cpz_table"),
    (BOOLEANS, "connected([1, 2, 3], [2, 3, 1], x[1..3], [x[4], x[5], x[6]])", "cpz_connected"),
    (BOOLEANS, "reachable([1, 2, 3], [2, 3, 1], 2, x[1..3], [x[4], x[5], x[6]])", "cpz_connected"),
    (BOOLEANS, "reachable(3, 3, [1, 2, 3], [2, 3, 1], 2, x[1..3], [x[4], x[5], x[6]])", "cpz_connected"),
    (BOOLEANS, "tree([1, 2, 3], [2, 3, 1], 2, x[1..3], [x[4], x[5], x[6]])", "cpz_connected"),
    (BOOLEANS, "tree(3, 3, [1, 2, 3], [2, 3, 1], 2, x[1..3], [x[4], x[5], x[6]])", "cpz_connected"),
];

/// Globals of which the library has a decomposition, for one context or for both.
const DECOMPOSED: &[(&str, &str)] = &[
    (INTEGERS, "alldifferent_except(x, {1, 3})"),
    (INTEGERS, "inverse([x[1], x[2]], [x[3], x[4]])"),
    (INTEGERS, "value_precede(2, 1, x)"),
    (INTEGERS, "value_precede_chain([3, 0, 1], x)"),
    (INTEGERS, "seq_precede_chain(x)"),
    (INTEGERS, "regular_nfa(x, 2, 3, [| {1, 2}, {2}, {} | {}, {1}, {1, 2} |], 1, {2})"),
    (INTEGERS, "regular_nfa(x, 2, 0..1, array2d(1..2, 0..1, [{1, 2}, {1}, {}, {2}]), 1, {2})"),
    (INTEGERS, "cost_regular(x[1..3], 2, 3, [| 1, 2, 0 | 0, 1, 2 |], 1, {2}, [| 0, 1, 5 | 5, 2, 1 |], x[4])"),
    (OPTIONAL, "alternative(x[1], 2, [x[2], x[3]], [2, 1])"),
];

const INTEGERS: &str = "array[1..4] of var 0..4: x;";
const OPTIONAL: &str = "array[1..3] of var opt 1..3: x;";
const BOOLEANS: &str = "array[1..6] of var bool: x;";

/// Writes a model of one constraint into the folder.
fn write_model(folder: &str, variables: &str, constraint: &str) -> PathBuf {
    let path = Path::new(folder).join("global.mzn");
    let text = format!("include \"globals.mzn\"; {variables} constraint {constraint}; solve satisfy;");
    std::fs::write(&path, text).unwrap();
    path
}

#[test]
#[ignore = "needs MiniZinc, and its npm package in target/npm"]
fn the_native_globals_are_native_under_both_compilers() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/native/solvers");
    install(folder);
    for (variables, call, predicate) in NATIVE {
        for flatzinc in flatten(folder, &write_model(&format!("{folder}/.."), variables, call)) {
            assert!(flatzinc.contains(&format!("constraint {predicate}(")), "{call}:\n{flatzinc}");
        }
    }
}

#[test]
#[ignore = "needs MiniZinc, and its npm package in target/npm"]
fn each_global_has_its_meaning_alone_and_under_a_condition() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/conditional/solvers");
    install(folder);
    let model = |variables: &str, constraint: &str| write_model(&format!("{folder}/.."), variables, constraint);
    let solve = |solver: &[&str], model: &Path| run(minizinc(folder).args(solver).arg("-a").arg(model), "");
    let count = |output: &str| output.matches("----------").count();
    for (variables, call) in NATIVE.iter().map(|&(variables, call, _)| (variables, call)).chain(DECOMPOSED.to_vec()) {
        let all = count(&solve(GECODE, &model(variables, "true")));
        let expected = solve(GECODE, &model(variables, call));
        assert_eq!(solutions(&solve(&["--solver", "cpz"], &model(variables, call))), solutions(&expected), "{call}");
        for flatzinc in flatten(folder, &model(&format!("{variables} var bool: b;"), &format!("b <-> {call}"))) {
            let output = cpz("fzn -a -", &flatzinc).stdout;
            assert_eq!((output.matches("b = true").count(), count(&output)), (count(&expected), all), "{call}");
        }
    }
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_clash_is_told_in_the_words_of_the_model() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/solvers-for-clashes");
    install(folder);
    let flags = ["--solver", "cpz", "-g", "--keep-paths", "--explain", "../examples/clash.mzn"];
    let output = run(minizinc(folder).args(flags), "");
    assert!(std::fs::read_to_string("../docs/minizinc.md").unwrap().contains(&output), "{output}");
    assert!(output.contains("(day=2)"), "{output}");
}

#[test]
#[ignore = "needs MiniZinc"]
fn a_condition_in_a_product_or_an_index_holds_in_both_directions() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/solvers-for-conditions");
    install(folder);
    for constraint in [
        "(y - 1) * bool2int(x in S) >= 0",
        "(y - 1) * bool2int(x = 1 \\/ 2 in S) >= 0",
        "[2, 0][1 + bool2int(x = 1 \\/ 2 in S)] >= y",
    ] {
        let model = format!("var 1..2: x; var 0..2: y; var set of 1..2: S; constraint {constraint}; solve satisfy;");
        let solve = |solver: &[&str]| run(minizinc(folder).args(solver).args(["-a", "-"]), &model);
        assert_eq!(solutions(&solve(&["--solver", "cpz"])), solutions(&solve(GECODE)), "{model}");
    }
}

/// Each builtin but `int_pow`, which Gecode 6.2 lacks, with its arguments: `i` integer, `b` Boolean,
/// `c` constant, `t` true or false, `s` set; a capital is an array of them.
const BUILTINS: &str = "int_eq:ii int_ne:ii int_le:ii int_lt:ii int_eq_reif:iib int_ne_reif:iib int_le_reif:iib \
    int_lt_reif:iib int_eq_imp:iib int_ne_imp:iib int_le_imp:iib int_lt_imp:iib int_lin_eq:CIc int_lin_ne:CIc \
    int_lin_le:CIc int_lin_eq_reif:CIcb int_lin_ne_reif:CIcb int_lin_le_reif:CIcb int_lin_eq_imp:CIcb \
    int_lin_ne_imp:CIcb int_lin_le_imp:CIcb int_plus:iii int_times:iii int_div:iii int_mod:iii \
    int_abs:ii int_min:iii int_max:iii array_int_maximum:iI array_int_minimum:iI array_int_element:iCi \
    array_var_int_element:iIi array_bool_element:iTb array_var_bool_element:iBb set_in:is set_in_reif:isb \
    bool2int:bi bool_eq:bb bool_le:bb bool_lt:bb bool_not:bb bool_eq_reif:bbb bool_le_reif:bbb bool_lt_reif:bbb \
    bool_and:bbb bool_or:bbb bool_xor:bbb bool_clause:BB bool_clause_reif:BBb array_bool_and:Bb array_bool_or:Bb \
    array_bool_xor:B bool_lin_eq:CBi bool_lin_le:CBc";

/// A program has this many integers, `i0` and on, and as many Booleans, `b0` and on.
const VARIABLES: usize = 4;

/// A random program of one to three constraints, of which the first is the builtin at `first`.
fn program(random: &mut Random, first: usize) -> String {
    let mut text = String::new();
    for index in 0..VARIABLES {
        text += &format!("var {}: i{index} :: output_var;\n", domain(random));
        text += &format!("var bool: b{index} :: output_var;\n");
    }
    let builtins: Vec<&str> = BUILTINS.split_whitespace().collect();
    let picks = [first, random.below(1000), random.below(1000)];
    for pick in picks.into_iter().take(1 + random.below(3)) {
        text += &constraint(random, builtins[pick % builtins.len()]);
    }
    text + "solve satisfy;\n"
}

/// A short range, or a set with holes.
fn domain(random: &mut Random) -> String {
    let low = random.below(6) as i64 - 4;
    if random.below(3) == 0 {
        format!("{{{low}, 2, 3, 8}}")
    } else {
        format!("{low}..{}", low + 2 + random.below(4) as i64)
    }
}

fn constraint(random: &mut Random, builtin: &str) -> String {
    let (name, kinds) = builtin.split_once(':').unwrap();
    let mut maker = ArgumentMaker::new(random);
    let arguments: Vec<String> = kinds.chars().map(|kind| maker.argument(kind)).collect();
    format!("constraint {name}({});\n", arguments.join(", "))
}

/// Makes the arguments of one constraint. It repeats no variable, where Gecode has faults of its own.
struct ArgumentMaker<'a> {
    random: &'a mut Random,
    array_length: usize,
    unused_ints: Vec<usize>,
    unused_bools: Vec<usize>,
}

impl ArgumentMaker<'_> {
    fn new(random: &mut Random) -> ArgumentMaker<'_> {
        let array_length = 1 + random.below(3);
        let mut unused_ints: Vec<usize> = (0..VARIABLES).collect();
        let mut unused_bools = unused_ints.clone();
        random.shuffle(&mut unused_ints);
        random.shuffle(&mut unused_bools);
        ArgumentMaker { random, array_length, unused_ints, unused_bools }
    }

    fn argument(&mut self, kind: char) -> String {
        if kind.is_lowercase() {
            return self.scalar(kind);
        }
        let items: Vec<String> = (0..self.array_length).map(|_| self.scalar(kind.to_ascii_lowercase())).collect();
        format!("[{}]", items.join(", "))
    }

    fn scalar(&mut self, kind: char) -> String {
        let roll = self.random.below(6);
        // One time in six, a constant stands where a variable may.
        let wants_variable = roll > 0;
        match kind {
            'i' if wants_variable && !self.unused_ints.is_empty() => format!("i{}", self.unused_ints.remove(0)),
            'b' if wants_variable && !self.unused_bools.is_empty() => format!("b{}", self.unused_bools.remove(0)),
            'b' | 't' => (self.random.below(2) == 0).to_string(),
            's' => format!("{{-2, {}, 3}}", roll as i64 - 1),
            _ => (self.random.below(7) as i64 - 3).to_string(),
        }
    }
}

#[test]
#[ignore = "needs Gecode"]
fn random_flatzinc_gives_the_same_solutions() {
    for seed in 0..550 {
        let program = program(&mut Random::new(seed), seed as usize);
        let expected = run(Command::new("fzn-gecode").args(["-a", "-"]), &program);
        let Finished { exit, stdout, stderr } = cpz("fzn -a -", &program);
        assert_eq!(exit, 0, "{stderr}\n{program}");
        assert_eq!(solutions(&stdout), solutions(&expected), "{program}");
    }
}

/// Conditions on the optional `s`, `t` and `q` and the plain `x`, where `#` stands for a small constant.
const CONDITIONS: &[&str] = &[
    "s = #",
    "t != #",
    "s < #",
    "s = t",
    "t <= x",
    "s in {#, 3}",
    "s + t = 3",
    "absent(t)",
    "q default false",
    "x = #",
];

/// Constraints that the truth of the condition `A` can only help to hold.
const POSITIVE_USES: &[&str] = &["B -> A", "A \\/ B", "bool2int(A) + bool2int(B) >= 1"];

/// Constraints that the truth of `A` can break.
const OTHER_USES: &[&str] =
    &["A -> B", "A <-> B", "bool2int(A) <= x", "bool2int(A) < bool2int(B)", "[2, 0][1 + bool2int(A)] >= x"];

/// A random model that uses one condition in two contexts, which the compiler has to tell apart.
fn model_with_optional_variables(random: &mut Random) -> String {
    let condition = |random: &mut Random| {
        format!("({})", random.pick(CONDITIONS).unwrap().replace('#', &(1 + random.below(2)).to_string()))
    };
    let shared = condition(random);
    let mut text = String::from("var opt 1..3: s; var opt 0..2: t; var opt bool: q; var 0..2: x;\n");
    for uses in [POSITIVE_USES, OTHER_USES] {
        let constraint = random.pick(uses).unwrap().replace('A', &shared).replace('B', &condition(random));
        text += &format!("constraint {constraint};\n");
    }
    text + "solve satisfy;\n"
}

#[test]
#[ignore = "needs MiniZinc"]
fn random_models_with_optional_variables_give_the_same_solutions() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/solvers-for-random-models");
    install(folder);
    for seed in 0..30 {
        let model = model_with_optional_variables(&mut Random::new(seed));
        let solve = |solver: &[&str]| run(minizinc(folder).args(solver).args(["-a", "-"]), &model);
        assert_eq!(solutions(&solve(&["--solver", "cpz"])), solutions(&solve(GECODE)), "{model}");
    }
}
