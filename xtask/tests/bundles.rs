//! Builds the real bundles and plays the examples with them. It takes a minute, so only `.ci/run` asks for it.

use cpz_puzzles::{Reader, Registry, Session};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

const MAGNETS: &str = include_str!("../../examples/turn0.txt");
const BATTLESHIP: &str = include_str!("../../examples/battleship.txt");
const HARD_BATTLESHIP: &str = include_str!("boards/hard-battleship.txt");

/// The bundle, compiled with optimisation and without.
fn compile(kind: &str, folder: &TempDir) -> [PathBuf; 2] {
    let bundle = Command::new(env!("CARGO_BIN_EXE_xtask")).args(["bundle", kind]).output().unwrap();
    assert!(bundle.status.success(), "{}", String::from_utf8_lossy(&bundle.stderr));
    let source = String::from_utf8(bundle.stdout).unwrap();
    assert!(source.len() < 96_000, "{} characters leave too little room for a user's own changes", source.len());
    assert!(source.starts_with(&format!("// A solver for {kind}")));
    std::fs::write(folder.path().join("bundle.rs"), source).unwrap();
    ["opt-level=0", "opt-level=3"].map(|level| {
        let arguments = ["--edition=2021", "bundle.rs", "-C", level, "-o", level];
        assert!(Command::new("rustc").args(arguments).current_dir(folder).status().unwrap().success());
        folder.path().join(level)
    })
}

fn start(binary: &PathBuf, input: &str) -> Child {
    let mut child =
        Command::new(binary).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// The exit code, and what is written to each stream.
fn run(binary: &PathBuf, input: &str) -> (i32, String, String) {
    let output = start(binary, input).wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The library's answer to a Battleship board, and the conflicts that it took.
fn solve(board: &str) -> (String, u64) {
    let puzzle = Registry::builtin().get("battleship").unwrap().parse(board).unwrap();
    let mut session = Session::new(&*puzzle).unwrap();
    let answer = session.solve().unwrap().unwrap().lines().join("\n") + "\n";
    (answer, session.stats().conflicts)
}

#[test]
#[ignore = "slow"]
fn the_battleship_bundle_answers_as_the_library_does() {
    let (answer, _) = solve(BATTLESHIP);
    let (hard_answer, conflicts) = solve(HARD_BATTLESHIP);
    assert!(
        conflicts > 2_000,
        "the board must be hard enough to reach the search's later stages, such as vivification"
    );
    let folder = TempDir::new().unwrap();
    for binary in compile("battleship", &folder) {
        assert_eq!(run(&binary, BATTLESHIP), (0, answer.clone(), String::new()));
        assert_eq!(run(&binary, HARD_BATTLESHIP), (0, hard_answer.clone(), String::new()));
        let no_answer = (1, String::new(), "error: the puzzle has no answer\n".into());
        assert_eq!(run(&binary, &BATTLESHIP.replace("3 2 2 1 1 1", "3 3 1 1 1 2")), no_answer);
        let (code, _, message) = run(&binary, &BATTLESHIP.replace('o', "q"));
        assert_eq!(code, 2);
        assert!(message.starts_with("error: line 6: expected"), "{message}");

        let warning = "warning: only this first puzzle was read; a file of many puzzles needs one run for each\n";
        assert_eq!(run(&binary, &BATTLESHIP.repeat(2)), (0, answer.clone(), warning.into()));
        assert_eq!(run(&binary, &format!("{BATTLESHIP}\n\n")), (0, answer.clone(), String::new()));

        // A referee keeps the pipe open.
        let mut child = start(&binary, BATTLESHIP);
        let _open_pipe = child.stdin.take();
        assert_eq!(child.wait_with_output().unwrap().stdout, answer.as_bytes());
    }
}

#[test]
#[ignore = "slow"]
fn the_magnets_bundle_plays_one_move_for_each_board() {
    let puzzle = Registry::builtin().get("magnets").unwrap().parse(MAGNETS).unwrap();
    let folder = TempDir::new().unwrap();
    for binary in compile("magnets", &folder) {
        let mut child = start(&binary, MAGNETS);
        let mut moves = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut board = MAGNETS.lines().skip(6).collect::<Vec<_>>().join("\n") + "\n";
        // In this example no two regions share a letter, and a move names the first cell of its region.
        while board.contains(char::is_uppercase) {
            let line = moves.next().unwrap().unwrap();
            let [x, y, symbol] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let letter = board.lines().nth(y.parse().unwrap()).unwrap().chars().nth(x.parse().unwrap()).unwrap();
            let opposite = match symbol {
                "+" => "-",
                "-" => "+",
                wood => wood,
            };
            board = board.replacen(letter, symbol, 1).replacen(letter, opposite, 1);
            if board.contains(char::is_uppercase) {
                child.stdin.as_mut().unwrap().write_all(board.as_bytes()).unwrap();
            }
        }
        assert!(moves.next().is_none());
        assert!(child.wait().unwrap().success());
        let position = Reader::new(board.as_bytes()).position(&*puzzle).unwrap();
        assert_eq!(puzzle.check(&position), Some(Vec::new()));

        let (code, _, message) = run(&binary, &MAGNETS.repeat(2));
        assert_eq!(code, 2);
        assert!(message.ends_with("a second header; a file of many puzzles needs one run for each\n"), "{message}");
    }
}
