//! Pictures in black and white: image files, or rows of text.

use super::file::{located, name_of, open_bytes};
use crate::puzzles::{Grid, Reader, Size};
use encoding_rs_io::DecodeReaderBytes;
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, LumaA};
use std::io::{BufReader, Read};
use std::path::Path;

/// The largest file that is read.
const MOST_BYTES: u64 = 64 << 20;

/// A level of grey below this is dark.
const MIDDLE_GREY: u8 = 128;

/// Whether each cell of a picture is dark. With a `size`, it is scaled to that.
pub fn picture(path: &Path, size: Option<Size>) -> Result<Grid<bool>, String> {
    let name = name_of(path);
    let mut bytes = Vec::new();
    open_bytes(path)?
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(format!("{name}: a picture has at most {} MiB", MOST_BYTES >> 20));
    }
    let image = if image::guess_format(&bytes).is_ok() {
        on_white(&bytes).map_err(|error| format!("{name}: expected a PNG or a PBM: {error}"))?
    } else {
        let rows = Reader::new(BufReader::new(DecodeReaderBytes::new(&bytes[..]))).picture();
        of_rows(&rows.map_err(|error| located(name, error))?)
    };
    let size = size.unwrap_or(Size { width: image.width() as usize, height: image.height() as usize });
    if size.area() == 0 || size.width.max(size.height) > Size::LIMIT {
        return Err(format!(
            "{name}: a picture has 1 to {} cells a side, but this is {size}; --size scales it",
            Size::LIMIT
        ));
    }
    let scaled = imageops::resize(&image, size.width as u32, size.height as u32, FilterType::Triangle);
    Ok(Grid::from_fn(size, |pos| scaled[(pos.x as u32, pos.y as u32)][0] < MIDDLE_GREY))
}

/// The levels of grey of an image file. What is transparent is white.
fn on_white(bytes: &[u8]) -> image::ImageResult<GrayImage> {
    let image = image::load_from_memory(bytes)?.into_luma_alpha8();
    Ok(GrayImage::from_fn(image.width(), image.height(), |x, y| {
        let LumaA([level, alpha]) = image[(x, y)];
        Luma([u8::MAX - (u16::from(u8::MAX - level) * u16::from(alpha) / 255) as u8])
    }))
}

fn of_rows(rows: &Grid<bool>) -> GrayImage {
    let levels = rows.values().iter().map(|&is_dark| if is_dark { 0 } else { u8::MAX }).collect();
    GrayImage::from_vec(rows.size().width as u32, rows.size().height as u32, levels).expect("a level for each cell")
}
