//! Smooth shapes from block characters.
//!
//! Shapes are painted at 8×8 dots a cell. A cell can show only two colours, split as one of the block
//! characters splits it, so each takes its two commonest paints and the character nearest their outline.

use std::ops::Range;

use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::palette::VGA;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use super::Surface;

const DOTS: i32 = 8;

/// A cell's dots, a byte to a row from the top, the lowest bit at the left.
type Dots = u64;

const fn block(columns: Range<i32>, rows: Range<i32>) -> Dots {
    let row = (1_u64 << columns.end) - (1 << columns.start);
    let rows = ((1_u128 << (DOTS * rows.end)) - (1 << (DOTS * rows.start))) as u64;
    (row * 0x0101_0101_0101_0101) & rows
}

/// Each block also serves for its opposite, with the colours swapped. ASCII and console fonts get only the first.
const BLOCKS: [(&str, Dots); 19] = [
    (" ", 0),
    ("▄", block(0..8, 4..8)),
    ("▌", block(0..4, 0..8)),
    ("▗", block(4..8, 4..8)),
    ("▖", block(0..4, 4..8)),
    ("▝", block(4..8, 0..4)),
    ("▘", block(0..4, 0..4)),
    ("▁", block(0..8, 7..8)),
    ("▂", block(0..8, 6..8)),
    ("▃", block(0..8, 5..8)),
    ("▅", block(0..8, 3..8)),
    ("▆", block(0..8, 2..8)),
    ("▇", block(0..8, 1..8)),
    ("▏", block(0..1, 0..8)),
    ("▎", block(0..2, 0..8)),
    ("▍", block(0..3, 0..8)),
    ("▋", block(0..5, 0..8)),
    ("▊", block(0..6, 0..8)),
    ("▉", block(0..7, 0..8)),
];

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Paint {
    /// The terminal's own background.
    Paper,
    /// The terminal's own text colour.
    Ink,
    Colour(Color),
}

impl Paint {
    /// The style of a character in this paint on another.
    pub(crate) fn on(self, ground: Self) -> Style {
        // The terminal's own two colours can only trade places by reverse video.
        if self == Self::Paper && ground != Self::Paper || ground == Self::Ink {
            Style::new().fg(ground.colour()).bg(self.colour()).add_modifier(Modifier::REVERSED)
        } else {
            Style::new().fg(self.colour()).bg(ground.colour())
        }
    }

    /// Part of the way to another paint. The terminal's own colours have no shades between, so they jump at halfway.
    pub(crate) fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share) as u8;
        let rgb = |paint| match paint {
            Self::Colour(Color::Rgb(red, green, blue)) => Some(RgbColor(red, green, blue)),
            Self::Colour(Color::Indexed(index @ 16..)) => {
                Some(anstyle_lossy::xterm_to_rgb(Ansi256Color(index), VGA))
            }
            _ => None,
        };
        let mixed =
            rgb(self).zip(rgb(other)).map(|(a, b)| RgbColor(mix(a.0, b.0), mix(a.1, b.1), mix(a.2, b.2)));
        match (self, mixed) {
            (Self::Colour(Color::Rgb(..)), Some(RgbColor(red, green, blue))) => {
                Self::Colour(Color::Rgb(red, green, blue))
            }
            (_, Some(mixed)) => Self::Colour(Color::Indexed(anstyle_lossy::rgb_to_xterm(mixed).0)),
            _ if share < 0.5 => self,
            _ => other,
        }
    }

    const fn colour(self) -> Color {
        match self {
            Self::Colour(colour) => colour,
            Self::Paper | Self::Ink => Color::Reset,
        }
    }
}

/// An ellipse in screen cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Oval {
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) half_width: f32,
    pub(crate) half_height: f32,
}

impl Oval {
    fn across(self, y: f32) -> Range<f32> {
        let reach = self.half_width * (1.0 - ((y - self.y) / self.half_height).powi(2)).max(0.0).sqrt();
        self.x - reach..self.x + reach
    }

    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self { half_width: self.half_width * factor, half_height: self.half_height * factor, ..self }
    }
}

/// One cell's paints, each with the dots it covers. A fourth would hardly ever show.
#[derive(Clone, Copy)]
struct Patch([(Paint, Dots); 3]);

impl Patch {
    fn paint(&mut self, paint: Paint, dots: Dots) {
        for (_, covered) in &mut self.0 {
            *covered &= !dots;
        }
        let same = self.0.iter().position(|layer| layer.0 == paint);
        let index =
            same.or_else(|| (0..self.0.len()).min_by_key(|&index| self.0[index].1.count_ones())).unwrap_or(0);
        self.0[index] = (paint, dots | if same.is_some() { self.0[index].1 } else { 0 });
    }

    fn commonest_two(mut self) -> [(Paint, Dots); 2] {
        self.0.sort_by_key(|(_, dots)| dots.count_zeros());
        [self.0[0], self.0[1]]
    }

    /// A character, its paint and its background's.
    fn nearest_block(self, blocks: &mut Blocks) -> (&'static str, Paint, Paint) {
        if let Some(&(paint, _)) = self.0.iter().find(|(_, dots)| *dots == Dots::MAX) {
            return (" ", paint, paint);
        }
        let [(major, majority), (minor, minority)] = self.commonest_two();
        match blocks.nearest([majority, minority]) {
            Fit { symbol, is_swapped: false } => (symbol, minor, major),
            Fit { symbol, is_swapped: true } => (symbol, major, minor),
        }
    }
}

/// A character that draws a cell's lesser paint on its greater, or the other way round if it `is_swapped`.
#[derive(Clone, Copy)]
struct Fit {
    symbol: &'static str,
    is_swapped: bool,
}

/// The characters on offer, with a direct-mapped cache of the search among them: every disc has the same outline.
struct Blocks {
    choices: &'static [(&'static str, Dots)],
    cache: [Option<([Dots; 2], Fit)>; 256],
}

impl Blocks {
    fn nearest(&mut self, split @ [majority, minority]: [Dots; 2]) -> Fit {
        let slot = &mut self.cache[(minority.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
        if let Some((_, fit)) = slot.filter(|(known, _)| *known == split) {
            return fit;
        }
        let counted = majority | minority;
        let mut best = (u32::MAX, Fit { symbol: " ", is_swapped: false });
        for &(symbol, dots) in self.choices {
            let wrong = ((dots ^ minority) & counted).count_ones();
            for (wrong, is_swapped) in [(wrong, false), (counted.count_ones() - wrong, true)] {
                if wrong < best.0 {
                    best = (wrong, Fit { symbol, is_swapped });
                }
            }
        }
        slot.insert((split, best.1)).1
    }
}

pub(crate) struct Canvas {
    area: Rect,
    patches: Vec<Patch>,
}

impl Canvas {
    pub(crate) fn new(area: Rect, ground: Paint) -> Self {
        let patch = Patch([(ground, Dots::MAX), (ground, 0), (ground, 0)]);
        Self { area, patches: vec![patch; area.area() as usize] }
    }

    pub(crate) fn rectangle(&mut self, xs: Range<f32>, ys: Range<f32>, paint: Paint) {
        self.shape(ys, paint, |_| xs.clone());
    }

    pub(crate) fn oval(&mut self, oval: Oval, paint: Paint) {
        self.shape(oval.y - oval.half_height..oval.y + oval.half_height, paint, |y| oval.across(y));
    }

    /// The upper half of an oval.
    pub(crate) fn dome(&mut self, oval: Oval, paint: Paint) {
        self.shape(oval.y - oval.half_height..oval.y, paint, |y| oval.across(y));
    }

    /// What a character written on this cell would stand on.
    pub(crate) fn ground_at(&self, x: u16, y: u16) -> Option<Paint> {
        self.index(x.into(), y.into()).map(|index| self.patches[index].commonest_two()[0].0)
    }

    pub(crate) fn show(&self, surface: &mut Surface<'_>) {
        let choices = if surface.cx.is_ascii() { &BLOCKS[..1] } else { &BLOCKS };
        let mut blocks = Blocks { choices, cache: [None; _] };
        for (position, patch) in self.area.positions().zip(&self.patches) {
            if let Some(cell) = surface.frame.buffer.cell_mut(position) {
                let (symbol, paint, ground) = patch.nearest_block(&mut blocks);
                let paint = if symbol == " " { Paint::Ink } else { paint };
                let style = if paint == ground { Paint::Paper.on(ground) } else { paint.on(ground) };
                cell.modifier = Modifier::empty();
                cell.set_symbol(symbol).set_style(style);
            }
        }
    }

    /// Paints, on each row of dots within `ys`, the stretch that `across` gives for its height.
    pub(crate) fn shape(&mut self, ys: Range<f32>, paint: Paint, across: impl Fn(f32) -> Range<f32>) {
        let to_dots = |range: Range<f32>, least: u16, most: u16| {
            let dot = |cells: f32| (cells.clamp(least.into(), most.into()) * DOTS as f32 + 0.5) as i32;
            dot(range.start)..dot(range.end)
        };
        let rows = to_dots(ys, self.area.top(), self.area.bottom());
        for y in rows.start / DOTS..(rows.end + DOTS - 1) / DOTS {
            // Plain loops, since the arrays' own methods are not inlined without link-time optimisation.
            let mut stretches = [const { 0..0 }; DOTS as usize];
            for row in rows.start.max(y * DOTS)..rows.end.min((y + 1) * DOTS) {
                let middle = (row as f32 + 0.5) / DOTS as f32;
                stretches[(row % DOTS) as usize] =
                    to_dots(across(middle), self.area.left(), self.area.right());
            }
            let filled = stretches.iter().filter(|stretch| !stretch.is_empty()).cloned();
            let Some(outer) = filled.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else { continue };
            let inner = stretches.iter().fold(outer.clone(), |a, b| a.start.max(b.start)..a.end.min(b.end));
            for x in outer.start / DOTS..(outer.end + DOTS - 1) / DOTS {
                let Some(index) = self.index(x, y) else { continue };
                if inner.start <= x * DOTS && (x + 1) * DOTS <= inner.end {
                    self.patches[index] = Patch([(paint, Dots::MAX), (paint, 0), (paint, 0)]);
                    continue;
                }
                let before = |dot: i32| (1_u16 << (dot - x * DOTS).clamp(0, DOTS)) - 1;
                let mut dots = 0;
                for stretch in stretches.iter().rev() {
                    dots = dots << DOTS | Dots::from(before(stretch.end) & !before(stretch.start));
                }
                self.patches[index].paint(paint, dots);
            }
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x - i32::from(self.area.x), y - i32::from(self.area.y));
        let (width, height) = (i32::from(self.area.width), i32::from(self.area.height));
        ((0..width).contains(&x) && (0..height).contains(&y)).then_some((y * width + x) as usize)
    }
}
