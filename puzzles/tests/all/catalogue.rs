//! What is particular to the formats and the checkers of the genres from Heyawake to Futoshiki.

use super::*;
use cpz_puzzles::Explainer;
use cpz_puzzles::genre::Board;

fn url(body: &str) -> String {
    format!("https://puzz.link/p?{body}\n")
}

fn grid(name: &str, text: &str) -> String {
    let puzzle = kind(name).parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    kind(name).format_named("grid").unwrap().write(&*puzzle).unwrap()
}

/// The texts were worked out by hand from the sources of those programs. Each board is lopsided, to tell rows from columns.
#[test]
fn links_and_ids_put_each_clue_in_its_place() {
    let towers = "3x3\n. . .\n. . 2\n. . .\nleft: . . 3\ntop: 1 . .\nright: 2 . .\nbottom: . 2 .\n";
    for (name, format, text, typed) in [
        ("heyawake", "puzzlink", url("heyawake/3/2/m4g1g").as_str(), "3x2\nA B B\nA B C\nnumbers: 1 r1c2\n"),
        ("yajilin", "puzzlink", &url("yajilin/3/2/41a0.a710a"), "3x2\n 1>   .   ?\n  . 16v   .\n"),
        ("slant", "puzzlink", &url("gokigen/2/1/b2h"), "2x1\n1 . .\n2 . .\n"),
        ("slant", "tatham", "2x1:1b2b\n", "2x1\n1 . .\n2 . .\n"),
        ("skyscrapers", "puzzlink", &url("skyscrapers/3/3/1i2i32hk2i"), towers),
        ("skyscrapers", "tatham", "3:1////2////3/2//,e2c\n", towers),
        ("shikaku", "tatham", "4x3:10_2j\n", "4x3\n10  2  .  .\n .  .  .  .\n .  .  .  .\n"),
        ("futoshiki", "tatham", "2:0R,1,0U,0,\n", "2x2\n. 1\n. .\nsigns: > r1c1 r1c2\nsigns: < r1c1 r2c1\n"),
        ("kenken", "tatham", "2:__a_,d2a1a2\n", "2x2\nA B\nA C\ntargets: 2/ r1c1\ntargets: 1 r1c2\ntargets: 2 r2c2\n"),
    ] {
        assert_eq!(grid(name, text), grid(name, typed), "{text}");
        let board = kind(name).parse(typed).unwrap();
        let written = kind(name).format_named(format).unwrap().write(&*board).unwrap();
        assert_eq!(grid(name, &written), grid(name, typed), "{written}");
    }
}

#[test]
fn a_file_of_puzzlink_has_its_rooms_as_labels_or_as_walls() {
    let typed = grid("heyawake", "3x2\nABB\nABC\nnumbers: 1 r1c2\n");
    for rooms in ["3\n0 1 1\n0 1 2\n", "1 0\n1 1\n0 0 1\n"] {
        assert_eq!(grid("heyawake", &format!("pzprv3.1\nheyawake\n2\n3\n{rooms}. . 1\n. . .\n")), typed);
    }
    let towers = "pzprv3\nskyscrapers\n2\n2\n. 1 . .\n. . q1 2\n. 1 . .\n. . . .\n";
    assert_eq!(grid("skyscrapers", towers), grid("skyscrapers", "2x2\n. 1\n. .\ntop: 1 .\nright: 2 .\n"));
    assert_eq!(grid("yajilin", "pzprv3\nyajilin\n1\n3\n4,1 # 3,-\n"), grid("yajilin", "3x1\n1> ? ?\n"));
    assert_eq!(grid("shakashaka", "pzprv3\nshakashaka\n1\n3\n5 . 0\n"), grid("shakashaka", "3x1\n# . 0\n"));
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (name, text, cause) in [
        ("yajilin", url("yajilin/o/2/2/d"), "`o`"),
        ("country", url("country/e/2/2/00g"), "`e`"),
        ("fillomino", url("fillomino/t/2/2/j"), "`t`"),
        ("futoshiki", "2a:0,0,0,0,".into(), "Adjacent"),
        ("fillomino", url("fillomino/2/2/jg0"), "given walls"),
        ("ripple", url("ripple/2/2/00jg"), "holes"),
        ("heyawake", url("heyawake/2/2/g0g"), "inside a room"),
        ("yajilin", url("yajilin/2/2/01c"), "no arrow"),
        ("country", "pzprv3.2\ncountry\n1\n3\ncountry_empty\n0 1\n. . .\n".into(), "country_empty"),
        ("ripple", "pzprv3\nripple\n1\n2\n0\n# .\n".into(), "holes"),
        ("hidato", "3x2\n# . 1\n. . .\n".into(), "`#`"),
        ("suguru", "3x1\n. 1 .\n".into(), "rooms"),
        ("skyscrapers", ". 1 2 2 .\n1 . . . 2\n2 . . . 1\n2 . . . 2\n. 3 1 2 .\n".into(), "`top:"),
    ] {
        let error = kind(name).parse(&text).err().unwrap_or_else(|| panic!("{text} was read"));
        assert!(error.message.contains(cause), "{error}");
    }
    assert_eq!(grid("yajilin", &url("yajilin/b/2/2/41c")), grid("yajilin", &url("yajilin/2/2/41c")));
}

#[test]
fn a_target_is_typed_with_any_of_the_usual_signs() {
    let cage = |target| grid("kenken", &format!("2x2\nAA\nBB\ntargets: {target} r1c1\n"));
    for spellings in [["2x", "2×", "2*", "2 X"], ["2/", "2÷", "2:", "2 /"], ["1-", "1−", "1–", "1 -"]] {
        assert!(spellings.iter().all(|&target| cage(target) == cage(spellings[0])), "{spellings:?}");
    }
}

#[test]
fn a_group_with_no_given_may_be_larger_than_all_that_have_one() {
    let puzzle = kind("fillomino").parse("4x3\n2 2 . .\n. . . .\n. . . 1\n").unwrap();
    let found = answers(&mut Session::new(&*puzzle).unwrap());
    assert!(found.iter().any(|answer| answer.lines() == ["2 2 9 9", "9 9 9 9", "9 9 9 1"]));
}

#[test]
fn a_crowded_room_takes_little_search() {
    let crowded = |number| format!("9x9\n{0}{1}{0}numbers: {number} r2c2\n", "AAAAAAAAA\n", "ABBBBBBBA\n".repeat(7));
    let limits = Limits::default().with_conflicts(100);
    let puzzle = kind("heyawake").parse(&crowded(22)).unwrap();
    assert_eq!(Session::with(&*puzzle, Default::default(), limits, Default::default()).unwrap().solve(), Ok(None));
}

/// Wherever one number is one too large and that leaves no answer, it is among the repairs.
#[test]
fn a_mistyped_number_is_named() {
    let mut named = 0;
    for kind in REGISTRY.kinds() {
        let puzzle = kind.parse(kind.examples[0]).unwrap();
        let board = Board::of(&*puzzle).unwrap();
        let mut numbers = board.layers().iter().flat_map(|&layer| board.numbers(layer).map(move |clue| (layer, clue)));
        let mistyped = numbers.find_map(|(layer, (place, number))| {
            let clue = board.clue(layer, place);
            let mut wrong = board.clone();
            wrong.set(layer, place, number + 1).ok().filter(|()| board.can_drop(clue))?;
            let clash = Explainer::new(&wrong, &blank(&wrong), Limits::default()).unwrap().err()?;
            Some((clue, clash.repairs(&wrong, &Limits::default()).unwrap()))
        });
        if let Some((clue, repairs)) = mistyped {
            assert!(repairs.found.iter().any(|repair| repair.clue == clue), "{} {clue}", kind.name);
            named += 1;
        }
    }
    assert!(named >= 15, "{named}");
}

#[test]
fn a_room_that_cannot_be_filled_is_named() {
    for name in ["lits", "norinori"] {
        let puzzle = kind(name).parse("5x2\nAAAAA\nAAAAB\n").unwrap();
        let Err(clash) = Explainer::new(&*puzzle, &blank(&*puzzle), Limits::default()).unwrap() else {
            panic!("{name}")
        };
        assert_eq!(clash.clues, [Clue::at(Place::Region(Pos { x: 4, y: 1 }))]);
    }
}

#[test]
fn a_saved_game_of_rectangles_opens_whatever_its_generator_was_told() {
    let saved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :10:Rectangles\nCPARAMS :7:2x1e0.5\nDESC    :2:2a\n";
    assert_eq!(grid("shikaku", saved), "2x1\n2 .\n");
}
