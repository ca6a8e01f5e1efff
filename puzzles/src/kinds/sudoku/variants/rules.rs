//! The variants: what each is called, how it looks, and what it means.

use super::condition::Condition::{self, *};
use super::sums::Equation;
use super::{Item, Numbers, Shape, Variant};
use crate::genre::*;
use crate::kinds::sudoku::BOXES;
use crate::laws::skyline_automaton;

/// Every variant, in the order in which they are drawn.
pub static VARIANTS: [Variant; 38] = [
    RISING_DIAGONAL,
    FALLING_DIAGONAL,
    ANTIKNIGHT,
    ANTIKING,
    NONCONSECUTIVE,
    DISJOINT,
    ALL_RATIOS,
    ALL_XV,
    REGION,
    CLONE,
    ROW_INDEXER,
    COLUMN_INDEXER,
    BOX_INDEXER,
    ODD,
    EVEN,
    MINIMUM,
    MAXIMUM,
    PALINDROME,
    RENBAN,
    WHISPER,
    REGION_SUM,
    ENTROPIC,
    ZIPPER,
    THERMOMETER,
    SLOW_THERMOMETER,
    BETWEEN,
    ARROW,
    CAGE,
    CANDIDATES,
    DIFFERENCE_DOT,
    RATIO_DOT,
    XV,
    QUADRUPLE,
    LITTLE_KILLER,
    SANDWICH,
    X_SUM,
    SKYSCRAPER,
    DRAWING,
];

type Conditions = fn(&Item) -> Vec<Condition>;

impl Variant {
    /// A rule for the whole board. `names` are the word that is typed and the key in f-puzzles.
    const fn everywhere([name, key]: [&'static str; 2], rule: &'static str, conditions: Conditions) -> Variant {
        let layer = Layer::whole(name).numbers(1..=1);
        Variant { layer, key, rule, says: rule, shape: Shape::Board, numbers: Numbers::None, conditions, measure: None }
    }

    /// A rule with clues. `words` are the rule, and what one clue [says](Variant::says).
    const fn new(
        [name, key]: [&'static str; 2],
        shape: Shape,
        look: Look,
        [rule, says]: [&'static str; 2],
        conditions: Conditions,
    ) -> Variant {
        let layer = Layer::paths(name).drawn_as(look).kept();
        Variant { layer, key, rule, says, shape, numbers: Numbers::None, conditions, measure: None }
    }

    const fn with(self, numbers: Numbers) -> Variant {
        Variant { numbers, ..self }
    }

    const fn measured(self, numbers: Numbers, measure: fn(&[usize]) -> usize) -> Variant {
        Variant { numbers, measure: Some(measure), ..self }
    }
}

fn sum(numbers: &[usize]) -> usize {
    numbers.iter().sum()
}

/// A condition for each two cells that lie so far apart along a line.
fn along(item: &Item, far: usize, condition: impl Fn(Pos, Pos) -> Condition) -> Vec<Condition> {
    item.cells.windows(far + 1).map(|cells| condition(cells[0], cells[far])).collect()
}

/// Each two cells that are one of the steps apart differ.
fn differ_at(item: &Item, steps: &[(isize, isize)]) -> Vec<Condition> {
    let size = item.board.size();
    let pairs = size.cells().flat_map(|pos| steps.iter().map(move |&(dx, dy)| vec![pos, pos.step(dx, dy)]));
    pairs.filter(|pair| size.contains(pair[1])).map(Differ).collect()
}

/// Each two neighbours fit a predicate, unless a clue of one of the `marks` lies between them.
fn unless_marked(
    item: &Item,
    marks: &[Variant],
    holds: impl Fn(usize, usize) -> bool + Clone + 'static,
) -> Vec<Condition> {
    let marked: Vec<&[Pos]> = marks.iter().flat_map(|mark| mark.items(item.board)).map(|mark| mark.cells).collect();
    let pairs = item.board.size().side_pairs().filter(|pair| !marked.contains(&&pair[..]));
    pairs.map(|[a, b]| Condition::pair(a, b, holds.clone())).collect()
}

fn has_ratio(a: usize, b: usize, ratio: usize) -> bool {
    a.max(b) == a.min(b) * ratio
}

pub const RISING_DIAGONAL: Variant =
    Variant::everywhere(["diagonal+", "diagonal+"], "no number stands twice on the rising diagonal", |item| {
        vec![Differ(item.board.size().ray(Pos { x: 0, y: item.side() - 1 }, 1, -1).collect())]
    });

pub const FALLING_DIAGONAL: Variant =
    Variant::everywhere(["diagonal-", "diagonal-"], "no number stands twice on the falling diagonal", |item| {
        vec![Differ(item.board.size().ray(Pos { x: 0, y: 0 }, 1, 1).collect())]
    });

const ANTIKNIGHT: Variant =
    Variant::everywhere(["antiknight", "antiknight"], "cells a knight's move apart differ", |item| {
        differ_at(item, &[(-2, 1), (2, 1), (-1, 2), (1, 2)])
    });

const ANTIKING: Variant =
    Variant::everywhere(["antiking", "antiking"], "cells that touch at a corner differ", |item| {
        differ_at(item, &[(-1, 1), (1, 1)])
    });

pub const NONCONSECUTIVE: Variant = Variant::everywhere(
    ["nonconsecutive", "nonconsecutive"],
    "neighbours with no dot between them are not consecutive",
    |item| unless_marked(item, &[DIFFERENCE_DOT, RATIO_DOT], |a, b| a.abs_diff(b) != 1),
);

const DISJOINT: Variant =
    Variant::everywhere(["disjoint", "disjointgroups"], "cells in the same place of their boxes differ", |item| {
        let boxes = item.board.rooms(BOXES);
        (0..item.side()).map(|at| Differ(boxes.iter().map(|cells| cells[at]).collect())).collect()
    });

pub const ALL_RATIOS: Variant = Variant::everywhere(
    ["allratios", "negative ratio"],
    "neighbours with no dot between them lack the ratio of a black dot",
    |item| {
        let mut ratios: Vec<usize> = RATIO_DOT.items(item.board).map(|dot| dot.number()).collect();
        ratios.sort_unstable();
        ratios.dedup();
        if ratios.is_empty() {
            ratios.push(2);
        }
        unless_marked(item, &[DIFFERENCE_DOT, RATIO_DOT], move |a, b| {
            !ratios.iter().any(|&ratio| has_ratio(a, b, ratio))
        })
    },
);

const ALL_XV: Variant = Variant::everywhere(
    ["allxv", "negative xv"],
    "neighbours with no X or V between them add up to neither 10 nor 5",
    |item| unless_marked(item, &[XV], |a, b| !matches!(a + b, 5 | 10)),
);

const REGION: Variant = Variant::new(
    ["region", "extraregion"],
    Shape::Area,
    Look::Area([0xdd; 3]),
    ["no number stands twice in a grey region", "the grey region at @ has no number twice"],
    |item| vec![Differ(item.cells.into())],
);

const CLONE: Variant = Variant::new(
    ["clone", "clone"],
    Shape::Twins,
    Look::Area([0xd5, 0xe8, 0xd4]),
    ["two green areas of one shape hold the same numbers", "the green area at @ and its copy are alike"],
    |item| {
        let (area, copy) = item.cells.split_at(item.cells.len() / 2);
        area.iter().zip(copy).map(|(&a, &b)| Condition::pair(a, b, |a, b| a == b)).collect()
    },
);

/// The number in a cell of a house says which of its cells holds the first one's own place, counted from 1.
fn indexes(pos: Pos, house: impl IntoIterator<Item = Pos>) -> Vec<Condition> {
    let house: Vec<Pos> = house.into_iter().collect();
    let own = 1 + house.iter().take_while(|&&cell| cell != pos).count();
    (1..).zip(house).map(|(place, cell)| Condition::pair(pos, cell, move |a, b| (a == place) == (b == own))).collect()
}

const ROW_INDEXER: Variant = Variant::new(
    ["rowindexer", "rowindexer"],
    Shape::Cell,
    Look::Area([0xcf, 0xe6, 0xf7]),
    [
        "a blue cell gives the row in which its column has the number of its own row",
        "@ gives the row in which its column has the number of its own row",
    ],
    |item| indexes(item.cells[0], item.board.size().line(Line::Column(item.cells[0].x))),
);

const COLUMN_INDEXER: Variant = Variant::new(
    ["columnindexer", "columnindexer"],
    Shape::Cell,
    Look::Area([0xf7, 0xd4, 0xd4]),
    [
        "a red cell gives the column in which its row has the number of its own column",
        "@ gives the column in which its row has the number of its own column",
    ],
    |item| indexes(item.cells[0], item.board.size().line(Line::Row(item.cells[0].y))),
);

const BOX_INDEXER: Variant = Variant::new(
    ["boxindexer", "boxindexer"],
    Shape::Cell,
    Look::Area([0xfb, 0xef, 0xc2]),
    [
        "a yellow cell gives the place in which its box has the number of its own place",
        "@ gives the place in which its box has the number of its own place",
    ],
    |item| indexes(item.cells[0], item.board.rooms(BOXES).cells(item.cells[0]).to_vec()),
);

const ODD: Variant =
    Variant::new(["odd", "odd"], Shape::Cell, Look::Disc, ["a grey disc holds an odd number", "@ is odd"], |item| {
        vec![Condition::one(item.cells[0], |number| number % 2 == 1)]
    });

const EVEN: Variant = Variant::new(
    ["even", "even"],
    Shape::Cell,
    Look::Square,
    ["a grey square holds an even number", "@ is even"],
    |item| vec![Condition::one(item.cells[0], |number| number % 2 == 0)],
);

/// The cells beside a clue that have none of its sort.
fn unlike_neighbours(item: &Item, sort: Variant) -> Vec<Pos> {
    item.board
        .size()
        .sides(item.cells[0])
        .filter(|&side| sort.items(item.board).all(|other| other.cells != [side]))
        .collect()
}

const MINIMUM: Variant = Variant::new(
    ["minimum", "minimum"],
    Shape::Cell,
    Look::Chevrons { outward: false },
    [
        "a cell with chevrons that point in is less than its neighbours without them",
        "@ is less than its plain neighbours",
    ],
    minimum,
);

fn minimum(item: &Item) -> Vec<Condition> {
    unlike_neighbours(item, MINIMUM).into_iter().map(|side| Rises(item.cells[0], side, 1)).collect()
}

const MAXIMUM: Variant = Variant::new(
    ["maximum", "maximum"],
    Shape::Cell,
    Look::Chevrons { outward: true },
    [
        "a cell with chevrons that point out is greater than its neighbours without them",
        "@ is greater than its plain neighbours",
    ],
    maximum,
);

fn maximum(item: &Item) -> Vec<Condition> {
    unlike_neighbours(item, MAXIMUM).into_iter().map(|side| Rises(side, item.cells[0], 1)).collect()
}

/// Each cell of the first half of a line, with the one as far from the other end. The middle is with itself.
fn mirrored<'a>(item: &Item<'a>) -> impl Iterator<Item = (Pos, Pos)> + use<'a> {
    item.cells.iter().copied().zip(item.cells.iter().copied().rev()).take(item.cells.len().div_ceil(2))
}

const PALINDROME: Variant = Variant::new(
    ["palindrome", "palindrome"],
    Shape::Line,
    Look::Line([0xcf; 3]),
    ["a grey line reads the same both ways", "the palindrome from @ reads the same both ways"],
    |item| mirrored(item).map(|(a, b)| Condition::pair(a, b, |a, b| a == b)).collect(),
);

const RENBAN: Variant = Variant::new(
    ["renban", "renban"],
    Shape::Line,
    Look::Line([0xf0, 0xb4, 0xf0]),
    ["a purple line holds consecutive numbers, in any order", "the renban from @ holds consecutive numbers"],
    |item| {
        let cells = Vec::from_iter(std::collections::BTreeSet::from_iter(item.cells.iter().copied()));
        let runs = Vec::from_iter(1..=item.side()).windows(cells.len()).map(Vec::from).collect();
        vec![Differ(cells.clone()), Set(cells, runs)]
    },
);

const WHISPER: Variant = Variant::new(
    ["whisper", "whispers"],
    Shape::Line,
    Look::Line([0x9c, 0xe8, 0x9c]),
    [
        "neighbours along a green line differ by at least half the side, or by its number",
        "neighbours on the whisper from @ differ by at least #",
    ],
    |item| {
        let least = item.number();
        along(item, 1, |a, b| Condition::pair(a, b, move |a, b| a.abs_diff(b) >= least))
    },
)
.with(Numbers::Usually(|side| side.div_ceil(2)));

const REGION_SUM: Variant = Variant::new(
    ["regionsum", "regionsumline"],
    Shape::Line,
    Look::Line([0x9f, 0xdc, 0xf7]),
    ["the boxes cut a blue line into parts of equal sum", "the line from @ has the same sum in each box"],
    |item| {
        let boxes = item.board.rooms(BOXES);
        all_equal_sums(item.cells.chunk_by(|&a, &b| boxes.number(a) == boxes.number(b)).map(Vec::from).collect())
    },
);

fn all_equal_sums(parts: Vec<Vec<Pos>>) -> Vec<Condition> {
    let shortest = parts.iter().min_by_key(|part| part.len());
    parts
        .iter()
        .filter_map(|part| Some(Condition::equal_sums(part, shortest.filter(|&shortest| shortest != part)?)))
        .collect()
}

const ENTROPIC: Variant = Variant::new(
    ["entropic", "entropicline"],
    Shape::Line,
    Look::Line([0xff, 0xcc, 0xaa]),
    [
        "any three cells in a row along a peach line hold a low, a middle and a high number",
        "the entropic line from @ has a low, a middle and a high number in any three cells",
    ],
    |item| {
        // The low and the high numbers are as many.
        let (side, outer) = (item.side(), (item.side() + 1) / 3);
        let third = move |number: usize| usize::from(number > outer) + usize::from(number > side - outer);
        let apart = |far| along(item, far, |a, b| Condition::pair(a, b, move |a, b| third(a) != third(b)));
        let alike = along(item, 3, |a, b| Condition::pair(a, b, move |a, b| third(a) == third(b)));
        apart(1).into_iter().chain(apart(2)).chain(alike).collect()
    },
);

const ZIPPER: Variant = Variant::new(
    ["zipper", "zipperline"],
    Shape::Line,
    Look::Line([0xcf, 0xc4, 0xf2]),
    [
        "cells that are equally far from the middle of a lavender line have one sum, which a middle cell holds",
        "the zipper from @ has one sum for each two cells equally far from its middle",
    ],
    |item| all_equal_sums(mirrored(item).map(|(a, b)| if a == b { vec![a] } else { vec![a, b] }).collect()),
);

pub const THERMOMETER: Variant = Variant::new(
    ["thermo", "thermometer"],
    Shape::Line,
    Look::Thermometer,
    ["the numbers rise along a thermometer, from its bulb", "the thermometer from @ rises"],
    |item| along(item, 1, |a, b| Rises(a, b, 1)),
);

pub const SLOW_THERMOMETER: Variant = Variant::new(
    ["slowthermo", "slowthermometer"],
    Shape::Line,
    Look::HollowThermometer,
    ["the numbers never fall along a thermometer with a hollow bulb", "the slow thermometer from @ never falls"],
    |item| along(item, 1, |a, b| Rises(a, b, 0)),
);

const BETWEEN: Variant = Variant::new(
    ["between", "betweenline"],
    Shape::Line,
    Look::Between,
    ["the numbers on a line between two circles lie strictly between theirs", "the line from @ lies between its ends"],
    |item| {
        let [first, inner @ .., last] = item.cells else { return Vec::new() };
        // A state is the numbers at the ends, as two digits of this base.
        let base = item.side() + 1;
        let next = move |ends: usize, number: usize| match (ends / base, ends % base) {
            (0, _) => Some(ends * base + number),
            (a, b) => (a.min(b) < number && number < a.max(b)).then_some(ends),
        };
        vec![Condition::word([&[*first, *last], inner].concat(), next, |_| true)]
    },
);

const ARROW: Variant = Variant::new(
    ["arrow", "arrow"],
    Shape::Arrow,
    Look::Arrow,
    ["the numbers along an arrow add up to the one in its circle", "the arrow through @@ adds up to its circle at @"],
    |item| {
        let (circle, shaft) = item.cells.split_at(item.number().max(1));
        let digits = circle.iter().rev().zip([-1, -10, -100]).map(|(&pos, weight)| (pos, weight));
        vec![Sum(Equation::new(shaft.iter().map(|&pos| (pos, 1)).chain(digits), 0))]
    },
)
.with(Numbers::Optional);

pub const CAGE: Variant = Variant::new(
    ["cage", "killercage"],
    Shape::Area,
    Look::Cage,
    ["the numbers in a cage differ, and add up to its clue", "the cage at @ adds up to #"],
    |item| vec![item.numbers.first().map_or(Differ(item.cells.into()), |&total| Cage(item.cells.into(), total))],
)
.measured(Numbers::Optional, sum);

pub const CANDIDATES: Variant = Variant::new(
    ["candidates", "givenPencilMarks"],
    Shape::Cell,
    Look::Candidates,
    ["a cell with small numbers holds one of them", "@ is one of #"],
    |item| {
        let numbers = item.numbers.to_vec();
        vec![Condition::one(item.cells[0], move |number| numbers.contains(&number))]
    },
)
.with(Numbers::Several);

pub const DIFFERENCE_DOT: Variant = Variant::new(
    ["difference", "difference"],
    Shape::Pair,
    Look::Dot { is_black: false, usual: 1 },
    ["the cells beside a white dot differ by 1, or by its number", "@ and @@ differ by #"],
    |item| {
        let difference = item.number();
        along(item, 1, |a, b| Condition::pair(a, b, move |a, b| a.abs_diff(b) == difference))
    },
)
.measured(Numbers::Usually(|_| 1), |pair| pair[0].abs_diff(pair[1]));

pub const RATIO_DOT: Variant = Variant::new(
    ["ratio", "ratio"],
    Shape::Pair,
    Look::Dot { is_black: true, usual: 2 },
    [
        "of the cells beside a black dot, one is twice the other, or as many times as it says",
        "one of @ and @@ is # times the other",
    ],
    |item| {
        let ratio = item.number();
        along(item, 1, |a, b| Condition::pair(a, b, move |a, b| has_ratio(a, b, ratio)))
    },
)
.measured(Numbers::Usually(|_| 2), |pair| pair[0].max(pair[1]) / pair[0].min(pair[1]));

pub const XV: Variant = Variant::new(
    ["xv", "xv"],
    Shape::Pair,
    Look::Roman,
    ["the cells beside an X add up to 10, and those beside a V to 5", "@ and @@ add up to #"],
    |item| vec![Cage(item.cells.into(), item.number())],
)
.measured(Numbers::One, sum);

const QUADRUPLE: Variant = Variant::new(
    ["quadruple", "quadruple"],
    Shape::Block,
    Look::Quadruple,
    ["the numbers in a circle on a corner stand in the four cells around it", "the four cells from @ include #"],
    |item| {
        let times = |number| item.numbers.iter().filter(|&&other| other == number).count();
        item.numbers.iter().map(|&number| Includes(item.cells.into(), number, times(number))).collect()
    },
)
.with(Numbers::Several);

const LITTLE_KILLER: Variant = Variant::new(
    ["littlekiller", "littlekillersum"],
    Shape::Diagonal,
    Look::Pointer,
    ["a number outside with an arrow is the sum of that diagonal", "the diagonal from @ adds up to #"],
    |item| vec![Sum(Equation::of_total(item.cells, item.number()))],
)
.measured(Numbers::One, sum);

const SANDWICH: Variant = Variant::new(
    ["sandwich", "sandwichsum"],
    Shape::Inward,
    Look::Outside(""),
    [
        "a plain number outside is the sum between the least and the greatest number of its line",
        "the line from @ through @@ has # between its least and its greatest number",
    ],
    |item| {
        let (side, total) = (item.side(), item.number());
        // The states are 0 before the first crust, 1 after the second, and between them 2 more than the sum so far.
        let next = move |state: usize, number| match (state, number == 1 || number == side) {
            (0, true) => Some(2),
            (0 | 1, false) => Some(state),
            (_, true) => (state == total + 2).then_some(1),
            (_, false) => Some(state + number).filter(|&state| state <= total + 2),
        };
        vec![Condition::word(item.cells, next, |state| state == 1)]
    },
)
.measured(Numbers::One, |line| line.split(|&number| number == 1 || number == line.len()).nth(1).map_or(0, sum));

const X_SUM: Variant = Variant::new(
    ["xsum", "xsum"],
    Shape::Inward,
    Look::Outside("x"),
    [
        "a number outside after an x is the sum of as many cells as the first says",
        "as many cells from @ through @@ as the first says add up to #",
    ],
    |item| {
        let (base, total) = (item.side() + 1, item.number());
        // A state is the sum so far, and how many cells are still to be added.
        let next = move |state: usize, number: usize| match (state / base, state % base) {
            (0, _) => Some(number * base + number - 1),
            (_, 0) => Some(state),
            (sum, left) => (sum + number <= total).then(|| (sum + number) * base + left - 1),
        };
        vec![Condition::word(item.cells, next, move |state| state == total * base)]
    },
)
.measured(Numbers::One, |line| line.iter().take(line[0]).sum());

const SKYSCRAPER: Variant = Variant::new(
    ["skyscraper", "skyscraper"],
    Shape::Inward,
    Look::Outside("s"),
    [
        "a number outside after an s counts the numbers that top all before them",
        "# numbers from @ through @@ top all before them",
    ],
    |item| {
        let (next, accepts) = skyline_automaton(item.side(), item.number());
        vec![Condition::word(item.cells, next, accepts)]
    },
)
.measured(Numbers::One, |line| {
    (0..line.len()).filter(|&at| line[..at].iter().all(|&before| before < line[at])).count()
});

/// Something that a setter has drawn, whose meaning is not known. No puzzle that has one is solved.
pub const DRAWING: Variant = Variant::new(
    ["drawing", "line"],
    Shape::Area,
    Look::Area([0xee; 3]),
    ["a drawing may stand for a rule that is given only in words", "there is a drawing at @"],
    |_| Vec::new(),
);
