//! Boards of layers, on the built-in genres and on some that have the other sorts of clue.

use super::*;
use cpz_puzzles::engine::Random;
use cpz_puzzles::genre::*;
use std::sync::atomic::{AtomicUsize, Ordering};

fn on_corners() -> Kind {
    const NUMBERS: Layer = Layer::corners("numbers").numbers(0..=4);
    let genre = Genre::new([NUMBERS])
        .marks([UNSHADED, SHADED])
        .law("a number counts the shaded cells around it", count(SHADED).in_each(corner).equals(NUMBERS))
        .law("the unshaded cells are connected", connected(UNSHADED));
    Kind::of("corners", "", genre).drafts(5, |draft, board| draft.lay_out(board)).example("2x1\n1 . 0\n. . .\n")
}

fn on_edges() -> Kind {
    const NUMBERS: Layer = Layer::edges("numbers").numbers(0..=2);
    let across_edge = |board: &Board| board.size().side_pairs().map(|[a, b]| (Place::Between(a, b), [a, b])).collect();
    let genre = Genre::new([NUMBERS])
        .marks([UNSHADED, SHADED])
        .law("a number counts the shaded cells beside it", count(SHADED).in_each(across_edge).equals(NUMBERS));
    Kind::of("edges", "", genre)
        .drafts(4, |draft, board| draft.lay_out(board))
        .example("3x1\nnumbers: 2 r1c1 r1c2\nnumbers: 1 r1c2 r1c3\n")
}

fn in_regions() -> Kind {
    const ROOMS: Layer = Layer::rooms("rooms");
    const NUMBERS: Layer = Layer::regions("numbers");
    const GIVENS: Layer = Layer::cells("givens").signs(&[UNSHADED, SHADED]).given();
    let genre = Genre::new([ROOMS, NUMBERS, GIVENS])
        .marks([UNSHADED, SHADED])
        .law("a number counts the shaded cells of its room", count(SHADED).in_each(room(ROOMS)).equals(NUMBERS))
        .law("shaded cells share no side", count(SHADED).in_each(side_pair).at_most(1));
    Kind::of("regions", "", genre).drafts(4, |draft, board| draft.lay_out(board)).example("3x1\nAAA\nnumbers: 2 r1c2\n")
}

fn along_paths() -> Kind {
    const GIVENS: Layer = Layer::cells("givens").numbers(1..=9).given();
    const CAGES: Layer = Layer::paths("cages");
    let genre = Genre::new([GIVENS, CAGES])
        .numbers(|board| board.size().width.max(board.size().height))
        .law("no number stands twice in a line", different(line))
        .law("a cage adds up to its number", different(path(CAGES)).adding_to(CAGES));
    let lay_out = |draft: &mut Draft, board: &mut Board| {
        for (number, pair) in draft.shuffled(draft.size.side_pairs()).into_iter().take(6).enumerate() {
            board.set(CAGES, Place::Path(number), Value::Path(pair.to_vec(), Vec::new()))?;
        }
        draft.answer(board)
    };
    Kind::of("paths", "", genre).drafts(4, lay_out).example("2x2\n. .\n. .\ncages: 1 r2c2\ncages: 3 r1c1 r1c2\n")
}

fn others() -> [Kind; 4] {
    [on_corners(), on_edges(), in_regions(), along_paths()]
}

#[test]
fn a_genre_conforms_wherever_its_clues_stand() {
    others().iter().for_each(cpz_puzzles::conformance);
}

fn random_value(layer: Layer, size: Size, random: &mut Random) -> Value {
    let most = [3, 5, 20, 300][random.below(4)];
    let number = random.below(most);
    match layer.content {
        _ if random.below(8) == 0 => Value::Hidden,
        Content::Signs(marks) => marks[random.below(marks.len())].into(),
        Content::Lists => Value::List((0..random.below(3)).map(|_| 1 + random.below(2)).collect()),
        Content::Arrows => Value::Arrow(number, [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom][random.below(4)]),
        Content::Marked(marks) => Value::Marked(number, marks[random.below(marks.len())].symbol),
        Content::Paths => Value::Path(
            (0..2).map(|_| size.cell(random.below(size.area()))).collect(),
            Vec::from_iter((number > 0).then_some(number)),
        ),
        _ => Value::Number(number),
    }
}

/// Sets or clears one clue, as an editor would. Rooms stay as they are.
fn edit(board: &mut Board, random: &mut Random) {
    let layer = random.pick(board.layers()).unwrap();
    let Some(place) = random.pick(&board.sites(layer)) else { return };
    let (before, value) = (board.get(layer, place).cloned(), random_value(layer, board.size(), random));
    if matches!(layer.content, Content::Rooms) {
        return;
    }
    if random.below(3) == 0
        && matches!(layer.content, Content::Numbers | Content::Signs(_))
        && layer.sites != Sites::Whole
    {
        board.clear(layer, place);
        assert!(board.clues(layer).all(|(other, _)| other != place));
    } else if board.set(layer, place, value.clone()).is_ok() {
        assert!(board.clues(layer).any(|(other, set)| other == place && set.number() == value.number()));
    } else {
        assert!(!layer.admits(&value) && board.get(layer, place) == before.as_ref());
    }
}

/// All the clues of a board, but for the labels of rooms and the numbering of paths.
fn contents(board: &Board) -> Vec<String> {
    let of_layer = |&layer: &Layer| match layer.content {
        Content::Rooms => format!("{:?}", board.rooms(layer).iter().collect::<Vec<_>>()),
        Content::Paths => format!("{:?}", board.clues(layer).map(|(_, path)| path).collect::<Vec<_>>()),
        _ => format!("{:?}", board.clues(layer).collect::<Vec<_>>()),
    };
    board.layers().iter().map(of_layer).collect()
}

#[test]
fn every_format_holds_an_edited_board_or_refuses_it() {
    for kind in REGISTRY.kinds().iter().chain(&others()) {
        let generate = |&(_, grade): &(&str, Grade)| {
            let mut request = Request::new(kind.size, grade);
            request.keep_lines = true;
            kind.generate(&request, 0, &Limits::default()).ok()
        };
        let start = Grade::NAMED.iter().find_map(generate).unwrap();
        let mut written = vec![0; kind.formats.len()];
        for seed in 0..100 {
            let (mut board, random) = (Board::of(&*start).unwrap().clone(), &mut Random::new(seed));
            (0..1 + seed % 8).for_each(|_| edit(&mut board, random));
            if Session::new(&board).is_err() {
                continue;
            }
            for (format, count) in kind.formats.iter().zip(&mut written) {
                let Ok(text) = format.write(&board) else { continue };
                let read = kind.parse(&text).unwrap_or_else(|error| panic!("{error} in {}\n{text}", kind.name));
                // Some formats of Magnets fill the region of a given pole, and Keen drops the sign of a lone cell.
                if !["magnets", "kenken"].contains(&kind.name) || ["grid", "json"].contains(&format.name) {
                    assert_eq!(contents(Board::of(&*read).unwrap()), contents(&board), "{}\n{text}", kind.name);
                }
                assert_eq!(format.write(&*read), Ok(text));
                *count += 1;
            }
        }
        assert!(written.iter().all(|&count| count >= 5), "{} is seldom written: {written:?}", kind.name);
    }
}

#[test]
fn every_clue_is_drawn_and_named() {
    for kind in others() {
        let puzzle = kind.parse(kind.examples[0]).unwrap();
        let board = Board::of(&*puzzle).unwrap();
        let svg = |board: &Board| cpz_puzzles::svg_sheet(&[(String::new(), board.picture(&blank(board)))], 1);
        for &layer in board.layers().iter().filter(|layer| !matches!(layer.content, Content::Rooms)) {
            for (place, value) in board.clues(layer) {
                let mut without = board.clone();
                without.clear(layer, place);
                assert_ne!(svg(&without), svg(board), "{} at {place}", kind.name);
                let words = board.describe(board.clue(layer, place)).unwrap();
                assert!(words.contains(&value.number().unwrap().to_string()) || words.contains("two"), "{words}");
            }
        }
    }
}

#[test]
fn a_draft_that_cannot_be_filled_is_tried_again() {
    const GIVENS: Layer = Layer::cells("givens").numbers(1..=3).given();
    static DRAFTS: AtomicUsize = AtomicUsize::new(0);
    let genre = Genre::new([GIVENS]).numbers(|_| 3).law("no number stands twice in a line", different(line));
    let kind = Kind::of("latin", "", genre).drafts(3, |draft, board| {
        if DRAFTS.fetch_add(1, Ordering::Relaxed) < 2 {
            board.size().cells().try_for_each(|pos| board.set(GIVENS, pos, 1))?;
        }
        draft.fill(board)
    });
    assert!(is_unique(&*generated(&kind, "3", Grade::Easy, 0)));
    assert!(DRAFTS.load(Ordering::Relaxed) > 2);
}

fn faults(name: &str, text: &str, entries: &[((usize, usize), Symbol)]) -> Vec<Fault> {
    let puzzle = kind(name).parse(text).unwrap();
    let mut position = blank(&*puzzle);
    entries.iter().for_each(|&((x, y), symbol)| position[Pos { x, y }] = Some(symbol));
    puzzle.faults(&position).unwrap()
}

#[test]
fn a_fault_has_its_law_and_its_places() {
    let lamp = Symbol::Char('*');
    let [fault] = &faults("akari", "3x2\n...\n...\n", &[((0, 1), lamp), ((2, 1), lamp)])[..] else { panic!() };
    assert_eq!(fault.law, "no lamp lights another");
    assert_eq!(fault.places, [0, 2].map(|x| Place::Cell(Pos { x, y: 1 })));
}

#[test]
fn the_checker_sees_that_a_sum_or_a_pearl_can_no_longer_be_met() {
    let kakuro = "3x3\n# # #\n\\4 . .\n# . .\n";
    assert_eq!(faults("kakuro", kakuro, &[((0, 0), Symbol::Number(1))]), []);
    // The other cell would need a 2 as well.
    assert_eq!(faults("kakuro", kakuro, &[((0, 0), Symbol::Number(2))]).len(), 1);

    let (masyu, across) = ("5x3\n.....\n..W..\n.....\n", Symbol::Char('-'));
    assert_eq!(faults("masyu", masyu, &[((1, 2), across), ((3, 2), across)]), []);
    // The line must go on through the pearl, and would then turn on neither side.
    let dead = faults("masyu", masyu, &[((1, 2), across), ((3, 2), across), ((7, 2), across)]);
    assert_eq!(dead.iter().map(|fault| fault.places[0]).collect::<Vec<_>>(), [Place::Cell(Pos { x: 2, y: 1 })]);
}

#[test]
fn a_number_that_counts_its_own_cell_does_not_fill_it_for_the_player() {
    const NUMBERS: Layer = Layer::cells("numbers");
    let genre =
        Genre::new([NUMBERS]).marks([UNSHADED, SHADED]).law("it counts", count(SHADED).in_each(cell).equals(NUMBERS));
    let puzzle = Kind::of("own", "", genre).parse("2x1\n0 1\n").unwrap();
    assert_eq!(cpz_puzzles::front_end::Play::new(&*puzzle, &Limits::default()).unwrap().start, blank(&*puzzle));
}
