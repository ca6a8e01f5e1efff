//! A genre for tests, with arrows, and with a loop and shading in one answer.

use cpz_puzzles::genre::*;

const ARROWS: Layer = Layer::cells("arrows").numbers(0..=9).arrows().holding(UNSHADED).permanent().kept();

/// A cell with no clue is visited or shaded, and not both. One with a clue is neither.
struct VisitedOrShaded;

impl Law for VisitedOrShaded {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for pos in board.size().cells() {
            let wanted = i64::from(!board.has(ARROWS, pos));
            rules.rule(rule.at(pos)).sum([Visits.lit(vars, pos), vars.is(SHADED, pos)], Eq, wanted)?;
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let is_wrong = |&pos: &Pos| {
            let possible = possible_total([Visits.at(entries, pos), SHADED.at(entries, pos)], 1);
            !possible.contains(&usize::from(!board.has(ARROWS, pos)))
        };
        let fault = |pos| rule.fault([pos], format!("{pos} is used wrongly"));
        board.size().cells().filter(is_wrong).map(fault).collect()
    }
}

pub fn kind() -> Kind {
    let genre = Genre::new([ARROWS])
        .marks([UNSHADED, SHADED])
        .one_loop(Size::centres)
        .law("a cell with no clue is visited or shaded", VisitedOrShaded)
        .law("shaded cells share no side", count(SHADED).in_each(side_pair).at_most(1))
        .law("an arrow counts the shaded cells that it points at", count(SHADED).in_each(ray(ARROWS)).equals(ARROWS));
    Kind::of("yajilin", "Draw a loop through the cells that are not shaded", genre)
        .climbs(6, lay_out, &[Nudge::Swap])
        .example("3x2\n. . 1v\n. . .\n")
}

fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    for pos in draft.shuffled(draft.size.cells()).into_iter().take(draft.size.area() / 6) {
        let towards = [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom][draft.random.below(4)];
        board.set(ARROWS, pos, Value::Arrow(draft.random.below(2), towards))?;
    }
    draft.fill(board)
}
