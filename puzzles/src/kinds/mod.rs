//! The built-in kinds of puzzle, a file or a folder for each.

mod akari;
mod battleship;
mod cave;
mod country;
mod fillomino;
mod futoshiki;
mod hashi;
mod heyawake;
mod hidato;
mod hitori;
mod kakuro;
mod kenken;
mod kurodoko;
mod lits;
mod magnets;
mod masyu;
mod minesweeper;
mod nonogram;
mod norinori;
mod nurikabe;
mod ripple;
mod shakashaka;
mod shikaku;
mod skyscrapers;
mod slant;
mod slitherlink;
mod starbattle;
mod sudoku;
mod suguru;
mod tents;
mod yajilin;
mod yinyang;

use crate::Kind;

/// Every built-in kind, in the order in which they are listed.
pub(crate) fn all() -> Vec<Kind> {
    vec![
        magnets::kind(),
        battleship::kind(),
        sudoku::kind(),
        nonogram::kind(),
        tents::kind(),
        starbattle::kind(),
        akari::kind(),
        kakuro::kind(),
        hitori::kind(),
        nurikabe::kind(),
        slitherlink::kind(),
        masyu::kind(),
        hashi::kind(),
        heyawake::kind(),
        lits::kind(),
        norinori::kind(),
        kurodoko::kind(),
        cave::kind(),
        yinyang::kind(),
        minesweeper::kind(),
        yajilin::kind(),
        country::kind(),
        ripple::kind(),
        skyscrapers::kind(),
        shikaku::kind(),
        fillomino::kind(),
        slant::kind(),
        shakashaka::kind(),
        suguru::kind(),
        hidato::kind(),
        kenken::kind(),
        futoshiki::kind(),
    ]
}
