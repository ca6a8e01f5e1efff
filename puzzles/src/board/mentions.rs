//! Finding the places that a checker's message names.

use crate::{Lattice, Line, Place, Pos};

/// The cells, regions and corners that `text` names as a [`Place`] or a [`Lattice`] would. If there are none, its
/// rows and columns.
pub fn places_in(text: &str, lattice: Option<Lattice>) -> Vec<Place> {
    let up_to_brackets = text.match_indices(')').map(|(at, _)| &text[..=at]);
    let places: Vec<Place> = up_to_brackets.filter_map(|start| place_at_end(start, lattice)).collect();
    if places.is_empty() { lines_in(text) } else { places }
}

fn place_at_end(text: &str, lattice: Option<Lattice>) -> Option<Place> {
    let (_, coordinates) = text.strip_suffix(')')?.rsplit_once('(')?;
    let (x, y) = coordinates.split_once(',')?;
    let pos = Pos { x: x.parse().ok()?, y: y.parse().ok()? };
    if text.ends_with(&Place::Region(pos).to_string()) {
        return Some(Place::Region(pos));
    }
    let corner = lattice.filter(|lattice| lattice.is_of_corners()).and_then(|lattice| {
        let corners = [pos, pos.step(1, 0), pos.step(0, 1), pos.step(1, 1)];
        corners.into_iter().find(|&node| text.ends_with(&lattice.node_name(node)))
    });
    Some(corner.map_or(Place::Cell(pos), Place::Corner))
}

fn lines_in(text: &str) -> Vec<Place> {
    let words: Vec<&str> = text.split([' ', ',']).collect();
    let line = |pair: &[&str]| match (pair[0], pair[1].parse().ok()?) {
        ("row", y) => Some(Line::Row(y)),
        ("column", x) => Some(Line::Column(x)),
        _ => None,
    };
    words.windows(2).filter_map(line).map(Place::Line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn each_sort_of_place_is_found_by_its_name() {
        let pos = Pos { x: 12, y: 3 };
        for place in [Place::Cell(pos), Place::Region(pos), Line::Row(12).into(), Line::Column(0).into()] {
            assert_eq!(places_in(&format!("the 2 in {place}, (or so) has 4"), None), [place]);
        }
        let lattice = Size::square(2).corners();
        for node in lattice.nodes().cells() {
            let text = format!("the line ends at {}", lattice.node_name(node));
            assert_eq!(places_in(&text, Some(lattice)), [Place::Corner(node)]);
        }
    }

    #[test]
    fn cells_say_more_than_their_line() {
        let cells = [1, 4].map(|x| Place::Cell(Pos { x, y: 3 }));
        assert_eq!(places_in("row 3 has 5 twice, at (1,3) and (4,3)", None), cells);
    }
}
