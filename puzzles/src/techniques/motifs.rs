//! Motifs: small patterns of clues that settle some lines wherever they stand, turned or mirrored.

use crate::genre::*;
use crate::text::list;

/// A clue so far from a motif shares no side with its cells.
const FAR: usize = 3;

/// A pattern of clues, and what follows from it.
pub struct Motif {
    pub name: &'static str,
    /// Why it holds. `@` stands for the cells of its clues.
    pub why: &'static str,
    /// A part of the answer grid. A digit or a capital is a clue, and `#` a cell off the board. What follows is `-` or
    /// `|` for a line, and `x` for none. Spaces and `+` mean nothing.
    pub picture: &'static [&'static str],
    /// Whether it holds only if a number that is not 0 lies far from it, which a loop around its cells would miss.
    pub needs_far_number: bool,
}

/// A motif on a board.
struct Sighting {
    motif: &'static Motif,
    cells: Vec<Pos>,
    selectors: Vec<Lit>,
    conclusions: Vec<Lit>,
}

/// The signs of a picture, each with its offset from the first clue.
type Form = Vec<(char, isize, isize)>;

fn is_clue(sign: char) -> bool {
    sign.is_ascii_digit() || sign.is_ascii_uppercase()
}

/// Adds the motifs as one medium technique. Their clues are those of a layer on the cells.
pub fn motifs(motifs: &'static [Motif], layer: Layer, board: &Board, vars: &Vars, rules: &mut Rules) {
    let signs = board.grid(layer).map(|value| value.and_then(|value| layer.spell(value).parse::<char>().ok()));
    let mut sightings: Vec<Sighting> = Vec::new();
    for motif in motifs {
        for form in motif.forms() {
            for (anchor, _) in signs.known().filter(|&(_, sign)| sign == form[0].0) {
                let Some((cells, conclusions)) = lay_over(&form, anchor, &signs, board, vars) else { continue };
                let selectors = cells.iter().map(|&pos| rules.selector(board.clue(layer, pos))).collect();
                sightings.push(Sighting { motif, cells, selectors, conclusions });
            }
        }
    }
    let numbers = signs.known().filter(|&(_, sign)| sign != '0' && sign.is_ascii_digit());
    let numbers: Vec<(Pos, Lit)> = numbers.map(|(pos, _)| (pos, rules.selector(board.clue(layer, pos)))).collect();

    rules.technique(Grade::Medium, move |state| {
        let finding = |Sighting { motif, cells, selectors, conclusions }: &Sighting| {
            let is_news = conclusions.iter().any(|&lit| state.value(lit).is_none());
            let mut premises = (is_news && selectors.iter().all(|&lit| state.holds(lit))).then(|| selectors.clone())?;
            if motif.needs_far_number {
                let far =
                    numbers.iter().filter(|&&(pos, selector)| pos.distance(cells[0]) >= FAR && state.holds(selector));
                premises.push(far.min_by_key(|(pos, _)| pos.distance(cells[0]))?.1);
            }
            let why = motif.why.replace('@', &list(cells, "and"));
            Some(Finding { name: motif.name, why, premises, conclusions: conclusions.clone() })
        };
        sightings.iter().filter_map(finding).collect()
    });
}

/// The cells of a form's clues and what follows from them, if it fits with its first clue in a cell.
fn lay_over(
    form: &Form,
    anchor: Pos,
    signs: &Grid<Option<char>>,
    board: &Board,
    vars: &Vars,
) -> Option<(Vec<Pos>, Vec<Lit>)> {
    let cell = |dx: isize, dy: isize| anchor.step(dx / 2, dy / 2);
    let fits = |&(sign, dx, dy): &(char, isize, isize)| match sign {
        '#' => signs.get(cell(dx, dy)).is_none(),
        _ => !is_clue(sign) || signs.get(cell(dx, dy)) == Some(&Some(sign)),
    };
    if !form.iter().all(fits) {
        return None;
    }
    let mut cells: Vec<Pos> =
        form.iter().filter(|&&(sign, ..)| is_clue(sign)).map(|&(_, dx, dy)| cell(dx, dy)).collect();
    cells.sort();
    let lines = form.iter().filter(|&&(sign, ..)| "-|x".contains(sign));
    let lit = |&(sign, dx, dy): &(char, isize, isize)| {
        vars.lines().at_place(board.middle(anchor).step(dx, dy)).is(sign != 'x')
    };
    Some((cells, lines.map(lit).collect()))
}

impl Motif {
    /// Each way to turn or mirror it. The first sign of a form is its first clue.
    fn forms(&self) -> Vec<Form> {
        let rows = (0..).zip(self.picture);
        let signs = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, sign)| (sign, x, y)));
        let mut signs: Form = signs.filter(|&(sign, ..)| !" +".contains(sign)).collect();
        let mut forms = Vec::new();
        for turn in 0..8 {
            for (sign, x, y) in &mut signs {
                (*x, *y) = if turn % 2 == 0 { (*y, *x) } else { (-*x, *y) };
                // Both ways to write a line mean the same.
                *sign = if *sign == '|' { '-' } else { *sign };
            }
            signs.sort_by_key(|&(sign, x, y)| (!is_clue(sign), y, x));
            let form: Form = signs.iter().map(|&(sign, x, y)| (sign, x - signs[0].1, y - signs[0].2)).collect();
            if !forms.contains(&form) {
                forms.push(form);
            }
        }
        forms
    }
}
