//! Files as people have them read as the plain ones do.

use super::*;

fn plain(name: &str, text: &str) -> String {
    let puzzle = kind(name).parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    kind(name).format_named("json").unwrap().write(&*puzzle).unwrap()
}

fn assert_same(name: &str, expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(plain(name, text), plain(name, expected), "{text}");
    }
}

fn refusal(name: &str, text: &str) -> String {
    kind(name).parse(text).err().unwrap_or_else(|| panic!("it was read:\n{text}")).message
}

#[test]
fn a_size_has_many_forms() {
    let rows = "W...\n..B.\n...W\n";
    for size in ["4 3\n", "3 4\n", "4 x 3\n", "4 × 3\n", "4X3\n", "4\n3\n", ""] {
        assert_same("masyu", &format!("4x3\n{rows}"), &[&format!("{size}{rows}")]);
    }
    assert!(refusal("hitori", "2 2\n1 2\n2 1\n").contains("could be a size or a row"));
    assert!(refusal("masyu", "W...\n..B.\n\n...W\n").contains("cannot tell where this board ends"));
}

#[test]
fn a_link_may_have_words_or_a_suffix_around_it() {
    let texts = [
        "Have a go: https://puzz.link/p?akari/3/2/b.ga (it is short)",
        "[mine](https://puzz.link/p?akari/3/2/b.ga)",
        "https://puzz.link/p?akari/3/2/b.ga&utm_source=mail",
        "https://puzz.link/p?bijutsukan/3/2/b.ga",
        "https://example.org/js/lightup.html#3x2:1bBa0?ref=mail",
    ];
    assert_same("akari", "3x2\n1..\n#.0\n", &texts);
    let two = "https://puzz.link/p?akari/3/2/b.ga or https://puzz.link/p?akari/3/2/c.ga";
    assert!(refusal("akari", two).contains("one link on a line"));
}

#[test]
fn a_file_of_puzzlink_is_read_without_the_players_entries() {
    let cases = [
        ("akari", "3x2\n1..\n#.0\n", "lightup\n2\n3\n1 # + \n- . 0 "),
        ("hitori", "2x1\n1 2\n", "hitori\n1\n2\n1 2 \n# . "),
        ("nurikabe", "3x1\n1 . ?\n", "nurikabe\n1\n3\n1 # - "),
        ("slitherlink", "2x1\n3 .\n", "slither\n1\n2\n3 . \n0 0 \n1 0 0 \n1 0 \n0 0 "),
        ("masyu", "2x2\nW.\n.B\n", "mashu\n2\n2\n1 . \n. 2 \n1 \n0 \n0 0 "),
        ("hashi", "3x1\n2 . 2\n", "hashikake\n1\n3\n2 . 2 \n1 1 "),
        ("starbattle", "2x2 1\nAA\nBB\n", "starbattle\n2\n2\n1\n2\n0 0 \n1 1 \n# . \n. . "),
        ("tents", "2x1\nT .\nrows: 1\ncolumns: 0 .\n", "tents\n1\n2\n. 0 . \n1 1 A \n0 "),
    ];
    for (name, grid, body) in cases {
        let file = format!("pzprv3\n{body}\n");
        let link = format!("https://puzz.link/p?{}", file.replace('\n', "/").replace(' ', "%20").replace('#', "%23"));
        assert_same(name, grid, &[&file, &link]);
    }
    assert!(refusal("akari", "pzprv3\nnurikabe\n1\n3\n1 # - \n").contains("nurikabe"));
}

#[test]
fn a_saved_game_is_read_without_its_moves() {
    let saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :7:Bridges\n\
                 PARAMS  :5:3x1m2\nCPARAMS :5:3x1m2\nDESC    :3:2a2\nNSTATES :1:2\nMOVE    :10:L0,0,2,0,1\n";
    assert_same("hashi", "3x1\n2 . 2\n", &[saved]);
    assert!(refusal("akari", saved).contains("a saved game of lightup"));
    assert!(refusal("hashi", "3x1m1:1a1").contains("expected the flag m2"));
}

#[test]
fn a_sudoku_may_have_dashes_letters_or_a_last_separator() {
    assert_same("sudoku", "1...\n..12\n.3..\n...4\n", &["1---\n--12\n-3--\n---4\n", "1,,,,\n,,1,2,\n,3,,,\n,,,4,\n"]);
    let rest = format!("{}\n", ". ".repeat(16)).repeat(15);
    let numbers = format!("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16\n{rest}");
    assert_same("sudoku", &numbers, &[&format!("123456789ABCDEFG\n{}", rest.replace(' ', ""))]);
}

#[test]
fn an_opensudoku_collection_has_a_puzzle_for_each_game() {
    let lines = ["12", "34"].map(|start| format!("{start}{}", "0".repeat(79)));
    let games = lines.iter().map(|line| format!("  <game data=\"{line}\"/>\n")).collect::<String>();
    let xml = format!("<?xml version=\"1.0\"?>\n<opensudoku>\n  <name>A &amp; B</name>\n{games}</opensudoku>\n");
    assert_eq!(formats::count_puzzles(kind("sudoku"), &xml), Ok(2));
    assert_same("sudoku", &lines[0], &[&xml.replace(&games, games.lines().next().unwrap())]);
    let fault = formats::count_puzzles(kind("sudoku"), &xml.replace("340", "34")).unwrap_err();
    assert!(fault.line == 5 && fault.message.contains("81 cells"), "{fault}");
}

#[test]
fn a_slip_loses_no_row_and_no_clue() {
    let cases = [
        ("akari", "BB..\n....\n.1..\n....\n", "found `BB..`"),
        ("akari", "...\n.1.\n...\nXX.\n\n...\n...\n...\n", "found `XX.`"),
        ("akari", "#..\n#.1\n#..\n\n...\n...\n...\n", "could be comments or rows"),
        ("tents", "3x2\n.T.\n...\nrows: 1 0\ncols: 100\n3x2\n.T.\n...\n", "found `cols`"),
        ("tents", "rows: 1 0\n3x2\n.T.\n...\n", "the size"),
        ("magnets", "2x1\nAA\npoles: + .\n. .\n", "on the lines under it"),
        ("nonogram", "5x5\n", "clues under one of rows, columns"),
        ("starbattle", "2x2 1\nAA\nB.\n", "found none at r2c2"),
        ("starbattle", r#"{"kind":"starbattle","size":"1x1","clues":{"regions":{"cell:0,0":0}}}"#, "number of stars"),
        ("kakuro", r#"{"kind":"kakuro","size":"3x1","clues":{"across":{"cell:1,0":3}}}"#, "block before its run"),
        ("akari", r#"{"kind":"akari","size":"2x2","clues":{"walls":{"cell:0,0":1,"cell:0,0":2}}}"#, "given twice"),
        ("sudoku", &format!("<opensudoku>{}</opensudoku>", "<a>".repeat(5000)), "OpenSudoku collection"),
    ];
    for (name, text, cause) in cases {
        assert!(refusal(name, text).contains(cause), "{}\n{text}", refusal(name, text));
    }
}

#[test]
fn a_size_over_another_format_is_a_title() {
    for kind in REGISTRY.kinds() {
        let puzzle = kind.parse(kind.examples[0]).unwrap();
        for format in kind.formats.iter().filter(|format| format.name != "grid" && !format.is_derived) {
            let Ok(text) = format.write(&*puzzle) else { continue };
            assert_same(kind.name, &text, &[&format!("5x5\n{text}")]);
        }
    }
    let id = "5x4:fbf_a_,1,1,1,0,2,2,0,2,1\n";
    assert_same("tents", id, &[&format!("5x4\nPuzzle one\n{id}")]);
    assert_same("magnets", "2x2\nAA\nBB\n", &["2x2\n11\n22\n"]);
}

#[test]
fn a_file_of_puzzlink_ends_where_the_next_puzzle_begins() {
    let file = "pzprv3\nlightup\n2\n2\n. .\n. .\n";
    for rest in ["info:{\n \"comment\": \"a \\\" and :-{\"\n}\n3x1:c\n", "3 3\n. . .\n. 4 .\n. . .\n", file] {
        assert_eq!(formats::count_puzzles(kind("akari"), &format!("{file}{rest}")), Ok(2), "{rest}");
    }
}
