//! The law that the numbers of a cage give its target by an operation.

use crate::genre::*;

/// `+`, after a target.
pub const SUM: Mark = Mark::new('+', "sum");
/// `−`, after a target.
pub const DIFFERENCE: Mark = Mark::new('−', "difference").typed("-–");
/// `×`, after a target.
pub const PRODUCT: Mark = Mark::new('×', "product").typed("x*");
/// `÷`, after a target.
pub const QUOTIENT: Mark = Mark::new('÷', "quotient").typed("/:");

/// The signs of a [marked](Layer::marked) layer of targets.
pub const OPERATIONS: [Mark; 4] = [SUM, DIFFERENCE, PRODUCT, QUOTIENT];

/// One more than the largest number in a cell.
const BASE: usize = LONGEST_LATIN_SIDE + 1;

struct Cages {
    cages: Layer,
    targets: Layer,
}

/// The law that the numbers of each cage give its target by the one of the [`OPERATIONS`] that it is marked with, or
/// else by any. A difference or a quotient is that of two cells, in either order. The genre must be a
/// [Latin square](Genre::latin_square).
pub fn cages(cages: Layer, targets: Layer) -> impl Law {
    Cages { cages, targets }
}

/// What one of the [`OPERATIONS`] makes of some numbers, if that is a whole number.
pub fn operate(operation: Symbol, numbers: &[usize]) -> Option<usize> {
    let (&first, rest) = numbers.split_first()?;
    rest.iter()
        .try_fold(first, |so_far, &number| apply(operation, so_far, number))
        .filter(|_| suits(operation, numbers.len()))
}

fn suits(operation: Symbol, cells: usize) -> bool {
    cells == 2 || operation == SUM.symbol || operation == PRODUCT.symbol
}

fn apply(operation: Symbol, a: usize, b: usize) -> Option<usize> {
    let (small, large) = (a.min(b), a.max(b));
    match operation {
        _ if operation == SUM.symbol => a.checked_add(b),
        _ if operation == DIFFERENCE.symbol => Some(large - small),
        _ if operation == PRODUCT.symbol => a.checked_mul(b),
        _ => large.is_multiple_of(small).then(|| large / small),
    }
}

/// The operations that a clue allows.
fn operations(value: &Value) -> impl Iterator<Item = Symbol> {
    OPERATIONS
        .into_iter()
        .map(Symbol::from)
        .filter(|&operation| !matches!(*value, Value::Marked(_, given) if given != operation))
}

/// Whether further numbers may still bring a result so far to the target.
fn may_reach(operation: Symbol, so_far: usize, target: usize) -> bool {
    match operation {
        _ if operation == SUM.symbol => so_far <= target,
        _ if operation == PRODUCT.symbol => target.is_multiple_of(so_far),
        _ => true,
    }
}

/// Posts that some cells give a target. It also knows that a cell differs from the one before it, if they share a line.
fn post_cage(model: &mut crate::engine::Model, vars: &Vars, cells: &[Pos], operation: Symbol, target: usize) {
    let shares_line = |at: usize| at > 0 && (cells[at - 1].x == cells[at].x || cells[at - 1].y == cells[at].y);
    let inputs = (0..cells.len()).map(|at| vars.cells[cells[at]].map(|symbol| (symbol, shares_line(at))));
    // The state is the result so far, and the last number.
    let next = |state: usize, (symbol, shares_line): (Symbol, bool)| {
        let number = symbol.value().filter(|&number| !shares_line || number != state % BASE)?;
        let result = if state == 0 { number } else { apply(operation, state / BASE, number)? };
        may_reach(operation, result, target).then(|| result * BASE + number)
    };
    model.regular(inputs, 0, next, |state| state / BASE == target);
}

impl Cages {
    fn all(&self, board: &Board) -> Vec<(Place, Vec<Pos>, Value)> {
        let cages = room(self.cages)(board);
        cages
            .iter()
            .filter_map(|(place, cells)| Some((place, cells.to_vec(), board.get(self.targets, place)?.clone())))
            .collect()
    }
}

fn numbers(entries: &Entries, cells: &[Pos]) -> Vec<usize> {
    cells.iter().filter_map(|&pos| entries.cells[pos]?.value()).collect()
}

impl Law for Cages {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for (place, cells, value) in self.all(board) {
            let mut model = rules.clue(board.clue(self.targets, place));
            let mut is_used = Vec::new();
            for operation in operations(&value).filter(|&operation| suits(operation, cells.len())) {
                let lit = if matches!(value, Value::Marked(..)) || cells.len() == 1 { Lit::TRUE } else { model.bool() };
                post_cage(&mut model.when(lit), vars, &cells, operation, value.number().unwrap_or(0));
                is_used.push(lit);
            }
            model.clause(is_used);
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |(place, cells, value): (Place, Vec<Pos>, Value)| {
            let (numbers, target) = (numbers(entries, &cells), value.number()?);
            let fits = |operation| match operate(operation, &numbers) {
                result if numbers.len() == cells.len() => result == Some(target),
                result => result.is_none_or(|so_far| may_reach(operation, so_far, target)),
            };
            let text = format!("the numbers in {} cannot give {}", board.name(place), self.targets.spell(&value));
            (!operations(&value).any(fits)).then(|| rule.fault([place], text))
        };
        self.all(board).into_iter().filter_map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.targets)
    }

    /// A cage keeps its operation if it can, and else is a difference or a sum.
    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let target = |place, cells: &[Pos]| {
            let numbers = numbers(answer, cells);
            let kept = board.get(self.targets, place).into_iter().flat_map(operations);
            let marked = |operation| Some(Value::Marked(operate(operation, &numbers)?, operation));
            let mut values = kept.chain([DIFFERENCE.symbol, SUM.symbol]).filter_map(marked);
            if let [only] = numbers[..] { Some(only.into()) } else { values.find(|value| self.targets.admits(value)) }
        };
        room(self.cages)(board).iter().filter_map(|(place, cells)| Some((place, target(place, cells)?))).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        let (value, Place::Region(first)) = (board.value_of(self.targets, clue)?, clue.place) else { return None };
        Some(match *value {
            Value::Marked(target, operation) if !suits(operation, board.rooms(self.cages).cells(first).len()) => {
                format!("the cage at {first} gives {target}{operation}, which takes just two cells")
            }
            Value::Marked(target, operation) => {
                format!("the cage at {first} has the {} {target}", self.targets.mark(&Value::Sign(operation))?.name())
            }
            _ => format!("the cage at {first} gives {}", value.number()?),
        })
    }
}
