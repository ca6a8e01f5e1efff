//! A board answers each question of [`Puzzle`] from its layers and its laws.

use super::{Board, Law, Layer, Value, Vars};
use crate::Game;
use crate::board::NO_LINE;
use crate::prelude::*;

const AS_PRINTED: Rule = Rule::new("what is printed stays as it is");
const WELL_WRITTEN: Rule = Rule::new("lines and marks stand in their own places");

impl Board {
    /// Refuses a board that is none of its genre's.
    pub fn validate(&self) -> Result<(), String> {
        self.genre.requirements.iter().try_for_each(|requirement| requirement(self))
    }

    fn add_techniques(&self, vars: &Vars, rules: &mut Rules) {
        for &(grade, add) in &self.genre.techniques {
            if rules.wants(grade) {
                add(self, vars, rules);
            }
        }
    }

    /// The rule that gives the clues of a layer their meaning, if there is just one.
    pub fn rule_of(&self, layer: Layer) -> Option<&'static str> {
        let laws = self.genre.laws.iter().filter(|(_, law)| law.layer().is_some_and(|own| own.name == layer.name));
        laws.map(|(rule, _)| Some(rule.name)).reduce(|a, b| a.filter(|_| a == b))?
    }

    /// The layer that has a clue.
    pub(crate) fn layer_of(&self, clue: Clue) -> Option<Layer> {
        self.layers().iter().copied().find(|&layer| !layer.is_of_rooms() && self.value_of(layer, clue).is_some())
    }

    /// The law that gives a clue its meaning.
    fn law_of(&self, clue: Clue) -> Option<&(Rule, Box<dyn Law>)> {
        self.genre.laws.iter().find(|(_, law)| law.describe(self, clue).is_some())
    }

    /// The reason for a deduction that only fills the cell of its clue with what the layer holds.
    fn own_cell_reason(&self, deduction: &Deduction) -> Option<String> {
        let clue = deduction.applied_clue()?;
        let mark = self.layer_of(clue)?.holds?;
        let is_own = matches!(deduction.changes, [only] if clue.place == only.pos.into());
        is_own.then(|| format!("a cell with a clue is always {}", mark.name()))
    }

    /// The cells that depart from what the board prints in them.
    pub(super) fn misprints(&self, cells: &Position) -> Vec<Fault> {
        let mut printed = Grid::filled(self.size(), None);
        self.told().into_iter().for_each(|(_, pos, symbol)| printed[pos] = Some(symbol));
        let (fixed, name) = (self.fixed_marks(), |symbol| self.mark(symbol).name());
        let fault = |(pos, found): (Pos, Symbol)| match printed[pos] {
            Some(right) if right != found => Some(format!("{pos} is given as {}, not {}", name(right), name(found))),
            None if fixed.iter().any(|mark| mark.symbol == found) => {
                Some(format!("{pos} cannot be {}, as the puzzle has none there", name(found)))
            }
            _ => None,
        };
        cells.known().filter_map(|entry| Some(AS_PRINTED.fault([entry.0], fault(entry)?))).collect()
    }

    /// The symbols that cannot stand where they do in the grid of a lattice.
    fn misplaced(&self, lattice: Lattice, position: &Position) -> Vec<Fault> {
        let marks = self.other_symbols();
        let is_mark = |place, symbol| lattice.middle(lattice.cell_near(place)) == place && marks.contains(&symbol);
        let wrong =
            position.known().filter(|&(place, symbol)| !lattice.allows(place, symbol) && !is_mark(place, symbol));
        wrong
            .map(|(place, symbol)| WELL_WRITTEN.fault([lattice.cell_near(place)], lattice.miswritten(place, symbol)))
            .collect()
    }

    /// The symbols of all marks but the first, which on a lattice has no symbol of its own.
    fn other_symbols(&self) -> Vec<Symbol> {
        self.marks().into_iter().skip(1).chain(self.fixed_marks()).map(Symbol::from).collect()
    }
}

impl Puzzle for Board {
    fn size(&self) -> Size {
        self.lattice().map_or(self.size(), Lattice::size)
    }

    fn symbols(&self) -> Vec<Symbol> {
        let first = if self.lattice().is_some() {
            Lattice::symbols(self.genre.most_lines)
        } else {
            vec![self.marks()[0].symbol]
        };
        [first, self.other_symbols()].concat()
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        self.validate().map_err(Failure::Refused)?;
        let vars = Vars::new(self, rules)?;
        for (layer, pos, symbol) in self.told() {
            // A fixture is no clue, but a given number is one even where nothing else fits.
            let may_be_spare = layer.is_given && matches!(symbol, Symbol::Number(_));
            match vars.cells[pos].is(symbol) {
                Lit::TRUE if !may_be_spare => {}
                lit if layer.is_given => rules.given(pos, lit),
                lit => rules.clue(self.clue(layer, pos)).require(lit),
            }
        }
        for (rule, law) in &self.genre.laws {
            law.post(*rule, self, &vars, rules)?;
        }
        if let Some(post) = self.genre.redundant {
            post(self, &vars, rules)?;
        }
        if !rules.clues_are_fixed() {
            self.add_techniques(&vars, rules);
        }
        Ok(vars.into_grid(self))
    }

    fn lattice(&self) -> Option<Lattice> {
        self.genre.lattice.map(|lattice| lattice(self.size()))
    }

    fn given(&self) -> Position {
        let fixtures = self.fixtures();
        let mut given = Grid::filled(Puzzle::size(self), None);
        for (layer, pos, symbol) in self.told() {
            let is_written = self.lattice().is_none() || self.other_symbols().contains(&symbol);
            if layer.is_given && fixtures[pos].is_none() && is_written {
                given[self.middle(pos)] = Some(symbol);
            }
        }
        given
    }

    fn background(&self) -> Option<Symbol> {
        let mark = self.marks().into_iter().find(|mark| mark.is_background);
        self.lattice().map(|_| NO_LINE).or(mark.map(Symbol::from))
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        Some(self.faults(position)?.into_iter().map(|fault| fault.text).collect())
    }

    fn faults(&self, position: &Position) -> Option<Vec<Fault>> {
        let mut entries = self.entries(position);
        let mut faults = self.lattice().map_or(Vec::new(), |lattice| self.misplaced(lattice, position));
        faults.extend(self.misprints(&entries.cells));
        for (_, law) in &self.genre.laws {
            law.settle(self, &mut entries);
        }
        faults.extend(self.genre.laws.iter().flat_map(|(rule, law)| law.check(*rule, self, &entries)));
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        super::draw::picture(self, position)
    }

    fn name(&self, symbol: Symbol) -> String {
        if self.lattice().is_none() || self.other_symbols().contains(&symbol) {
            self.mark(symbol).name()
        } else if symbol != NO_LINE && symbol.lines() == 0 {
            self.marks()[0].name()
        } else if self.genre.most_lines == 1 {
            ["empty", "drawn", "drawn twice"][symbol.lines()].into()
        } else {
            ["absent", "single", "double"][symbol.lines()].into()
        }
    }

    fn place_name(&self, place: Pos) -> Option<String> {
        self.genre.laws.iter().find_map(|(_, law)| law.place_name(self, place))
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        let by_law = self.genre.laws.iter().find_map(|(_, law)| law.describe(self, clue));
        by_law.or_else(|| self.statement(self.layer_of(clue).filter(|layer| !layer.is_given)?, clue))
    }

    fn clue_rule(&self, clue: Clue) -> &'static str {
        self.law_of(clue).map_or(AS_PRINTED.name, |(rule, _)| rule.name)
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        let layer = self.layer_of(clue)?;
        let (_, value) =
            self.implied(layer, &self.entries(answer)).into_iter().find(|&(place, _)| place == clue.place)?;
        if let Value::Path(_, numbers) = &value {
            return Some(crate::text::join(numbers, " "));
        }
        Some(layer.mark(&value).map_or_else(|| layer.spell(&value), |mark| mark.name()))
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        let own = self.genre.reasons.and_then(|reasons| reasons(self, deduction));
        let own = own.or_else(|| self.own_cell_reason(deduction));
        own.or_else(|| self.genre.laws.iter().find_map(|(rule, law)| law.reason(*rule, self, deduction)))
    }

    fn technique(&self, deduction: &Deduction) -> Option<&'static str> {
        let of_clue = deduction.applied_clue().and_then(|clue| self.law_of(clue)?.0.known_as);
        of_clue.or_else(|| self.genre.laws.iter().find_map(|(rule, law)| law.technique(*rule, self, deduction)))
    }

    fn breach(&self, deduction: &Deduction) -> Option<String> {
        self.genre.laws.iter().find_map(|(rule, law)| law.breach(*rule, self, deduction))
    }

    fn lookahead(&self) -> usize {
        self.genre.lookahead
    }

    fn has_candidates(&self) -> bool {
        self.genre.has_candidates
    }

    fn can_drop(&self, clue: Clue) -> bool {
        self.layer_of(clue).is_some_and(|layer| !layer.is_kept)
    }

    fn drop_clue(&mut self, clue: Clue) {
        if let Some(layer) = self.layer_of(clue) {
            self.put(layer, clue.place, layer.is_permanent.then_some(Value::Hidden));
        }
    }

    fn game(&mut self) -> Option<&mut dyn Game> {
        if self.genre.turns.is_some() { Some(self) } else { None }
    }
}

impl Game for Board {
    fn play(&mut self, answer: &Position) -> Option<String> {
        (self.genre.turns?.play)(self, answer)
    }

    fn is_over(&self) -> bool {
        self.genre.turns.is_none_or(|turns| (turns.is_over)(self))
    }

    fn read_turn(&mut self, reader: &mut Reader) -> Result<(), ReadError> {
        self.genre.turns.map_or(Ok(()), |turns| (turns.read)(self, reader))
    }
}
