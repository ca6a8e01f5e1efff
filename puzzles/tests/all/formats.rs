//! Reading and writing.

use super::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

/// A puzzle of each kind in each of its formats.
static SAMPLES: LazyLock<Vec<(&Kind, String)>> = LazyLock::new(|| {
    let texts = |kind: &'static Kind| {
        let mut request = Request::new(kind.size, Grade::Easy);
        request.keep_lines = true;
        let puzzle = kind.generate(&request, 0, &Limits::default()).unwrap();
        kind.formats.iter().map(move |format| (kind, format.write(&*puzzle).unwrap()))
    };
    REGISTRY.kinds().iter().flat_map(texts).collect()
});

fn convert(name: &str, text: &str, to: &str) -> Result<String, String> {
    let puzzle = kind(name).parse(text).map_err(|error| error.to_string())?;
    kind(name).format_named(to).unwrap().write(&*puzzle)
}

/// At some place in a text, takes out a few letters and puts in others.
#[derive(Debug)]
struct Edit {
    at: Index,
    removed: usize,
    inserted: String,
}

fn edit() -> impl Strategy<Value = Edit> {
    let inserted = "[-0-9a-zLRTB*+./,:#<>^_ \né]{0,2}|9{18,20}";
    (any::<Index>(), 0..3usize, inserted).prop_map(|(at, removed, inserted)| Edit { at, removed, inserted })
}

fn damaged(text: &str, edits: Vec<Edit>) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for edit in edits {
        let start = edit.at.index(letters.len());
        let end = letters.len().min(start + edit.removed);
        letters.splice(start..end, edit.inserted.chars());
    }
    letters.into_iter().collect()
}

fn config() -> Config {
    Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn damaged_text_is_refused_or_reads_back_the_same(sample: Index, edits in prop::collection::vec(edit(), 1..3)) {
        let (kind, text) = sample.get(&SAMPLES);
        let Ok(puzzle) = kind.parse(&damaged(text, edits)) else { return Ok(()) };
        if let Some(answer) = Session::new(&*puzzle).unwrap().solve().unwrap() {
            prop_assert!(passes(&*puzzle, &answer));
        }
        for format in &kind.formats {
            if let Ok(written) = format.write(&*puzzle) {
                prop_assert_eq!(format.write(&*kind.parse(&written).unwrap()), Ok(written));
            }
        }
    }
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    let habits: [fn(&str) -> String; 12] = [
        |text| text.replace('\n', "\r"),
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{}", text.trim_end()),
        |text| format!("\n{}", text.replace('\n', "\n\n")),
        |text| text.lines().map(|line| format!("\t {line}  \n")).collect(),
        |text| text.replace(' ', "\t"),
        |text| text.replace(' ', ", "),
        |text| format!("Week 12: from the attic\n{text}"),
        |text| format!("# one\n#Atwo\n=====\nNo. 7\nby a friend of mine\n-----\n{text}====\n// the end\n"),
        |text| text.lines().map(|line| format!("# so vox\n{line}\n")).collect(),
        |text| format!("# {}\n{text}", text.lines().next().unwrap()),
        |text| format!("12.03.2024\n\n{text}"),
    ];
    for (kind, text) in SAMPLES.iter() {
        for saved in habits.map(|habit| habit(text)) {
            let puzzle = kind.parse(&saved).unwrap_or_else(|error| panic!("{error}\n{saved}"));
            assert_eq!(text_of(kind, &*puzzle), text_of(kind, &*kind.parse(text).unwrap()));
        }
    }
}

#[test]
fn formats_spell_a_puzzle_as_their_owners_do() {
    let magnets = "3\n3\n2 1 1\n-1 -1 2\n-1 -1 -1\n0 -1 -1\nAAB\nCxB\nCDD\n";
    assert_eq!(convert("magnets", magnets, "tatham").unwrap(), "3x3:..2,211,0..,...,LRTT*BBLR\n");
    assert_eq!(
        convert("magnets", magnets, "puzzlink").unwrap(),
        "https://puzz.link/p?magnets/3/3/0j2g2g1g1f0pg00010\n"
    );
    let ships = "3\n2 0 1\n2 1 0\n2\n2 1\n^..\n.x.\n...\n";
    assert_eq!(convert("battleship", ships, "csc384").unwrap(), "210\n201\n1100\n^00\n0.0\n000\n");
    assert_eq!(
        convert("battleship", ships, "puzzlink").unwrap(),
        "https://puzz.link/p?battleship/3/3/2012101i0j/2/11g/21o\n"
    );
    let far_apart = "9x9:zzye,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0\n";
    assert_eq!(convert("tents", &far_apart.replace("zzye", "zzz_e"), "tatham").unwrap(), far_apart);
}

#[test]
fn a_typed_grid_has_its_url_and_its_id() {
    let cases = [
        ("starbattle", "3x2 1\nA A B\nC B B\n", "starbattle/3/2/1/co", None),
        ("akari", "3x2\n1 . .\n# . 0\n", "akari/3/2/b.ga", Some("3x2:1bBa0")),
        ("kakuro", "3x3\n  #   #  3\\\n  # 1\\2   .\n \\21   .   .\n", "kakuro/2/2/12m3B", None),
        ("hitori", "2x2\n1 2\n2 2\n", "hitori/2/2/1222", Some("2x2:1222")),
        ("nurikabe", "3x1\n17  .  ?\n", "nurikabe/3/1/-11g.", None),
        ("slitherlink", "3x2\n3 . 2\n. . .\n", "slither/3/2/8cg", Some("3x2t0:3a2c")),
        ("masyu", "2x2\nW .\nB W\n", "masyu/2/2/b9", Some("2x2:WaBW")),
        ("hashi", "3x1\n2 . 2\n", "hashi/3/1/2g2", Some("3x1m2:2a2")),
    ];
    for (name, grid, url, id) in cases {
        assert_eq!(convert(name, grid, "puzzlink").unwrap(), format!("https://puzz.link/p?{url}\n"));
        if let Some(id) = id {
            assert_eq!(convert(name, grid, "tatham").unwrap().trim_end(), id);
        }
    }
}

#[test]
fn what_cannot_be_read_or_written_is_named() {
    let cases = [
        ("magnets", "2\n1\n-1\n-1 -1\n-1\n-1 -1\n+-\n", "tatham", "`+` at r1c1, among the poles"),
        ("magnets", "2\n1\n-1\n-1 -1\n-1\n-1 -1\n+x\n", "puzzlink", "`+` at r1c1, among the poles"),
        ("magnets", "https://puzz.link/p?magnets/3/1/n0", "tatham", "region at r1c2, found more"),
        ("magnets", "101x2:.", "tatham", "100"),
        ("battleship", "https://puzz.link/p?battleship/3/2/kl/1/11g", "codingame", "not square"),
        ("battleship", "https://puzz.link/p?battleship/2/2/j.i/1/11g", "codingame", "unknown shape"),
        ("battleship", "https://puzz.link/p?battleship/2/2/jj/1/11g", "csc384", "no marker"),
        ("battleship", "https://puzz.link/p?battleship/2/2/j7i/1/11g", "codingame", "bent"),
        ("battleship", "https://puzz.link/p?battleship/2/2/jj/1/22s", "codingame", "bent"),
        ("sudoku", "1 2 3 4 5\n", "grid", "not prime"),
        ("sudoku", "1 . . .\n. 5 . .\n", "grid", "line 2: expected a number up to 4 or `.`, found `5`"),
        ("nonogram", "width 1\nheight 2\nrows\n1\ncolumns\n1\n", "non", "line 5: expected line 2 of the 2 rows"),
        (
            "nonogram",
            "width 1\nheight 3\nrows\n\n\n1\n\n1\ncolumns\n1\n",
            "non",
            "line 9: expected line 3 of the 3 rows",
        ),
        ("nonogram", "width 1\nheight 1\nrows\n1\n1\ncolumns\n1\n", "non", "line 5: expected `columns`"),
        ("nonogram", "width 1\nheight 1\nrows\n1r\ncolumns\n1r\n", "non", "colour"),
        ("nonogram", "1x1:1/1,A", "non", "given cells"),
        ("sudoku", "https://puzz.link/p?v:/sudoku/4/4/v", "grid", "variant"),
        ("sudoku", "3x2:zj", "puzzlink", "these boxes"),
        ("sudoku", "https://example.org/js/tents.html#2x2:p", "grid", "a link to solo, found `tents`"),
        ("battleship", "https://example.org/js/tents.html#2x2:d,0,0,0,0", "codingame", "found `tents`"),
        ("tents", "https://puzz.link/p?tents/2/1/i1", "tatham", "a blank among the counts"),
        ("tents", "2x1:__!_,0,1,1", "puzzlink", "a tent that is given, as at r1c2"),
        ("starbattle", "2x1\nAB\n", "grid", "line 1: expected the number of stars after the size"),
        ("starbattle", "https://puzz.link/p?starbattle/4/4/1/00", "grid", "expected 12 walls, found 10"),
        ("akari", "2x1\n. 5\n", "grid", "line 2: expected `.`, `#` or a number from 0 to 4, found `5`"),
        ("akari", "2x1\n..\n.#\n", "grid", "line 3: expected 1 rows, as the size says"),
        ("akari", "...\n.1.\n\n...\n...\n", "grid", "cannot tell where this board ends"),
        ("kakuro", "2x2\n. 1\\\n\\1 .\n", "grid", "only blocks in the top row and the left column"),
        ("kakuro", "2x2\n# \\1\n1\\ .\n", "grid", "a block is `down\\across`"),
        ("kakuro", "3x2\n# 3\\ 46\\\n\\3 . .\n", "grid", "line 2: expected `.`, `#` or sums up to 45"),
        ("starbattle", "1x1 1 2\nA\n", "grid", "no further number after the size"),
        ("akari", "2x2\n..\n2x1\n..\n", "grid", "line 3: expected row 2 of the board"),
        ("hitori", "2x1\n1 3\n", "tatham", "the number 3"),
        ("nurikabe", "https://puzz.link/p?nurikabe/2/1/1gg", "grid", "the end of the URL"),
        ("slitherlink", "2x1t3:b", "grid", "expected the flag t0"),
        ("slitherlink", "2x1\n?.\n", "tatham", "a hidden number"),
        ("slitherlink", "https://puzz.link/p?slither/f/2/1/33", "grid", "another rule set"),
        ("masyu", "2x2:Wb", "grid", "expected 4 pearls, found 3"),
        ("hashi", "3x1m3:3a3", "grid", "expected the flag m2"),
        ("hashi", "3x1m1:1a1", "grid", "expected the flag m2, as no other rule set is supported, found `m1`"),
        ("hashi", "3x1m2L:1a1", "grid", "the flag L"),
    ];
    for (name, text, to, named) in cases {
        let message = convert(name, text, to).unwrap_err();
        assert!(message.contains(named), "{message}");
    }
    assert!(kind("tents").parse(&" ".repeat(2 << 20)).err().unwrap().message.contains("1 MiB"));
}

#[test]
fn an_id_may_have_the_flags_of_its_own_game_only() {
    let cases = [
        ("akari", "3x1:a2a", "b20s4d0 b20s2r", "t0 m2 de"),
        ("hashi", "3x1:2a2", "m2 i30e10m2d0", "t0 de b20s4d0"),
        ("hitori", "2x2:1222", "de dk", "t0 dt"),
        ("magnets", "2x1:..,.,..,.,LR", "de dtS", "dk n"),
        ("masyu", "2x2:WaBW", "de dtn", "b20s4d0 S"),
        ("nonogram", "1x1:1/1", "", "de"),
        ("slitherlink", "3x1:a2a", "t0 t0de t0dn t0dt t0dh", "m2 d0"),
        ("sudoku", "2x2:a1n", "db adu r4di m8da md2de dt", "t0 dk"),
        ("tents", "3x1:a_-_,1,0,0,1", "de dt", "S"),
    ];
    for (name, id, own, foreign) in cases {
        let with = |flags| convert(name, &id.replace(':', &format!("{flags}:")), "tatham");
        for flags in own.split(' ') {
            assert_eq!(with(flags).unwrap(), with("").unwrap());
        }
        for flags in foreign.split(' ') {
            assert!(with(flags).unwrap_err().contains(&format!("has no flag `{flags}`")), "{name} {flags}");
        }
    }
}

#[test]
fn a_title_is_told_from_a_damaged_puzzle() {
    let line = &*text_of(kind("sudoku"), &*generated(kind("sudoku"), "9", Grade::Easy, 0));
    for title in ["2024", "12.03.2024", "https://example.org/2024/12/03/1234"] {
        assert_eq!(convert("sudoku", &format!("{title}\n{line}"), "line").as_deref(), Ok(line));
    }
    assert!(convert("sudoku", &(line.replace('.', "*") + line), "line").unwrap_err().starts_with("line 1:"));

    let puzzle = kind("sudoku").parse(kind("sudoku").examples[0]).unwrap();
    let position = Reader::new("My try\n1???\n????\n????\n???4".as_bytes()).position(&*puzzle).unwrap();
    assert_eq!(position.lines(), ["1 ? ? ?", "? ? ? ?", "? ? ? ?", "? ? ? 4"]);
}

/// How many puzzles a text holds.
pub fn count_puzzles(kind: &Kind, text: &str) -> Result<usize, ReadError> {
    let mut reader = Reader::new(text.as_bytes());
    for count in 0.. {
        kind.skip_remarks(&mut reader);
        if reader.is_at_end() {
            return Ok(count);
        }
        kind.read(&mut reader, None)?;
    }
    unreachable!()
}

const TATHAM_NAMES: [(&str, &str); 13] = [
    ("sudoku", "solo"),
    ("nonogram", "pattern"),
    ("akari", "lightup"),
    ("hitori", "singles"),
    ("slitherlink", "loopy"),
    ("masyu", "pearl"),
    ("hashi", "bridges"),
    ("kurodoko", "range"),
    ("skyscrapers", "towers"),
    ("shikaku", "rect"),
    ("fillomino", "filling"),
    ("kenken", "keen"),
    ("futoshiki", "unequal"),
];

/// The samples, and other ways to write them.
fn spellings() -> Vec<(&'static Kind, String)> {
    let mut spellings = SAMPLES.clone();
    for (kind, text) in SAMPLES
        .iter()
        .filter(|(_, text)| text.starts_with(char::is_numeric) && text.contains(':') && text.lines().count() == 1)
    {
        let game = TATHAM_NAMES.iter().find(|(name, _)| *name == kind.name);
        let page = format!("https://example.org/js/{}.html#", game.map_or(kind.name, |&(_, game)| game));
        spellings.push((kind, format!("{page}{text}")));
        spellings.push((kind, page + &text.replace(':', "%3A").replace(',', "%2C").replace('/', "%2F")));
    }
    for kind in REGISTRY.kinds() {
        let small = kind.parse(kind.examples[0]).unwrap();
        spellings.extend(kind.formats.iter().filter_map(|format| Some((kind, format.write(&*small).ok()?))));
    }
    spellings.extend(SMALL_SUDOKU.map(|text| (kind("sudoku"), text.to_owned())));
    spellings
}

#[test]
fn no_damage_to_one_character_loses_a_puzzle() {
    let random = &mut cpz_puzzles::engine::Random::new(1);
    for (kind, text) in spellings() {
        assert_eq!(count_puzzles(kind, &text.repeat(2)), Ok(2), "{text}");
        // The start tells the format, so all of it is damaged. The rest is much alike, and is sampled.
        for at in (0..text.len()).filter(|at| *at < 8 || (at + text.len()) % text.len().div_ceil(20) == 0) {
            let any = char::from(b' ' + random.below(95) as u8).to_string();
            for damage in ["", " ", "\n", "#", "%", "/", ":", ",", "x", "é", &any] {
                for end in [at, at + 1] {
                    let damaged = format!("{}{damage}{}", &text[..at], &text[end..]);
                    let count = count_puzzles(kind, &format!("{damaged}{text}"));
                    assert!(!matches!(count, Ok(..2)), "{} lost\n{damaged}", kind.name);
                }
            }
        }
    }
}

const SMALL_SUDOKU: [&str; 8] = [
    ". . . 4\n. . . .\n2 . . 3\n. . . .\n",
    "+--+--+\n|..|.4|\n|..|..|\n+--+--+\n|2X|X3|\n|..|..|\n+--+--+\n",
    ",,,4\n,,,\n2,,,3\n,,,\n",
    ";;;4\n;;;\n2;;;3\n;;;\n",
    "\t\t\t4\n\t\t\t\n2\t\t\t3\n\t\t\t\n",
    "\"\",\"\",\"\",\"4\"\n,,,\n\"2\",,,\"3\"\n,,,\n",
    "2x2db:c4d2b3d\n",
    "https://puzz.link/p?type=player&sudoku_play/4/4/i4j2h3j\n",
];

#[test]
fn a_sudoku_reads_the_same_however_it_is_laid_out() {
    for text in SMALL_SUDOKU {
        assert_eq!(convert("sudoku", text, "grid").as_deref(), Ok(SMALL_SUDOKU[0]), "{text}");
    }
    let first_row_empty = convert("sudoku", "\t\t\t\n\t1\t\t\n\t\t\t\n\t\t\t2\n", "tatham");
    assert_eq!(first_row_empty.unwrap(), "2x2:e1i2\n");
    let indented = convert("sudoku", "\t1\t2\t3\t4\n\t3\t4\t1\t2\n\t2\t1\t4\t3\n\t4\t3\t2\t1\n", "puzzlink");
    assert_eq!(indented.unwrap(), "https://puzz.link/p?sudoku/4/4/1234341221434321\n");
}

#[test]
fn the_cells_of_a_sudoku_are_found_among_other_fields() {
    let puzzle = generated(kind("sudoku"), "9", Grade::Easy, 0);
    let line = text_of(kind("sudoku"), &*puzzle);
    let cells = line.trim();
    let answer = Session::new(&*puzzle).unwrap().solve().unwrap().unwrap().lines().concat().replace(' ', "");
    let texts =
        [format!("no7 {cells} 3.4"), format!("{answer}:{cells}"), format!("n,quiz,key\n7,\"{cells}\",{answer}")];
    for text in texts {
        assert_eq!(convert("sudoku", &text, "line").as_ref(), Ok(&line));
    }
    assert!(convert("sudoku", &format!("{cells} {cells}"), "line").unwrap_err().contains("one puzzle on a line"));
    assert!(convert("sudoku", &format!("{},{answer}", &cells[1..]), "line").unwrap_err().contains("one of 80"));
    assert!(
        convert("sudoku", &format!("{},{answer}", cells.replace('.', "*")), "line")
            .unwrap_err()
            .contains("each a digit")
    );
    assert_eq!(convert("sudoku", &format!(";{cells}"), "line").as_ref(), Ok(&line));

    let row = |row: &[u8]| {
        row.iter().map(|&cell| format!(",{}", char::from(cell))).collect::<String>().replace('.', "") + "\n"
    };
    let with_margin = ",,,,,,,,,\n".to_owned() + &cells.as_bytes().chunks(9).map(row).collect::<String>();
    assert!(convert("sudoku", &with_margin, "line").unwrap_err().contains("margin"));
}

#[test]
fn boxes_need_not_be_square_and_bars_tell_their_shape() {
    // Both ones lie in a box that is three wide, but not in one that is three high.
    let has_answer =
        |text: &str| Session::new(&*kind("sudoku").parse(text).unwrap()).unwrap().solve().unwrap().is_some();
    let grid = format!("1.....\n..1...\n{}", "......\n".repeat(4));
    assert!(!has_answer(&grid) && !has_answer("2x3:1g1za"));
    assert!(has_answer(&grid.replacen("1.....", "1.|..|..", 1)) && has_answer("3x2:1g1za"));
    assert!(has_answer(&convert("sudoku", "3x2:1g1za", "grid").unwrap()));
    assert_eq!(generated(kind("sudoku"), "12", Grade::Easy, 0).symbols().len(), 12);
}

#[test]
fn a_nonogram_is_read_by_either_specification() {
    let texts = [
        "rows 3\ncolumns 2\nmaxrule 1\ncolumns\n1\n\n0\n<unknown>\nrows\n0\n\n1\n0\ngoal \"001000\"\n====\n",
        "width 2\nheight 3\nrows\n\n1\n\n\ncolumns\n1\n\n",
        "width 2\r\nheight 3\r\nrows\r\n\r\n# none\r\n1\r\n\r\ncolumns\r\n1\r\n\r\n",
        "https://puzz.link/p?nonogram/2/3/1j1g",
    ];
    for text in texts {
        assert_eq!(convert("nonogram", text, "tatham").as_deref(), Ok("2x3:1///1/\n"), "{text}");
    }
}

#[test]
fn a_labelled_id_is_no_key_of_a_nonogram() {
    let non = kind("nonogram").examples[0];
    for (labelled, count) in
        [("Monday 2x2:1/1/1/1\n", None), ("Monday https://puzz.link/p?nonogram/2/3/1j1g\n", Some(2))]
    {
        assert_eq!(count_puzzles(kind("nonogram"), &format!("{non}{labelled}")).ok(), count);
        assert_eq!(count_puzzles(kind("nonogram"), &format!("{labelled}{non}")).ok(), count);
    }
    assert_eq!(count_puzzles(kind("nonogram"), &format!("{non}# the answer\ngoal \"110101001111\"")), Ok(1));
}

#[test]
fn a_tents_id_may_give_tents_and_grass() {
    let answers = |text: &str| Session::new(&*kind("tents").parse(text).unwrap()).unwrap().solve().unwrap();
    assert_eq!(answers("3x1:a_-_,1,0,0,1").unwrap().lines(), ["AT."]);
    assert_eq!(answers("3x1:a_!_,1,0,0,1"), None);
    assert_eq!(convert("tents", "3x1:a_!_,1,0,0,1", "tatham").unwrap(), "3x1:a_!_,1,0,0,1\n");
}

#[test]
fn rows_that_look_like_remarks_are_rows() {
    assert_eq!(count_puzzles(kind("akari"), "3x2\n# . .\n# 1 .\n\n3x1\n...\n"), Ok(2));
    let puzzle = kind("akari").parse("3x1\n...\n").unwrap();
    let mut reader = Reader::new("***\n=====\n".as_bytes());
    assert_eq!(reader.next_position(&*puzzle).unwrap().unwrap().lines(), ["***"]);
    assert_eq!(reader.next_position(&*puzzle), Ok(None));
}

#[test]
fn a_fleet_may_be_empty() {
    let url = "https://puzz.link/p?battleship/2/2/0000j//z\n";
    assert_eq!(convert("battleship", &url.replace("//z", "/0"), "puzzlink").unwrap(), url);
}

#[test]
fn a_zero_is_an_empty_cell_where_it_can_be_no_clue() {
    for name in ["hashi", "nurikabe"] {
        assert_eq!(convert(name, "3x1\n1,0,1\n", "grid").unwrap(), "3x1\n1 . 1\n");
        assert_eq!(convert(name, &format!("https://puzz.link/p?{name}/3/1/101"), "grid").unwrap(), "3x1\n1 . 1\n");
    }
    assert_eq!(convert("slitherlink", "3x1\n1,0,1\n", "grid").unwrap(), "3x1\n1 0 1\n");
}
