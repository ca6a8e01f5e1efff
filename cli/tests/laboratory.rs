//! Racing and watching searches from the command line.

mod support;

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use support::{Finished, command, cpz, finish, start};

/// Six different numbers with the least sum: easy to find, and slow to prove.
const NUMBERS: &str = "var 1..9: a; var 1..9: b; var 1..9: c; var 1..9: d; var 1..9: e; var 1..9: f;
var 0..99: total :: output_var;
array [1..6] of var int: x :: output_array([1..2, 0..2]) = [a, b, c, d, e, f];
constraint fzn_all_different_int(x);
constraint int_lin_eq([1, 1, 1, 1, 1, 1, -1], [a, b, c, d, e, f, total], 0);
solve :: int_search(x, input_order, indomain_max, complete) minimize total;";

/// A new folder with `numbers.fzn`, and four hard puzzles in `boards.txt`.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("numbers.fzn"), NUMBERS).unwrap();
    fs::write(folder.join("boards.txt"), cpz("magnets generate --difficulty hard --count 4", "").stdout).unwrap();
    folder
}

fn cpz_in(folder: &Path, args: &str) -> Finished {
    finish(start(command(args).current_dir(folder)), "")
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn under_a_conflict_limit_a_bench_repeats_exactly() {
    let folder = folder("repeats");
    for bench in ["magnets bench boards.txt", "fzn bench numbers.fzn"] {
        let args = format!("{bench} --conflict-limit 10 --learning on,off --protocol json");
        let first = cpz_in(&folder, &args);
        assert_eq!(first, cpz_in(&folder, &format!("{args} --threads 2")));
        let rows = json_lines(&first.stdout);
        assert!(rows.len() >= 20 && rows.iter().any(|row| row["solved"] != row["runs"]), "{first:?}");
        assert!(rows[1]["heuristic"].as_str().unwrap().ends_with("/no-learning"));
    }
}

#[test]
fn shards_join_into_the_table_of_the_whole() {
    let folder = folder("shards");
    // The same file twice, so that names repeat.
    let bench = "magnets bench boards.txt boards.txt --heuristic activity,random --conflict-limit 50";
    for shard in 1..=2 {
        assert_eq!(cpz_in(&folder, &format!("{bench} --shard {shard}/2 --save {shard}.jsonl")).exit, 0);
    }
    assert_eq!(cpz_in(&folder, "report 2.jsonl 1.jsonl --scatter s.svg"), cpz_in(&folder, bench));
    assert!(fs::read_to_string(folder.join("s.svg")).unwrap().contains("Runs: 24."));
    assert!(cpz_in(&folder, "report 2.jsonl").stderr.contains("shard 1/2 is not here"));
    let race = &json_lines(&fs::read_to_string(folder.join("1.jsonl")).unwrap())[0]["race"];
    assert!(race["version"] == env!("CARGO_PKG_VERSION") && race["machine"]["cores"] != 0, "{race}");
}

#[test]
fn a_report_leaves_out_a_last_line_that_is_cut_short_anywhere() {
    let folder = folder("cut");
    fs::write(folder.join("é→.fzn"), NUMBERS).unwrap();
    cpz_in(&folder, "fzn bench é→.fzn --heuristic activity --conflict-limit 3 --save runs.jsonl");
    let saved = fs::read(folder.join("runs.jsonl")).unwrap();
    let lines: Vec<&[u8]> = saved.split_inclusive(|&byte| byte == b'\n').collect();
    let (rest, last) = (lines[..3].concat(), lines[3].trim_ascii_end());
    let table = cpz("report -", &rest).stdout;
    for length in 1..last.len() {
        let run = cpz("report -", [&rest, &last[..length]].concat());
        assert_eq!((run.exit, &run.stdout), (0, &table), "{length}: {run:?}");
        assert!(run.stderr.contains("<stdin>:4: the last line is cut short"), "{run:?}");
    }
    assert!(!cpz("report -", [&rest, last].concat()).stderr.contains("last line"));
    for damaged in [[&rest, &last[..20], b"\n", last].concat(), [&rest, &last[1..]].concat()] {
        let run = cpz("report -", damaged);
        assert!(run.exit == 2 && run.stderr.contains("<stdin>:4: expected a saved race or run"), "{run:?}");
    }
}

#[test]
fn watching_changes_no_search_and_names_its_variables() {
    let folder = folder("watching");
    let cases = [
        ("magnets boards.txt --protocol grid", " != wood", "sum of literals"),
        ("fzn numbers.fzn -a --heuristic activity", "x[2,0]", "all_different"),
    ];
    for (args, variable, constraint) in cases {
        let watched = cpz_in(&folder, &format!("{args} --trace t.jsonl --search-plot s.svg --profile"));
        assert_eq!((watched.exit, watched.stdout), (0, cpz_in(&folder, args).stdout));
        assert!(watched.stderr.contains(constraint), "{}", watched.stderr);
        let trace = fs::read_to_string(folder.join("t.jsonl")).unwrap();
        assert!(trace.contains(variable) && json_lines(&trace).iter().any(|line| line["event"] == "learnt"));
        assert!(fs::read_to_string(folder.join("s.svg")).unwrap().contains("LBD"));
    }
}

#[test]
fn the_options_of_a_search_reach_flatzinc() {
    let folder = folder("options");
    let first_total = |options| cpz_in(&folder, &format!("fzn numbers.fzn -a {options}")).stdout[..11].to_owned();
    assert_eq!(first_total("--heuristic annotations"), "total = 39;");
    assert_eq!(first_total("--heuristic input-order --values lowest"), "total = 21;");
    let stopped = cpz_in(&folder, "fzn numbers.fzn -s --no-learning --conflict-limit 7").stdout;
    assert!(stopped.contains("failures=7\n") && !stopped.contains("=========="), "{stopped}");
}

#[test]
fn a_conflict_limit_stops_a_count_at_one_point_on_any_number_of_threads() {
    let count =
        |threads| cpz(&format!("battleship count examples/open-sea.txt --conflict-limit 50 --threads {threads}"), "");
    assert_eq!((count(1).exit, count(1)), (3, count(2)));
}

#[test]
fn a_mistake_is_named_before_any_run() {
    let folder = folder("mistakes");
    let cases = [
        ("magnets bench boards.txt --baseline nothing", "there is no row `nothing`; the rows are: activity,"),
        ("magnets bench boards.txt --heuristic random --scatter s.svg", "needs two rows"),
        ("magnets bench boards.txt --save a --plot ./a", "--save and --plot name the same file"),
        ("magnets boards.txt --trace boards.txt", "is an input"),
        ("magnets explain boards.txt --profile", "only for `solve` and `count`"),
        ("fzn numbers.fzn --heuristic activity,random", "only `bench`"),
        ("fzn bench numbers.fzn boards.txt", "boards.txt: line "),
        ("report boards.txt", "boards.txt:1: expected a saved race or run"),
    ];
    for (args, message) in cases {
        let run = cpz_in(&folder, args);
        assert!(run.exit == 2 && run.stdout.is_empty() && run.stderr.contains(message), "{args}: {run:?}");
    }
}

#[test]
fn a_failed_command_leaves_its_files_as_they_were() {
    let folder = folder("failed");
    fs::write(folder.join("old"), "kept").unwrap();
    for args in ["fzn boards.txt --trace old --search-plot new", "fzn -f bench boards.txt --save old --plot new"] {
        assert!(cpz_in(&folder, &format!("{args} --force")).stderr.contains("expected `..`"));
        assert!(fs::read_to_string(folder.join("old")).unwrap() == "kept" && !folder.join("new").exists());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_loses_no_answer() {
    let folder = folder("full");
    for (args, file) in
        [("magnets count boards.txt", "--trace"), ("fzn bench numbers.fzn --conflict-limit 9", "--save")]
    {
        let run = cpz_in(&folder, &format!("{args} {file} /dev/full"));
        assert_eq!((run.exit, run.stdout), (2, cpz_in(&folder, args).stdout));
    }
}
