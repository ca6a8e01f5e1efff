//! `show`.

use super::{each_puzzle, solve};
use crate::args::{Medium, Show};
use crate::puzzles::{Grid, Picture, Puzzle, svg_sheet};
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;
use crate::{Outcome, output};
use anstream::{AutoStream, ColorChoice};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

pub fn run(setup: &Setup, args: &Show) -> Outcome {
    if args.booklet.is_some() || args.to == Medium::Svg && !setup.is_json() {
        return sheets(setup, args);
    }
    let is_coloured = !setup.is_json() && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    each_puzzle(setup, &args.inputs, |puzzle, reply| {
        let picture = picture(setup, &*puzzle, args.solved, reply)?;
        let text = match args.to {
            Medium::Svg => svg_sheet(&[(reply.title().unwrap_or_default(), picture)], 1),
            Medium::Terminal if is_coloured => picture.terminal(),
            Medium::Terminal => anstream::adapter::strip_str(&picture.terminal()).to_string(),
        };
        reply.paragraph();
        reply.line(text.trim_end());
        reply.field("picture", &text);
        Ok(())
    })
}

fn picture(setup: &Setup, puzzle: &dyn Puzzle, solved: bool, reply: &mut Reply) -> Result<Picture, Shortfall> {
    Ok(puzzle.picture(&if solved { solve::answer(setup, puzzle, reply)? } else { Grid::filled(puzzle.size(), None) }))
}

fn sheets(setup: &Setup, args: &Show) -> Outcome {
    // The puzzles, then the answers; each by its number in the input.
    let boards = Mutex::new([BTreeMap::new(), BTreeMap::new()]);
    let exit = each_puzzle(setup, &args.inputs, |puzzle, reply| {
        for solved in [false, true].into_iter().filter(|&solved| args.booklet.is_some() || solved == args.solved) {
            let board = (reply.title(), picture(setup, &*puzzle, solved, reply)?);
            boards.lock().unwrap_or_else(PoisonError::into_inner)[usize::from(solved)].insert(reply.number(), board);
        }
        Ok(())
    })?;
    for (boards, infix) in boards.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().zip(["", "-answers"])
    {
        let is_alone = boards.len() == 1 && boards.contains_key(&0);
        let numbered = |number: usize| if is_alone { String::new() } else { format!("No. {}", number + 1) };
        let titled: Vec<_> = boards
            .into_iter()
            .map(|(number, (id, picture))| (id.unwrap_or_else(|| numbered(number)), picture))
            .collect();
        match &args.booklet {
            Some(prefix) => (1..).zip(titled.chunks(args.per_sheet.into())).try_for_each(|(page, boards)| {
                output::save(format!("{prefix}{infix}-{page}.svg"), svg_sheet(boards, args.columns.into()))
            })?,
            None if titled.is_empty() => {}
            None => output::print(svg_sheet(&titled, args.columns.into()).as_bytes()),
        }
    }
    Ok(exit)
}
