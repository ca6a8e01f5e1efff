use super::design::{Gesture, layers};
use super::{Change, Design, advise, begin, board_of, count_answers};
use crate::REGISTRY;
use crate::source::Source;
use cpz_puzzles::engine::Random;

fn source(kind: &str, text: &str) -> Source {
    Source { kind: kind.into(), text: text.into() }
}

fn change(source: &mut Source, change: Change) -> Design {
    let design = change.apply(source).unwrap();
    source.text.clone_from(&design.text);
    design
}

fn complete(source: &Source) -> anyhow::Result<String> {
    super::complete(source, 0)
}

fn type_keys(source: &mut Source, layer: usize, site: usize, keys: &str) {
    let mut typed = String::new();
    for key in keys.chars() {
        typed = change(source, Change::Key { layer, site, typed, key: key.into() }).typed;
    }
}

#[test]
fn no_run_of_changes_makes_a_board_that_cannot_be_drawn_read_back_or_judged() {
    for kind in REGISTRY.kinds() {
        for seed in 0..4 {
            let random = &mut Random::new(seed);
            let mut source = source(kind.name, &begin(kind.name, ["4", "5x3", "1", "2x6"][seed as usize]).unwrap());
            let mut design = change(&mut source, Change::None);
            for _ in 0..40 {
                let layer = random.below(design.layers.len());
                let info = &design.layers[layer];
                let site = random.below(info.sites.len().max(1));
                let next = match (info.gesture, random.below(12)) {
                    (_, 0) => Change::Resize { size: format!("{}x{}", 1 + random.below(6), 1 + random.below(6)) },
                    (Gesture::Join, _) | (Gesture::Trace, 1..8) => {
                        let first = random.below(design.cells.len());
                        Change::Drag { layer, cells: (first..design.cells.len()).take(1 + random.below(3)).collect() }
                    }
                    _ if info.sites.is_empty() => Change::Clear,
                    (_, 1 | 8) => Change::Erase { layer, site },
                    (Gesture::Cycle, _) => Change::Cycle { layer, site },
                    _ => Change::Key {
                        layer,
                        site,
                        typed: design.typed,
                        key: info.keys[random.below(info.keys.len())].clone(),
                    },
                };
                design = change(&mut source, next);
                assert_eq!(change(&mut source, Change::None).svg, design.svg, "{}", source.text);
                if count_answers(&source).is_ok() && random.below(8) == 0 {
                    assert_ne!(advise(&source).unwrap().text, "", "{}", source.text);
                }
            }
        }
    }
}

#[test]
fn keys_spell_numbers_lists_arrows_and_signs() {
    for (kind, layer, keys, value) in [
        ("nurikabe", 0, "12", "12"),
        ("sudoku", 0, "12", "2"),
        ("nonogram", 0, "1.2", "1.2"),
        ("yajilin", 0, "<1v2>", "2>"),
        ("kenken", 1, "12+", "12+"),
    ] {
        let mut source = source(kind, &begin(kind, "4").unwrap());
        type_keys(&mut source, layer, 0, keys);
        assert_eq!(change(&mut source, Change::None).layers[layer].sites[0].value, value, "{kind}");
    }
}

#[test]
fn a_path_may_be_drawn_in_either_direction() {
    let mut source = source("sudoku", &begin("sudoku", "4").unwrap());
    for (layer, info) in change(&mut source.clone(), Change::None).layers.iter().enumerate() {
        if ["white", "black", "thermo", "cage"].contains(&&*info.name) {
            change(&mut source, Change::Drag { layer, cells: vec![layer % 4 * 4 + 1, layer % 4 * 4] });
            assert!(!source.text.starts_with('{'), "{}", source.text);
        }
    }
    assert!(source.text.lines().count() > 5, "{}", source.text);
}

#[test]
fn a_resize_keeps_the_clues_that_fit() {
    let mut source = source("akari", "3x2\n. 3 .\n. . #\n");
    assert_eq!(change(&mut source, Change::Resize { size: "2x3".into() }).text, "2x3\n. 3\n. .\n. .\n");
}

#[test]
fn a_resized_sudoku_has_the_boxes_of_its_new_size() {
    for size in ["6", "7"] {
        let mut source = source("sudoku", &begin("sudoku", "9").unwrap());
        assert_eq!(change(&mut source, Change::Resize { size: size.into() }).text, begin("sudoku", size).unwrap());
    }
}

#[test]
fn a_new_board_has_a_fleet_which_outlasts_its_clues() {
    let mut source = source("battleship", &begin("battleship", "8").unwrap());
    change(&mut source, Change::Clear);
    assert_eq!(count_answers(&source).unwrap(), 2);
}

#[test]
fn each_repair_leads_to_a_board_with_an_answer() {
    for broken in [source("akari", "3x1\n. 1 .\n"), source("sudoku", "1 . . 1\n. . . .\n. . . .\n. . . .\n")] {
        let repairs = advise(&broken).unwrap().repairs;
        assert!(repairs.iter().all(|repair| !repair.choices.is_empty()) && !repairs.is_empty());
        for (_, text) in repairs.iter().flat_map(|repair| &repair.choices) {
            assert_ne!(count_answers(&source(&broken.kind, text)).unwrap(), 0, "{text}");
        }
    }
}

#[test]
fn a_board_is_finished_with_its_own_clues_kept_and_no_new_one_spare() {
    for kind in ["sudoku", "slitherlink", "futoshiki", "skyscrapers", "slant", "masyu", "hidato"] {
        let text = complete(&source(kind, &begin(kind, "4").unwrap())).unwrap();
        assert!(advise(&source(kind, &text)).unwrap().text.ends_with("Every clue is needed."), "{text}");
    }
    let begun = source("sudoku", "1 2 3 4\n. . . .\n. . . .\n. . . .\n");
    let finished = source("sudoku", &complete(&begun).unwrap());
    let board = board_of(&finished).unwrap();
    assert!(finished.text.starts_with("1 2 3 4\n") && board.clues(layers(&board)[0]).count() <= 8, "{}", finished.text);
    assert_eq!(count_answers(&finished).unwrap(), 1);
}

#[test]
fn a_sum_is_set_in_the_block_where_it_is_printed() {
    let design = change(&mut source("kakuro", &begin("kakuro", "2").unwrap()), Change::None);
    let [x, y] = design.cells[0];
    let first_spots: Vec<[f64; 2]> = design.layers.iter().map(|layer| layer.sites[0].spots[0]).collect();
    assert_eq!(first_spots, [[x, y], [x - 10.0, y], [x, y - 10.0]]);
}

#[test]
fn a_board_is_finished_with_walls_or_arrows_where_numbers_do_not_suffice() {
    for kind in ["akari", "shakashaka", "yajilin"] {
        let finished = source(kind, &complete(&source(kind, &begin(kind, "6").unwrap())).unwrap());
        assert_eq!(count_answers(&finished).unwrap(), 1, "{}", finished.text);
    }
    assert_eq!(complete(&source("akari", "3x1\n. . #\n")).unwrap().matches('.').count(), 2, "a number suffices");
}

#[test]
fn a_title_and_comments_outlast_each_change() {
    const REMARKS: &str = "For Sunday\n// second try\n\n";
    for kind in REGISTRY.kinds() {
        let mut source = source(kind.name, &format!("{REMARKS}{}", begin(kind.name, "4").unwrap()));
        for next in [Change::Clear, Change::Resize { size: "6".into() }, Change::Clear] {
            change(&mut source, next);
            assert_eq!(source.text.matches(REMARKS).count(), 1, "{}", source.text);
        }
    }
    let broken = source("akari", &format!("{REMARKS}3x1\n. 1 .\n"));
    assert!(advise(&broken).unwrap().repairs[0].choices[0].1.starts_with(REMARKS));
    assert!(complete(&source("akari", &format!("{REMARKS}3x1\n. . #\n"))).unwrap().starts_with(REMARKS));
}

#[test]
fn a_blank_board_of_any_kind_is_finished() {
    for kind in REGISTRY.kinds() {
        let mut blank = source(kind.name, &begin(kind.name, "6").unwrap());
        assert!(change(&mut blank, Change::None).is_blank, "{}", kind.name);
        let mut finished = source(kind.name, &complete(&blank).unwrap());
        assert_eq!(count_answers(&finished).unwrap(), 1, "{}", finished.text);
        assert!(!change(&mut finished, Change::None).is_blank, "{}", finished.text);
    }
}

#[test]
fn a_drag_from_a_cage_adds_to_it_and_takes_from_others() {
    let grid = begin("sudoku", "4").unwrap();
    let mut source = source("sudoku", &format!("{grid}cage 7 r1c1 r1c2\ncage 3 r2c2 r2c3\ncage r3c2\n"));
    let layer = change(&mut source, Change::None).layers.iter().position(|layer| layer.name == "cage").unwrap();
    change(&mut source, Change::Drag { layer, cells: vec![1, 5, 9] });
    assert_eq!(source.text, format!("{grid}cage 3 r2c3\ncage 7 r1c1 r1c2 r2c2 r3c2\n"));
    change(&mut source, Change::Erase { layer, site: 0 });
    assert_eq!(source.text, format!("{grid}cage 7 r1c1 r1c2 r2c2 r3c2\n"));
}

#[test]
fn a_blank_board_gets_rooms_and_each_seed_another_puzzle() {
    let [first, second] =
        [0, 1].map(|seed| super::complete(&source("kenken", &begin("kenken", "5").unwrap()), seed).unwrap());
    assert!(first.contains('+') && first != second, "{first}");
    let blank = source("sudoku", &begin("sudoku", "6").unwrap());
    assert_ne!(super::complete(&blank, 0).unwrap(), super::complete(&blank, 1).unwrap());
}

#[test]
fn a_room_is_offered_as_no_repair() {
    let advice = advise(&source("starbattle", "5x5 1\nAAAAA\nBBACC\nDDDDD\nEEEEE\nFFFFF\n")).unwrap();
    assert!(!advice.mistakes.is_empty() && advice.repairs.iter().all(|repair| !repair.choices.is_empty()));
}

#[test]
fn a_sum_is_drawn_before_it_has_a_block() {
    let mut source = source("kakuro", &begin("kakuro", "3").unwrap());
    type_keys(&mut source, 1, 1, "17");
    assert!(change(&mut source, Change::None).svg.split_whitespace().collect::<String>().contains(">17<"));
}
