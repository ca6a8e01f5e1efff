//! FlatZinc from text to output.

use cpz_engine::{Gap, Limits};
use cpz_flatzinc::{Options, run};
use std::time::Instant;

fn output_with(source: &str, options: Options) -> String {
    let mut text = String::new();
    run(source, &options, |part| text += part).unwrap();
    text
}

fn output(source: &str) -> String {
    output_with(source, Options::default())
}

fn all_solutions(source: &str) -> String {
    output_with(source, Options::default().with_all(true))
}

/// The right-hand sides of all solutions, run together, as in `1;2;3;`.
fn values(source: &str) -> String {
    all_solutions(source).lines().filter_map(|line| line.split_once(" = ")).map(|(_name, value)| value).collect()
}

fn error_message(source: &str) -> String {
    run(source, &Options::default(), |_| {}).unwrap_err().to_string()
}

#[test]
fn every_part_of_the_grammar_is_read() {
    let source = r#"
        % a comment; with "marks"
        predicate mine(array [int] of var int: xs, var 1..3: y);
        set of int: odd = {1, 3, 0x5};
        array [1..2] of int: factors = [1, -0o1];
        bool: yes = true;
        var 1..5: a :: output_var :: note("say \"a\"; then", 1.5e-3, [x(0.0..1.0)]);
        var int: b :: output_var = a;
        var bool: c :: output_var = yes;
        array [1..4] of var 0..9: grid :: output_array([1..2, 0..1]) = [a, 2, b,
            7];
        array [1..0] of var bool: none :: output_array([1..0]) = [];
        constraint set_in(grid[1], odd) :: domain;
        constraint int_lin_le(factors, [a, 4], 0);
        solve :: restart_geometric(1.5, 100) maximize b;"#;
    let expected = "a = 3;\nb = 3;\nc = true;\ngrid = array2d(1..2, 0..1, [3, 2, 3, 7]);\nnone = array1d(1..0, []);\n";
    assert_eq!(output(source), format!("{expected}----------\n==========\n"));
}

/// Whether a constraint holds for the integers `x` and `y` and the Booleans `p` and `q`.
type Meaning = fn(i64, i64, bool, bool) -> bool;

const DECLARATIONS: &str = "
    var -2..2: x :: output_var;
    var -2..2: y :: output_var;
    var bool: p :: output_var;
    var bool: q :: output_var;";

/// Each assignment to [`DECLARATIONS`] that `meaning` allows, as it is printed.
fn brute_force(meaning: Meaning) -> Vec<String> {
    let mut solutions = Vec::new();
    for x in -2..=2 {
        for y in -2..=2 {
            for (p, q) in [(false, false), (false, true), (true, false), (true, true)] {
                if meaning(x, y, p, q) {
                    solutions.push(format!("x = {x};\ny = {y};\np = {p};\nq = {q};\n"));
                }
            }
        }
    }
    solutions
}

fn assert_means(constraint: &str, meaning: Meaning) {
    let text = all_solutions(&format!("{DECLARATIONS} constraint {constraint}; solve satisfy;"));
    let mut found: Vec<&str> = text.split("----------\n").collect();
    assert_eq!(found.pop(), Some("==========\n"));
    let mut expected = brute_force(meaning);
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "{constraint}");
}

#[test]
fn each_builtin_means_what_it_says() {
    let cases: [(&str, Meaning); 24] = [
        ("int_lt_reif(x, y, p)", |x, y, p, _| (x < y) == p),
        ("int_le_reif(1, y, q)", |_, y, _, q| (1 <= y) == q),
        ("int_ne_reif(x, 0, p)", |x, _, p, _| (x != 0) == p),
        ("int_eq_imp(x, y, p)", |x, y, p, _| !p || x == y),
        ("int_lin_eq([-1, 1], [x, y], 1)", |x, y, _, _| y - x == 1),
        ("int_lin_eq([-1, -1], [y, x], 1)", |x, y, _, _| -y - x == 1),
        ("int_lin_ne_reif([2, 1], [x, y], 1, q)", |x, y, _, q| (2 * x + y != 1) == q),
        ("int_lin_le_reif([2, -3], [x, y], 1, q)", |x, y, _, q| (2 * x - 3 * y <= 1) == q),
        ("bool_lin_eq([2, -1], [p, q], x)", |x, _, p, q| 2 * i64::from(p) - i64::from(q) == x),
        ("bool2int(p, x)", |x, _, p, _| i64::from(p) == x),
        ("bool_not(p, q)", |_, _, p, q| p != q),
        ("bool_xor(p, true, q)", |_, _, p, q| p != q),
        ("bool_lt(p, q)", |_, _, p, q| !p & q),
        ("bool_clause_reif([p], [p], q)", |_, _, _, q| q),
        ("array_bool_and([], p)", |_, _, p, _| p),
        ("array_bool_xor([p, q, p, true])", |_, _, _, q| !q),
        ("set_in_reif(x, {-2, 0, 1}, p)", |x, _, p, _| [-2, 0, 1].contains(&x) == p),
        ("array_var_bool_element(x, [p, true], q)", |x, _, p, q| x == 1 && p == q || x == 2 && q),
        ("array_int_minimum(x, [y, 1])", |x, y, _, _| x == y.min(1)),
        ("int_pow(x, y, 1)", |x, y, _, _| x == 1 || y == 0 || x == -1 && y % 2 == 0),
        ("int_mod(x, y, -1)", |x, y, _, _| x.checked_rem(y) == Some(-1)),
        ("cpz_table([x, y], [1, 2, 2, 9, -2, 0])", |x, y, _, _| [(1, 2), (-2, 0)].contains(&(x, y))),
        ("cpz_regular([x, y], 2, 2, [2, 1, 0, 2], 1, {2})", |x, y, _, _| [(1, 2), (2, 1)].contains(&(x, y))),
        ("fzn_cumulative([x, y], [2, 1], [2, 2], 3)", |x, y, _, _| !(x..x + 2).contains(&y)),
    ];
    for (constraint, meaning) in cases {
        assert_means(constraint, meaning);
    }
}

#[test]
fn views_lose_no_solution_whichever_argument_is_declared_last() {
    assert_means("int_eq(x, y)", |x, y, _, _| x == y);
    assert_means("int_eq(y, x)", |x, y, _, _| x == y);
    assert_means("int_eq(x, x)", |_, _, _, _| true);
    assert_means("bool_not(q, p)", |_, _, p, q| p != q);
    assert_means("bool_not(true, p)", |_, _, p, _| !p);
    assert_means("int_lin_eq([1, -1], [x, y], 1)", |x, y, _, _| x - y == 1);
    assert_means("int_lin_eq([1, -1], [y, x], 1)", |x, y, _, _| y - x == 1);
    assert_means("int_lin_eq([1, 1], [x, 2], 1)", |x, _, _, _| x == -1);
    assert_means("int_lt_reif(0, x, p)", |x, _, p, _| (0 < x) == p);
    assert_means("int_eq_reif(y, 1, q)", |_, y, _, q| (y == 1) == q);
}

#[test]
fn search_annotations_set_the_order() {
    let declarations = "var {1, 2, 9}: x :: output_var; var 4..5: y :: output_var;";
    let order = |search: &str| values(&format!("{declarations} solve :: {search} satisfy;"));
    assert_eq!(order("int_search([x, y], input_order, indomain_max, complete)"), "9;5;9;4;2;5;2;4;1;5;1;4;");
    assert_eq!(order("int_search([x, y], first_fail, indomain_median, complete)"), "2;4;1;4;9;4;2;5;1;5;9;5;");
    let sequence = "seq_search([
        int_search([y], smallest, indomain_reverse_split, complete),
        int_search([x], largest, indomain_split, complete)])";
    assert_eq!(order(sequence), "1;5;2;5;9;5;1;4;2;4;9;4;");
}

/// Each solution is better than the one before by 1.
const CLIMB: &str =
    "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete) maximize x;";

#[test]
fn all_prints_each_better_solution() {
    assert_eq!(values(CLIMB), "1;2;3;");
}

#[test]
fn statistics_end_with_the_objective() {
    let text = output_with(CLIMB, Options::default().with_statistics(true));
    assert!(text.ends_with("%%%mzn-stat: objective=3\n%%%mzn-stat: objectiveBound=3\n%%%mzn-stat-end\n"));
}

#[test]
fn a_solution_limit_leaves_the_search_incomplete() {
    let text = output_with("var 1..3: x :: output_var; solve satisfy;", Options::default().with_most(2));
    assert_eq!(text.matches("x =").count(), 2);
    assert!(text.ends_with("----------\n"));
}

#[test]
fn solutions_differ_on_the_output_variables() {
    assert_eq!(values("var 1..1: x :: output_var; var 1..9: hidden; solve satisfy;"), "1;");
}

#[test]
fn a_deadline_that_has_passed_gives_unknown() {
    let limits = Limits::default().with_deadline(Instant::now());
    assert_eq!(output_with(CLIMB, Options::default().with_limits(limits)), "=====UNKNOWN=====\n");
}

#[test]
fn a_failure_while_loading_gives_unsatisfiable() {
    let posts_after_failing =
        "var -4..-1: i; var bool: b; constraint bool2int(b, i); constraint bool_clause([b], []); solve satisfy;";
    assert_eq!(output(posts_after_failing), "=====UNSATISFIABLE=====\n");
    assert_eq!(output("var {}: x; solve satisfy;"), "=====UNSATISFIABLE=====\n");
}

#[test]
fn wide_variables_work_in_globals() {
    let source = "
        var int: x :: output_var;
        var int: y;
        constraint cpz_table([x, y], [7, 7, -5000000000, 7]);
        constraint fzn_all_different_int([x, y]);
        solve satisfy;";
    assert_eq!(values(source), "-5000000000;");
}

#[test]
fn errors_name_their_line_and_cause() {
    let cases = [
        ("var float: f;", "line 2: floats"),
        ("var set of 1..3: s;", "line 2: set variables"),
        ("constraint int_eq(x, y);", "line 2: `y` is not declared"),
        ("constraint int_eq(x);", "line 2: int_eq: unknown constraint"),
        ("constraint bool_clause([x], []);", "line 2: bool_clause: expected a Boolean"),
        ("constraint int_lin_le([1, 2], [x], 0);", "line 2: int_lin_le: expected as many"),
        ("constraint int_eq(x, 99999999999999999999);", "line 2: expected an integer of 64 bits"),
        ("var 0..9223372036854775807: big;", "line 2: the numbers are too large"),
        ("var 1..2: x;", "line 2: `x` is declared twice"),
        ("var 1..2: y", "line 3: expected `;`, found `solve`"),
    ];
    for (item, expected) in cases {
        let message = error_message(&format!("var 1..3: x;\n{item}\nsolve satisfy;"));
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let source = format!("constraint f({}", "[".repeat(9999));
    assert!(error_message(&source).contains("100 deep"));
}

#[test]
fn a_model_too_large_for_the_memory_is_refused_at_its_line() {
    let names: Vec<String> = (0..2000).map(|index| format!("x{index}")).collect();
    let variables: String = names.iter().map(|name| format!("var 1..2000: {name}; ")).collect();
    let source = format!("{variables}\nconstraint cpz_circuit([{}], 1);\nsolve satisfy;", names.join(", "));
    let options = Options::default().with_limits(Limits::default().with_memory(8 << 20));
    let error = run(&source, &options, |_| {}).unwrap_err();
    assert_eq!(error.to_string(), "line 2: the model is too large: by here it needs over the memory limit of 8 MiB");
}

#[test]
fn a_search_that_runs_out_of_memory_says_so() {
    let options = Options::default().with_limits(Limits::default().with_memory(1));
    assert_eq!(output_with(CLIMB, options), "% stopped by the memory limit\n=====UNKNOWN=====\n");
}

#[test]
fn declarations_are_read_as_compilers_leave_them() {
    assert_eq!(values("% a note\rvar 4..4: x :: output_var;\rsolve satisfy;\r"), "4;");
    let no_value = "array [1..2] of var 5..6: xs :: output_array([1..2]); constraint int_lt(xs[2], xs[1]);";
    assert_eq!(values(&format!("{no_value} solve satisfy;")), "array1d(1..2, [6, 5]);");
    assert_eq!(
        values("array [1..0] of var set of int: s :: output_array([1..0]) = []; solve satisfy;"),
        "array1d(1..0, []);"
    );
}

#[test]
fn what_is_no_flatzinc_is_refused_by_name() {
    let cases = [
        ("{\"variables\": {}}", "line 1: this is FlatZinc in JSON"),
        ("\r\n\rarray [1..1] of int: a = [1, 2];", "line 3: `a` is declared with 1 elements, but has 2"),
        ("array [1..1] of int: a = [1]; array [1..1] of int: b = [a];", "line 1: arrays inside arrays"),
        ("array [0..1] of int: a = [1, 2];", "line 1: expected the index set"),
        ("array [1..99999999999] of var bool: a;", "line 1: `a` takes the model past"),
    ];
    for (source, start) in cases {
        assert!(error_message(source).starts_with(start), "{}", error_message(source));
    }
}

/// The values in the first solution.
fn first(declarations: &str, search: &str) -> String {
    let text = output(&format!("{declarations} solve :: {search} satisfy;"));
    text.lines().filter_map(|line| line.split_once(" = ")).map(|(_name, value)| value).collect()
}

#[test]
fn a_value_choice_holds_at_any_width() {
    let choose = |domain: &str, choice: &str| {
        first(&format!("var {domain}: x :: output_var;"), &format!("int_search([x], input_order, {choice}, complete)"))
    };
    assert_eq!(choose("0..4000000001", "indomain_median"), "2000000000;");
    assert_eq!(choose("{1, 2, 3, 7000, 9000}", "indomain_median"), "3;");
    assert_eq!(choose("{1, 2, 3, 7000, 9000}", "indomain_middle"), "7000;");
    assert_eq!(choose("{1, 2, 3, 7000, 9000}", "outdomain_median"), "9000;");
    assert_eq!(choose("{1, 2, 3, 7000, 9000}", "indomain_interval"), "1;");
    assert!(["1;", "5000;"].contains(&choose("{1, 5000}", "indomain_random").as_str()));
}

#[test]
fn a_variable_choice_sees_holes_and_constraints() {
    let choose = |declarations: &str, choice: &str| {
        first(
            &format!("{declarations} constraint int_ne(x, y);"),
            &format!("int_search([x, y], {choice}, indomain_min, complete)"),
        )
    };
    assert_eq!(choose("var 1..3: x :: output_var; var {1, 70000}: y;", "first_fail"), "2;");
    let busy_y = "var 1..3: x :: output_var; var 1..3: y; var 0..9: z; constraint int_le(y, z);";
    assert_eq!(choose(busy_y, "first_fail"), "1;");
    for choice in ["occurrence", "most_constrained", "dom_w_deg"] {
        assert_eq!(choose(busy_y, choice), "2;", "{choice}");
    }
}

#[test]
fn a_warm_start_is_tried_first_as_far_as_it_fits() {
    let declarations = "var 1..9: x :: output_var; var bool: b :: output_var; var 4..4: y :: output_var;";
    assert_eq!(
        first(declarations, "warm_start_array([warm_start([y, x], [5, 6]), warm_start([b], [true])])"),
        "6;true;4;"
    );
}

#[test]
fn a_restart_annotation_is_followed() {
    let pigeons: String = (0..6).map(|i| format!("var 1..5: x{i};")).collect();
    let apart: String = (0..6).flat_map(|i| (0..i).map(move |j| format!("constraint int_ne(x{i}, x{j});"))).collect();
    let restarts = |annotation| {
        let text = output_with(
            &format!("{pigeons}{apart} solve :: {annotation} satisfy;"),
            Options::default().with_statistics(true),
        );
        !text.contains("restarts=0")
    };
    assert!(restarts("restart_geometric(1.1, 2)") && !restarts("restart_none"));
}

#[test]
fn only_implied_bounds_give_a_proof() {
    let ending = |rest: &str| {
        let text = output(&format!("var int: x :: output_var; var int: y; {rest};"));
        (text.lines().next().unwrap().to_owned(), text.contains("no proof"), text.contains("=========="))
    };
    assert_eq!(ending("constraint int_le(3, x); solve minimize x"), ("x = 3;".into(), false, true));
    assert_eq!(
        ending("constraint int_le(3, x); solve maximize x"),
        (format!("x = {};", 3 + (1u64 << 53)), true, false)
    );
    let chain = "constraint int_le(0, x); constraint int_lin_le([2, -1], [x, y], -5); solve minimize y";
    assert_eq!(ending(chain), ("x = 0;".into(), false, true));
    assert_eq!(
        ending("constraint int_times(300000000, 300000000, x); solve maximize x"),
        ("x = 90000000000000000;".into(), false, true)
    );
    assert_eq!(ending("constraint int_times(x, x, 50); solve satisfy").0, "=====UNSATISFIABLE=====");
    assert_eq!(ending("constraint int_pow(3, 4, x); solve maximize x"), ("x = 81;".into(), false, true));
    let too_large = "var int: x; constraint int_times(4000000000, 4000000000, x); solve satisfy;";
    assert!(output(too_large).ends_with("give it a domain\n=====UNKNOWN=====\n"));
}

#[test]
fn a_clash_is_minimal_and_leaves_out_a_definition_that_two_constraints_share() {
    let source = r#"
        var 1..9: x; var 1..9: y; var bool: less :: var_is_introduced;
        constraint int_lt_reif(x, y, less) :: defines_var(less) :: mzn_constraint_name("spare");
        constraint int_le(x, 8) :: mzn_constraint_name("spare");
        constraint bool_eq(less, true) :: mzn_constraint_name("rise") :: mzn_expression_name("first");
        constraint int_le(5, x) :: mzn_path("/a/b.mzn|4|2|4|30|ca|forall;/a/b.mzn|4|9|4|9|i=3;/a/b.mzn|4|9|4|9|bin|'=';");
        constraint int_times(y, y, 25);
        solve satisfy;"#;
    let expected = r#"=====UNSATISFIABLE=====
% these constraints clash, and without any one of them the rest do not:
%   "rise", "first"
%   b.mzn:4.2 (i=3)
%   int_times, on line 7 of the FlatZinc (--keep-paths gives the place in the model)
"#;
    let explained = |source: &str| output_with(source, Options::default().with_explain(true));
    assert_eq!(explained(source), expected);
    assert_eq!(explained(&source.replace("25", "36")), "----------\n");
    assert!(explained("var 1..3: x; var 5..9: y = x; solve satisfy;").contains("the domains alone"));
}

#[test]
fn a_bound_that_became_the_domain_of_a_defined_variable_is_part_of_the_clash() {
    let source = r#"var 1..9: x; var 1..9: y; var 1..3: greatest :: var_is_introduced;
        constraint int_max(x, y, greatest) :: defines_var(greatest) :: mzn_constraint_name("low");
        constraint int_le(x, y) :: mzn_constraint_name("order");
        constraint int_lin_le([-1, -1], [x, y], -8) :: mzn_constraint_name("high");
        solve satisfy;"#;
    let output = output_with(source, Options::default().with_explain(true));
    assert!(output.ends_with("do not:\n%   \"low\"\n%   \"high\"\n"), "{output}");
}

#[test]
fn a_gap_to_the_end_of_an_unbounded_integer_is_not_taken_for_a_gap_to_the_optimum() {
    let source = "var int: x :: output_var; constraint int_le(5, x); solve maximize x;";
    let output = output_with(source, Options::default().with_gap(Gap { absolute: 0, relative: 0.5 }));
    assert!(output.contains("give it a domain"), "{output}");
}

#[test]
fn a_gap_ends_the_search_with_a_solution_and_no_proof() {
    let source =
        "var 100..200: x :: output_var; solve :: int_search([x], input_order, indomain_max, complete) minimize x;";
    let within = |absolute, relative| output_with(source, Options::default().with_gap(Gap { absolute, relative }));
    assert_eq!(within(98, 0.0), "x = 198;\n----------\n");
    assert_eq!(within(0, 0.5), "x = 200;\n----------\n");
    assert_eq!(within(0, 0.0), "x = 100;\n----------\n==========\n");
}

#[test]
fn any_constraint_may_be_half_reified() {
    let source = "var 1..2: x :: output_var; var bool: b :: output_var;
        constraint fzn_all_different_int_imp([x, 2], b); solve satisfy;";
    let output = all_solutions(source);
    assert_eq!(output.matches("----------").count(), 3);
    assert!(!output.contains("x = 2;\nb = true;"));
}
