use crate::REGISTRY;
use crate::board::Board;
use crate::catalogue::Order;
use crate::explanation::Explanation;
use crate::hint::hint;
use crate::reading::{Input, Item, Reading};
use crate::source::{OPEN, Source};
use crate::verdict::{check, solve};
use crate::view::View;

fn source(kind: &str, text: &str) -> Source {
    Source { kind: kind.into(), text: text.into() }
}

fn pasted(text: &str, file_name: &str, shown_kind: &str) -> Reading {
    Input { text: text.into(), file_name: file_name.into(), kind: shown_kind.into(), keeps_kind: false }.read().unwrap()
}

fn apply(explanation: &Explanation, entries: &mut [String]) {
    for (place, entry) in &explanation.writes {
        entries[*place].clone_from(entry);
    }
}

fn texts(explanation: &Explanation) -> Vec<&str> {
    explanation.frames.iter().map(|frame| frame.text.as_str()).collect()
}

fn start(source: &Source) -> Vec<String> {
    Board::new(source.clone()).unwrap().start
}

#[test]
fn every_format_of_every_kind_is_told_or_offered() {
    for kind in REGISTRY.kinds() {
        let puzzle = kind.parse(kind.examples[0]).unwrap();
        for text in kind.formats.iter().filter_map(|format| format.write(&*puzzle).ok()) {
            let shown = if kind.name == "magnets" { "tents" } else { "magnets" };
            let reading = pasted(&text, "", shown);
            let is_offered = reading.kind.is_none() && reading.choices.iter().any(|choice| choice == kind.name);
            assert!(is_offered || reading.kind.as_deref() == Some(kind.name), "{reading:?} for\n{text}");

            let named = pasted(&text, &format!("My {}.txt", kind.title), shown);
            // What is read as another program's file is kept in the kind's first format.
            let kept =
                [text, kind.write(&*puzzle).unwrap()].map(|text| [Item::Puzzle { source: source(kind.name, &text) }]);
            assert!(kept.iter().any(|items| named.items == items), "{:?}", named.items);
        }
    }
}

#[test]
fn an_ambiguous_text_is_asked_about_whatever_kind_is_shown() {
    let text = "3x1\n1 . 1\n";
    assert_eq!(pasted(text, "", "magnets").kind, None);
    let reading = pasted(text, "", "hashi");
    assert_eq!(reading.kind, None);
    assert!(reading.choices.contains(&"nurikabe".into()) && reading.choices.contains(&"hashi".into()));
    assert_eq!(pasted(&format!("A small Nurikabe\n{text}"), "", "hashi").kind.unwrap(), "nurikabe");
}

#[test]
fn bare_rows_are_a_sudoku_only_if_that_has_one_answer() {
    assert_eq!(pasted("1 . . .\n. . 1 2\n. 3 . .\n. . . 4\n", "", "hashi").kind.unwrap(), "sudoku");
    assert_eq!(pasted("2 . . 2\n. . . .\n. . . .\n2 . . 2\n", "", "sudoku").kind, None);
}

#[test]
fn a_text_that_does_not_fit_its_named_kind_is_asked_about() {
    assert_eq!(pasted("3x1:aBa", "slitherlink.txt", "akari").kind, None);
    assert_eq!(pasted("2x2:1.,.0,0.,..,LRLR", "tents.txt", "magnets").choices, ["magnets", "tents"]);
}

#[test]
fn a_title_names_a_kind_in_whole_words_and_by_any_of_its_names() {
    let text = "3x1\n1 . 1\n";
    assert_eq!(pasted(&format!("Bridges 12\n{text}"), "", "nurikabe").kind.unwrap(), "hashi");
    assert_eq!(pasted(text, "light-up.txt", "nurikabe").kind.unwrap(), "akari");
    assert_eq!(pasted("nonsense", "battleships.txt", "akari").kind.unwrap(), "battleship");
    assert_eq!(pasted("nonsense", "contents.txt", "akari").kind.unwrap(), "akari");
}

#[test]
fn a_text_is_read_after_a_link_to_an_unknown_kind() {
    assert_eq!(pasted("2x2:1.,.0,0.,..,LRLR", "", "unheard-of").kind.unwrap(), "magnets");
}

#[test]
fn a_damaged_record_keeps_its_place_among_the_others() {
    let good = r#"{"id": 1, "input": "2x2:1.,.0,0.,..,LRLR"}"#;
    let reading = pasted(&format!("{good}\n{{\"id\": 2}}\n{good}\n"), "batch.jsonl", "sudoku");
    let puzzle = || Item::Puzzle { source: source("magnets", "2x2:1.,.0,0.,..,LRLR\n") };
    let message = "batch.jsonl:2: expected a record with the puzzle's text as the string \"input\"".into();
    assert_eq!(reading.items, [puzzle(), Item::Fault { message }, puzzle()]);
}

#[test]
fn hints_finish_every_kind_at_each_grade_through_moves_that_the_player_has() {
    let mut has_chain = false;
    for kind in REGISTRY.kinds().iter().filter(|kind| kind.can_generate()) {
        for grade in ["easy", "medium"] {
            let (name, size) = (kind.name.into(), kind.size.to_string());
            let order = Order { kind: name, size, grade: grade.into(), seed: "1".into(), options: Vec::new() };
            let source = order.generate().unwrap();
            let board = Board::new(source.clone()).unwrap();
            let mut entries = board.start.clone();
            while !View::new(&source, &entries).unwrap().is_finished {
                let explanation = hint(&source, &entries).unwrap();
                assert!(!explanation.writes.is_empty(), "{explanation:?}");
                for write in &explanation.writes {
                    assert_eq!(entries[write.0], OPEN, "{explanation:?}");
                    assert!(board.moves.iter().any(|fills| fills.contains(write)), "{explanation:?}");
                }
                assert!(
                    explanation.frames.iter().take(2).all(|frame| !frame.changes.is_empty() || !frame.clues.is_empty())
                );
                assert_eq!(explanation.frames.len(), 2, "{explanation:?}");
                has_chain |= explanation.working.iter().any(|frame| frame.text.starts_with("Suppose"));
                apply(&explanation, &mut entries);
            }
            assert!(texts(&check(&source).unwrap())[0].starts_with(&format!("It has one answer. It is {grade},")));
        }
    }
    assert!(has_chain);
}

#[test]
fn a_wrong_entry_is_named_and_the_right_ones_stay() {
    let source = source("sudoku", "1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n");
    let mut answer = start(&source);
    apply(&solve(&source).unwrap(), &mut answer);
    let mut entries = start(&source);
    entries[2].clone_from(&answer[2]);
    entries[4] = "4".into();
    assert_ne!(entries[4], answer[4]);

    let explanation = hint(&source, &entries).unwrap();
    assert_eq!(texts(&explanation)[0], "Your entry at r2c1 is wrong.");
    assert_eq!(explanation.writes, [(4, OPEN.into())]);
}

fn generated(kind: &str, size: &str, grade: &str, seed: &str) -> Source {
    let order =
        Order { kind: kind.into(), size: size.into(), grade: grade.into(), seed: seed.into(), options: Vec::new() };
    order.generate().unwrap()
}

#[test]
fn any_wrong_entry_is_marked_alone_and_has_a_short_reason() {
    for source in [generated("battleship", "8", "hard", "2"), generated("tents", "6", "medium", "1")] {
        let board = Board::new(source.clone()).unwrap();
        let mut answer = board.start.clone();
        apply(&solve(&source).unwrap(), &mut answer);
        for fills in board.moves.iter().filter(|fills| answer[fills[0].0] != fills[0].1).step_by(3) {
            // The first third of the answer is filled in too.
            let mut entries = [&answer[..answer.len() / 3], &board.start[answer.len() / 3..]].concat();
            let (place, entry) = fills[0].clone();
            entries[place] = entry;
            let Explanation { frames, writes, .. } = hint(&source, &entries).unwrap();
            assert_eq!(writes, [(place, OPEN.into())]);
            assert!(frames.iter().all(|frame| frame.mistakes.matches('M').count() == 1), "{frames:?}");
            assert!(frames.len() == 2 && (4..=67).contains(&frames[1].text.split(' ').count()), "{frames:?}");
        }
    }
}

#[test]
fn a_double_bridge_that_is_half_drawn_is_no_mistake() {
    let entries = |rows: &str| rows.chars().map(String::from).collect::<Vec<_>>();
    let double = source("hashi", "3x1\n2 . 2\n");
    assert_eq!(View::new(&double, &entries("+-+-+")).unwrap().faults, [""; 0]);
    assert_eq!(hint(&double, &entries("+-+-+")).unwrap().writes, [(1, "=".into()), (3, "=".into())]);
    assert_eq!(View::new(&source("hashi", "3x1\n3 . 2\n"), &entries("+-+-+")).unwrap().faults.len(), 1);
}

#[test]
fn a_closed_loop_that_misses_a_clue_breaks_a_rule() {
    let source = source("slitherlink", "3x1\n. . 3\n");
    let entries = "+-+?+?+|.|.?.?+-+?+?+".chars().map(String::from).collect::<Vec<_>>();
    let faults = View::new(&source, &entries).unwrap().faults;
    assert!(matches!(&faults[..], [fault] if fault.contains("r1c3")), "{faults:?}");
}

#[test]
fn a_cut_off_id_is_asked_about_and_not_blamed_on_the_kind_that_is_shown() {
    let reading = pasted("6x6:baadcebcdb,2,1,2", "", "sudoku");
    assert!(reading.items.is_empty() && reading.choices.contains(&"tents".into()), "{reading:?}");
}

#[test]
fn entries_from_two_answers_are_blamed_together() {
    let source = source("sudoku", &". . . .\n".repeat(4));
    let mut entries = start(&source);
    entries[..2].fill("1".into());
    let explanation = hint(&source, &entries).unwrap();
    assert_eq!(texts(&explanation)[0], "The marked entries cannot all be right.");
    assert!(texts(&explanation)[1].starts_with("A rule is broken: row 1 has 1 twice"), "{explanation:?}");
    assert_eq!(explanation.writes, [(0, OPEN.into()), (1, OPEN.into())]);
}

#[test]
fn several_answers_are_shown_with_the_places_in_doubt() {
    let source = source("akari", "4x1\n. . # .\n");
    let explanation = check(&source).unwrap();
    let rows: Vec<String> =
        explanation.frames.iter().map(|frame| frame.writes.iter().map(|(_, entry)| &entry[..]).collect()).collect();
    assert_eq!(rows[0], "??#*");
    assert!(rows[1..] == ["*.#*", ".*#*"] || rows[1..] == [".*#*", "*.#*"], "{rows:?}");
    assert_eq!(explanation.frames[0].doubts.matches('M').count(), 2);

    assert!(texts(&solve(&source).unwrap())[0].starts_with("This is one of several answers."));

    let entries = ["?", "?", "#", "*"].map(String::from);
    assert!(texts(&hint(&source, &entries).unwrap())[0].starts_with("Nothing more is forced"));
}

#[test]
fn a_puzzle_with_no_answer_gets_its_repairs_from_every_question() {
    let source = source("akari", "3x1\n. 1 .\n");
    for explanation in [check(&source), solve(&source), hint(&source, &start(&source))].map(Result::unwrap) {
        assert!(texts(&explanation)[0].starts_with("There is no answer."), "{explanation:?}");
        assert!(texts(&explanation)[1].contains("could be 2 (one answer)"), "{explanation:?}");
        assert!(explanation.writes.is_empty());
    }
}

#[test]
fn a_size_may_be_typed_as_the_page_shows_it() {
    let generate = |size: &str| {
        let (kind, size) = ("tents".into(), size.into());
        Order { kind, size, grade: "easy".into(), seed: "1".into(), options: Vec::new() }.generate().ok()
    };
    assert_eq!(generate("6 × 5").unwrap(), generate("6x5").unwrap());
    assert_eq!(generate("1 0"), None);
}

#[test]
fn a_text_of_no_kind_is_blamed_on_none() {
    let input = Input { text: "hello world".into(), file_name: String::new(), kind: String::new(), keeps_kind: false };
    assert!(input.read().unwrap_err().to_string().contains("no puzzle of any kind"));
}
