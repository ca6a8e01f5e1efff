//! Races, and reports of runs whose figures can be worked out by hand.

use cpz_engine::{Model, Solver};
use cpz_lab::*;
use serde_json::{Value, json};

/// The least sum of so many different numbers.
fn distinct_numbers(count: usize) -> Instance<'static> {
    Instance::new(format!("{count} numbers"), move |_| {
        let mut model = Model::new();
        let numbers = model.ints(count, 1..=20)?;
        model.all_different(numbers.clone());
        let total = model.define(numbers.into_iter().sum::<cpz_engine::Expr>())?;
        Ok(Task::minimize(model, total))
    })
}

fn race() -> Race<'static> {
    let plain = Configuration::new("plain", |config| config.with_learning(false));
    Race::new([Configuration::new("learning", |config| config), plain]).with_conflict_limit(200)
}

#[test]
fn a_race_under_a_conflict_limit_repeats_on_any_number_of_threads() {
    let instances = [distinct_numbers(3), distinct_numbers(9)];
    let [alone, together] = [1, 3].map(|threads| race().with_threads(threads).run(&instances).unwrap());
    let table = |results| Report::new(results, &Comparison::default()).unwrap().to_string();
    assert_eq!(table(&alone), table(&together));
    let [first, .., last] = alone.runs() else { panic!() };
    assert_eq!((first.status, first.objective()), (Status::Solved, Some(6)));
    assert_eq!((last.status, last.conflicts), (Status::Limit, 200));
}

#[test]
fn saved_results_read_back_and_join() {
    let [a, b] = [3, 4].map(|count| race().run(&[distinct_numbers(count)]).unwrap());
    let joined = Results::join([a.clone(), b.clone()]).unwrap();
    assert_eq!(Results::from_json_lines(&(a.to_json_lines() + &b.to_json_lines()), "runs"), Ok(joined));

    let refusal = |other: Results| Results::join([a.clone(), other]).unwrap_err().to_string();
    assert_eq!(refusal(a.clone()), "3 numbers: learning was run twice with seed 0");
    let longer = race().with_conflict_limit(300).run(&[distinct_numbers(4)]).unwrap();
    assert!(refusal(longer).ends_with("200 conflicts against no time limit, 300 conflicts"));
}

#[test]
fn a_fault_ends_the_race_and_names_its_instance() {
    let fault = |instance| race().run(&[distinct_numbers(3), instance]).unwrap_err().to_string();
    assert_eq!(fault(Instance::new("a", |_| Err("no data".into()))), "a: no data");
    let checked = Instance::new("b", |_| Ok(Task::satisfy(Model::new()).with_check(|_| Err("too few".into()))));
    assert_eq!(fault(checked), "b: learning gave a wrong answer: too few");
    assert_eq!(fault(distinct_numbers(3)), "two instances are both `3 numbers`");
}

/// A race of format 1, with a limit of 100 conflicts.
const RACE: &str = r#"{"race":{"format":1,"version":"0.1.0","command":[],"time_limit":null,"conflict_limit":100,"options":[],"configurations":["a","b","c"],"runs":8,"shard":[1,1],"threads":1,"machine":{"processor":"","cores":1,"memory_mib":1,"system":""}}}"#;

/// Each improvement is its conflicts and its objective.
fn run(configuration: &str, instance: &str, seed: u64, conflicts: u64, improvements: &[(u64, i64)]) -> Value {
    let improvements =
        improvements.iter().map(|(at, value)| json!({"objective": value, "seconds": 0, "conflicts": at}));
    json!({"run": {
        "configuration": configuration, "instance": instance, "seed": seed,
        "status": if conflicts < 100 { "solved" } else { "limit" },
        "seconds": 1, "decisions": 0, "conflicts": conflicts, "propagations": 0, "restarts": 0,
        "maximizes": false, "improvements": Vec::from_iter(improvements),
    }})
}

fn read(runs: &[Value]) -> Result<Results, Error> {
    Results::from_json_lines(&runs.iter().fold(RACE.into(), |text, run| format!("{text}\n{run}")), "runs")
}

fn words(results: &Results) -> Vec<String> {
    let text = Report::new(results, &Comparison::default()).unwrap().to_string();
    text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn the_table_has_ratios_spreads_and_the_virtual_best() {
    let mut runs = Vec::new();
    for (instance, efforts) in [("x", [[10, 40], [5, 20]]), ("y", [[25, 25], [100, 100]])] {
        for (configuration, by_seed) in ["a", "b"].into_iter().zip(efforts) {
            runs.extend((0..).zip(by_seed).map(|(seed, conflicts)| run(configuration, instance, seed, conflicts, &[])));
        }
    }
    let expected = [
        "a 4/4 25 22 40 25 0 25 2.00 1.00 1.00-1.00",
        "b 2/4 60 32 100 106 0 56 2.00 1.41 0.50-4.00",
        "virtual best 4/4 23 16 25 19 0 19 2.00 0.71 0.50-1.00",
    ];
    assert_eq!(words(&read(&runs).unwrap())[1..4], expected);
}

#[test]
fn the_primal_integral_is_held_against_the_best_of_all_runs() {
    let runs =
        [run("a", "x", 0, 50, &[(10, 40), (30, 20)]), run("b", "x", 0, 100, &[(20, 80)]), run("c", "x", 0, 100, &[])];
    let expected = ["x a 20 1/1 30 20.0", "x b 80 1/1 20 80.0", "x c - 0/1 - 100.0"];
    assert!(words(&read(&runs).unwrap()).ends_with(&expected.map(String::from)));
}

#[test]
fn runs_that_contradict_each_other_or_cannot_be_read_are_refused() {
    let refusal = |runs: &[Value]| read(runs).unwrap_err().to_string();
    let (proof, better) = (run("a", "x", 0, 5, &[(1, 9)]), run("b", "x", 0, 100, &[(1, 8)]));
    assert_eq!(
        refusal(&[proof, better.clone()]),
        "runs: x: b with seed 0 found a better objective, but a with seed 0 called its own the best"
    );
    let mut refutation = run("a", "x", 0, 5, &[]);
    refutation["run"]["status"] = "unsatisfiable".into();
    assert_eq!(refusal(&[refutation, better]), "runs: x: b with seed 0 found an answer, but a with seed 0 found none");
    let mut timeless = run("a", "x", 0, 5, &[]);
    timeless["run"]["seconds"] = (-5).into();
    assert!(refusal(&[timeless]).starts_with("runs:2: expected times"));
    assert!(refusal(&[json!({"id": 1})]).starts_with("runs:2: expected a saved race or run"));
    assert!(refusal(&[json!({"race": {"format": 2}})]).ends_with("needs a later cpz"));
}

#[test]
fn a_name_stays_text_in_every_file() {
    let results = read(&[run("=<a>\u{1}", "x", 0, 5, &[]), run("b", "x", 0, 0, &[])]).unwrap();
    let report = Report::new(&results, &Comparison::default()).unwrap();
    for plot in [report.cactus(), report.scatter(None).unwrap()] {
        assert!(plot.contains("=&lt;a&gt; ") && !plot.contains("NaN") && !plot.contains("inf"), "{plot}");
    }
    assert!(results.to_csv().contains("\n'=<a>"));
}

#[test]
fn a_trace_and_a_recording_tell_of_the_same_search() {
    let mut model = Model::new();
    let [a, b, idle] = [(); 3].map(|()| model.bool());
    model.name_bool(a, "a");
    model.name_bool(b, "b");
    model.clause([a, b]);
    model.clause([a, !b]);
    model.observe(Trace::new(Vec::new(), "two clauses", None));
    model.observe(Recording::default());
    let mut solver = Solver::new(model);
    solver.solve().unwrap();

    let trace = solver.model().take_observer::<Trace<Vec<u8>>>().unwrap().finish().unwrap();
    let lines: Vec<Value> = serde_json::Deserializer::from_slice(&trace).into_iter().map(Result::unwrap).collect();
    assert_eq!(lines[1], json!({"event": "decision", "level": 1, "literal": "!a"}));
    assert_eq!(lines[3], json!({"event": "learnt", "clause": ["a"], "lbd": 1, "backjump": 0}));
    assert_eq!(lines.last().unwrap()["event"], "solution");
    let recording: Recording = solver.model().take_observer().unwrap();
    assert_eq!([a, !b, idle].map(|lit| recording.conflicts_of(lit)), [1, 1, 0]);
}

#[test]
fn in_a_measure_with_no_limit_a_run_gains_nothing_by_being_cut_short() {
    let mut cut_short = run("b", "x", 0, 100, &[]);
    cut_short["run"]["seconds"] = 0.001.into();
    let results = read(&[run("a", "x", 0, 5, &[]), cut_short]).unwrap();
    let mut comparison = Comparison::default();
    comparison.measure = Some(Measure::Seconds);
    let report = Report::new(&results, &comparison).unwrap();
    assert!(report.to_string().contains("counts as 1000.000 ms"), "{report}");
    assert_eq!(report.caveats(), ["only 2 of 8 runs are here"]);
}

#[test]
fn the_log_has_each_run_though_the_race_fails() {
    let log = std::sync::Mutex::new(String::new());
    let wrong = Instance::new("wrong", |_| Ok(Task::satisfy(Model::new()).with_check(|_| Err("no".into()))));
    assert!(race().with_log(|line| *log.lock().unwrap() += line).run(&[distinct_numbers(3), wrong]).is_err());
    assert_eq!(Results::from_json_lines(&log.lock().unwrap(), "log").unwrap().runs().len(), 6);
}

#[test]
fn different_inputs_with_one_name_are_not_joined() {
    let parts = [0, 1]
        .map(|seed| race().with_seeds([seed]).run(&[distinct_numbers(3).with_source(&seed.to_string())]).unwrap());
    assert!(Results::join(parts).unwrap_err().to_string().contains("different inputs"));
}
