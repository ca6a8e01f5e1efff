//! What is read from files and arguments, and what is written to files.

mod support;

use cpz::puzzles::{Booklet, Glyph, Grade, Grid, Kind, Paper, Picture, Size};
use std::collections::BTreeMap;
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
    assert!(cpz(&url.replace("tents", "tapa"), "").stderr.contains("`tapa`"));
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
        let run = cpz_in(&folder, &format!("tents {args} --force"), "");
        assert!(run.exit == 2 && run.stderr.contains("is an input"), "{run:?}");
        assert_eq!(fs::read_to_string(folder.join(input)).unwrap(), TENTS);
    }
    let stdin = fs::File::open(folder.join("in.txt")).unwrap();
    let redirected = command("tents bench --plot in.txt").current_dir(&folder).stdin(stdin).output().unwrap();
    assert_eq!(redirected.status.code(), Some(2));
}

/// Each file's name and content.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap())).collect()
}

/// Every way to write `out-1.svg`, after the kind of file that it writes.
const WRITERS: [(&str, &str); 12] = [
    ("sheet", "tents show in.txt --booklet out"),
    ("pdf", "booklet -o out-1.svg tents in.txt"),
    ("plot", "tents bench in.txt --seeds 1 --plot out-1.svg"),
    ("plot", "report runs.jsonl --scatter out-1.svg"),
    ("plot", "tents in.txt --search-plot out-1.svg"),
    ("csv", "fzn bench in.fzn --seeds 1 --csv out-1.svg"),
    ("csv", "report runs.jsonl --csv out-1.svg"),
    ("trace", "tents count in.txt --trace out-1.svg"),
    ("trace", "fzn in.fzn --trace out-1.svg"),
    ("runs", "tents bench in.txt --seeds 1 --save out-1.svg"),
    ("runs", "fzn bench in.fzn --seeds 1 --save out-1.svg"),
    ("runs", "report runs.jsonl --save out-1.svg"),
];

/// A folder with the inputs of [`WRITERS`].
fn folder_of_inputs(name: &str) -> PathBuf {
    let folder = folder(name);
    fs::write(folder.join("in.txt"), TENTS).unwrap();
    fs::write(folder.join("in.fzn"), "var 1..2: x :: output_var; solve satisfy;").unwrap();
    assert_eq!(cpz_in(&folder, "tents bench in.txt --seeds 1 --save runs.jsonl", "").exit, 0);
    folder
}

#[test]
fn without_force_an_output_replaces_only_its_own_kind_and_never_saved_runs() {
    let folder = folder_of_inputs("kinds");
    let out = folder.join("out-1.svg");
    let mut old_files = BTreeMap::from([("text", TENTS.into()), ("svg", "<svg/>".into()), ("empty", Vec::new())]);
    old_files.insert("other pdf", "%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>".into());
    for (kind, args) in WRITERS {
        fs::write(&out, "notes").unwrap();
        assert_eq!(cpz_in(&folder, &format!("{args} --force"), "").exit, 0, "{args}");
        old_files.insert(kind, fs::read(&out).unwrap());
        assert_ne!(old_files[kind], b"notes", "{args}");
    }
    for (kind, args) in WRITERS {
        for (&old_kind, old) in &old_files {
            fs::write(&out, old).unwrap();
            let before = contents(&folder);
            let run = cpz_in(&folder, args, "");
            if old_kind == "empty" || (old_kind == kind && kind != "runs") {
                assert!(run.exit == 0 && contents(&folder).keys().eq(before.keys()), "{args}, {old_kind}: {run:?}");
            } else {
                assert!(run.exit == 2 && run.stderr.contains("only with --force"), "{args}, {old_kind}: {run:?}");
                assert!(run.stdout.is_empty() && contents(&folder) == before, "{args}, {old_kind}");
            }
        }
    }
}

#[test]
fn a_command_that_fails_midway_leaves_the_old_files_whole() {
    let folder = folder_of_inputs("midway");
    assert_eq!(cpz_in(&folder, "fzn in.fzn --trace trace --search-plot plot", "").exit, 0);
    assert_eq!(cpz_in(&folder, "tents show in.txt --booklet b --labels", "").exit, 0);
    let before = contents(&folder);
    for args in ["tents count in.txt in.fzn --trace trace --search-plot plot", "tents show in.txt in.fzn --booklet b"] {
        assert_eq!(cpz_in(&folder, args, "").exit, 2);
        assert!(contents(&folder) == before, "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn new_runs_outlive_a_failure_beside_the_old_ones() {
    let folder = folder_of_inputs("beside");
    let old = fs::read(folder.join("runs.jsonl")).unwrap();
    let run = cpz_in(&folder, "fzn bench in.fzn --save runs.jsonl --force --csv /dev/full", "");
    assert!(run.exit == 2 && fs::read(folder.join("runs.jsonl")).unwrap() == old);
    let new = contents(&folder).into_keys().find(|name| name.extension().unwrap() == "partial").unwrap();
    assert!(run.stderr.contains(new.to_str().unwrap()), "{run:?}");
    assert_eq!(cpz_in(&folder, &format!("report {}", new.display()), "").stderr, "");
}

#[test]
fn a_closed_pipe_still_puts_the_new_file_in_place() {
    let folder = folder_of_inputs("closed");
    assert_eq!(cpz_in(&folder, "report runs.jsonl --csv table", "").exit, 0);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(command("fzn bench in.fzn --csv table").current_dir(&folder).stdout(writer).status().unwrap().success());
    assert!(fs::read_to_string(folder.join("table")).unwrap().contains("in.fzn"));
    assert_eq!(contents(&folder).len(), 4);
}

#[test]
#[cfg(unix)]
fn an_output_goes_through_links_and_devices_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_of_inputs("links");
    let (real, link) = (folder.join("real"), folder.join("link"));
    symlink("real", &link).unwrap();
    assert!(cpz_in(&folder, "report runs.jsonl --csv real --plot link", "").stderr.contains("the same file"));
    assert!(!real.exists());
    assert_eq!(cpz_in(&folder, "report runs.jsonl --csv link", "").exit, 0);
    assert_eq!(real.metadata().unwrap().permissions(), folder.join("in.txt").metadata().unwrap().permissions());
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    assert_eq!(cpz_in(&folder, "fzn bench in.fzn --csv link", "").exit, 0);
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("in.fzn"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    let args = "report runs.jsonl --csv /dev/stdout --save /dev/null --plot /dev/null";
    let piped = cpz_in(&folder, args, "").stdout;
    assert!(piped.starts_with("heuristic,puzzle") && piped.contains("virtual best"));
    assert!(command(args).current_dir(&folder).stdout(fs::File::create(&real).unwrap()).status().unwrap().success());
    assert_eq!(fs::read_to_string(&real).unwrap(), piped);
}

/// The folder is the home folder too, so that the preferences of whoever runs the tests stay as they are.
fn install_in(folder: &Path, flags: &str) -> Finished {
    let mut install = command(&format!("fzn --install .{flags}"));
    support::finish(support::start(install.current_dir(folder).env("HOME", folder).env("APPDATA", folder)), "")
}

#[test]
fn an_installation_adds_one_default_to_the_preferences_and_keeps_the_rest() {
    let folder = folder("preferences");
    let path = folder.join(if cfg!(windows) { "MiniZinc" } else { ".minizinc" }).join("Preferences.json");
    let read = || serde_json::from_slice::<serde_json::Value>(&fs::read(&path).unwrap()).unwrap();
    let own = ["org.cpz.cpz", "--no-half-reifications", ""];
    assert!(install_in(&folder, "").stderr.contains("added --no-half-reifications"));
    assert_eq!(read(), serde_json::json!({"solverDefaults": [own]}));

    fs::write(&path, r#"{"tagDefaults": [["", "a"]], "solverDefaults": [["a", "-p", "2"]]}"#).unwrap();
    assert!(install_in(&folder, "").exit == 0 && !install_in(&folder, "").stderr.contains("added"));
    assert_eq!(read(), serde_json::json!({"tagDefaults": [["", "a"]], "solverDefaults": [["a", "-p", "2"], own]}));

    for damaged in ["{ % mine", "[]", r#"{"solverDefaults": 1}"#] {
        fs::write(&path, damaged).unwrap();
        assert!(install_in(&folder, " --force").stderr.contains("give MiniZinc --no-half-reifications yourself"));
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn an_installation_replaces_only_an_earlier_one() {
    let folder = folder("install");
    let install = |flags| install_in(&folder, flags).exit;
    let library = folder.join("cpz-mznlib/redefinitions.mzn");
    fs::write(folder.join("cpz.msc"), r#"{"id": "org.example.other"}"#).unwrap();
    assert!(install("") == 2 && !library.exists());
    assert_eq!([install(" --force"), install(" -a"), install(" --no-learning")], [0, 2, 2]);
    fs::write(&library, "% of an earlier release").unwrap();
    assert!(install("") == 0 && fs::read_to_string(&library).unwrap().contains("predicate"));
    fs::remove_file(folder.join("cpz.msc")).unwrap();
    fs::write(&library, "% someone's own").unwrap();
    assert_eq!(install(""), 2);
}

#[test]
fn a_booklet_deletes_no_sheet_and_names_the_stale_ones() {
    let folder = folder("booklet");
    let print = |puzzles| cpz_in(&folder, "tents show --booklet b --per-sheet 1", &TENTS.repeat(puzzles));
    fs::write(folder.join("b-3.svg"), "<svg/>").unwrap();
    assert_eq!(print(2).stderr, "");
    let before = contents(&folder);
    assert!(print(3).stderr.contains("b-3.svg is not a sheet that cpz wrote") && contents(&folder) == before);
    let Finished { exit, stderr, .. } = print(1);
    assert!(exit == 0 && stderr.contains("b-2.svg") && stderr.contains("b-answers-2.svg"), "{stderr}");
    assert!(!stderr.contains("b-3.svg") && contents(&folder).keys().eq(before.keys()));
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
    assert!(String::from_utf8_lossy(&pdf).contains("/MediaBox [0 0 612 792]"));
    let lines = lines_of_pdf(&pdf);
    for text in ["Tents", "1. Tents, easy", "2. Tents, easy", "Akari", "3. Akari, easy", "Answers"] {
        assert_eq!(lines.iter().filter(|line| *line == text).count(), 1, "{text} in {lines:?}");
    }
}

/// The texts of a PDF, by the characters that its fonts give for their codes.
fn lines_of_pdf(pdf: &[u8]) -> Vec<String> {
    let document = lopdf::Document::load_mem(pdf).unwrap();
    let mut lines = Vec::new();
    for page in document.get_pages().into_values() {
        let fonts = document.get_page_fonts(page).unwrap();
        let mut letters = String::new();
        for operation in document.get_and_decode_page_content(page).unwrap().operations {
            if operation.operator == "Tf" {
                let map = fonts[operation.operands[0].as_name().unwrap()].get_deref(b"ToUnicode", &document).unwrap();
                let map = String::from_utf8_lossy(&map.as_stream().unwrap().content);
                letters = map.split_once("beginbfchar").unwrap().1.into();
            } else if operation.operator == "Tj" {
                let letter = |code: &[u8]| {
                    let (_, rest) = letters.split_once(&format!("\n<{:02X}{:02X}> <", code[0], code[1])).unwrap();
                    char::from_u32(u32::from_str_radix(&rest[..4], 16).unwrap()).unwrap()
                };
                lines.push(operation.operands[0].as_str().unwrap().chunks(2).map(letter).collect());
            }
        }
    }
    lines
}

#[test]
fn a_booklet_for_the_press_has_its_fonts_its_credits_and_only_black() {
    let folder = folder("press");
    let print = |flags: &str| cpz_in(&folder, &format!("booklet -o b.pdf {flags} tents -"), &TENTS.repeat(2));
    assert_eq!(print("--black --title Weekend --byline Editors --date Saturday --date Sunday").exit, 0);
    let pdf = fs::read(folder.join("b.pdf")).unwrap();
    let lines = lines_of_pdf(&pdf);
    for text in ["Weekend", "Editors · Saturday", "Editors · Sunday"] {
        assert!(lines.iter().any(|line| line == text), "{text} in {lines:?}");
    }
    let has_colour = || String::from_utf8_lossy(&fs::read(folder.join("b.pdf")).unwrap()).contains(" rg\n");
    assert!(!has_colour() && String::from_utf8_lossy(&pdf).matches("/FontFile2").count() == 2);
    assert!(print("--paper a4").exit == 0 && has_colour());
    assert!(print("--date a --date b --date c").stderr.contains("once for each puzzle (2)"));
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
    for refused in [pdf("A", "B", "2猫"), pdf("A猫", "B", "2"), pdf("A", "Go 猫", "2")] {
        assert!(refused.unwrap_err().contains("'猫' (U+732B)"));
    }
    assert!(pdf("שלום", "B", "2").is_err());
    let drawn = pdf("A", "€’é—−Ÿ→Ж", "2").unwrap();
    assert!(lines_of_pdf(&drawn).contains(&"€’é—−Ÿ→Ж".into()));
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
    let cases = [("##.\r\n###\r\n", "", true), ("#.\n.#\n", " --exact", false), ("#.\n.#\n", "", true)];
    for (picture, flags, is_unique) in cases {
        let run = cpz(&format!("nonogram generate --picture - --protocol json{flags}"), picture);
        assert!(run.stdout.contains(&format!("\"unique\":{is_unique}")), "{run:?}");
        assert_eq!(cpz("nonogram count --protocol grid", &run.stdout).stdout, if is_unique { "1\n" } else { "2\n" });
    }
}

#[test]
fn an_image_gives_the_same_nonogram_as_its_rows() {
    let folder = folder("image");
    // Each cell is four pixels a side, and the light ones are transparent black.
    let is_dark = |x: u32, y: u32| x < 8 || y >= 4;
    let png = image::RgbaImage::from_fn(12, 8, |x, y| image::Rgba([0, 0, 0, if is_dark(x, y) { 255 } else { 0 }]));
    png.save(folder.join("a.png")).unwrap();
    let expected = cpz("nonogram generate --picture -", "##.\n###\n").stdout;
    assert_eq!(cpz_in(&folder, "nonogram generate --picture a.png --size 3x2", "").stdout, expected);
    assert_eq!(cpz("nonogram generate --picture -", "P1\n3 2\n1 1 0\n1 1 1\n").stdout, expected);

    let cut_off = cpz("nonogram generate --picture -", "P1\n3 2\n1 1\n");
    assert!(cut_off.exit == 2 && cut_off.stderr.contains("expected a PNG or a PBM"), "{cut_off:?}");
    let too_wide = cpz("nonogram generate --picture -", format!("P1\n101 1\n{}\n", "1 ".repeat(101)));
    assert!(too_wide.exit == 2 && too_wide.stderr.contains("--size"), "{too_wide:?}");
}

#[test]
fn a_board_that_is_refused_gets_no_count() {
    let run = cpz("hidato count", r#"{"kind":"hidato","size":"50x50","clues":{}}"#);
    assert!(run.stdout.is_empty() && run.stderr.contains("limit"), "{run:?}");
}
