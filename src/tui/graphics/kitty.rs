//! Kitty's protocol. The terminal keeps each image, so moving a figure costs a few dozen bytes.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::{Bounds, CellSize, Display, Figure, Layer, file};

pub(super) const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// The most that one command may carry.
const CHUNK: usize = 4096;
/// Past either, the images that are not on show are deleted, before the terminal drops any by itself.
const MOST_IMAGES: usize = 400;
const MOST_PIXELS: i64 = 16_000_000;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
struct Placement {
    shown: Bounds,
    /// Where that part starts in the image, unless it is all of it.
    crop: Option<(i32, i32)>,
    layer: Layer,
}

struct Image {
    number: u32,
    pixels: i64,
    /// Each has its index plus one for an id. A gap is an id that is free.
    placements: Vec<Option<Placement>>,
}

#[derive(Default)]
pub(in crate::tui) struct Painter {
    /// By the ids of their figures.
    images: BTreeMap<u64, Image>,
    last_number: u32,
}

impl Painter {
    pub(super) fn paint(&mut self, figures: &[Figure], display: &Display) -> Vec<u8> {
        let mut out = Vec::new();
        // Writing to a vector cannot fail.
        let _ = self.write(figures, display, &mut out);
        out
    }

    fn write(&mut self, figures: &[Figure], display: &Display, out: &mut Vec<u8>) -> io::Result<()> {
        let mut wanted = HashMap::<u64, Vec<Placement>>::new();
        for figure @ &Figure { id, bounds, shown, layer, .. } in figures {
            if !self.images.contains_key(&id) {
                self.last_number += 1;
                transmit(self.last_number, figure, display, out)?;
                let pixels = i64::from(bounds.width) * i64::from(bounds.height);
                self.images.insert(id, Image { number: self.last_number, pixels, placements: Vec::new() });
            }
            let crop = (shown != bounds).then_some((shown.x - bounds.x, shown.y - bounds.y));
            wanted.entry(id).or_default().push(Placement { shown, crop, layer });
        }
        for (id, image) in &mut self.images {
            image.place(wanted.remove(id).unwrap_or_default(), display.cell, out)?;
        }
        if self.images.len() > MOST_IMAGES
            || self.images.values().map(|image| image.pixels).sum::<i64>() > MOST_PIXELS
        {
            for image in self.images.values().filter(|image| image.placements.is_empty()) {
                write!(out, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", image.number)?;
            }
            self.images.retain(|_, image| !image.placements.is_empty());
        }
        Ok(())
    }
}

impl Image {
    /// Leaves alone the placements that are still wanted, and moves or deletes the rest.
    fn place(&mut self, mut wanted: Vec<Placement>, cell: CellSize, out: &mut Vec<u8>) -> io::Result<()> {
        let number = self.number;
        if wanted.is_empty() {
            let was_shown = !std::mem::take(&mut self.placements).is_empty();
            return if was_shown { write!(out, "\x1b_Ga=d,d=i,i={number},q=2\x1b\\") } else { Ok(()) };
        }
        wanted.sort_unstable();
        wanted.dedup();
        let mut kept = Vec::from_iter(self.placements.iter().flatten().copied());
        kept.sort_unstable();
        let mut new = wanted.iter().copied().filter(|placement| kept.binary_search(placement).is_err());
        self.placements.resize(self.placements.len().max(wanted.len()), None);
        for (slot, id) in self.placements.iter_mut().zip(1..) {
            if slot.is_some_and(|placement| wanted.binary_search(&placement).is_ok()) {
                continue;
            }
            match (std::mem::replace(slot, new.next()), *slot) {
                (_, Some(placement)) => put(number, id, placement, cell, out)?,
                (Some(_), None) => write!(out, "\x1b_Ga=d,d=i,i={number},p={id},q=2\x1b\\")?,
                (None, None) => {}
            }
        }
        Ok(())
    }
}

fn transmit(number: u32, figure: &Figure, display: &Display, out: &mut Vec<u8>) -> io::Result<()> {
    let Some(pixels) = figure.pixels(&display.colours) else { return Ok(()) };
    let size = (pixels.width(), pixels.height());
    let text = STANDARD.encode(file::png(&pixels.take_demultiplied(), size, png::ColorType::Rgba)?);
    for (index, chunk) in text.as_bytes().chunks(CHUNK).enumerate() {
        let has_more = u8::from((index + 1) * CHUNK < text.len());
        match index {
            0 => write!(out, "\x1b_Ga=t,f=100,i={number},q=2,m={has_more};")?,
            _ => write!(out, "\x1b_Gq=2,m={has_more};")?,
        }
        out.extend([chunk, b"\x1b\\"].concat());
    }
    Ok(())
}

/// Placing the same two ids again moves the picture, with no flicker.
fn put(
    number: u32,
    id: u32,
    Placement { shown, crop, layer }: Placement,
    cell: CellSize,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (row, column) = (shown.y / cell.height + 1, shown.x / cell.width + 1);
    write!(out, "\x1b[{row};{column}H\x1b_Ga=p,i={number},p={id}")?;
    let [x, y, width, height] = crop.map_or([0; 4], |(x, y)| [x, y, shown.width, shown.height]);
    let offsets = [("X", shown.x % cell.width), ("Y", shown.y % cell.height), ("z", layer as i32)];
    // Zero is the default of each.
    for (key, value) in offsets.into_iter().chain([("x", x), ("y", y), ("w", width), ("h", height)]) {
        if value != 0 {
            write!(out, ",{key}={value}")?;
        }
    }
    write!(out, ",C=1,q=2\x1b\\")
}
