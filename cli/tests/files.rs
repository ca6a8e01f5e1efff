//! What is read from files and arguments, and what is written to files.

mod support;

use cpz::puzzles::{Booklet, Glyph, Grade, Grid, Kind, Paper, Picture, Size};
use std::fs;
use std::path::{Path, PathBuf};
use support::{Finished, command, cpz, finish, start};

const TENTS: &str = "5x4:fbf_a_,1,1,1,0,2,2,0,2,1\n";

/// An empty folder for one test.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn cpz_in(folder: &Path, args: &str, input: &str) -> Finished {
    finish(start(command(args).current_dir(folder)), input)
}

#[test]
fn a_url_names_its_puzzle() {
    let url = cpz("tents convert --to puzzlink", TENTS).stdout;
    let url = url.trim();
    let answer = cpz("tents", TENTS);
    assert_eq!(cpz(url, ""), answer);
    assert_eq!(cpz(&format!("solve https://example.org/js/tents.html#{}", TENTS.trim()), ""), answer);
    assert_eq!(cpz(&format!("count {url}"), "").stdout, "1\n");
    assert!(cpz(&format!("sudoku {url}"), "").stderr.contains("a sudoku puzzle, found `tents`"));
    assert!(cpz(&url.replace("tents", "fillomino"), "").stderr.contains("`fillomino`"));
}

#[test]
fn remarks_may_stand_anywhere_among_puzzles_and_records() {
    let input = format!("# two\nMonday\n{TENTS}-----\n{{\"input\": {TENTS:?}}}\n# the end\n");
    let Finished { exit, stdout, .. } = cpz("tents count --threads 1000", input);
    assert_eq!((exit, &*stdout), (0, "1\n1\n"));
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = folder("overwrite");
    for (input, args) in [("in.txt", "bench in.txt --csv ./in.txt"), ("a-1.svg", "show a-1.svg --booklet a")] {
        fs::write(folder.join(input), TENTS).unwrap();
        let run = cpz_in(&folder, &format!("tents {args}"), "");
        assert!(run.exit == 2 && run.stderr.contains("is an input"), "{run:?}");
        assert_eq!(fs::read_to_string(folder.join(input)).unwrap(), TENTS);
    }
    let stdin = fs::File::open(folder.join("in.txt")).unwrap();
    let redirected = command("tents bench --plot in.txt").current_dir(&folder).stdin(stdin).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));
}

#[test]
fn a_booklet_replaces_and_removes_only_its_own_sheets() {
    let folder = folder("booklet");
    let print = |puzzles| cpz_in(&folder, "tents show --booklet b --per-sheet 1", &TENTS.repeat(puzzles));
    fs::write(folder.join("b-4.svg"), "<svg/>").unwrap();
    assert_eq!([print(3).exit, print(1).exit], [0, 0]);
    assert!(print(4).stderr.contains("b-4.svg is not a sheet that cpz wrote"));
    let mut names: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["b-1.svg", "b-4.svg", "b-answers-1.svg"]);
}

#[test]
fn check_says_when_grids_are_missing() {
    let folder = folder("check");
    fs::write(folder.join("three.txt"), TENTS.repeat(3)).unwrap();
    let run = cpz_in(&folder, "tents check three.txt -", &cpz("tents", TENTS).stdout);
    assert_eq!((run.exit, &*run.stdout), (2, "correct\n"));
    assert_eq!(run.stderr, "cpz: <stdin> has fewer grids than there are puzzles: none for puzzle 2\n");
}

#[test]
fn a_pdf_booklet_mixes_kinds_and_gives_each_its_rules_once() {
    let folder = folder("pdf");
    fs::write(folder.join("tents.txt"), TENTS).unwrap();
    let run = cpz_in(&folder, "booklet -o b.pdf --paper letter tents tents.txt akari - tents tents.txt", "3x1\n.#.\n");
    assert_eq!((run.exit, &*run.stderr), (0, ""));
    let pdf = fs::read(folder.join("b.pdf")).unwrap();
    let pdf = String::from_utf8_lossy(&pdf);
    assert!(pdf.starts_with("%PDF-") && pdf.contains("/MediaBox [0 0 612 792]"));
    for text in ["(Tents)", "(1. Tents, easy)", "(2. Tents, easy)", "(Akari)", "(3. Akari, easy)", "(Answers)"] {
        assert_eq!(pdf.matches(text).count(), 1, "{text}");
    }
}

#[test]
fn a_pdf_booklet_is_written_only_if_every_puzzle_has_one_answer() {
    let folder = folder("no-pdf");
    for (puzzle, exit, why) in [("2x1\n..\n", 2, "several answers"), ("2x1\n.2\n", 1, "no answer")] {
        let run = cpz_in(&folder, "booklet -o b.pdf akari -", puzzle);
        assert!(run.exit == exit && run.stderr.contains(why), "{run:?}");
        assert!(!folder.join("b.pdf").exists());
    }
}

#[test]
fn a_pdf_draws_each_character_or_names_the_one_that_its_font_lacks() {
    let pdf = |title: &'static str, rules: &'static str, cell: &str| {
        let kind = Kind::new("arrows", "").printed_as(title, rules);
        let picture = || Picture::new(Grid::filled(Size::square(1), Glyph::text(cell)));
        let mut booklet = Booklet::default();
        booklet.add(&kind, Grade::Easy, picture(), picture());
        booklet.pdf(Paper::A4)
    };
    for refused in [pdf("A", "B", "2→"), pdf("A→", "B", "2"), pdf("A", "Go →", "2")] {
        assert!(refused.unwrap_err().contains("'→' (U+2192)"));
    }
    let drawn = pdf("A", "€’é—−Ÿ", "2").unwrap();
    assert!(String::from_utf8_lossy(&drawn).contains("<8092E997969F>"));
}

#[test]
fn a_pdf_has_the_characters_of_every_kind() {
    for kind in cpz::Registry::builtin().kinds() {
        let mut booklet = command(&format!("booklet -o - {} -", kind.name));
        let mut generate = start(&mut command(&format!("{} generate", kind.name)));
        let run = booklet.stdin(generate.stdout.take().unwrap()).output().unwrap();
        assert!(generate.wait().unwrap().success() && run.status.success(), "{}: {run:?}", kind.name);
    }
}

#[test]
fn a_nonogram_from_a_picture_says_whether_it_is_unique() {
    for (picture, is_unique) in [("##.\r\n###\r\n", true), ("#.\n.#\n", false)] {
        let run = cpz("nonogram generate --picture - --protocol json", picture);
        assert!(run.stdout.contains(&format!("\"unique\":{is_unique}")), "{run:?}");
        assert_eq!(cpz("nonogram count --protocol grid", &run.stdout).stdout, if is_unique { "1\n" } else { "2\n" });
    }
}
