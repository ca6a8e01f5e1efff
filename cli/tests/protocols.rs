//! The protocols, over real pipes.

mod support;

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};
use support::{cpz, start};

const HEADER: &str = "2\n3\n1 0 -1\n-1 -1\n-1 -1 1\n-1 -1\n";
const CORNERS: &str = "4\n1 0 0 1\n1 0 0 1\n2\n1 1\n....\n....\n....\n....\n";

/// A board with no markers and four ships.
fn open_sea(side: usize) -> String {
    let markers = "-1 ".repeat(side);
    format!("{side}\n{markers}\n{markers}\n4\n3 2 1 1\n{}", format!("{}\n", ".".repeat(side)).repeat(side))
}

fn records(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A program whose input stays open.
struct Live(Child, BufReader<ChildStdout>);

impl Live {
    fn new(args: &str) -> Live {
        let mut child = start(args);
        let output = BufReader::new(child.stdout.take().unwrap());
        Live(child, output)
    }

    fn ask(&mut self, text: &str) -> String {
        self.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        line
    }

    /// The exit status and the rest of the output, once the program has left by itself.
    fn end(mut self) -> (i32, String) {
        let mut rest = String::new();
        self.1.read_to_string(&mut rest).unwrap();
        (self.0.wait().unwrap().code().unwrap(), rest)
    }
}

#[test]
fn magnets_plays_against_both_referees() {
    for wood in ["xx", "BB"] {
        let mut game = Live::new("magnets");
        let first = game.ask(&format!("{HEADER}AA\nBB\nCC\n"));
        let row = if first == "0 0 +\n" { "+-" } else { "-+" };
        assert_eq!(game.ask(&format!("{row}\nBB\nCC\n")), "0 1 x\n");
        assert!(["0 2 +\n", "0 2 -\n"].contains(&&*game.ask(&format!("{row}\n{wood}\nCC\n"))));
        assert_eq!(game.end(), (0, String::new()));
    }
}

#[test]
fn magnets_solves_again_when_the_board_departs_from_its_plan() {
    for (row, second) in [("+-", "0 1 -\n"), ("-+", "0 1 +\n")] {
        let mut game = Live::new("magnets");
        game.ask("2\n2\n1 1\n-1 -1\n-1 -1\n-1 -1\nAA\nBB\n");
        assert_eq!(game.ask(&format!("{row}\nBB\n")), second);
        assert_eq!(game.end().0, 0);
    }
}

#[test]
fn a_second_header_is_not_taken_for_a_board() {
    let two = format!("{HEADER}AA\nBB\nCC\n").repeat(2);
    let (exit, _, message) = cpz("magnets", &two);
    assert!(exit == 2 && message.contains("<stdin>:10:") && message.contains("--protocol grid"), "{message}");
    assert!(cpz("battleship", CORNERS.repeat(2)).2.contains("only this first puzzle"));
    assert_eq!(cpz("magnets count", &two).1, "4\n4\n");
}

#[test]
fn battleship_answers_or_objects_while_the_pipe_stays_open() {
    let mut game = Live::new("battleship");
    assert_eq!(game.ask("3\n2 0 1\n2 1 0\n2\n2 1\n...\n...\n...\n"), "oxo\n");
    assert_eq!(game.end(), (0, "oxx\nxxx\n".into()));
    let mut game = Live::new("battleship");
    assert_eq!(game.ask("3\n2 0\n"), "");
    assert_eq!(game.end().0, 2);
}

#[test]
fn json_answers_each_line_as_it_comes_and_goes_on_after_faults() {
    let mut batch = Live::new("battleship count --protocol json --threads 2");
    let good = format!("{}\n", json!({"id": [1, "a\"b"], "input": CORNERS, "other": 0}));
    assert_eq!(batch.ask(&good), "{\"id\":[1,\"a\\\"b\"],\"count\":2,\"complete\":true,\"status\":\"solved\"}\n");
    for bad in ["{\"id\": 2, \"input\": 5}\n".into(), "oops\n".into(), format!("{{{}\n", " ".repeat(1 << 20))] {
        assert_eq!(records(&batch.ask(&bad))[0]["status"], "error");
    }
    assert_eq!(records(&batch.ask(&good))[0]["count"], 2);
    batch.0.stdin = None;
    assert_eq!(batch.end().0, 2);
}

#[test]
fn exit_statuses() {
    let impossible = CORNERS.replace("1 0 0 1\n2", "2 0 0 1\n2");
    let (exit, output, message) = cpz("battleship", &impossible);
    assert!(exit == 1 && output.is_empty() && message.contains("no answer"));
    assert_eq!(cpz("battleship count", &impossible), (0, "0\n".into(), String::new()));
    assert_eq!(cpz("battleship count --limit 5", open_sea(9)), (0, "5\n".into(), String::new()));
    let (exit, output, _) = cpz("battleship count --time-limit 0.05 --protocol json", open_sea(30));
    assert_eq!(
        (exit, &records(&output)[0]["complete"], &records(&output)[0]["status"]),
        (3, &json!(false), &json!("limit"))
    );
    assert_eq!(cpz("battleship --protocol grid - missing.txt", impossible).0, 2);
    assert_eq!(cpz("battleship --shard 0/2", "").0, 2);
}

#[test]
fn utf16_reads_like_utf8() {
    let saved: Vec<u8> = format!("\u{feff}{CORNERS}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(cpz("battleship --common", saved).1, "?xx?\nxxxx\nxxxx\n?xx?\n");
}

#[test]
fn threads_and_shards_change_no_result() {
    let generate = "magnets generate --size 6 --count 40 --difficulty hard --protocol json";
    let batch = cpz(&format!("{generate} --threads 1"), "").1;
    assert_eq!(cpz(&format!("{generate} --threads 3"), "").1, batch);
    assert_eq!(
        records(&cpz(&format!("{generate} --shard 2/7"), "").1),
        records(&batch).into_iter().skip(1).step_by(7).collect::<Vec<_>>()
    );
    for action in ["solve --all", "explain", "show --solved"] {
        let alone = cpz(&format!("magnets {action} --threads 1"), &batch);
        assert_eq!((alone.0, cpz(&format!("magnets {action} --threads 4"), &batch)), (0, alone.clone()));
    }
}

#[test]
fn the_shares_of_a_count_add_up() {
    let count =
        |options: &str| cpz(&format!("battleship count {options}"), open_sea(6)).1.trim().parse::<usize>().unwrap();
    let whole = count("--threads 1");
    assert_eq!(cpz("battleship --all", open_sea(6)).1.split("\n\n").count(), whole);
    assert_eq!(count("--threads 3"), whole);
    let shares = ["1/3 --seed 5 --threads 1", "2/3 --heuristic dom-wdeg", "3/3 --no-learning"]
        .map(|share| count(&format!("--split --shard {share}")));
    assert_eq!(shares.iter().sum::<usize>(), whole);
    assert!(shares.iter().all(|&share| share > whole / 6), "{shares:?}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start("battleship --all");
    child.stdout = None;
    assert_eq!(support::finish(child, open_sea(30)), (0, String::new(), String::new()));
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_whole_lines() {
    let signal = |live: &Live, name| {
        std::process::Command::new("sh").args(["-c", &format!("kill -{name} {}", live.0.id())]).status().unwrap()
    };
    let mut all = Live::new("battleship --all --threads 2");
    all.ask(&open_sea(30));
    signal(&all, "INT");
    let (exit, rest) = all.end();
    assert_eq!((exit, (rest.lines().count() + 2) % 31), (3, 0));

    let mut all = Live::new("fzn -a -");
    all.0.stdin.take().unwrap().write_all(b"var int: x :: output_var; solve satisfy;").unwrap();
    all.1.fill_buf().unwrap();
    signal(&all, "TERM");
    let (exit, rest) = all.end();
    assert!(exit == 0 && rest.ends_with(";\n----------\n"));
}

#[test]
fn bench_writes_its_table_csv_and_plot() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_cpz"));
    let args = "battleship bench --heuristic activity,random --restarts luby,none --seeds 2 --time-limit 60 --csv runs.csv --plot plot.svg --protocol json";
    let piped = std::process::Stdio::piped;
    let child = child.args(args.split(' ')).current_dir(folder).stdin(piped()).stdout(piped()).spawn().unwrap();
    let rows = records(&support::finish(child, format!("{}\n", json!({"id": "=1+1, \"x\"", "input": CORNERS}))).1);
    assert_eq!((rows.len(), &rows[3]["heuristic"], &rows[3]["solved"]), (4, &json!("random/none"), &json!(2)));
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    assert!(read("runs.csv").lines().nth(8).unwrap().starts_with("random/none,\"'=1+1, \"\"x\"\"\",1,solved,"));
    assert!(read("plot.svg").contains("activity/luby"));
}

#[test]
fn the_manual_and_completions_cover_the_actions() {
    assert!(cpz("man", "").1.contains(r"\-\-difficulty"));
    assert!(cpz("completions bash", "").1.contains("--fleet"));
}
