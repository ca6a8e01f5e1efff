//! The patterns that solvers know by heart.

use super::NUMBERS;
use crate::genre::*;
use crate::techniques::{Motif, motifs};

#[rustfmt::skip]
const MOTIFS: &[Motif] = &[
    Motif {
        name: "corner",
        why: "a loop that avoids the corner of the 3 at @ could give it only two lines",
        picture: &[
            "  #",
            " +-+",
            "#|3",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "corner",
        why: "a loop through the corner of the 1 at @ would give it two lines",
        picture: &[
            "  #",
            " +x+",
            "#x1",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "corner",
        why: "the loop passes the 2 at @ on its inner or its outer sides, and both ways lead on along the frame",
        picture: &[
            "  #",
            " + +-+",
            "# 2",
            " +",
            " |",
            " +",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "adjacent 3s",
        why: "the loop must wind between the 3s at @, as it cannot close around them",
        picture: &[
            "  x",
            "+ + +",
            "|3|3|",
            "+ + +",
            "  x",
        ],
        needs_far_number: true,
    },
    Motif {
        name: "adjacent 3s",
        why: "the loop must wind between the 3s at @, or close around them",
        picture: &[
            "  x",
            "+ + +",
            "|3 3|",
            "+ + +",
            "  x",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "diagonal 3s",
        why: "the 3s at @ share a corner, which has just one line for each",
        picture: &[
            "+-+",
            "|3",
            "+ + +",
            "   3|",
            "  +-+",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "diagonal 3s",
        why: "the 3s at the ends of @ each have just one line at their inner corner, which the 2 passes on",
        picture: &[
            "+-+",
            "|3",
            "+ + +",
            "   2",
            "  + + +",
            "     3|",
            "    +-+",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "3 and 0",
        why: "the 0 and the 3 at @ share a corner, where the 3 has both lines or none",
        picture: &[
            " 0",
            "  +-+",
            "  |3",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "on the frame",
        why: "the 3 and the 1 at @ lie on the frame, where the 1 has room for only one line of the 3",
        picture: &[
            " # #",
            "+-+ +",
            " 3 1x",
            "+ +x+",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "on the frame",
        why: "a line between the 1s at @ would go on along the frame, and give one of them two",
        picture: &[
            " # #",
            "+ + +",
            " 1x1",
        ],
        needs_far_number: false,
    },
];

pub fn add(board: &Board, vars: &Vars, rules: &mut Rules) {
    motifs(MOTIFS, NUMBERS, board, vars, rules);
}
