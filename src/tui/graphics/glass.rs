//! A terminal's glass, for tests: it decodes kitty's protocol and sixel by their specifications, and keeps the pixels.

use std::collections::{BTreeMap, HashMap};
use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::compose::{Compositor, Signatures};
use super::palette::Palette;
use super::{Bounds, CellSize, Protocol, Rgba};
use crate::tui::paint::Frame;

/// Sixel gives a channel in hundredths, and kitty's images lose a little by being stored without their opacity.
const TOLERANCE: u8 = 3;

struct Image {
    width: i32,
    height: i32,
    pixels: Vec<u8>,
}

struct Placement {
    to: Bounds,
    from: (i32, i32),
    depth: i32,
}

pub(in crate::tui) struct Glass {
    cell: CellSize,
    cursor: (i32, i32),
    /// What sixel has painted, by row and column.
    dots: Vec<Vec<Option<[u8; 3]>>>,
    images: HashMap<i32, Image>,
    /// By image and placement.
    placements: BTreeMap<(i32, i32), Placement>,
    /// The image whose chunks are arriving.
    arriving: Option<(i32, String)>,
}

impl Glass {
    pub(in crate::tui) fn new(cell: CellSize) -> Self {
        let (dots, images, placements) = Default::default();
        Self { cell, cursor: (0, 0), dots, images, placements, arriving: None }
    }

    pub(in crate::tui) const fn set_cell(&mut self, cell: CellSize) {
        self.cell = cell;
    }

    pub(in crate::tui) fn is_blank(&self) -> bool {
        self.placements.is_empty() && self.dots.iter().flatten().all(Option::is_none)
    }

    pub(in crate::tui) fn read(&mut self, bytes: &[u8]) {
        let mut rest = std::str::from_utf8(bytes).unwrap();
        while let Some(first) = rest.chars().next() {
            rest = if let Some(tail) = rest.strip_prefix("\x1b[") {
                let (sequence, tail) = tail.split_at(tail.find(char::is_alphabetic).unwrap() + 1);
                self.control(sequence);
                tail
            } else if first == '\x1b' {
                let (string, tail) = rest[1..].split_once(['\x1b', '\x07']).unwrap();
                string.strip_prefix("_G").inspect(|command| self.kitty(command));
                string.strip_prefix('P').inspect(|picture| self.sixel(picture));
                tail.strip_prefix('\\').unwrap_or(tail)
            } else {
                self.write_a_character();
                &rest[first.len_utf8()..]
            };
        }
    }

    /// Fails unless the glass shows the frame's figures, and nothing else.
    pub(in crate::tui) fn assert_shows(&self, frame: &Frame, what: &str) {
        let Some(display) = frame.display else { return assert!(self.is_blank(), "{what}") };
        let (window, mut palette) =
            (Bounds::of(frame.buffer.area, self.cell), Palette::new(&display.colours, &[]));
        let (Rgba([red, green, blue, _]), covered) =
            (display.colours.paper, Signatures::of(&frame.figures, frame.buffer.area, &display));
        let placed = self.placed_over([red, green, blue], window);
        for (index, wanted) in
            Compositor::new(&display).colours(&frame.figures, window).into_iter().enumerate()
        {
            let (x, y) = (index as i32 % window.width, index as i32 / window.width);
            let cell = y / self.cell.height * i32::from(frame.buffer.area.width) + x / self.cell.width;
            let (shown, wanted) = match display.protocol {
                Protocol::Kitty => (Some(placed[index]), Some(wanted)),
                Protocol::Sixel => {
                    let nearest = usize::from(palette.index(wanted));
                    let dot = self.dots.get(y as usize).and_then(|row| *row.get(x as usize)?);
                    (dot, (covered.cells[cell as usize] != 0).then_some(palette.colours[nearest]))
                }
            };
            let is_near = |(a, b): ([u8; 3], [u8; 3])| (0..3).all(|i| a[i].abs_diff(b[i]) <= TOLERANCE);
            assert!(
                shown.zip(wanted).map_or(shown == wanted, is_near),
                "{what}: {:?} shows {shown:?} at {x},{y}, and not {wanted:?}",
                display.protocol
            );
        }
    }

    fn placed_over(&self, paper: [u8; 3], window: Bounds) -> Vec<[u8; 3]> {
        let mut pixels = vec![paper; (window.width * window.height) as usize];
        let mut placements = Vec::from_iter(&self.placements);
        placements.sort_by_key(|(_, placement)| placement.depth);
        for ((image, _), Placement { to, from, .. }) in placements {
            assert_eq!(to.within(window), *to, "a picture reaches outside the window");
            let image = &self.images[image];
            for (x, y) in (0..to.height).flat_map(|y| (0..to.width).map(move |x| (x, y))) {
                let over = &image.pixels[4 * ((from.1 + y) * image.width + from.0 + x) as usize..];
                let under = &mut pixels[((to.y + y) * window.width + to.x + x) as usize];
                let colour = Rgba([under[0], under[1], under[2], 255])
                    .towards(Rgba([over[0], over[1], over[2], 255]), f32::from(over[3]) / 255.0);
                under.copy_from_slice(&colour.0[..3]);
            }
        }
        pixels
    }

    fn control(&mut self, sequence: &str) {
        if let Some((row, column)) = sequence.strip_suffix('H').and_then(|place| place.split_once(';')) {
            self.cursor = (column.parse::<i32>().unwrap() - 1, row.parse::<i32>().unwrap() - 1);
        } else if sequence == "2J" {
            // Not every terminal takes kitty's pictures away too.
            self.dots.clear();
        }
    }

    fn write_a_character(&mut self) {
        let ((x, y), CellSize { width, height }) = (self.cursor, self.cell);
        for row in self.dots.iter_mut().skip((y * height) as usize).take(height as usize) {
            row.iter_mut().skip((x * width) as usize).take(width as usize).for_each(|dot| *dot = None);
        }
        self.cursor.0 += 1;
    }

    fn kitty(&mut self, command: &str) {
        let (keys, payload) = command.split_once(';').unwrap_or((command, ""));
        let keys: HashMap<_, _> = keys.split(',').map(|pair| pair.split_once('=').unwrap()).collect();
        let number = |key| keys.get(key).map_or(0, |value| value.parse::<i32>().unwrap());
        if keys.get("a") == Some(&"q") {
            return;
        }
        assert!(number("q") == 2 && payload.len() <= 4096, "the terminal would answer, or refuse: {keys:?}");
        assert_eq!(self.arriving.is_some(), !keys.contains_key("a"), "an image's chunks were interrupted");
        let (image, placement) = (number("i"), number("p"));
        match (keys.get("a").copied(), keys.get("d").copied()) {
            (Some("t") | None, _) => {
                self.arriving.get_or_insert((image, String::new())).1 += payload;
                if let Some((image, text)) = self.arriving.take_if(|_| number("m") == 0) {
                    let mut png =
                        png::Decoder::new(Cursor::new(STANDARD.decode(text).unwrap())).read_info().unwrap();
                    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
                    let info = png.next_frame(&mut pixels).unwrap();
                    assert_eq!(info.color_type, png::ColorType::Rgba);
                    self.images.insert(
                        image,
                        Image { width: info.width as i32, height: info.height as i32, pixels },
                    );
                }
            }
            (Some("p"), _) => {
                let (Image { width, height, .. }, from) = (&self.images[&image], (number("x"), number("y")));
                assert!(number("C") == 1 && number("X") < self.cell.width && number("Y") < self.cell.height);
                let side = |key, whole| Some(number(key)).filter(|&side| side != 0).unwrap_or(whole);
                let to = Bounds {
                    x: self.cursor.0 * self.cell.width + number("X"),
                    y: self.cursor.1 * self.cell.height + number("Y"),
                    width: side("w", width - from.0),
                    height: side("h", height - from.1),
                };
                self.placements.insert((image, placement), Placement { to, from, depth: number("z") });
            }
            (Some("d"), Some("A")) => (self.placements, self.images) = Default::default(),
            (Some("d"), Some(kind @ ("i" | "I"))) => {
                self.placements.retain(|&(of, id), _| of != image || placement != 0 && id != placement);
                self.images.retain(|&id, _| kind == "i" || id != image);
            }
            _ => panic!("an unknown command: {keys:?}"),
        }
    }

    fn sixel(&mut self, picture: &str) {
        let mut rest = picture.strip_prefix("0;1q").unwrap();
        let (left, top) =
            ((self.cursor.0 * self.cell.width) as usize, (self.cursor.1 * self.cell.height) as usize);
        let (mut registers, mut colour, mut size) = ([None; 256], 0, (0, 0));
        let (mut x, mut y, mut repeat) = (0, 0, 1);
        while let Some(&command) = rest.as_bytes().first() {
            let end =
                rest[1..].find(|c: char| !c.is_ascii_digit() && c != ';').map_or(rest.len(), |end| end + 1);
            let numbers =
                Vec::from_iter(rest[1..end].split_terminator(';').map(|n| n.parse::<usize>().unwrap()));
            rest = &rest[end..];
            match (command, numbers.as_slice()) {
                (b'"', &[1, 1, width, height]) => size = (width, height),
                (b'#', &[register, 2, red, green, blue]) => {
                    registers[register] = Some([red, green, blue].map(|share| (share * 255 / 100) as u8));
                }
                (b'#', &[register]) => colour = register,
                (b'!', &[count]) => repeat = count,
                (b'$', []) => x = 0,
                (b'-', []) => (x, y) = (0, y + 6),
                (b'?'..=b'~', []) => {
                    let end = x + std::mem::replace(&mut repeat, 1);
                    for row in (y..y + 6).filter(|row| (command - b'?') >> (row - y) & 1 == 1) {
                        assert!(end <= size.0 && row < size.1, "a dot lies outside its picture");
                        self.dots.resize(self.dots.len().max(top + row + 1), Vec::new());
                        let dots = &mut self.dots[top + row];
                        dots.resize(dots.len().max(left + end), None);
                        dots[left + x..left + end].fill(Some(registers[colour].unwrap()));
                    }
                    x = end;
                }
                _ => panic!("{:?} {numbers:?} is not sixel", command as char),
            }
        }
    }
}
