//! What the page needs to show a board that is being set.

use super::is_blank;
use crate::source::blank;
use cpz_puzzles::front_end::Screen;
use cpz_puzzles::genre::{Board, Content, Layer, Sites, Value};
use cpz_puzzles::{Edge, Kind, Line, Place};
use serde::Serialize;
use tsify::Tsify;

/// Numbers that end below this are few enough for a click to go through.
const FEW_NUMBERS: usize = 6;

/// The room around the board for a margin that has no clue yet.
const MARGIN: f64 = 11.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Design {
    pub text: String,
    pub size: String,
    /// Whether nothing has been set yet.
    pub is_blank: bool,
    pub svg: String,
    pub view_box: [f64; 4],
    /// The middle of each cell, row by row.
    pub cells: Vec<[f64; 2]>,
    pub layers: Vec<LayerInfo>,
    /// What has been typed at the site of the last change, for the next key to go on from.
    pub typed: String,
}

#[derive(Serialize, Tsify)]
pub struct LayerInfo {
    pub name: String,
    /// What its clues mean, where one rule says that.
    pub rule: Option<String>,
    pub gesture: Gesture,
    /// The keys that make its values.
    pub keys: Vec<String>,
    pub sites: Vec<Site>,
}

/// How the clues of a layer are set.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Gesture {
    /// A click goes through the keys.
    Cycle,
    /// A click chooses a site, and keys spell its value.
    Spell,
    /// A drag joins cells into a room.
    Join,
    /// A drag draws a path, and keys spell its numbers.
    Trace,
}

#[derive(Serialize, Tsify)]
pub struct Site {
    pub name: String,
    /// The points at which a click finds the site; none if it is the whole board.
    pub spots: Vec<[f64; 2]>,
    /// The keys that spell its clue; empty if it has none.
    pub value: String,
}

/// The layers that can be set on the board.
pub fn layers(board: &Board) -> Vec<Layer> {
    board.layers().iter().copied().filter(|layer| !matches!(layer.content, Content::Text)).collect()
}

/// The places that the page can choose. Of paths, they are those that have been drawn.
pub fn places(board: &Board, layer: Layer) -> Vec<Place> {
    let is_shown = |&place: &Place| layer.sites != Sites::Paths || board.has(layer, place);
    board.sites(layer).into_iter().filter(is_shown).collect()
}

pub fn gesture(layer: Layer) -> Gesture {
    let has_many_numbers = (FEW_NUMBERS..100).any(|number| layer.admits(&Value::Number(number)));
    match layer.content {
        Content::Rooms => Gesture::Join,
        Content::Paths => Gesture::Trace,
        Content::Signs(_) => Gesture::Cycle,
        Content::Numbers if !has_many_numbers => Gesture::Cycle,
        _ => Gesture::Spell,
    }
}

pub fn keys(layer: Layer) -> Vec<String> {
    let spell = |value: Value| layer.spell(&value);
    let letters = |letters: &str| letters.chars().map(String::from).collect::<Vec<_>>();
    let own = match (layer.content, gesture(layer)) {
        (Content::Rooms, _) => Vec::new(),
        (Content::Signs(marks), _) => marks.iter().map(|&mark| spell(mark.into())).collect(),
        (_, Gesture::Cycle) => {
            (0..FEW_NUMBERS).map(Value::Number).filter(|value| layer.admits(value)).map(spell).collect()
        }
        (Content::Lists | Content::Paths, _) => letters("1234567890."),
        (Content::Arrows, _) => letters("1234567890<^>v"),
        (Content::Marked(marks), _) => {
            [letters("1234567890"), marks.iter().map(|&mark| spell(mark.into())).collect()].concat()
        }
        _ => letters("1234567890"),
    };
    // The plain clue comes first, as a wall with no number is the commonest.
    layer.admits(&Value::Hidden).then(|| spell(Value::Hidden)).into_iter().chain(own).collect()
}

/// The keys that spell a value. A path's cells are drawn, so its keys are only its numbers.
pub fn spelling(layer: Layer, value: &Value) -> String {
    match value {
        Value::Path(_, numbers) => numbers.iter().map(usize::to_string).collect::<Vec<_>>().join("."),
        _ => layer.spell(value),
    }
}

impl Design {
    pub fn new(kind: &Kind, board: &Board, text: String, typed: String) -> Design {
        let screen = Screen::new(board, &blank(board));
        let cells: Vec<[f64; 2]> = board.size().cells().map(|cell| screen.cell_centre(cell)).collect();
        let layers: Vec<LayerInfo> =
            layers(board).into_iter().map(|layer| LayerInfo::new(board, layer, &screen)).collect();

        let [left, top, width, height] = screen.view_box();
        let (mut least, mut most) = ([left, top], [left + width, top + height]);
        for spot in layers.iter().flat_map(|layer| &layer.sites).flat_map(|site| &site.spots) {
            least = [0, 1].map(|axis| least[axis].min(spot[axis] - MARGIN / 2.0));
            most = [0, 1].map(|axis| most[axis].max(spot[axis] + MARGIN / 2.0));
        }
        let view_box = [least[0], least[1], most[0] - least[0], most[1] - least[1]];
        let (size, is_blank) = (board.size().to_string(), is_blank(kind, board));
        Design { text, size, is_blank, svg: screen.board(), view_box, cells, layers, typed }
    }
}

impl LayerInfo {
    fn new(board: &Board, layer: Layer, screen: &Screen) -> LayerInfo {
        let rooms = board
            .layers()
            .iter()
            .find(|layer| matches!(layer.content, Content::Rooms))
            .map(|&rooms| board.rooms(rooms));
        let site = |place: Place| {
            let (clue, value) = (board.clue(layer, place), board.get(layer, place));
            let centres = |cells: &[_]| cells.iter().map(|&cell| screen.cell_centre(cell)).collect();
            let spots = match (place, value, &rooms, layer.sites) {
                (_, Some(Value::Path(cells, _)), ..) => centres(cells),
                (Place::Region(first), _, Some(rooms), _) => centres(rooms.cells(first)),
                (Place::Line(Line::Row(_)), .., Sites::Margins(edge, _))
                | (Place::Line(_), .., Sites::Margins(_, edge)) => screen.clue_centre(clue, edge).into_iter().collect(),
                _ => screen.clue_centre(clue, Edge::Top).into_iter().collect(),
            };
            let name = match (place, value) {
                (Place::Board, _) => layer.name.into(),
                (_, Some(Value::Path(cells, _))) => format!("{} at {}", layer.name, cells[0]),
                _ => board.name(place),
            };
            Site { name, spots, value: value.map(|value| spelling(layer, value)).unwrap_or_default() }
        };
        let sites = places(board, layer).into_iter().map(site).collect();
        let rule = board.rule_of(layer).map(String::from);
        LayerInfo { name: layer.name.into(), rule, gesture: gesture(layer), keys: keys(layer), sites }
    }
}
