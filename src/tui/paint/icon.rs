//! Small pictures in a line of text, such as a disc beside a player's name.
//!
//! Where a span ends up is known only once its line is laid out. So an icon goes through the layout as a style that no
//! text has, and is found again in the finished frame.

use std::cell::RefCell;
use std::hash::Hash;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

use super::{Surface, blank};
use crate::tui::graphics::{Bounds, Layer, Look, Sketch};

type Icon = Box<dyn FnOnce(&mut Sketch<'_>, Bounds)>;

#[derive(Default)]
pub(super) struct Icons(RefCell<Vec<Icon>>);

impl Surface<'_> {
    /// `text` itself, or where there are pictures a square one in the middle of its cells.
    pub(crate) fn icon(&self, look: impl Look + Hash, text: Span<'static>) -> Span<'static> {
        let mut icons = self.icons.0.borrow_mut();
        let (Some(_), Ok(number)) = (&self.frame.display, u8::try_from(icons.len())) else { return text };
        icons.push(Box::new(|sketch, bounds| sketch.put(look, bounds, Layer::Piece)));
        Span::styled(
            " ".repeat(text.width()),
            Style::new().fg(Color::Indexed(number)).add_modifier(Modifier::HIDDEN),
        )
    }

    pub(super) fn place_the_icons(&mut self) {
        let (Some(display), icons, blank) = (self.frame.display, self.icons.0.take(), blank(self.cx)) else {
            return;
        };
        let (window, cell) = (self.frame.buffer.area, display.cell);
        let mut areas = vec![None; icons.len()];
        for (position, character) in window.positions().zip(&mut self.frame.buffer.content) {
            if !character.modifier.contains(Modifier::HIDDEN) {
                continue;
            }
            match character.fg {
                Color::Indexed(number) if character.symbol() == " " && usize::from(number) < areas.len() => {
                    let here = Rect::new(position.x, position.y, 1, 1);
                    let area = areas[usize::from(number)].get_or_insert(here);
                    *area = area.union(here);
                    *character = blank.clone();
                }
                // Something was written over it.
                _ => character.modifier -= Modifier::HIDDEN,
            }
        }
        let clip = Bounds::of(self.picture_window(), cell);
        let mut sketch = Sketch { cell, colours: &display.colours, clip, figures: &mut self.frame.figures };
        for (icon, area) in icons.into_iter().zip(areas).filter_map(|(icon, area)| Some((icon, area?))) {
            let Bounds { x, y, width, height } = Bounds::of(area, cell);
            let side = width.min(height);
            icon(
                &mut sketch,
                Bounds { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side },
            );
        }
    }
}
