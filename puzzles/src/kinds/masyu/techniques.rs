//! The patterns of pearls that solvers know by heart.

use super::PEARLS;
use crate::genre::*;
use crate::techniques::{Motif, motifs};

#[rustfmt::skip]
const MOTIFS: &[Motif] = &[
    Motif {
        name: "three white pearls",
        why: "a line along the white pearls at @ could not turn beside the middle one",
        picture: &[
            "| | |",
            "W W W",
            "| | |",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "adjacent black pearls",
        why: "a line between the black pearls at @ could not go on straight",
        picture: &[
            "+-+-BxB-+-+",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "flanked black pearl",
        why: "of the pearls at @, a line from the black one between the white ones would make their lines block its other arm",
        picture: &[
            "      W",
            "",
            "+-+-Bx+",
            "",
            "      W",
        ],
        needs_far_number: false,
    },
    Motif {
        name: "black pearl facing two white",
        why: "of the pearls at @, a line from the black one through both white ones could not turn beside the first",
        picture: &[
            "+-+-Bx+ W W",
        ],
        needs_far_number: false,
    },
];

pub fn add(board: &Board, vars: &Vars, rules: &mut Rules) {
    motifs(MOTIFS, PEARLS, board, vars, rules);
}
