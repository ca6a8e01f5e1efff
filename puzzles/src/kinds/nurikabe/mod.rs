//! Nurikabe: islands of given sizes in one sea.

mod random;

use crate::genre::*;

const LAND: Mark = Mark::background('.', "land");
const SEA: Mark = Mark::new('#', "sea").drawn(|| Glyph::default().dark());
const SIZES: Layer =
    Layer::cells("sizes").numbers(1..=puzzlink::LARGEST_NUMBER).or_hidden().holding(LAND).permanent().kept();

const ONE_SEA: Rule = Rule::new("the sea is connected").forcing("the sea must stay connected").known_as("escape");
const NO_POOLS: Rule = Rule::new("the sea has no 2x2 block").known_as("no pools");

const RULES: &str = "\
    Shade a sea around islands. Each island has one number, which counts its cells, and shares no side with another \
    island. The sea is connected through the sides of its cells, and has no block of 2x2.";

pub fn kind() -> Kind {
    let genre = Genre::new([SIZES])
        .marks([LAND, SEA])
        .law("a number is the size of its island", islands(LAND, SIZES))
        .law(ONE_SEA, connected(SEA))
        .law(NO_POOLS, count(SEA).in_each(block).at_most(3));
    Kind::of("nurikabe", "Leave an island of each number's size; the sea is connected, and has no 2x2 block", genre)
        .printed_as("Nurikabe", RULES)
        .puzzlink(&["nurikabe"], Codec::layer(SIZES, puzzlink::NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, SIZES))
        .climbs(7, random::lay_out, &[Nudge::Own(random::reshape), Nudge::Own(random::move_number)])
        .example("4x4\n1...\n..3.\n....\n.3..\n")
}
