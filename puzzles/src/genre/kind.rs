//! The formats and the generator of a genre.

use super::draft::Sample;
use super::patterned::Patterned;
use super::{Board, Codec, Genre, Layout, Nudge, puzzlink, pzprv3, tatham};
use crate::prelude::*;
use crate::text::{capitalised, grid, join, json};
use crate::workbench::climb;
use std::sync::Arc;

/// Each of these but [`of`](Kind::of) and [`blank`](Kind::blank) panics for a kind that is not of a genre.
impl Kind {
    /// A kind whose puzzles are the [boards](Board) of a genre. It has the formats `grid` and `json`, and a generator.
    /// Its printed rules are the statements of its laws.
    pub fn of(name: &'static str, about: &'static str, genre: impl Into<Arc<Genre>>) -> Kind {
        let genre = genre.into();
        let mut statements: Vec<&str> = genre.laws.iter().map(|(rule, _)| rule.name).collect();
        statements.dedup();
        let mut kind = Kind::new(name, about);
        kind.rules = join(statements.into_iter().map(|statement| capitalised(statement) + "."), " ");
        kind.formats = vec![grid::format(&genre), json::format(name, &genre)];
        kind.genre = Some(genre);
        kind.drafts(8, |draft, board| draft.lay_out(board))
    }

    /// A board with no clues, if the kind is of a genre.
    pub fn blank(&self, size: Size) -> Option<Board> {
        Some(Board::new(self.genre.as_ref()?, size))
    }

    pub(crate) fn genre(&self) -> Arc<Genre> {
        self.genre.clone().expect("the kind was made by `Kind::of`")
    }

    /// Adds the format `puzzlink`. The `names` are those that URLs have for the genre; the first is written.
    pub fn puzzlink(mut self, names: &'static [&'static str], body: impl Into<Codec>) -> Kind {
        self.link_names.extend(names);
        let format = puzzlink::format_of(self.genre(), names, body.into());
        self.format(format)
    }

    /// Lets it read the files of puzz.link, and links that hold one. It knows them by the names given so far.
    pub fn pzprv3(self, tables: pzprv3::Tables) -> Kind {
        let names: Vec<&str> = [self.name].into_iter().chain(self.link_names.iter().copied()).collect();
        let genre = self.genre();
        self.import(pzprv3::begins, move |reader| pzprv3::read(reader, &genre, &names, tables))
    }

    /// Lets it read a format that it does not write.
    pub(crate) fn import(
        mut self,
        begins: fn(&mut Reader) -> bool,
        read: impl Fn(&mut Reader) -> Result<Board, ReadError> + Send + Sync + 'static,
    ) -> Kind {
        self.imports.push(Format::of_boards("import", begins, read, |_| Err("a puzzle, as it is only read".into())));
        self
    }

    /// Adds the format `tatham`.
    pub fn tatham(self, game: tatham::Game, description: impl Into<Codec>) -> Kind {
        let format = tatham::format_of(self.genre(), game, description.into());
        self.linked_as(game.name).format(format)
    }

    /// Sets the usual side of a generated board, and how a draft is laid out. The clues are then derived, and those
    /// that the grade can spare are dropped. If every layer is [kept](super::Layer::kept), it climbs instead.
    pub fn drafts(self, side: usize, layout: Layout) -> Kind {
        let genre = self.genre();
        if genre.layers.iter().all(|layer| layer.is_kept) {
            return self.climbs(side, layout, &[Nudge::Entry]);
        }
        self.draws(Size::square(side), false, move |draft| {
            let mut board = Board::new(&genre, draft.size);
            let answer = layout(draft, &mut board)?;
            if draft.request.pattern.is_some() {
                return climb(Patterned::new(board, answer, draft)?, draft);
            }
            board.derive(&answer, draft.is_late);
            Ok(Box::new(board))
        })
    }

    /// As [`drafts`](Kind::drafts), where all the clues together seldom give one answer: the draft is nudged where
    /// it is still in doubt, until it has one answer and the wanted grade.
    pub fn climbs(self, side: usize, layout: Layout, nudges: &'static [Nudge]) -> Kind {
        let genre = self.genre();
        self.draws(Size::square(side), true, move |draft| {
            let mut board = Board::new(&genre, draft.size);
            let answer = layout(draft, &mut board)?;
            if draft.request.pattern.is_some() || draft.request.symmetric {
                return climb(Patterned::new(board, answer, draft)?, draft);
            }
            board.derive(&answer, false);
            climb(Sample::new(board, answer, nudges, draft)?, draft)
        })
    }
}
