//! A puzzle of a genre: a size, and the clues of each layer.

use super::{Content, Genre, Layer, Sites, Value};
use crate::prelude::*;
use std::any::Any;
use std::sync::Arc;

/// The most paths that a layer may have.
const MOST_PATHS: usize = Size::LIMIT * Size::LIMIT;

/// A puzzle of a [`Genre`]. Any clue of it can be listed, set and cleared.
///
/// ```
/// use cpz_puzzles::{Registry, genre::*};
///
/// let registry = Registry::builtin();
/// let akari = registry.get("akari").unwrap();
/// let mut board = akari.blank(Size { width: 3, height: 1 }).unwrap();
/// let walls = board.layers()[0];
/// board.set(walls, Pos { x: 1, y: 0 }, 2)?;
/// assert_eq!(akari.write(&board).unwrap(), "https://puzz.link/p?akari/3/1/gc\n");
/// # Ok::<(), Failure>(())
/// ```
#[derive(Clone)]
pub struct Board {
    pub(crate) genre: Arc<Genre>,
    size: Size,
    /// By layer, and then by [slot](Board::slot). The blanks at the end may be left out.
    clues: Vec<Vec<Option<Value>>>,
}

impl Board {
    /// A board with no clues.
    pub fn new(genre: &Arc<Genre>, size: Size) -> Board {
        Board { genre: Arc::clone(genre), size, clues: vec![Vec::new(); genre.layers.len()] }
    }

    /// The board that a puzzle is, unless it implements [`Puzzle`] by hand.
    pub fn of(puzzle: &dyn Puzzle) -> Option<&Board> {
        (puzzle as &dyn Any).downcast_ref()
    }

    /// The size in cells. An answer with lines has [a larger grid](Puzzle::size).
    pub fn size(&self) -> Size {
        self.size
    }

    /// The layers of its genre.
    pub fn layers(&self) -> &[Layer] {
        &self.genre.layers
    }

    #[inline]
    fn index(&self, name: &str) -> usize {
        // The copies of one constant nearly always share their name.
        let same = self.layers().iter().position(|known| std::ptr::eq(known.name, name));
        let index = same.or_else(|| self.layers().iter().position(|known| known.name == name));
        index.unwrap_or_else(|| panic!("the layer `{name}` is not among those given to `Genre::new`"))
    }

    /// Where a layer keeps the clue of a place. Cells go as the corners do, so that one just past the board has room.
    #[inline]
    fn slot(&self, sites: Sites, place: Place) -> Option<usize> {
        let nodes = Size { width: self.size.width + 1, height: self.size.height + 1 };
        match (sites, place) {
            (Sites::Cells, Place::Cell(pos))
            | (Sites::Corners, Place::Corner(pos))
            | (Sites::Regions, Place::Region(pos)) => nodes.contains(pos).then(|| nodes.index(pos)),
            (Sites::Edges, Place::Between(a, b)) => {
                nodes.contains(a).then(|| 2 * nodes.index(a) + usize::from(a.y < b.y))
            }
            (Sites::Margins(..), Place::Line(Line::Row(y))) => (y < self.size.height).then_some(y),
            (Sites::Margins(..), Place::Line(Line::Column(x))) => x.checked_add(self.size.height),
            (Sites::Paths, Place::Path(number)) => Some(number),
            (Sites::Whole, Place::Board) => Some(0),
            _ => None,
        }
    }

    /// The reverse of [`slot`](Board::slot).
    #[inline]
    fn place(&self, sites: Sites, slot: usize) -> Place {
        let node = |index| Size { width: self.size.width + 1, height: 0 }.cell(index);
        match sites {
            Sites::Cells => Place::Cell(node(slot)),
            Sites::Corners => Place::Corner(node(slot)),
            Sites::Regions => Place::Region(node(slot)),
            Sites::Edges => Place::Between(node(slot / 2), node(slot / 2).sides()[1 + slot % 2 * 2]),
            Sites::Margins(..) => slot.checked_sub(self.size.height).map_or(Line::Row(slot), Line::Column).into(),
            Sites::Paths => Place::Path(slot),
            Sites::Whole => Place::Board,
        }
    }

    /// The clues of a layer, row by row.
    #[inline]
    pub fn clues(&self, layer: Layer) -> impl Iterator<Item = (Place, &Value)> + Clone {
        let (sites, slots) = (layer.sites, self.clues[self.index(layer.name)].iter().enumerate());
        slots.filter_map(move |(slot, value)| value.as_ref().map(|value| (self.place(sites, slot), value)))
    }

    /// The clues of a layer that stand in cells.
    pub fn cells(&self, layer: Layer) -> impl Iterator<Item = (Pos, &Value)> + Clone {
        self.clues(layer)
            .filter_map(|(place, value)| if let Place::Cell(pos) = place { Some((pos, value)) } else { None })
    }

    /// The clues of a layer that have a number, with it.
    pub fn numbers(&self, layer: Layer) -> impl Iterator<Item = (Place, usize)> + Clone {
        self.clues(layer).filter_map(|(place, value)| Some((place, value.number()?)))
    }

    /// The clue of each cell.
    #[inline]
    pub fn grid(&self, layer: Layer) -> Grid<Option<&Value>> {
        let (sites, slots) = (layer.sites, &self.clues[self.index(layer.name)]);
        Grid::from_fn(self.size, |pos| slots.get(self.slot(sites, pos.into())?)?.as_ref())
    }

    /// The number in each cell, or the label of its room.
    pub fn labels(&self, layer: Layer) -> Grid<Option<usize>> {
        self.grid(layer).map(|value| (*value)?.number())
    }

    /// The clue at a place, if there is one.
    #[inline]
    pub fn get(&self, layer: Layer, place: impl Into<Place>) -> Option<&Value> {
        self.clues[self.index(layer.name)].get(self.slot(layer.sites, place.into())?)?.as_ref()
    }

    /// Whether there is a clue at a place.
    #[inline]
    pub fn has(&self, layer: Layer, place: impl Into<Place>) -> bool {
        self.get(layer, place).is_some()
    }

    /// The number at a place, if there is one.
    #[inline]
    pub fn number(&self, layer: Layer, place: impl Into<Place>) -> Option<usize> {
        self.get(layer, place)?.number()
    }

    /// The rooms that a layer makes. A cell with no label is a room of its own.
    pub fn rooms(&self, layer: Layer) -> Regions {
        let labels = self.labels(layer);
        Regions::joining(self.size, |a, b| labels[a].is_some() && labels[a] == labels[b])
    }

    /// The layer of the rooms that [regions](Layer::regions) are.
    pub(crate) fn room_layer(&self) -> Option<Layer> {
        self.layers().iter().copied().find(|layer| layer.is_of_rooms())
    }

    /// Every place where a layer can have a clue, in the order of the formats: row by row, but columns before rows,
    /// and upright sides before level ones. Of paths, it has those that are there and the next.
    pub fn sites(&self, layer: Layer) -> Vec<Place> {
        let size = self.size;
        match layer.sites {
            Sites::Cells => size.cells().map(Place::Cell).collect(),
            Sites::Edges => size.side_pairs().map(|[a, b]| Place::Between(a, b)).collect(),
            Sites::Corners => size.corners().nodes().cells().map(Place::Corner).collect(),
            Sites::Margins(..) => size.columns().chain(size.rows()).map(Place::Line).collect(),
            Sites::Regions => {
                let rooms = self.room_layer().map(|rooms| self.rooms(rooms));
                rooms.iter().flat_map(Regions::iter).map(|cells| Place::Region(cells[0])).collect()
            }
            Sites::Paths => {
                let next = if let Some((Place::Path(last), _)) = self.clues(layer).last() { last + 1 } else { 0 };
                self.clues(layer).map(|(place, _)| place).chain([Place::Path(next)]).collect()
            }
            Sites::Whole => vec![Place::Board],
        }
    }

    fn is_site(&self, layer: Layer, place: Place) -> bool {
        match (layer.sites, place) {
            (Sites::Cells, Place::Cell(pos)) => self.size.contains(pos),
            (Sites::Paths, Place::Path(number)) => number < MOST_PATHS,
            _ => self.sites(layer).contains(&place),
        }
    }

    /// Puts a clue at one of the layer's [sites](Board::sites), if the layer [admits](Layer::admits) the value.
    pub fn set(&mut self, layer: Layer, place: impl Into<Place>, value: impl Into<Value>) -> Result<(), Failure> {
        let (place, value) = (place.into(), value.into());
        let is_off_board = matches!(&value, Value::Path(cells, _) if !cells.iter().all(|&pos| self.size.contains(pos)));
        if !self.is_site(layer, place) || is_off_board {
            return Err(Failure::Refused(format!("{} cannot lie at {place} on a {} board", layer.name, self.size)));
        }
        if !layer.admits(&value) {
            return Err(Failure::Refused(format!("{} cannot have `{}`", layer.name, layer.spell(&value))));
        }
        self.put(layer, place, value);
        self.follow_walls(layer);
        Ok(())
    }

    /// Adds a path after those that a layer has.
    pub fn add_path(&mut self, layer: Layer, cells: Vec<Pos>, numbers: Vec<usize>) -> Result<(), Failure> {
        let next = self.clues[self.index(layer.name)].iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.set(layer, Place::Path(next), Value::Path(cells, numbers))
    }

    /// Takes away the clue at a place.
    pub fn clear(&mut self, layer: Layer, place: impl Into<Place>) {
        self.put(layer, place, None);
        self.follow_walls(layer);
    }

    /// Each clue, with the board as it is without that one. A wall stays when its number goes.
    pub fn without_each_clue(&self) -> impl Iterator<Item = (Clue, Board)> {
        let layers = self.layers().iter().filter(|layer| !matches!(layer.content, Content::Rooms | Content::Text));
        layers.flat_map(move |&layer| {
            let rest = layer.is_permanent.then_some(Value::Hidden);
            let places: Vec<Place> =
                self.clues(layer).filter(|&(_, value)| Some(value) != rest.as_ref()).map(|(place, _)| place).collect();
            places.into_iter().map(move |place| {
                let mut without = self.clone();
                without.put(layer, place, rest.clone());
                (self.clue(layer, place), without)
            })
        })
    }

    /// Sets all the labels of a layer of rooms.
    pub fn set_rooms(&mut self, layer: Layer, rooms: &Regions) {
        self.size.cells().for_each(|pos| self.put(layer, pos, Value::Number(rooms.number(pos))));
        self.follow_walls(layer);
    }

    /// Sets or clears a clue, whatever its value. A place that has no slot is passed over.
    #[inline]
    pub(crate) fn put(&mut self, layer: Layer, place: impl Into<Place>, value: impl Into<Option<Value>>) {
        let (index, mut value) = (self.index(layer.name), value.into());
        if let Some(Value::List(numbers)) = value.as_mut().filter(|_| layer.is_unordered) {
            numbers.sort_unstable_by(|a, b| b.cmp(a));
        }
        let Some(slot) = self.slot(layer.sites, place.into()) else { return };
        let slots = &mut self.clues[index];
        if slot >= slots.len() && value.is_some() {
            let usual = if layer.sites == Sites::Cells {
                (self.size.width + 1) * self.size.height
            } else {
                self.size.width + self.size.height
            };
            slots.resize_with(usual.max(slot + 1), || None);
        }
        if let Some(kept) = slots.get_mut(slot) {
            *kept = value;
        }
    }

    /// After a change to a layer of rooms, moves the clue of each region to its room's new first cell.
    fn follow_walls(&mut self, changed: Layer) {
        let Some(rooms) = self.room_layer().filter(|rooms| rooms.name == changed.name) else { return };
        for layer in self.genre.clone().layers.iter().copied().filter(|layer| layer.sites == Sites::Regions) {
            let clues: Vec<(Place, Value)> = self.clues(layer).map(|(place, value)| (place, value.clone())).collect();
            let (rooms, index) = (self.rooms(rooms), self.index(layer.name));
            self.clues[index].clear();
            for (place, value) in clues {
                self.put(layer, if let Place::Region(pos) = place { rooms.place(pos) } else { place }, value);
            }
        }
    }

    /// The name of a clue in hints. It is that of [its place](Clue::at) for givens and for the first layer on such
    /// sites. Other clues have their layer's name, or with several margins that of their edge.
    #[inline]
    pub fn clue(&self, layer: Layer, place: impl Into<Place>) -> Clue {
        let place = place.into();
        let mut layers = self.layers().iter().filter(|other| !other.is_of_rooms());
        match (layer.sites, place) {
            (Sites::Margins(rows, columns), Place::Line(line)) => {
                let is_alone = layers.filter(|other| matches!(other.sites, Sites::Margins(..))).count() == 1;
                let edge = if matches!(line, Line::Row(_)) { rows } else { columns };
                if is_alone {
                    Clue::at(place)
                } else {
                    Clue::new(["left", "top", "right", "bottom"][edge as usize], place)
                }
            }
            (Sites::Whole | Sites::Paths, _) => Clue::new(layer.name, place),
            _ => {
                let is_first = layers.find(|other| other.sites == layer.sites).is_some_and(|it| it.name == layer.name);
                if is_first || layer.is_given { Clue::at(place) } else { Clue::new(layer.name, place) }
            }
        }
    }

    /// The value of a clue, if it is one of this layer's.
    pub fn value_of(&self, layer: Layer, clue: Clue) -> Option<&Value> {
        self.get(layer, clue.place).filter(|_| self.clue(layer, clue.place) == clue)
    }

    /// A place in words. It is as the place prints, but for rooms that are [called](Layer::called) something.
    pub fn name(&self, place: Place) -> String {
        match (place, self.room_layer()) {
            (Place::Region(pos), Some(layer @ Layer { called: Some(noun), .. })) => {
                format!("{noun} {}", self.rooms(layer).number(pos) + 1)
            }
            (Place::Corner(node), _) => self.size.corners().node_name(node),
            _ => place.to_string(),
        }
    }
}
