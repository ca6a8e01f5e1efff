//! FlatZinc from text to output.

use cpz_flatzinc::{Options, run};

fn output(source: &str, set: impl FnOnce(&mut Options)) -> Result<String, String> {
    let (mut options, mut text) = (Options::default(), String::new());
    set(&mut options);
    run(source, &options, |part| text += part).map_err(|error| error.to_string())?;
    Ok(text)
}

fn values(source: &str) -> String {
    let text = output(source, |options| options.all = true).unwrap();
    text.lines().filter_map(|line| line.split_once(" = ")).map(|line| line.1).collect()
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
    assert_eq!(output(source, |_| {}).unwrap(), format!("{expected}----------\n==========\n"));
}

#[test]
fn each_builtin_means_what_it_says() {
    type Meaning = fn(i64, i64, bool, bool) -> bool;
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
        let declarations = "var -2..2: x :: output_var; var -2..2: y :: output_var; var bool: p :: output_var; var bool: q :: output_var;";
        let text =
            output(&format!("{declarations} constraint {constraint}; solve satisfy;"), |options| options.all = true)
                .unwrap();
        let points = (0..100)
            .map(|n| (n % 5 - 2, n / 5 % 5 - 2, n / 25 % 2 == 1, n >= 50))
            .filter(|&(x, y, p, q)| meaning(x, y, p, q));
        let mut expected: Vec<_> =
            points.map(|(x, y, p, q)| format!("x = {x};\ny = {y};\np = {p};\nq = {q};\n")).collect();
        let mut found: Vec<_> = text.split("----------\n").collect();
        assert_eq!(found.pop(), Some("==========\n"));
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{constraint}");
    }
}

#[test]
fn search_annotations_set_the_order() {
    let order = |search: &str| {
        values(&format!("var {{1, 2, 9}}: x :: output_var; var 4..5: y :: output_var; solve :: {search} satisfy;"))
    };
    assert_eq!(order("int_search([x, y], input_order, indomain_max, complete)"), "9;5;9;4;2;5;2;4;1;5;1;4;");
    assert_eq!(order("int_search([x, y], first_fail, indomain_median, complete)"), "2;4;1;4;9;4;2;5;1;5;9;5;");
    let sequence = "seq_search([int_search([y], smallest, indomain_reverse_split, complete), int_search([x], largest, indomain_split, complete)])";
    assert_eq!(order(sequence), "1;5;2;5;9;5;1;4;2;4;9;4;");
}

#[test]
fn flags_and_markers() {
    let climb = "var 1..3: x :: output_var; solve :: int_search([x], input_order, indomain_min, complete) maximize x;";
    assert_eq!(values(climb), "1;2;3;");
    assert!(
        output(climb, |options| options.statistics = true)
            .unwrap()
            .ends_with("%%%mzn-stat: objective=3\n%%%mzn-stat-end\n")
    );
    let two = output("var 1..3: x :: output_var; solve satisfy;", |options| options.most = Some(2)).unwrap();
    assert!(two.matches("x =").count() == 2 && two.ends_with("----------\n"));
    assert_eq!(values("var 1..1: x :: output_var; var 1..9: hidden; solve satisfy;"), "1;");
    assert_eq!(
        output(climb, |options| options.limits.deadline = Some(std::time::Instant::now())).unwrap(),
        "=====UNKNOWN=====\n"
    );
    let after_a_failure =
        "var -4..-1: i; var bool: b; constraint bool2int(b, i); constraint bool_clause([b], []); solve satisfy;";
    assert_eq!(output(after_a_failure, |_| {}).unwrap(), "=====UNSATISFIABLE=====\n");
    assert_eq!(output("var {}: x; solve satisfy;", |_| {}).unwrap(), "=====UNSATISFIABLE=====\n");
}

#[test]
fn wide_variables_work_in_globals() {
    let wide = "var int: x :: output_var; var int: y; constraint cpz_table([x, y], [7, 7, -5000000000, 7]);";
    assert_eq!(values(&format!("{wide} constraint fzn_all_different_int([x, y]); solve satisfy;")), "-5000000000;");
}

#[test]
fn faults_name_their_line_and_cause() {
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
    for (item, message) in cases {
        let error = output(&format!("var 1..3: x;\n{item}\nsolve satisfy;"), |_| {}).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(output(&format!("constraint f({}", "[".repeat(9999)), |_| {}).unwrap_err().contains("100 deep"));
}
