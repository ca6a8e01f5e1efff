//! The docs' examples are true. `TRYCMD=overwrite` brings their output up to date.

#[test]
fn console_examples_print_what_they_show() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn the_tutorial_quotes_its_examples() {
    let tutorial = include_str!("../../docs/adding-a-puzzle.md");
    let example = [include_str!("../examples/binairo.rs"), include_str!("../examples/simple_loop.rs")].concat();
    let blocks: Vec<&str> = tutorial.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(blocks.len() > 3);
    for block in blocks {
        assert!(example.contains(block), "not in the example:\n{block}");
    }
}
