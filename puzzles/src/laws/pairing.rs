//! The law that a mark pairs off with the fixtures of the board.

use crate::board::pair_off;
use crate::genre::*;
use smallvec::SmallVec;

/// One for each side of a cell, at most.
type Claims = SmallVec<[Lit; 4]>;

struct Paired {
    fixture: Mark,
    mark: Mark,
}

/// The law that the cells which the board fills with `fixture` pair off with those that hold `mark`, each pair sharing
/// a side. Two pairings of one grid are one answer.
pub fn paired(fixture: Mark, mark: Mark) -> impl Law {
    Paired { fixture, mark }
}

impl Paired {
    fn is_fixture(&self, board: &Board) -> Grid<bool> {
        board.fixtures().map(|&symbol| symbol == Some(self.fixture.symbol))
    }
}

impl Law for Paired {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let (size, is_fixture) = (board.size(), self.is_fixture(board));
        // The words are the law's own, but a rule with none would go without saying.
        let rule = rule.forcing(rule.name);
        // Each fixture claims a cell beside it.
        let mut claims = Grid::filled(size, Claims::new());
        let fixtures: Vec<Pos> = size.cells().filter(|&pos| is_fixture[pos]).collect();
        for &fixture in &fixtures {
            let mut its_claims = Claims::new();
            for side in size.sides(fixture).filter(|&side| !is_fixture[side]) {
                let claim = rules.bool();
                rules.implies(claim, vars.is(self.mark, side));
                its_claims.push(claim);
                claims[side].push(claim);
            }
            rules.rule(rule.at(fixture)).cardinality(its_claims, 1..=1)?;
        }
        for (pos, claims) in claims.iter() {
            let mut model = rules.rule(if claims.is_empty() { rule } else { rule.at(pos) });
            model.clause(claims.iter().copied().chain([!vars.is(self.mark, pos)]));
            if claims.len() > 1 {
                model.no_adjacent([claims.iter().copied()]);
            }
        }
        rules.agree(
            &(self.mark.noun() + "s"),
            [Total::new(&format!("the {}s", self.fixture.noun()), [], [fixtures.len()])],
        );
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let (size, is_fixture) = (board.size(), self.is_fixture(board));
        let is_marked =
            Grid::from_fn(size, |pos| if is_fixture[pos] { Some(false) } else { entries.is(self.mark, pos) });
        let mut faults = Vec::new();
        let mut find_partners =
            |seeker: Mark, is_seeker: Grid<bool>, partner: Mark, is_partner: Grid<bool>| {
                let seekers = size.cells().filter(|&pos| is_seeker[pos]);
                let partners = pair_off(size, seekers.clone(), |pos| is_partner[pos]);
                for pos in seekers.filter(|&pos| partners[pos].is_none()) {
                    faults.push(rule.fault(
                        [pos],
                        format_args!("the {} at {pos} has no {} of its own", seeker.noun(), partner.noun()),
                    ));
                }
            };
        find_partners(self.mark, is_marked.map(|&is| is == Some(true)), self.fixture, is_fixture.clone());
        // An open cell may yet get the mark.
        find_partners(self.fixture, is_fixture, self.mark, is_marked.map(|&is| is != Some(false)));
        faults
    }

    fn breach(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let (fixture, mark) = (self.fixture.noun(), self.mark.noun());
        let Place::Cell(pos) = deduction.rule.filter(|used| used.name == rule.name)?.place else { return None };
        Some(match self.is_fixture(board)[pos] {
            true => format!("the {fixture} at {pos} has no {mark} of its own"),
            false => format!("the {mark} at {pos} would belong to two {fixture}s, or to none"),
        })
    }

    fn reason(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let (fixture, mark) = (self.fixture.noun(), self.mark.noun());
        Some(match deduction.rule.filter(|used| used.name == rule.name)?.place {
            Place::Cell(pos) if self.is_fixture(board)[pos] => {
                format!("the {fixture} at {pos} has no other place for its {mark}")
            }
            Place::Cell(pos) => format!("no {fixture} beside {pos} is free"),
            _ => format!("{} needs {} beside it", self.mark.name(), self.fixture.name()),
        })
    }
}
