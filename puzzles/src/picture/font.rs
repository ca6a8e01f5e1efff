//! The type of a PDF: DejaVu Sans Condensed. A document embeds the glyphs that it uses, so it prints the same anywhere.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Pdf, Rect, Ref, Str};
use std::collections::BTreeMap;
use std::sync::LazyLock;
use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId};

/// The plain font and the bold one. A subset's name begins with a tag of six capitals.
const NAMES: [Name; 2] = [Name(b"CPZPLN+DejaVuSansCondensed"), Name(b"CPZBLD+DejaVuSansCondensed-Bold")];

static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
    let files = [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
    files.map(|file| Face::parse(file, 0).expect("the font is well formed"))
});

/// A glyph's number in the file is its code in the text.
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A font's descriptor must give the width of its stems. No reader needs it where the font is embedded.
const STEM_WIDTH: f32 = 80.0;

pub(super) fn text_width(text: &str, size: f64, is_bold: bool) -> f64 {
    let face = &FACES[usize::from(is_bold)];
    let advances = text.chars().filter_map(|letter| face.glyph_hor_advance(face.glyph_index(letter)?));
    advances.map(f64::from).sum::<f64>() * size / f64::from(face.units_per_em())
}

/// Hebrew and Arabic would need shaping, and print backwards without. So the font counts as lacking them.
fn runs_leftward(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// The part of a font that a document has used so far.
pub(super) struct Subset {
    name: Name<'static>,
    face: &'static Face<'static>,
    glyphs: GlyphRemapper,
    /// The character of each code, for text that is copied or searched.
    letters: BTreeMap<u16, char>,
}

impl Subset {
    pub fn new(is_bold: bool) -> Subset {
        let index = usize::from(is_bold);
        Subset { name: NAMES[index], face: &FACES[index], glyphs: GlyphRemapper::new(), letters: BTreeMap::new() }
    }

    /// The two-byte code of each character.
    pub fn encode(&mut self, text: &str) -> Result<Vec<u8>, String> {
        let mut codes = Vec::new();
        for letter in text.chars() {
            let lack = || format!("the PDF's font lacks {letter:?} (U+{:04X}), in {text:?}", u32::from(letter));
            let GlyphId(glyph) = self.face.glyph_index(letter).filter(|_| !runs_leftward(letter)).ok_or_else(lack)?;
            let code = self.glyphs.remap(glyph);
            self.letters.insert(code, letter);
            codes.extend(code.to_be_bytes());
        }
        Ok(codes)
    }

    /// Writes the font as the object `id`, and its parts as further objects.
    pub fn embed(&self, pdf: &mut Pdf, id: Ref, next_id: &mut Ref) {
        let [descendant, descriptor, unicode, file] = [(); 4].map(|()| next_id.bump());
        let (face, name) = (self.face, self.name);
        let thousandths = |units: f32| units * 1000.0 / f32::from(face.units_per_em());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);

        let mut font = pdf.cid_font(descendant);
        font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        font.cid_to_gid_map_predefined(Name(b"Identity"));
        let advance = |glyph| thousandths(face.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0).into());
        font.widths().consecutive(0, self.glyphs.remapped_gids().map(advance));
        font.finish();

        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(|units| thousandths(units.into()));
        let [ascent, descent] = [face.ascender(), face.descender()].map(|units| thousandths(units.into()));
        let mut metrics = pdf.font_descriptor(descriptor);
        metrics.name(name).flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top)).italic_angle(0.0);
        metrics.ascent(ascent).descent(descent).cap_height(ascent).stem_v(STEM_WIDTH).font_file2(file);
        metrics.finish();

        let mut letters = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        self.letters.iter().for_each(|(&code, &letter)| letters.pair(code, letter));
        pdf.cmap(unicode, &letters.finish());
        let bytes = subsetter::subset(face.raw_face().data, 0, &self.glyphs).expect("the font is well formed");
        pdf.stream(file, &bytes).pair(Name(b"Length1"), bytes.len() as i32);
    }
}
