//! Each model against its checker and its oracle, on small boards with any number of answers.

use super::*;
use cpz_puzzles::Explainer;
use cpz_puzzles::engine::Random;
use cpz_puzzles::genre::{Board, Content};

/// On random puzzles, the model has just the answers that the checker passes, and that the oracle finds.
fn agree(name: &str, text: impl Fn(&mut Random) -> String) {
    agree_on(300, name, text);
}

/// The same for so many puzzles. The hints, whose model can switch clues off, must rule out none of the answers.
fn agree_on(puzzles: u64, name: &str, text: impl Fn(&mut Random) -> String) {
    let mut with_none = 0;
    let mut with_several = 0;
    for seed in 0..puzzles {
        let text = text(&mut Random::new(seed));
        let puzzle = kind(name).parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let expected = grids(&*puzzle, |grid| passes(&*puzzle, grid));
        assert_eq!(sorted_lines(&expected), oracles::answers(name, Board::of(&*puzzle).unwrap()), "{text}");
        let mut session = Session::new(&*puzzle).unwrap();
        assert_eq!(sorted_lines(&answers(&mut session)), sorted_lines(&expected), "{text}");
        assert_eq!(session.common().unwrap(), shared_cells(&expected), "{text}");
        let explainer = Explainer::new(&*puzzle, &blank(&*puzzle), Limits::default()).unwrap();
        assert_eq!(explainer.is_ok(), !expected.is_empty(), "{text}");
        if let Ok(mut explainer) = explainer {
            while let Some(step) = explainer.next_step().unwrap() {
                assert!(expected.iter().all(|answer| agrees(&step, answer)), "{}\n{text}", step.text);
            }
        }
        match expected.len() {
            0 => with_none += 1,
            1 => {}
            _ => with_several += 1,
        }
    }
    assert!(with_none > 0 && with_several > 0, "too tame: {with_none} with no answer, {with_several} with several");
}

fn sorted_lines(grids: &[Position]) -> Vec<Vec<String>> {
    let mut lines: Vec<_> = grids.iter().map(Position::lines).collect();
    lines.sort();
    lines
}

/// The cells on which all the grids agree, if there is any grid.
fn shared_cells(grids: &[Position]) -> Option<Position> {
    let first = grids.first()?;
    let is_shared = |pos| grids.iter().all(|grid| grid[pos] == first[pos]);
    Some(Grid::from_fn(first.size(), |pos| if is_shared(pos) { first[pos] } else { None }))
}

fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.below(options.len())]
}

fn line(random: &mut Random, length: usize, options: &[&str], separator: &str) -> String {
    (0..length).map(|_| pick(random, options)).collect::<Vec<_>>().join(separator) + "\n"
}

/// In a third of the texts, changes one digit at or after `from`.
fn nudge(random: &mut Random, text: &str, from: usize) -> String {
    let digits: Vec<usize> = text.match_indices(['1', '2']).map(|(at, _)| at).filter(|&at| at >= from).collect();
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
        let left = line(random, 3, hints, " ");
        let top = line(random, 4, &["-1", "-1", "1"], " ");
        let right = line(random, 3, hints, " ");
        let bottom = line(random, 4, &["-1", "1"], " ");
        let board = pick(random, &boards);
        format!("4\n3\n{left}{top}{right}{bottom}{board}")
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
        let runs = line(random, 4, &["1", "1", "1,1", "2", "2", "2", "1,2", "0"], "\n");
        let header = "width 4\nheight 4\nrows\n";
        nudge(random, &format!("{header}{runs}columns\n{runs}"), header.len())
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
        let mut letters = String::new();
        let mut next = 0;
        for tree in trees {
            letters.push(char::from(b"_abcdefghijkl"[tree - next]));
            next = tree + 1;
        }
        format!("4x4:{letters},{}", pick(random, &["1,1,1,1,1,1,1,1", "1,1,1,1,1,1,1,1", "2,0,1,1,1,1,0,2"]))
    });
}

/// A typed board of random cells.
fn board(random: &mut Random, size: &str, cells: &[&str]) -> String {
    let Size { width, height } = size.parse().unwrap();
    format!("{size}\n{}", (0..height).map(|_| line(random, width, cells, " ")).collect::<String>())
}

#[test]
fn starbattle() {
    agree("starbattle", |random| {
        // A band for each row, with one cell given to the next.
        let mut cells = *b"AAAABBBBCCCCDDDD";
        let at = random.below(12);
        cells[at] = cells[at + 4];
        cells[15 - at] = pick(random, &[cells[15 - at], cells[11 - at]]);
        format!("4x4 1\n{}", cells.chunks(4).map(|row| format!("{}\n", row.escape_ascii())).collect::<String>())
    });
}

#[test]
fn akari() {
    agree("akari", |random| board(random, "4x3", &[".", ".", ".", ".", ".", ".", ".", ".", "#", "0", "1", "2"]));
}

#[test]
fn kakuro() {
    agree("kakuro", |random| {
        let [a, b, c, d] = [(); 4].map(|()| pick(random, &["", "3", "4", "9", "10", "16"]));
        format!("3x3\n# {a}\\ {b}\\\n\\{c} . .\n\\{d} . .\n").replace("\\ \\\n", "\\ 9\\\n")
    });
}

#[test]
fn hitori() {
    agree("hitori", |random| board(random, "4x3", &["1", "2", "3", "4", "."]));
}

#[test]
fn nurikabe() {
    let cells = [&["."; 16][..], &["1", "2", "3", "5", "?"]].concat();
    agree("nurikabe", |random| board(random, "4x3", &cells));
}

#[test]
fn slitherlink() {
    agree("slitherlink", |random| board(random, "3x2", &[".", ".", ".", ".", "?", "0", "1", "2", "3", "4"]));
}

#[test]
fn masyu() {
    let cells = [&["."; 12][..], &["W", "W", "B"]].concat();
    agree("masyu", |random| board(random, "4x3", &cells));
}

#[test]
fn hashi() {
    agree("hashi", |random| board(random, "3x3", &[".", ".", ".", "?", "?", "?", "1", "2", "3"]));
}

/// A board with up to so many rooms, and up to so many clues in each other layer, each one of the `values`.
fn scattered(random: &mut Random, name: &str, size: &str, rooms: usize, clues: usize, values: &str) -> String {
    let (size, values): (Size, Vec<&str>) = (size.parse().unwrap(), values.split(' ').collect());
    let mut board = kind(name).blank(size).unwrap();
    for layer in board.layers().to_vec() {
        if let Content::Rooms = layer.content {
            let seeds: Vec<Pos> = (0..rooms).map(|_| size.cell(random.below(size.area()))).collect();
            let nearest = |pos: Pos| seeds.iter().min_by_key(|seed| seed.x.abs_diff(pos.x) + seed.y.abs_diff(pos.y));
            board.set_rooms(layer, &Regions::of(&Grid::from_fn(size, nearest)));
            continue;
        }
        for _ in 0..clues {
            if let Some(Some(value)) = layer.read(pick(random, &values)) {
                board.set(layer, pick(random, &board.sites(layer)), value).unwrap();
            }
        }
    }
    text_of(kind(name), &board)
}

fn agree_on_scattered(genres: &[(&str, &str, usize, usize, &str)]) {
    for &(name, size, rooms, clues, values) in genres {
        agree_on(60, name, |random| scattered(random, name, size, rooms, clues, values));
    }
}

#[test]
fn genres_of_shading() {
    agree_on_scattered(&[
        ("heyawake", "4x3", 6, 2, "0 1 2"),
        ("lits", "4x3", 2, 0, ""),
        ("norinori", "4x3", 3, 0, ""),
        ("kurodoko", "4x3", 0, 2, "? 1 2 3 4 5 6"),
        ("cave", "4x3", 0, 3, "? 1 2 3 4 5 6"),
        ("yinyang", "4x3", 0, 4, "W B"),
        ("minesweeper", "3x3", 0, 3, "? 0 1 2 3"),
        ("shakashaka", "3x2", 0, 2, ". # # 0 1"),
    ]);
}

#[test]
fn genres_of_lines() {
    agree_on_scattered(&[
        ("yajilin", "4x4", 0, 2, "? 0< 0^ 1> 1v"),
        ("country", "4x3", 4, 1, ". 1 2 3 4"),
        ("shikaku", "4x3", 0, 4, "? ? ? 2 3 4"),
        ("slant", "3x3", 0, 3, "0 1 2 3"),
    ]);
}

#[test]
fn genres_of_numbers() {
    agree_on_scattered(&[
        ("ripple", "3x2", 2, 1, ". 1 2 4"),
        ("suguru", "4x2", 2, 2, ". 1 2 4"),
        ("fillomino", "3x2", 0, 2, "1 1 2 3 4 7"),
        ("hidato", "3x2", 0, 2, "1 2 3 4 5 6 7"),
        ("skyscrapers", "4x4", 0, 1, "1 2 3 4"),
        ("kenken", "4x4", 12, 2, "1- 2/ 4x 6x 5+ 7+ 2 3"),
        ("futoshiki", "4x4", 0, 8, "< > < > 1 3"),
    ]);
}

/// Only on a board this large can a tilted rectangle have a whole cell inside it.
#[test]
fn a_larger_shakashaka() {
    let rows = "4x4\n# . . #\n. . . .\n. . . .\n# . . #\n";
    let found = sorted_lines(&answers(&mut Session::new(&*kind("shakashaka").parse(rows).unwrap()).unwrap()));
    assert!(found.contains(&["#79#", "7..9", "1..3", "#13#"].map(String::from).into()), "{found:?}");
}

#[test]
fn plain_cases_take_next_to_no_search() {
    let crowded = format!("12x12\n80{}\n{}{}80\n", " .".repeat(11), "............\n".repeat(10), ". ".repeat(11));
    for (name, text, has_answer) in [
        ("akari", format!("20x20\n{}", format!("{}\n", ".".repeat(20)).repeat(20)), true),
        ("nurikabe", crowded, false),
    ] {
        let limits = Limits::default().with_conflicts(100);
        let mut session =
            Session::with(&*kind(name).parse(&text).unwrap(), Default::default(), limits, Default::default()).unwrap();
        assert_eq!(session.solve().unwrap().is_some(), has_answer, "{name}");
    }
    let hidden = format!("100x100\n{}", format!("{}\n", "?.".repeat(50)).repeat(100));
    assert!(matches!(Session::new(&*kind("nurikabe").parse(&hidden).unwrap()), Err(Failure::Refused(_))));
}

#[test]
fn degenerate_boards_follow_the_published_rules() {
    for (name, board, count) in [("kakuro", "2/2/-5l-504", 0), ("hitori", "3/1/321", 4), ("hashi", "3/1/g.g", 0)] {
        let puzzle = kind(name).parse(&format!("https://puzz.link/p?{name}/{board}")).unwrap();
        assert_eq!(answers(&mut Session::new(&*puzzle).unwrap()).len(), count, "{name}");
    }
}
