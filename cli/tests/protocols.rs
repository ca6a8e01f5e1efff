//! The protocols, over real pipes.

mod support;

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};
use support::{Finished, command, cpz, finish, start};

/// The header of a Magnets game with four answers.
const HEADER: &str = "2\n3\n1 0 -1\n-1 -1\n-1 -1 1\n-1 -1\n";

/// A Battleship board with two answers.
const CORNERS: &str = "4\n1 0 0 1\n1 0 0 1\n2\n1 1\n....\n....\n....\n....\n";

/// A Battleship board with none.
const IMPOSSIBLE: &str = "4\n1 0 0 1\n2 0 0 1\n2\n1 1\n....\n....\n....\n....\n";

/// A board with no markers and four ships.
fn open_sea(side: usize) -> String {
    let markers = "-1 ".repeat(side);
    let row = ".".repeat(side) + "\n";
    format!("{side}\n{markers}\n{markers}\n4\n3 2 1 1\n{}", row.repeat(side))
}

fn records(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A run that printed this, exited with 0, and had nothing else to say.
fn success(stdout: &str) -> Finished {
    Finished { exit: 0, stdout: stdout.into(), stderr: String::new() }
}

/// A program whose input stays open.
struct Live {
    child: Child,
    stdout: BufReader<ChildStdout>,
}

impl Live {
    fn new(args: &str) -> Live {
        let mut child = start(&mut command(args));
        let stdout = BufReader::new(child.stdout.take().unwrap());
        Live { child, stdout }
    }

    fn send(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Sends a text, and reads one line.
    fn ask(&mut self, text: &str) -> String {
        self.send(text);
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line
    }

    fn close_input(&mut self) {
        self.child.stdin = None;
    }

    #[cfg(unix)]
    fn wait_for_output(&mut self) {
        self.stdout.fill_buf().unwrap();
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    }

    /// The exit status and the rest of the output, once the program has left by itself.
    fn end(mut self) -> Finished {
        let mut stdout = String::new();
        self.stdout.read_to_string(&mut stdout).unwrap();
        let stderr = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        Finished { exit: self.child.wait().unwrap().code().unwrap(), stdout, stderr }
    }
}

#[test]
fn magnets_plays_against_both_referees() {
    for wood in ["xx", "BB"] {
        let mut game = Live::new("magnets");
        let first = game.ask(&format!("{HEADER}AA\nBB\nCC\n"));
        let row = if first == "0 0 +\n" { "+-" } else { "-+" };
        assert_eq!(game.ask(&format!("{row}\nBB\nCC\n")), "0 1 x\n");
        let third = game.ask(&format!("{row}\n{wood}\nCC\n"));
        assert!(third == "0 2 +\n" || third == "0 2 -\n", "{third}");
        assert_eq!(game.end(), success(""));
    }
}

#[test]
fn magnets_solves_again_when_the_board_departs_from_its_plan() {
    for (row, second) in [("+-", "0 1 -\n"), ("-+", "0 1 +\n")] {
        let mut game = Live::new("magnets");
        game.ask("2\n2\n1 1\n-1 -1\n-1 -1\n-1 -1\nAA\nBB\n");
        assert_eq!(game.ask(&format!("{row}\nBB\n")), second);
        assert_eq!(game.end().exit, 0);
    }
}

#[test]
fn a_second_header_is_not_taken_for_a_board() {
    let two = format!("{HEADER}AA\nBB\nCC\n").repeat(2);
    let Finished { exit, stderr, .. } = cpz("magnets", &two);
    assert_eq!(exit, 2);
    assert!(stderr.contains("<stdin>:10:") && stderr.contains("--protocol grid"), "{stderr}");
    assert!(cpz("battleship", CORNERS.repeat(2)).stderr.contains("only this first puzzle"));
    assert_eq!(cpz("magnets count", &two).stdout, "4\n4\n");
}

#[test]
fn battleship_answers_or_objects_while_the_pipe_stays_open() {
    let mut game = Live::new("battleship");
    assert_eq!(game.ask("3\n2 0 1\n2 1 0\n2\n2 1\n...\n...\n...\n"), "oxo\n");
    assert_eq!(game.end(), success("oxx\nxxx\n"));

    let mut game = Live::new("battleship");
    assert_eq!(game.ask("3\n2 0\n"), "");
    assert_eq!(game.end().exit, 2);
}

#[test]
fn json_answers_each_line_as_it_comes_and_goes_on_after_faults() {
    let mut batch = Live::new("battleship count --protocol json --threads 2");
    let good = format!("{}\n", json!({"id": [1, "a\"b"], "input": CORNERS, "other": 0}));
    assert_eq!(batch.ask(&good), "{\"id\":[1,\"a\\\"b\"],\"count\":2,\"complete\":true,\"status\":\"solved\"}\n");
    let too_long = format!("{{{}\n", " ".repeat(1 << 20));
    for bad in ["{\"id\": 2, \"input\": 5}\n", "oops\n", &too_long] {
        assert_eq!(records(&batch.ask(bad))[0]["status"], "error");
    }
    assert_eq!(records(&batch.ask(&good))[0]["count"], 2);
    batch.close_input();
    assert_eq!(batch.end().exit, 2);
}

#[test]
fn a_streamed_list_is_part_of_one_line_of_json() {
    let line = |action: &str, input: &str| cpz(&format!("battleship {action} --protocol json"), input).stdout;
    let all = &records(&line("--all", CORNERS))[0];
    assert_eq!(all["solutions"].as_array().unwrap().len(), 2);
    assert_eq!(all["status"], "solved");
    assert_eq!(line("--all", IMPOSSIBLE), "{\"id\":null,\"solutions\":[],\"status\":\"unsatisfiable\"}\n");
    assert_eq!(line("explain --steps 0", CORNERS), "{\"id\":null,\"steps\":[],\"status\":\"solved\"}\n");
    let explained = line("explain", CORNERS);
    assert!(explained.contains("}],\"unique\":false,") && explained.ends_with(",\"status\":\"solved\"}\n"));
    assert!(line("explain", IMPOSSIBLE).starts_with("{\"id\":null,\"clash\":["));
}

#[test]
fn exit_statuses() {
    let no_answer = cpz("battleship", IMPOSSIBLE);
    assert_eq!(no_answer.exit, 1);
    assert_eq!(no_answer.stdout, "");
    assert!(no_answer.stderr.contains("no answer"));

    assert_eq!(cpz("battleship count", IMPOSSIBLE), success("0\n"));
    assert_eq!(cpz("battleship count --limit 5", open_sea(9)), success("5\n"));

    let stopped = cpz("battleship count --time-limit 0.05 --protocol json", open_sea(30));
    let record = &records(&stopped.stdout)[0];
    assert_eq!(stopped.exit, 3);
    assert_eq!(record["complete"], false);
    assert_eq!(record["status"], "limit");

    assert_eq!(cpz("battleship --protocol grid - missing.txt", IMPOSSIBLE).exit, 2);
    assert_eq!(cpz("battleship --shard 0/2", "").exit, 2);
}

#[test]
fn utf16_reads_like_utf8() {
    let saved: Vec<u8> = format!("\u{feff}{CORNERS}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(cpz("battleship --common", saved).stdout, "?xx?\nxxxx\nxxxx\n?xx?\n");
}

#[test]
fn a_clue_is_spare_if_the_answer_stays_the_only_one() {
    let spare = |text: &str| cpz("sudoku spare --protocol json", text);
    let needed = "1 . . .\n. . 1 2\n. 3 . .\n. . . 4\n";
    let is_spare = |reply: &Value, clue: &str| reply["spare"].as_array().unwrap().iter().any(|it| it["clue"] == clue);
    let reply = &records(&spare(&format!("{needed}odd r1c1\n")).stdout)[0];
    assert!(is_spare(reply, "odd:0") && !is_spare(reply, "cell:1,2"), "{reply}");
    assert!(spare(&needed.replace('3', ".")).stdout.contains("several answers"));
    assert!(spare(&format!("{needed}even r1c1\n")).stdout.contains("unsatisfiable"));
}

#[test]
fn threads_and_shards_change_no_result() {
    let generate = |options: &str| {
        cpz(&format!("magnets generate --size 6 --count 40 --difficulty hard --protocol json {options}"), "").stdout
    };
    let batch = generate("--threads 1");
    assert_eq!(generate("--threads 3"), batch);
    let second_of_seven: Vec<Value> = records(&batch).into_iter().skip(1).step_by(7).collect();
    assert_eq!(records(&generate("--shard 2/7")), second_of_seven);

    for action in ["solve --all", "explain", "show --solved"] {
        let alone = cpz(&format!("magnets {action} --threads 1"), &batch);
        assert_eq!(alone.exit, 0);
        assert_eq!(cpz(&format!("magnets {action} --threads 4"), &batch), alone);
    }
}

#[test]
fn the_shares_of_a_count_add_up() {
    let count = |options: &str| -> usize {
        cpz(&format!("battleship count {options}"), open_sea(6)).stdout.trim().parse().unwrap()
    };
    let whole = count("--threads 1");
    assert_eq!(cpz("battleship --all", open_sea(6)).stdout.split("\n\n").count(), whole);
    assert_eq!(count("--threads 3"), whole);
    let shares = [
        count("--split --shard 1/3 --seed 5 --threads 1"),
        count("--split --shard 2/3 --heuristic dom-wdeg"),
        count("--split --shard 3/3 --no-learning"),
    ];
    assert_eq!(shares.iter().sum::<usize>(), whole);
    assert!(shares.iter().all(|&share| share > whole / 6), "{shares:?}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start(&mut command("battleship --all"));
    child.stdout = None;
    assert_eq!(finish(child, open_sea(30)), success(""));
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_whole_grids() {
    let side = 30;
    let mut all = Live::new("battleship --all --threads 2");
    all.send(&open_sea(side));
    all.wait_for_output();
    all.signal("INT");
    let Finished { exit, stdout, .. } = all.end();
    assert_eq!(exit, 3);
    assert!(stdout.ends_with('\n'));
    assert!(stdout.split("\n\n").all(|grid| grid.lines().count() == side));
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_a_whole_line_of_json() {
    let mut all = Live::new("battleship --all --protocol json --threads 2");
    all.send(&open_sea(30));
    all.wait_for_output();
    all.signal("INT");
    let Finished { exit, stdout, .. } = all.end();
    assert_eq!(exit, 3);
    assert_eq!(records(&stdout)[0]["status"], "limit");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_whole_flatzinc_solutions() {
    let mut all = Live::new("fzn -a -");
    all.send("var int: x :: output_var; solve satisfy;");
    all.close_input();
    all.wait_for_output();
    all.signal("TERM");
    let Finished { exit, stdout, .. } = all.end();
    assert_eq!(exit, 0);
    assert!(stdout.ends_with(";\n----------\n"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_program_whose_output_nobody_reads() {
    let mut all = Live::new("battleship --all");
    all.send(&open_sea(30));
    all.wait_for_output();
    // Time to fill the pipe. If it is not full yet, the program ends with the same status.
    std::thread::sleep(std::time::Duration::from_millis(500));
    all.signal("TERM");
    assert_eq!(all.child.wait().unwrap().code(), Some(3));
}

#[test]
fn bench_writes_its_table_csv_and_plot() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    let mut bench = command(
        "battleship bench --heuristic activity,random --restarts luby,none --seeds 2 --time-limit 60 \
         --csv runs.csv --plot plot.svg --protocol json",
    );
    let input = format!("{}\n", json!({"id": "=1+1, \"x\"", "input": CORNERS}));
    let rows = records(&finish(start(bench.current_dir(folder)), input).stdout);
    assert_eq!(rows.len(), 4);
    assert_eq!(rows[3]["heuristic"], "random/none");
    assert_eq!(rows[3]["solved"], 2);

    let read = |name| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    assert!(read("runs.csv").lines().nth(8).unwrap().starts_with("random/none,\"'=1+1, \"\"x\"\"\",1,solved,"));
    assert!(read("plot.svg").contains("activity/luby"));
}

#[test]
fn the_manual_and_completions_cover_the_actions() {
    assert!(cpz("man", "").stdout.contains(r"\-\-difficulty"));
    assert!(cpz("completions bash", "").stdout.contains("--fleet"));
}
