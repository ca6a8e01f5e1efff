//! cpz against Gecode. These need MiniZinc: `cargo test -p cpz --test peer -- --ignored`.

mod support;

use cpz::engine::Random;
use std::collections::BTreeSet;
use std::process::{Command, Stdio};

fn run(command: &mut Command, input: &str) -> String {
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (exit, output, message) = support::finish(child, input);
    assert_eq!(exit, 0, "{command:?}: {message}\n{input}");
    output
}

/// Each solution as its sorted lines, and then the closing marker.
fn solutions(output: &str) -> Vec<BTreeSet<&str>> {
    let mut blocks: Vec<BTreeSet<&str>> = output.split("----------\n").map(|block| block.lines().collect()).collect();
    blocks.sort();
    blocks
}

#[test]
#[ignore = "needs MiniZinc"]
fn models_give_the_same_solutions_and_optima() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/solvers");
    run(Command::new(env!("CARGO_BIN_EXE_cpz")).args(["fzn", "--install", folder]), "");
    let models: Vec<_> = std::fs::read_dir("tests/models").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(models.len() >= 5);
    for model in models {
        // A model that optimises prints only its objective.
        let all = std::fs::read_to_string(&model).unwrap().contains("satisfy;").then_some("-a");
        let solve = |solver: &[&str]| {
            run(Command::new("minizinc").env("MZN_SOLVER_PATH", folder).args(solver).args(all).arg(&model), "")
        };
        let expected = solve(&["--solver", "gecode", "-G", "std"]);
        assert!(expected.ends_with("----------\n==========\n"), "{model:?}");
        for solver in [&["--solver", "cpz"][..], &["--solver", "cpz", "-f", "-r", "7"]] {
            assert_eq!(solutions(&solve(solver)), solutions(&expected), "{model:?}");
        }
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

/// A random program. No constraint repeats a variable, where Gecode has faults of its own.
fn program(random: &mut Random, first: usize) -> String {
    let mut text = String::new();
    for at in 0..4 {
        let low = random.below(6) as i64 - 4;
        let domain = if random.below(3) == 0 {
            format!("{{{low}, 2, 3, 8}}")
        } else {
            format!("{low}..{}", low + 2 + random.below(4) as i64)
        };
        text += &format!("var {domain}: i{at} :: output_var;\nvar bool: b{at} :: output_var;\n");
    }
    let builtins: Vec<_> = BUILTINS.split_whitespace().filter_map(|builtin| builtin.split_once(':')).collect();
    for at in [first, random.below(1000), random.below(1000)].into_iter().take(1 + random.below(3)) {
        let ((name, kinds), length) = (builtins[at % builtins.len()], 1 + random.below(3));
        let mut unused = [(); 2].map(|()| vec![0, 1, 2, 3]);
        unused.iter_mut().for_each(|variables| random.shuffle(variables));
        let mut one = |kind: char| match (kind, random.below(6)) {
            ('i' | 'b', 1..) if !unused[usize::from(kind == 'b')].is_empty() => {
                format!("{kind}{}", unused[usize::from(kind == 'b')].remove(0))
            }
            ('b' | 't', _) => (random.below(2) == 0).to_string(),
            ('s', value) => format!("{{-2, {}, 3}}", value as i64 - 1),
            _ => (random.below(7) as i64 - 3).to_string(),
        };
        let argument = |kind: char| match kind.is_lowercase() {
            true => one(kind),
            false => {
                format!("[{}]", (0..length).map(|_| one(kind.to_ascii_lowercase())).collect::<Vec<_>>().join(", "))
            }
        };
        text += &format!("constraint {name}({});\n", kinds.chars().map(argument).collect::<Vec<_>>().join(", "));
    }
    text + "solve satisfy;\n"
}

#[test]
#[ignore = "needs Gecode"]
fn random_flatzinc_gives_the_same_solutions() {
    for seed in 0..550 {
        let program = program(&mut Random::new(seed), seed as usize);
        let expected = run(Command::new("fzn-gecode").args(["-a", "-"]), &program);
        let (exit, found, message) = support::cpz("fzn -a -", &program);
        assert!(exit == 0 && solutions(&found) == solutions(&expected), "{message}\n{program}");
    }
}
