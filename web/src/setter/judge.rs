//! The live verdict on a board: first how many answers it has, which is quick, and then what to do about that.

use super::{NO_GENRE, board_of, is_blank, lacks_rooms, rewritten};
use crate::explanation::Outliner;
use crate::source::{Source, blank, kind_named};
use crate::{limits, verdict};
use anyhow::{Context, Result, bail};
use cpz_puzzles::engine::Config;
use cpz_puzzles::front_end::Screen;
use cpz_puzzles::genre::Board;
use cpz_puzzles::{Explainer, Grade, Position, Puzzle, Request};
use serde::Serialize;
use tsify::Tsify;

#[derive(Default, Serialize, Tsify)]
pub struct Advice {
    pub text: String,
    /// The SVG of the board with the cells that all answers share.
    pub svg: String,
    // The outlines to light, as SVG path data.
    pub doubts: String,
    pub mistakes: String,
    pub clues: String,
    pub repairs: Vec<RepairChoices>,
}

/// One clue, and what it could be instead.
#[derive(Serialize, Tsify)]
pub struct RepairChoices {
    pub clue: String,
    /// Each new value in words, with the text of the board that has it.
    pub choices: Vec<(String, String)>,
}

/// 0, 1, or 2 for several. It is an error if the genre refuses the board.
pub fn count_answers(source: &Source) -> Result<usize> {
    Ok(board_of(source)?.first_answers(2, &Config::default, &limits())?.len())
}

pub fn advise(source: &Source) -> Result<Advice> {
    let board = board_of(source)?;
    let outliner = Outliner::new(&board);
    let Some(common) = crate::progress::session(&board)?.common()? else {
        return repairs(source, &board, &outliner);
    };
    let svg = Screen::new(&board, &common).board();
    if common.values().contains(&None) {
        let text = "The answers differ in the shaded places, and agree on what is filled in faintly.".into();
        return Ok(Advice { text, svg, doubts: outliner.around_open(&common), ..Advice::default() });
    }
    Ok(Advice { svg, ..grade_and_spare_clues(&board, &common, &outliner)? })
}

fn grade_and_spare_clues(board: &Board, answer: &Position, outliner: &Outliner) -> Result<Advice> {
    let spare = board.spare_clues(answer, &Config::default, &limits())?;
    let needed = match spare.len() {
        0 => "Every clue is needed.".into(),
        1 => "The clue that is marked green could go.".into(),
        count => format!("Any one of the {count} clues that are marked green could go."),
    };
    let text = format!("{} {needed}", verdict::grade(board)?);
    Ok(Advice { text, clues: outliner.around_clues(&spare), ..Advice::default() })
}

fn repairs(source: &Source, board: &Board, outliner: &Outliner) -> Result<Advice> {
    let kind = kind_named(&source.kind)?;
    let clash = Explainer::new(board, &blank(board), limits())?.err().context("the puzzle has an answer")?;
    let with_text = |(words, board)| (words, rewritten(kind, &source.text, &board));
    let choices = |repair| board.repaired(repair).into_iter().map(with_text).collect();
    let repairs = clash.repairs(board, &limits())?;
    let text = format!("{} {}", clash.text, verdict::caveat(&repairs).unwrap_or_default());
    let repairs = repairs.found.iter().map(|repair| RepairChoices {
        clue: board.describe(repair.clue).unwrap_or_else(|| format!("the clue of {}", board.name(repair.clue.place))),
        choices: choices(repair),
    });
    // A room may be at fault too, but has no other value to offer.
    let repairs = repairs.filter(|repair| !repair.choices.is_empty()).collect();
    Ok(Advice { mistakes: outliner.around_clues(&clash.clues), repairs, text, ..Advice::default() })
}

/// The text of the board with the fewest more clues that were found to give it one answer.
pub fn complete(source: &Source, seed: u64) -> Result<String> {
    let (kind, board) = (kind_named(&source.kind)?, board_of(source)?);
    let is_new = is_blank(kind, &board);
    // Rooms, trees and the like cannot be added one at a time, so a new board that needs them is generated.
    let completed = if is_new && lacks_rooms(&board) { None } else { board.completed(seed, &limits())? };
    let finished = match completed.filter(|completed| !is_blank(kind, completed)) {
        Some(completed) => completed,
        None if is_new => {
            let puzzle = kind.generate(&Request::new(board.size(), Grade::Easy), seed, &limits())?;
            Board::of(&*puzzle).context(NO_GENRE)?.clone()
        }
        None => bail!("no clues were found that leave one answer; add or change some yourself where it is shaded"),
    };
    Ok(rewritten(kind, &source.text, &finished))
}
