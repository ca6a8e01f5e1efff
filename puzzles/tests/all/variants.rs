//! Variant Sudoku: each rule against its plain definition, and the formats that carry the rules.

use super::*;
use cpz_puzzles::Explainer;
use cpz_puzzles::engine::Random;
use cpz_puzzles::genre::Board;

const EMPTY: &str = ". . . .\n. . . .\n. . . .\n. . . .\n";

/// The numbers of a full 4x4 grid by row and column, counted from 1 as in `r1c1`.
type Numbers = [[i32; 5]; 5];

fn apart(g: &Numbers, steps: &[(i32, i32)], holds: fn(i32, i32) -> bool) -> bool {
    (0..16).all(|at| {
        steps.iter().map(|(down, right)| (1 + at / 4 + down, 1 + at % 4 + right)).all(|(row, column)| {
            !(1..=4).contains(&row)
                || !(1..=4).contains(&column)
                || holds(g[1 + at as usize / 4][1 + at as usize % 4], g[row as usize][column as usize])
        })
    })
}

fn differ(numbers: &[i32]) -> bool {
    (0..numbers.len()).all(|at| !numbers[..at].contains(&numbers[at]))
}

const SIDES: [(i32, i32); 2] = [(0, 1), (1, 0)];

/// Lines of a puzzle, and what they mean.
type Definition = (&'static str, fn(&Numbers) -> bool);

const RULES: [Definition; 41] = [
    ("rule diagonal+", |g| differ(&[g[4][1], g[3][2], g[2][3], g[1][4]])),
    ("rule diagonal-", |g| differ(&[g[1][1], g[2][2], g[3][3], g[4][4]])),
    ("rule antiknight", |g| apart(g, &[(1, 2), (2, 1), (1, -2), (2, -1)], |a, b| a != b)),
    ("rule antiking", |g| apart(g, &[(1, 1), (1, -1)], |a, b| a != b)),
    ("rule nonconsecutive", |g| apart(g, &SIDES, |a, b| (a - b).abs() != 1)),
    ("rule disjoint", |g| apart(g, &[(0, 2), (2, 0), (2, 2), (2, -2)], |a, b| a != b)),
    ("rule allratios", |g| apart(g, &SIDES, |a, b| a != 2 * b && b != 2 * a)),
    ("rule allxv", |g| apart(g, &SIDES, |a, b| a + b != 5)),
    ("region r1c1 r2c3 r3c2", |g| differ(&[g[1][1], g[2][3], g[3][2]])),
    ("clone r1c1 r1c2 r3c3 r3c4", |g| g[1][1] == g[3][3] && g[1][2] == g[3][4]),
    ("rowindexer r2c3", |g| g[g[2][3] as usize][3] == 2),
    ("columnindexer r2c3", |g| g[2][g[2][3] as usize] == 3),
    ("boxindexer r1c4", |g| [g[1][3], g[1][4], g[2][3], g[2][4]][g[1][4] as usize - 1] == 2),
    ("odd r1c1 r2c3", |g| g[1][1] % 2 == 1 && g[2][3] % 2 == 1),
    ("even r4c2", |g| g[4][2] % 2 == 0),
    ("minimum r1c1 r1c2", |g| g[1][1] < g[2][1] && g[1][2] < g[2][2].min(g[1][3])),
    ("maximum r2c2", |g| g[2][2] > g[1][2].max(g[3][2]).max(g[2][1]).max(g[2][3])),
    ("palindrome r1c2 r2c2 r2c3", |g| g[1][2] == g[2][3]),
    ("renban r1c2 r2c3 r3c4", |g| differ(&[g[1][2], g[2][3], g[3][4]]) && matches!(g[1][2] + g[2][3] + g[3][4], 6 | 9)),
    ("whisper r1c2 r2c3 r3c3", |g| (g[1][2] - g[2][3]).abs() >= 2 && (g[2][3] - g[3][3]).abs() >= 2),
    ("whisper 3 r1c2 r2c3", |g| (g[1][2] - g[2][3]).abs() == 3),
    ("regionsum r2c1 r2c2 r3c3 r3c4", |g| g[2][1] + g[2][2] == g[3][3] + g[3][4]),
    ("entropic r1c2 r2c3 r3c4", |g| differ(&[g[1][2] / 2, g[2][3] / 2, g[3][4] / 2])),
    ("zipper r1c2 r2c3 r3c2", |g| g[1][2] + g[3][2] == g[2][3]),
    ("zipper r1c1 r2c2 r3c3 r4c4", |g| g[1][1] + g[4][4] == g[2][2] + g[3][3]),
    ("thermo r1c2 r2c3 r3c4", |g| g[1][2] < g[2][3] && g[2][3] < g[3][4]),
    ("slowthermo r1c2 r2c3 r3c4", |g| g[1][2] <= g[2][3] && g[2][3] <= g[3][4]),
    ("between r1c2 r2c3 r3c4", |g| (g[2][3] - g[1][2]) * (g[3][4] - g[2][3]) > 0),
    ("arrow r1c1 r2c2 r3c3", |g| g[1][1] == g[2][2] + g[3][3]),
    ("arrow 2 r1c1 r1c2 r2c2 r3c3 r3c4 r4c4 r4c3 r4c2", |g| {
        10 * g[1][1] + g[1][2] == g[2][2] + g[3][3] + g[3][4] + g[4][4] + g[4][3] + g[4][2]
    }),
    ("cage 7 r1c2 r2c2 r2c3", |g| differ(&[g[1][2], g[2][2], g[2][3]]) && g[1][2] + g[2][2] + g[2][3] == 7),
    ("cage r1c2 r2c2 r2c3", |g| differ(&[g[1][2], g[2][2], g[2][3]])),
    ("candidates 1 4 r3c3", |g| matches!(g[3][3], 1 | 4)),
    ("difference 2 r2c2 r2c3", |g| (g[2][2] - g[2][3]).abs() == 2),
    ("ratio r2c2 r3c2", |g| g[2][2] == 2 * g[3][2] || g[3][2] == 2 * g[2][2]),
    ("xv 5 r1c2 r1c3", |g| g[1][2] + g[1][3] == 5),
    ("quadruple 1 1 r2c2 r2c3 r3c2 r3c3", |g| (g[2][2], g[3][3]) == (1, 1) || (g[2][3], g[3][2]) == (1, 1)),
    ("littlekiller 7 r1c2 r2c3", |g| g[1][2] + g[2][3] + g[3][4] == 7),
    ("sandwich 5 r2c1 r2c2", |g| g[2][2] + g[2][3] == 5 && g[2][2] * g[2][3] == 6),
    ("xsum 6 r1c3 r2c3", |g| (1..=g[1][3] as usize).map(|row| g[row][3]).sum::<i32>() == 6),
    ("skyscraper 2 r3c4 r3c3", |g| {
        (1..=4).filter(|&at| (at + 1..=4).all(|before| g[3][before] < g[3][at])).count() == 2
    }),
];

fn sudoku(text: &str) -> Box<dyn Puzzle> {
    kind("sudoku").parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn numbers(grid: &Position) -> Numbers {
    let mut numbers = [[0; 5]; 5];
    grid.iter().for_each(|(pos, symbol)| numbers[pos.y + 1][pos.x + 1] = symbol.unwrap().value().unwrap() as i32);
    numbers
}

static ALL_GRIDS: LazyLock<Vec<Position>> = LazyLock::new(|| answers(&mut Session::new(&*sudoku(EMPTY)).unwrap()));

/// The search, the checker, the candidates and the hints all agree with the definitions.
fn agrees_with(rules: &[Definition]) {
    let text = rules.iter().fold(EMPTY.to_string(), |text, (line, _)| text + line + "\n");
    let puzzle = sudoku(&text);
    let holds = |grid: &Position| rules.iter().all(|(_, holds)| holds(&numbers(grid)));
    let expected: Vec<&Position> = ALL_GRIDS.iter().filter(|grid| holds(grid)).collect();
    let found = answers(&mut Session::new(&*puzzle).unwrap());
    assert!(found.len() == expected.len() && found.iter().all(holds), "{text}");
    assert!(ALL_GRIDS.iter().all(|grid| passes(&*puzzle, grid) == holds(grid)), "{text}");

    let taken =
        |pos| (1..=4).map(Symbol::Number).filter(|&n| expected.iter().any(|grid| grid[pos] == Some(n))).collect();
    let candidates = (!expected.is_empty()).then(|| Grid::from_fn(puzzle.size(), taken));
    assert_eq!(Session::new(&*puzzle).unwrap().candidates().unwrap(), candidates, "{text}");

    let Ok(mut explainer) = Explainer::new(&*puzzle, &blank(&*puzzle), Limits::default()).unwrap() else {
        return assert!(expected.is_empty(), "{text}");
    };
    while let Some(step) = explainer.next_step().unwrap() {
        assert!(expected.iter().all(|grid| agrees(&step, grid)), "{text}{}", step.text);
    }
    assert_eq!(explainer.is_full(), expected.len() == 1, "{text}");
}

#[test]
fn each_rule_agrees_with_brute_force() {
    assert_eq!(ALL_GRIDS.len(), 288);
    RULES.iter().for_each(|&rule| agrees_with(&[rule]));
}

#[test]
fn mixtures_agree_with_brute_force() {
    let mut random = Random::new(1);
    // A dot or an X changes what a rule for all neighbours means.
    let mut rules: Vec<Definition> =
        RULES.into_iter().filter(|(line, _)| !line.contains("rule all") && !line.contains("noncon")).collect();
    for _ in 0..150 {
        random.shuffle(&mut rules);
        agrees_with(&rules[..3]);
    }
}

#[test]
fn a_dot_lifts_the_rules_for_all_neighbours() {
    let mut request = Request::new(Size::square(6), Grade::Easy);
    request.options.push(("variant", "kropki".into()));
    let puzzle = kind("sudoku").generate(&request, 0, &Limits::default()).unwrap();
    assert!(is_unique(&*puzzle));
    let without_a_dot = Board::of(&*puzzle).unwrap().without_each_clue().filter(|(clue, _)| clue.name == "ratio");
    let answer = Session::new(&*puzzle).unwrap().solve().unwrap().unwrap();
    assert_eq!(without_a_dot.map(|(_, board)| passes(&board, &answer)).max(), Some(false));
}

#[test]
fn every_rule_reads_back_from_each_format_that_can_hold_it() {
    let text = RULES.iter().fold(format!("{EMPTY}title \"<b> \\\"&\\\" é\"\n"), |text, (line, _)| text + line + "\n");
    let text = text_of(kind("sudoku"), &*sudoku(&text));
    for name in ["grid", "fpuzzles", "sudokupad", "fpuzzles-json"] {
        let written = kind("sudoku").format_named(name).unwrap().write(&*sudoku(&text)).unwrap();
        assert_eq!(text_of(kind("sudoku"), &*sudoku(&written)), text, "{name}");
    }
    for name in ["line", "tatham", "puzzlink"] {
        assert!(kind("sudoku").format_named(name).unwrap().write(&*sudoku(&text)).is_err(), "{name}");
    }
}

#[test]
fn generated_variants_have_one_answer_and_read_back() {
    for variant in ["killer", "x", "jigsaw", "thermo", "kropki", "killer,x,jigsaw"] {
        let mut request = Request::new(Size::square(6), Grade::Easy);
        request.options.push(("variant", variant.into()));
        let puzzle = kind("sudoku").generate(&request, 0, &Limits::default()).unwrap();
        assert!(is_unique(&*puzzle), "{variant}");
        let answer = Session::new(&*puzzle).unwrap().solve().unwrap();
        let written: Vec<String> =
            kind("sudoku").formats.iter().filter_map(|format| format.write(&*puzzle).ok()).collect();
        assert_eq!(
            written.iter().any(|text| text.contains("x3") || text.starts_with("6j") || text.starts_with("6xj")),
            !matches!(variant, "thermo" | "kropki")
        );
        for text in written {
            assert_eq!(answers(&mut Session::new(&*sudoku(&text)).unwrap()), Vec::from_iter(answer.clone()), "{text}");
        }
    }
}

/// The JSON of an empty 4x4 board with some more keys.
fn json_with(keys: &str) -> String {
    let row = "[{},{},{},{}]";
    format!(r#"{{"size":4,"grid":[{row},{row},{row},{row}],{keys}}}"#)
}

#[test]
fn a_mistaken_rule_is_refused_by_name() {
    let cases = [
        (format!("{EMPTY}cgae 7 r1c1 r1c2"), "line 5: expected one of region"),
        (format!("{EMPTY}anti-knight"), "line 5: expected one of diagonal+"),
        (format!("{EMPTY}killer cage 3 r1c1 r1c2"), "found `killer`"),
        (format!("{EMPTY}thermo r1c1-r1c2"), "found `r1c1-r1c2`"),
        (format!("{EMPTY}cage 3 (0,0) (1,0)"), "cells such as r1c1"),
        (format!("{EMPTY}boxes AAAB ACBB"), "4 words of 4 letters"),
        (format!("{EMPTY}rule antinight"), "found `antinight`"),
        (format!("{EMPTY}cage 7 r1c1 r5c1"), "found r5c1"),
        (format!("{EMPTY}cage 7 r1c1 r1c1"), "no cell twice"),
        (format!("{EMPTY}ratio r1c1 r2c2"), "two cells that share a side"),
        (format!("{EMPTY}xv 7 r1c1 r1c2"), "5 for a V or 10 for an X"),
        (format!("{EMPTY}sandwich 5 r2c2 r2c3"), "from the frame on"),
        (json_with(r#""lockout":[{"lines":[["R1C1","R1C2"]]}]"#), "\"lockout\": this may be a rule"),
        (json_with(r#""negative":["foo"]"#), "\"foo\": this may be a rule"),
        (json_with(r#""thermometer":[{"cells":["R1C1","R1C2"]}]"#), "expected \"lines\""),
        ("https://sudokupad.app/abc123".into(), "cpz fetches nothing"),
        ("https://www.f-puzzles.com/?load=N4Ig".into(), "cannot be unpacked"),
        (format!("https://www.f-puzzles.com/?load={}", "A".repeat(16_001)), "which is the limit"),
    ];
    for (text, cause) in cases {
        let error = kind("sudoku").parse(&text).err().expect(&text).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_heading_is_no_rule() {
    let link = "https://sudokupad.app/abc123";
    let sources = [format!("Source: {link}"), format!("#{link}"), link.into()];
    let others = ["Title: \"Easy\"", "Rule: classic", "Hint: r1c2 4", "minimum 17", "Antiknight"];
    for heading in sources.iter().map(String::as_str).chain(others) {
        assert_eq!(text_of(kind("sudoku"), &*sudoku(&format!("{heading}\n{EMPTY}"))), EMPTY);
    }
}

#[test]
fn rules_as_people_type_them_read_the_same() {
    let typed = sudoku(&format!("{EMPTY}Cage 3: R1C1, r1c2 # the corner\nAntiking\n"));
    assert_eq!(text_of(kind("sudoku"), &*typed), format!("{EMPTY}rule antiking\ncage 3 r1c1 r1c2\n"));
    let spread = sudoku(&json_with("\"odd\":[]").replacen('{', "{\"title\":\"clues\",\n", 1));
    assert_eq!(text_of(kind("sudoku"), &*spread), format!("{EMPTY}title \"clues\"\n"));
}

#[test]
fn a_drawing_gets_no_verdict_unless_it_repeats_a_rule() {
    let line = r#""lines":[["R1C1","R1C2"]]"#;
    let drawn = sudoku(&json_with(&format!(r#""line":[{{{line}}}]"#)));
    assert!(Session::new(&*drawn).err().unwrap().to_string().contains("may stand for a rule"));
    let orphan = sudoku(&json_with(&format!(r#""line":[{{{line},"fromConstraint":"Renban"}}]"#)));
    assert!(Session::new(&*orphan).is_err());
    let lettered = sudoku(&json_with(r#""killercage":[{"cells":["R1C1","R2C3"],"value":"?"}]"#));
    assert!(text_of(kind("sudoku"), &*lettered).ends_with("cage r1c1 r2c3\ndrawing r1c1 r2c3\n"));
    assert!(!passes(&*drawn, &ALL_GRIDS[0]));
    let repeated =
        sudoku(&json_with(&format!(r#""renban":[{{{line}}}],"line":[{{{line},"fromConstraint":"Renban"}}]"#)));
    assert_eq!(answers(&mut Session::new(&*repeated).unwrap()).len(), 144);
}

#[test]
fn hints_name_the_reasoning_of_the_variants() {
    let hints = |lines: &str| {
        let puzzle = sudoku(&(". . . . . .\n".repeat(6) + lines));
        let mut explainer = Explainer::new(&*puzzle, &blank(&*puzzle), Limits::default()).unwrap().ok().unwrap();
        std::iter::from_fn(|| explainer.next_step().unwrap()).map(|step| step.text + "\n").collect::<String>()
    };
    let cases = [
        ("cage 3 r1c1 r1c2\nodd r1c1", "can only be 1+2"),
        ("cage 10 r1c1 r1c2 r1c3\ncage 7 r1c4 r1c5", "of row 1 is 21, which with the sums there leaves r1c6 = 4"),
        ("thermo r1c1 r1c2 r1c3 r1c4 r1c5 r1c6", "thermometer from r1c1 rises"),
    ];
    for (lines, words) in cases {
        assert!(hints(lines).contains(words), "{}", hints(lines));
    }
}

#[test]
fn a_repair_gives_an_answer() {
    let repairs = |text: &str| {
        let puzzle = sudoku(text);
        let clash = Explainer::new(&*puzzle, &blank(&*puzzle), Limits::default()).unwrap().err().unwrap();
        clash.repairs(&*puzzle, &Limits::default()).unwrap().found
    };
    // Without its mark, the 3 would have to be less than both its neighbours.
    let maxima = repairs(&(EMPTY.replacen(". .", ". 3", 1) + "maximum r1c1 r1c2 r1c3\n"));
    assert!(maxima.iter().all(|repair| repair.clue.to_string() != "maximum:1"), "{maxima:?}");
    let cage = repairs(&(EMPTY.replacen(". .", "1 2", 1) + "cage 9 r1c1 r1c2\n"));
    assert!(cage[0].text.ends_with("could be 3 (several answers)."), "{cage:?}");
}
