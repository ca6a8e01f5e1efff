//! The docs' examples are true. `TRYCMD=overwrite` brings their output up to date.

use cpz::puzzles::front_end::legend;
use cpz::puzzles::{Session, svg_sheet};

#[test]
fn console_examples_print_what_they_show() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    // The page on heuristics has a test of its own, in `own_crate.rs`.
    trycmd::TestCases::new().case("README.md").case("docs/*.md").skip("docs/heuristics.md");
}

#[test]
fn the_tutorial_quotes_its_examples() {
    let tutorial = include_str!("../../docs/adding-a-puzzle.md");
    let example = [
        include_str!("../examples/own_genres/main.rs"),
        include_str!("../examples/own_genres/binairo.rs"),
        include_str!("../examples/own_genres/kakurasu.rs"),
    ]
    .concat();
    let blocks: Vec<&str> = tutorial.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() > 3);
    for block in blocks {
        assert!(example.contains(block), "not in the example:\n{block}");
    }
}

#[test]
fn the_page_on_heuristics_quotes_its_example() {
    let (_, rest) = include_str!("../../docs/heuristics.md").split_once("```rust\n").unwrap();
    assert!(include_str!("../examples/own_heuristic.rs").contains(rest.split("```").next().unwrap()));
}

/// Compares a page with what it should be, or under `TRYCMD=overwrite` writes that.
fn assert_current(name: &str, expected: impl Fn(&str) -> String) {
    let path = format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(&path).unwrap_or_default();
    if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        std::fs::write(path, expected(&page)).unwrap();
    } else {
        assert!(page == expected(&page), "docs/{name} is out of date; run this test with TRYCMD=overwrite");
    }
}

#[test]
fn the_table_and_the_gallery_of_puzzles_are_those_of_the_registry() {
    let mut table = String::from("| kind | rules | answer | other formats | names in links |\n|---|---|---|---|---|\n");
    let mut gallery = Vec::new();
    for kind in cpz::Registry::builtin().kinds() {
        let puzzle = kind.parse(kind.examples[0]).unwrap();
        let formats = kind.formats.iter().map(|format| format.name).filter(|name| !["grid", "json"].contains(name));
        let formats = formats.collect::<Vec<_>>().join(", ");
        let names = kind.link_names().collect::<Vec<_>>().join(", ");
        table += &format!("| `{}` | {} | {} | {formats} | {names} |\n", kind.name, kind.about, legend(&*puzzle));
        gallery.push((kind.title.clone(), puzzle.picture(&Session::new(&*puzzle).unwrap().solve().unwrap().unwrap())));
    }
    assert_current("puzzles.md", |page| page.split("| kind |").next().unwrap().to_owned() + &table);
    assert_current("puzzles.svg", |_| svg_sheet(&gallery, 8));
}
