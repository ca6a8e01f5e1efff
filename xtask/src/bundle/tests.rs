//! Each pass on a small text. `tests/bundles.rs` builds the real bundles and plays with them.

use super::*;
use std::process::Command;

fn parse(source: &str) -> syn::File {
    let mut file = syn::parse_file(source).unwrap();
    macros::to_calls(&mut file).unwrap();
    file
}

/// What the file prints, compiled as edition 2021.
fn output(file: &syn::File) -> String {
    let folder = tempfile::tempdir().unwrap();
    let source = print::print(file);
    std::fs::write(folder.path().join("a.rs"), &source).unwrap();
    let compiler = Command::new("rustc").args(["--edition=2021", "a.rs"]).current_dir(&folder).output().unwrap();
    assert!(compiler.status.success(), "{source}{}", String::from_utf8_lossy(&compiler.stderr));
    String::from_utf8(Command::new(folder.path().join("a")).output().unwrap().stdout).unwrap()
}

#[test]
fn the_printer_keeps_only_the_spaces_and_commas_that_matter() {
    let file = parse("fn f<'a>(a: &'a i8, b: i8,) -> (bool,) { 'x: loop { break 'x (*a / *a < -b & &b,) } }");
    assert_eq!(print::print(&file), "fn f<'a>(a:&'a i8,b:i8)->(bool,){'x:loop{break 'x(*a/ *a< -b& &b,)}}\n");
}

#[test]
fn names_in_a_format_string_become_arguments() {
    let mut file = parse(
        r#"fn main() {
            let (word, width) = ("w", 3);
            print!("{{{word}}} {} {word:?} {word:>width$} {width:0width$}|", 1);
            print!("{1} {0} {last}", "a", "b", last = width);
        }"#,
    );
    rename::shorten(&mut file).unwrap();
    assert_eq!(output(&file), r#"{w} 1 "w"   w 003|b a 3"#);
}

#[test]
fn a_cfg_that_is_not_on_an_item_for_tests_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lib.rs");
    for source in ["fn f() { #[cfg(test)] g(); }", "#[cfg(not(test))] fn f() {}"] {
        std::fs::write(&path, source).unwrap();
        let error = load::read_module(&path).err().unwrap();
        assert!(error.to_string().ends_with("`cfg` may only mark an item for tests"));
    }
}

#[test]
fn an_item_in_a_function_still_hides_that_of_its_module() {
    let mut file = parse(r#"mod one { const N: u8 = 1; fn main() { const N: u8 = 2; print!("{N}") } }"#);
    flatten::flatten(&mut file);
    assert_eq!(output(&file), "2");
}

#[test]
fn the_else_of_a_let_chain_does_not_see_its_variables() {
    let mut file =
        parse(r#"fn main() { let x = 7; print!("{}", if let Some(x) = Some(0) && x > 0 { x } else { x }) }"#);
    edition::lower(&mut file);
    assert_eq!(output(&file), "7");
}

#[test]
fn a_tail_expression_may_borrow_a_local_variable() {
    let mut file = parse(
        r#"fn length() -> usize { let text = std::cell::RefCell::new("abc"); text.borrow().len() }
        fn main() { print!("{}", length()) }"#,
    );
    edition::lower(&mut file);
    assert_eq!(output(&file), "3");
}

#[test]
fn flattening_keeps_what_each_name_means() {
    let mut file = parse(
        r#"mod one {
            pub mod size { pub fn size() -> u8 { 1 } pub enum Side { Left, Right } }
            pub use size::{size, Side::*};
            pub struct Sized { pub size: u8 }
        }
        mod two {
            use one::*;
            use std::fmt::Write;
            fn size() -> u8 { 2 }
            fn main() {
                let mut text = String::new();
                write!(text, "{} {} {}", size(), one::size(), matches!(Left, Right)).unwrap();
                let size = 3;
                let Sized { size } = Sized { size };
                print!("{text} {size}");
            }
        }"#,
    );
    flatten::flatten(&mut file);
    assert_eq!(output(&file), "2 1 false 3");
}

#[test]
fn let_chains_and_captured_lifetimes_work_in_the_older_edition() {
    let mut file = parse(
        r#"fn doubled(items: &[u8]) -> impl Iterator<Item = u8> { items.iter().map(|item| 2 * item) }
        fn main() {
            let mut items = doubled(&[1, 2, 3, 4, 5]);
            while let Some(item) = items.next() && item < 8 {
                if item > 2 && let Some(rest) = 4u8.checked_sub(item) { print!("{rest}") } else { print!("-") }
            }
        }"#,
    );
    edition::lower(&mut file);
    assert_eq!(output(&file), "-0-");
}

#[test]
fn a_method_is_dropped_even_if_another_of_its_name_is_used() {
    let mut file = parse(
        "struct A; struct B; impl A { fn run(&self) {} } impl B { fn run(&self) { only_b() } } fn only_b() {}
        fn main() { let _ = B; A.run() }",
    );
    dead_code::drop_unused(&mut file).unwrap();
    assert_eq!(print::print(&file), "struct A;\nstruct B;\nimpl A{fn run(&self){}}\nfn main(){let _=B;A.run()}\n");
}

#[test]
fn names_are_shortened_unless_a_standard_type_has_them_too() {
    let mut file = parse(
        r#"struct Stack { items: Vec<usize> }
        impl Stack {
            fn len(&self) -> usize { self.items.len() }
            fn topmost(&self) -> Option<usize> { self.items.last().copied() }
        }
        fn main() { let stack = Stack { items: vec![7] }; print!("{} {:?}", stack.len(), stack.topmost()) }"#,
    );
    rename::shorten(&mut file).unwrap();
    assert_eq!(output(&file), "1 Some(7)");
    let source = print::print(&file);
    assert!(source.contains("fn len"));
    assert!(["Stack", "stack", "items", "topmost"].iter().all(|name| !source.contains(name)), "{source}");
}

#[test]
fn a_function_is_emptied_if_it_takes_what_nothing_callable_makes() {
    let functions = "struct Key(u8); impl Key { fn next(self) -> Self { Self(self.0 + 1) } } fn open(key: &Key) { 7; }";
    let by_constant = "impl Key { const FIRST: Key = Self(0); }";
    for (maker, is_kept) in [("", false), ("fn first() -> Key { Key(0) }", true), (by_constant, true)] {
        let mut file = parse(&format!("{functions} {maker}"));
        unmade::empty_uncallable(&mut file);
        let source = print::print(&file);
        assert_eq!([source.contains("7;"), source.contains("+1")], [is_kept; 2], "{source}");
    }
}

#[test]
fn only_the_branch_for_fixed_clues_stays() {
    let body = "if rules.clues_are_fixed() { 1; } else { 2; } if !rules.clues_are_fixed() { 3; } if other() { 4; }";
    let mut file = parse(&format!("fn post() {{ {body} }}"));
    fixed_clues::fold(&mut file);
    assert_eq!(print::print(&file).matches(char::is_numeric).collect::<String>(), "14");
}

#[test]
fn a_method_does_the_same_with_an_alias_for_its_receiver() {
    let method =
        "fn grow(&mut self) -> &u8 { self.0 += self.0 * self.0; let more = || self.0 + 1; self.0 = more(); &self.0 }";
    let mut file = parse(&format!("struct N(u8); impl N {{ {method} }} fn main() {{ print!(\"{{}}\", N(2).grow()) }}"));
    receiver::alias(&mut file);
    assert_eq!(print::print(&file).matches("self").count(), 2);
    assert_eq!(output(&file), "7");
}

#[test]
fn an_operator_goes_unless_it_is_used() {
    let items = "struct Term; struct Total; impl std::ops::Neg for Term { type Output = Total; fn neg(self) -> Total { Total } }";
    for (statement, is_kept) in [("Term;", false), ("-Term;", true)] {
        let mut file = parse(&format!("{items} fn main() {{ {statement} }}"));
        dead_code::drop_unused_operators(&mut file).unwrap();
        assert_eq!(print::print(&file).contains("Total"), is_kept);
    }
}

#[test]
fn a_kind_without_the_format_is_refused() {
    let error = bundle(crate::workspace(), "sudoku").unwrap_err();
    assert_eq!(error.to_string(), "expected a kind with a `codingame` format (battleship, magnets), found `sudoku`");
}

#[test]
fn a_bundle_past_the_limit_is_refused_with_its_size() {
    assert!(check_size(&"é".repeat(LIMIT)).is_ok());
    let error = check_size(&"a".repeat(LIMIT + 1)).unwrap_err();
    assert_eq!(error.to_string(), "the bundle has 100001 characters, and CodinGame takes at most 100000");
}

#[test]
fn main_can_call_a_reader_that_is_private_to_the_module_of_its_format() {
    let mut file = parse(
        r#"mod cpz_puzzles { mod kinds { mod towers { mod formats {
            fn format() { Format::new("codingame", begins, read, write) }
        } } } }"#,
    );
    entry::add_main(&mut file, "towers").unwrap();
    let source: String = print::print(&file).split_whitespace().collect();
    assert!(source.ends_with("fnmain(){player::run(read,write)}}}}}"), "{source}");
}
