//! Shapes and letters, turned into one figure's pixels.

use std::sync::LazyLock;

use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Rect, Shader, SpreadMode, Stroke, Transform,
};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::{Colours, Figure, Rgba};

static FONT: LazyLock<Option<Face<'static>>> =
    LazyLock::new(|| Face::parse(include_bytes!("../../../assets/fonts/DejaVuSansMono.ttf"), 0).ok());

/// In the font's units: the width of every letter, the height of a capital, and how much a bold one is thickened.
const ADVANCE: f32 = 1233.0;
const CAPITAL: f32 = 1493.0;
const BOLD: f32 = 130.0;

type Point = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fill {
    Plain(Rgba),
    /// From the shape's top to its bottom.
    Shaded(Rgba, Rgba),
    /// Takes away what is there.
    Hole,
}

impl From<Rgba> for Fill {
    fn from(colour: Rgba) -> Self {
        Self::Plain(colour)
    }
}

/// Draws from the figure's middle, with y downwards. Its units are pixels until [`Self::span`] says otherwise.
pub(crate) struct Pen<'a> {
    pub(crate) colours: &'a Colours,
    pixels: Pixmap,
    transform: Transform,
}

impl Figure {
    /// With its opacity multiplied in.
    pub(super) fn pixels(&self, colours: &Colours) -> Option<Pixmap> {
        let pixels = Pixmap::new(self.bounds.width as u32, self.bounds.height as u32)?;
        let transform = Transform::from_translate(pixels.width() as f32 / 2.0, pixels.height() as f32 / 2.0);
        let mut pen = Pen { colours, pixels, transform };
        self.look.draw(&mut pen);
        Some(pen.pixels)
    }
}

impl Pen<'_> {
    /// The figure's width and height in pixels.
    pub(crate) fn size(&self) -> Point {
        (self.pixels.width() as f32, self.pixels.height() as f32)
    }

    /// Makes the whole figure so many units wide and high.
    pub(crate) fn span(&mut self, across: f32, down: f32) {
        let (width, height) = self.size();
        self.transform =
            Transform::from_row(width / across, 0.0, 0.0, height / down, width / 2.0, height / 2.0);
    }

    /// Lets `draw` work about a point, in units that are `scale` of the present ones.
    pub(crate) fn at(&mut self, (x, y): Point, scale: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer.pre_translate(x, y).pre_scale(scale, scale);
        draw(self);
        self.transform = outer;
    }

    pub(crate) fn flood(&mut self, colour: Rgba) {
        self.pixels.fill(convert(colour));
    }

    pub(crate) fn circle(&mut self, middle: Point, radius: f32, fill: impl Into<Fill>) {
        self.oval(middle, (radius, radius), fill);
    }

    pub(crate) fn oval(&mut self, (x, y): Point, (across, down): Point, fill: impl Into<Fill>) {
        let path =
            Rect::from_ltrb(x - across, y - down, x + across, y + down).and_then(PathBuilder::from_oval);
        self.fill(path, fill.into());
    }

    pub(crate) fn ring(&mut self, (x, y): Point, radius: f32, width: f32, fill: impl Into<Fill>) {
        self.stroke(PathBuilder::from_circle(x, y, radius), width, fill.into());
    }

    /// A rectangle with round corners, by its middle and how far it reaches each way.
    pub(crate) fn slab(&mut self, (x, y): Point, (across, down): Point, radius: f32, fill: impl Into<Fill>) {
        let (radius, mut path) = (radius.min(across).min(down), PathBuilder::new());
        path.move_to(x, y - down);
        for (right, below) in [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let corner = (x + right * across, y + below * down);
            let (on_an_end, on_a_side) =
                ((corner.0 - right * radius, corner.1), (corner.0, corner.1 - below * radius));
            let (from, to) = if right == below { (on_a_side, on_an_end) } else { (on_an_end, on_a_side) };
            path.line_to(from.0, from.1);
            path.quad_to(corner.0, corner.1, to.0, to.1);
        }
        path.close();
        self.fill(path.finish(), fill.into());
    }

    /// With round ends.
    pub(crate) fn line(&mut self, from: Point, to: Point, width: f32, fill: impl Into<Fill>) {
        self.stroke(through(&[from, to]).finish(), width, fill.into());
    }

    pub(crate) fn polygon(&mut self, corners: &[Point], fill: impl Into<Fill>) {
        self.fill(through(corners).finish(), fill.into());
    }

    /// Bold and centred, with capitals `height` high, or less if it would then be wider than `room`.
    pub(crate) fn text(&mut self, text: &str, (x, y): Point, height: f32, room: f32, colour: Rgba) {
        let width = ADVANCE * text.chars().count() as f32;
        let scale = (height / CAPITAL).min(room / width);
        let place =
            Transform::from_row(scale, 0.0, 0.0, -scale, x - scale * width / 2.0, y + scale * CAPITAL / 2.0);
        self.letters(text, self.transform.pre_concat(place), true, colour);
    }

    /// Fills the figure as a character fills a terminal's cell, so that lines join.
    pub(super) fn character(&mut self, text: &str, is_bold: bool, colour: Rgba) {
        let Some(font) = FONT.as_ref() else { return };
        let (width, height) = self.size();
        let down = height / f32::from(font.height());
        let place =
            Transform::from_row(width / ADVANCE, 0.0, 0.0, -down, 0.0, down * f32::from(font.ascender()));
        self.letters(text, place, is_bold, colour);
    }

    fn letters(&mut self, text: &str, place: Transform, is_bold: bool, colour: Rgba) {
        let (Some(font), mut outline) = (FONT.as_ref(), Outline { path: PathBuilder::new(), left: 0.0 })
        else {
            return;
        };
        for letter in text.chars() {
            font.outline_glyph(font.glyph_index(letter).unwrap_or(GlyphId(0)), &mut outline);
            outline.left += ADVANCE;
        }
        let (path, outer) = (outline.path.finish(), std::mem::replace(&mut self.transform, place));
        self.stroke(path.clone().filter(|_| is_bold), BOLD, colour.into());
        self.fill(path, colour.into());
        self.transform = outer;
    }

    fn fill(&mut self, path: Option<Path>, fill: Fill) {
        if let Some(path) = path {
            self.pixels.fill_path(&path, &paint(fill, &path), FillRule::Winding, self.transform, None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, fill: Fill) {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        let scale = self.transform.sx.abs().max(self.transform.sy.abs());
        self.fill(path.and_then(|path| path.stroke(&stroke, scale)), fill);
    }
}

fn through(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &(x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

fn convert(Rgba([red, green, blue, alpha]): Rgba) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint(fill: Fill, path: &Path) -> Paint<'static> {
    let (shader, blend_mode) = match fill {
        Fill::Plain(colour) => (Shader::SolidColor(convert(colour)), BlendMode::SourceOver),
        Fill::Hole => (Shader::SolidColor(Color::BLACK), BlendMode::DestinationOut),
        Fill::Shaded(top, bottom) => {
            let [start, end] = [path.bounds().top(), path.bounds().bottom()].map(|y| (0.0, y).into());
            let stops = vec![GradientStop::new(0.0, convert(top)), GradientStop::new(1.0, convert(bottom))];
            let gradient = LinearGradient::new(start, end, stops, SpreadMode::Pad, Transform::identity());
            (gradient.unwrap_or(Shader::SolidColor(convert(top))), BlendMode::SourceOver)
        }
    };
    Paint { shader, blend_mode, ..Paint::default() }
}

/// The letters of a text so far, and where the next one starts.
struct Outline {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
