//! Sudokus in a spreadsheet's export, with blank rows in and around them.

use super::*;
use cpz_puzzles::engine::Random;
use cpz_puzzles::front_end::Records;

const BLANK: &str = ",,,,,,,,\n";

/// Lines of 81 cells. Every third has its first or its last row emptied.
static GRIDS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let grid = |number| {
        let mut line = text_of(kind("sudoku"), &*generated(kind("sudoku"), "9", Grade::Easy, number));
        match number % 6 {
            2 => line.replace_range(..9, "........."),
            5 => line.replace_range(72..81, "........."),
            _ => {}
        }
        line
    };
    (0..12).map(grid).collect()
});

fn exported(line: &str) -> String {
    let cells: Vec<String> = line.trim().chars().map(|cell| cell.to_string().replace('.', "")).collect();
    cells.chunks(9).map(|row| row.join(",") + "\n").collect()
}

fn read(text: &str) -> Vec<Result<String, String>> {
    let records = Records::new(kind("sudoku"), Reader::new(text.as_bytes()), None);
    let puzzles = records.map(|record| record.and_then(|record| record.parse().puzzle));
    puzzles
        .map(|read| read.map(|(puzzle, _)| text_of(kind("sudoku"), &*puzzle)).map_err(|error| error.message))
        .collect()
}

fn all_read(grids: &[String]) -> Vec<Result<String, String>> {
    grids.iter().cloned().map(Ok).collect()
}

#[test]
fn even_gaps_are_no_rows_of_a_grid() {
    for count in 2..=GRIDS.len() {
        for (gap, title) in [(0, ""), (1, ""), (1, "Monday,,,,,,,,\n,,,,,,,,\n"), (2, ""), (3, BLANK)] {
            let sheets: Vec<String> = GRIDS[..count].iter().map(|grid| exported(grid)).collect();
            let text = title.to_owned() + &sheets.join(&BLANK.repeat(gap));
            assert_eq!(read(&text), all_read(&GRIDS[..count]), "{text}");
            assert_eq!(read(&text.replace(',', "\t")), all_read(&GRIDS[..count]), "{text}");
        }
    }
}

#[test]
fn with_any_gaps_a_sheet_is_read_rightly_or_refused_whole() {
    let mut refused = 0;
    for seed in 0..500 {
        let random = &mut Random::new(seed);
        // The first grid comes last too. With a blank row at its edge, the text could be that of another, even sheet.
        let grids = &[&GRIDS[..1 + random.below(GRIDS.len())], &GRIDS[..1]].concat();
        let mut text = exported(&grids[0]);
        for grid in &grids[1..] {
            text += &(BLANK.repeat(1 + random.below(2)) + &exported(grid));
        }
        match &read(&text)[..] {
            [Err(message)] if message.contains("blank rows") => refused += 1,
            puzzles => assert_eq!(puzzles, all_read(grids), "{text}"),
        }
    }
    assert!((1..500).contains(&refused), "{refused}");
}

#[test]
fn uneven_gaps_that_pass_for_even_ones_mix_and_shift_no_grid() {
    let [a, b, blank_last] = [0, 1, 5].map(|number| exported(&GRIDS[number]));
    // One row higher, the two 1s would share a box.
    let blank_first = exported(&format!("{0}2........1.........1.......{0}{0}{0}{0}........3", "........."));
    for text in [format!("{a}{BLANK}{b}{blank_last}{BLANK}"), format!("{blank_first}{BLANK}{a}{b}")] {
        let puzzles = read(&text);
        assert!(matches!(&puzzles[..], [Err(message)] if message.contains("cannot tell where")), "{puzzles:?}");
    }
}

#[test]
fn a_long_sheet_with_no_gaps_is_read_whole() {
    let grids: Vec<String> = (0..600).map(|number| GRIDS[number * number / 7 % GRIDS.len()].clone()).collect();
    assert_eq!(read(&grids.iter().map(|grid| exported(grid)).collect::<String>()), all_read(&grids));
}

#[test]
fn a_blank_row_that_may_be_on_either_side_of_a_grid_is_refused() {
    assert_eq!(read(&(BLANK.to_owned() + &exported(&GRIDS[2]))), all_read(&GRIDS[2..3]));
    let ambiguous = read(&(exported(&GRIDS[2]) + BLANK));
    assert!(matches!(&ambiguous[..], [Err(message)] if message.contains("cannot tell where")), "{ambiguous:?}");
}

#[test]
fn grids_with_zeros_may_have_blank_rows_too() {
    let with_zeros = |grid: &String| exported(&grid.replace('.', "0"));
    let text = [&GRIDS[1], &GRIDS[2], &GRIDS[3]].map(|grid| BLANK.to_owned() + &with_zeros(grid)).concat();
    assert_eq!(read(&text), all_read(&GRIDS[1..4]));
}

#[test]
fn the_state_of_an_sdk_file_is_no_puzzle() {
    let file = "[Puzzle]\n1...\n..12\n.3..\n...4\n[State]\n12..\n..12\n.3..\n...4\n";
    assert_eq!(read(&file.repeat(2)), vec![Ok("1 . . .\n. . 1 2\n. 3 . .\n. . . 4\n".into()); 2]);
}
