//! Each model against its checker and brute force, on small boards with any number of answers.

use super::*;
use cpz_puzzles::Session;
use cpz_puzzles::engine::Random;

fn agree(name: &str, text: impl Fn(&mut Random) -> String) {
    let (mut none, mut several) = (0, 0);
    for seed in 0..300 {
        let text = text(&mut Random::new(seed));
        let puzzle = kind(name).parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let mut expected: Vec<_> = grids(&*puzzle, |grid| passes(&*puzzle, grid)).iter().map(Position::lines).collect();
        let mut session = Session::new(&*puzzle).unwrap();
        let mut answers = session.answers();
        let mut found: Vec<_> =
            std::iter::from_fn(|| answers.next_answer().unwrap()).map(|grid| grid.lines()).collect();
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{text}");

        let shared = |y: usize| -> String {
            let alike =
                |(x, letter)| if found.iter().all(|grid| grid[y][x..].starts_with(letter)) { letter } else { '?' };
            found[0][y].char_indices().map(alike).collect()
        };
        let common = (!found.is_empty()).then(|| (0..puzzle.size().height).map(shared).collect());
        assert_eq!(session.common().unwrap().map(|grid| grid.lines_among(&puzzle.symbols())), common, "{text}");
        (none, several) = (none + usize::from(found.is_empty()), several + usize::from(found.len() > 1));
    }
    assert!(none > 0 && several > 0, "the sample is too tame: {none} with no answer, {several} with several");
}

fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.below(options.len())]
}

fn line(random: &mut Random, length: usize, options: &[&str], separator: &str) -> String {
    (0..length).map(|_| pick(random, options)).collect::<Vec<_>>().join(separator) + "\n"
}

/// Changes one digit in some of the texts.
fn nudge(random: &mut Random, text: &str, from: usize) -> String {
    let digits: Vec<usize> = text.match_indices(['1', '2']).map(|found| found.0).filter(|&at| at >= from).collect();
    let mut text = text.to_owned();
    if random.below(3) == 0 && !digits.is_empty() {
        let at = pick(random, &digits);
        text.replace_range(at..=at, pick(random, &["1", "2"]));
    }
    text
}

#[test]
fn magnets() {
    let boards = ["AABB\nCDDE\nCFFE\n", "ABCC\nABDD\nEEFF\n", "+-AA\nBxCD\nBxCD\n", "AAB-\nCCBD\n+EED\n"];
    agree("magnets", |random| {
        let hints: &[&str] =
            pick(random, &[&["-1", "-1", "-1", "-1", "1", "2"][..], &["1", "1", "1", "1", "1", "-1", "2"]]);
        let rows = line(random, 3, hints, " ");
        let columns = line(random, 4, &["-1", "-1", "1"], " ");
        format!(
            "4\n3\n{rows}{columns}{}{}{}",
            line(random, 3, hints, " "),
            line(random, 4, &["-1", "1"], " "),
            pick(random, &boards)
        )
    });
}

#[test]
fn battleship() {
    agree("battleship", |random| {
        let fleet = pick(random, &["3\n1 1 1", "2\n3 1", "3\n2 2 1", "2\n4 2", "3\n3 2 1", "1\n2"]);
        let markers: String =
            (0..2).map(|_| line(random, 4, &["-1", "-1", "-1", "-1", "0", "1", "2", "3"], " ")).collect();
        let mut board = "....\n".repeat(4);
        let at = random.below(4) * 5 + random.below(4);
        board.replace_range(at..=at, pick(random, &[".", ".", "x", "o", "^", "v", "<", ">", "#"]));
        format!("4\n{markers}{fleet}\n{board}")
    });
}

#[test]
fn sudoku() {
    let cells = [&["."; 9][..], &["1", "2", "3", "4"]].concat();
    agree("sudoku", |random| (0..4).map(|_| line(random, 4, &cells, " ")).collect());
}

#[test]
fn nonogram() {
    agree("nonogram", |random| {
        let mut runs = || line(random, 4, &["1", "1", "1,1", "2", "2", "2", "1,2", "0"], "\n");
        let rows = runs();
        let text = format!("width 4\nheight 4\nrows\n{rows}columns\n{rows}");
        nudge(random, &text, 20)
    });
}

#[test]
fn tents() {
    agree("tents", |random| {
        // Counts that more than one set of tents meets, under random trees.
        let mut cells: Vec<usize> = (0..16).collect();
        random.shuffle(&mut cells);
        let mut trees = [cells[0], cells[1], cells[2], cells[3], 16];
        trees.sort();
        let gaps = trees.iter().scan(0, |next, &tree| Some(tree - std::mem::replace(next, tree + 1)));
        let trees: String = gaps.map(|gap| b"_abcdefghijkl"[gap] as char).collect();
        format!("4x4:{trees},{}", pick(random, &["1,1,1,1,1,1,1,1", "1,1,1,1,1,1,1,1", "2,0,1,1,1,1,0,2"]))
    });
}
