//! Random loops, for the generators of loop puzzles.

use crate::prelude::*;

/// How often each square is tried, on average.
const TRIES_PER_SQUARE: usize = 30;

/// One in so many of the changes that would shorten the loop is made.
const SHORTENING_ODDS: usize = 8;

/// The squares around one, in order. Those at even places share a side with it.
const RING: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Draft<'_> {
    /// One winding loop: whether each segment is on it.
    pub fn random_loop(&mut self, lattice: Lattice) -> Result<Segments<bool>, DraftError> {
        let squares = lattice.squares();
        if squares.area() == 0 {
            return Err(DraftError::refuse(format_args!("no loop fits on a {} board", lattice.board())));
        }
        // The loop is the outline of the squares inside it.
        let inside = self.blob(squares);
        Ok(Segments::from_fn(lattice, false, |segment| {
            let [a, b] = segment.squares().map(|square| inside.get(square) == Some(&true));
            a != b
        }))
    }

    /// Which cells are in a random winding piece that has no holes.
    pub fn blob(&mut self, squares: Size) -> Grid<bool> {
        let mut inside = Grid::filled(squares, false);
        inside[squares.cell(self.random.below(squares.area()))] = true;
        for _ in 0..TRIES_PER_SQUARE * squares.area() {
            let square = squares.cell(self.random.below(squares.area()));
            let is_alike = RING.map(|(dx, dy)| (inside.get(square.step(dx, dy)) == Some(&true)) == inside[square]);
            let borders = (0..RING.len()).filter(|&at| is_alike[at] != is_alike[(at + 1) % RING.len()]).count();
            let sides_alike = is_alike.iter().step_by(2).filter(|&&alike| alike).count();
            // The outline stays one loop if it passes the square just once, along one to three sides.
            let may_flip = borders == 2 && (1..=3).contains(&sides_alike);
            if may_flip && (sides_alike > 1 || self.random.below(SHORTENING_ODDS) == 0) {
                inside[square] = !inside[square];
            }
        }
        inside
    }
}
