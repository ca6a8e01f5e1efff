//! What each literal of a build means to a person.

use super::trace::Source;
use crate::prelude::*;
use crate::workbench::encoding::Encoding;

/// A table by literal. A literal that is made later means nothing.
pub struct Meanings {
    entries: Vec<Entry>,
    /// The cells that the literals fill, with their symbols, in the order of the literals.
    fills: Vec<(Pos, Symbol)>,
    sources: Vec<Source>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The literal's part of `fills`.
    first_fill: u32,
    fill_count: u32,
    /// For a selector, its index in `sources`.
    source: Option<u32>,
    /// The selector of the given in the literal's cell.
    given: Option<Lit>,
}

/// A literal and its negation have neighbouring slots.
fn slot(lit: Lit) -> usize {
    2 * lit.index() + usize::from(lit != Lit::from_index(lit.index()))
}

impl Meanings {
    pub fn of(encoding: &Encoding, lit_count: usize) -> Meanings {
        let mut entries = vec![Entry::default(); 2 * lit_count];
        let open_cells = encoding.cells.iter().filter(|(_, cell)| cell.options().len() > 1);
        let mut fills: Vec<(Lit, Pos, Symbol)> = open_cells
            .flat_map(|(pos, cell)| cell.options().iter().map(move |&(symbol, lit)| (lit, pos, symbol)))
            .collect();
        fills.sort_by_key(|&(lit, ..)| lit);
        for (index, &(lit, ..)) in fills.iter().enumerate().rev() {
            entries[slot(lit)].first_fill = index as u32;
            entries[slot(lit)].fill_count += 1;
        }
        for given in &encoding.givens {
            let Place::Cell(pos) = given.place else { continue };
            let selector = encoding.selectors.get(given).copied();
            encoding.cells[pos].lits().for_each(|lit| entries[slot(lit)].given = selector);
        }

        let clues = encoding.selectors.iter().map(|(&clue, &selector)| (Source::Clue(clue), selector));
        let rules = encoding.rule_selectors.iter().map(|&(rule, selector)| (Source::Rule(rule), selector));
        let mut sources = Vec::new();
        for (source, selector) in clues.chain(rules) {
            entries[slot(selector)].source = Some(sources.len() as u32);
            sources.push(source);
        }
        Meanings { entries, fills: fills.into_iter().map(|(_, pos, symbol)| (pos, symbol)).collect(), sources }
    }

    fn entry(&self, lit: Lit) -> Entry {
        self.entries.get(slot(lit)).copied().unwrap_or_default()
    }

    /// The cells that a literal fills, with their symbols. Constant cells are left out.
    pub fn filled_by(&self, lit: Lit) -> &[(Pos, Symbol)] {
        let Entry { first_fill, fill_count, .. } = self.entry(lit);
        &self.fills[first_fill as usize..][..fill_count as usize]
    }

    pub fn is_fill(&self, lit: Lit) -> bool {
        self.entry(lit).fill_count > 0
    }

    pub fn is_fact(&self, lit: Lit) -> bool {
        self.is_fill(lit) || self.is_fill(!lit)
    }

    /// The first cell that a fact is about.
    pub fn cell_of(&self, lit: Lit) -> Option<Pos> {
        self.filled_by(lit).first().or(self.filled_by(!lit).first()).map(|&(pos, _)| pos)
    }

    /// The rule or the clue that a selector switches on.
    pub fn source(&self, selector: Lit) -> Option<Source> {
        self.entry(selector).source.map(|index| self.sources[index as usize])
    }

    /// The selector of the given in the one cell that a literal fills.
    pub fn printed_by(&self, lit: Lit) -> Option<Lit> {
        self.entry(lit).given.filter(|_| self.entry(lit).fill_count == 1)
    }

    /// Whether a fact excludes a value of a cell that has a given.
    pub fn is_in_given(&self, exclusion: Lit) -> bool {
        self.entry(!exclusion).given.is_some()
    }
}
