//! The docs' examples are true. `TRYCMD=overwrite` brings their output up to date.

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
