//! Items under headings, one of which is chosen.

use ratatui::layout::Rect;

use crate::text::shorten;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, width_of};
use crate::tui::panels::Notice;
use crate::tui::theme::Role;

pub(crate) struct ListItem<T> {
    /// Stands above it, if it is the first of a group.
    pub(crate) heading: Option<&'static str>,
    pub(crate) label: String,
    /// How things stand there, in a few words.
    pub(crate) detail: String,
    /// A sentence for the message line.
    pub(crate) advice: String,
    pub(crate) target: T,
}

pub(crate) struct List<T> {
    pub(crate) items: Vec<ListItem<T>>,
    chosen: usize,
    top: usize,
    has_more_below: bool,
}

#[derive(Clone, Copy, Eq, PartialEq)]
enum Row {
    Heading(&'static str),
    Item(usize),
}

impl<T> ListItem<T> {
    pub(crate) fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        advice: impl Into<String>,
        target: T,
    ) -> Self {
        Self { heading: None, label: label.into(), detail: detail.into(), advice: advice.into(), target }
    }

    /// The items, with the heading above the first.
    pub(crate) fn group(
        heading: &'static str,
        items: impl IntoIterator<Item = Self>,
    ) -> impl Iterator<Item = Self> {
        items
            .into_iter()
            .enumerate()
            .map(move |(index, item)| Self { heading: (index == 0).then_some(heading), ..item })
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> ListItem<U> {
        let Self { heading, label, detail, advice, target } = self;
        ListItem { heading, label, detail, advice, target: change(target) }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), chosen: 0, top: 0, has_more_below: false }
    }
}

impl<T> List<T> {
    pub(crate) fn chosen(&self) -> Option<&ListItem<T>> {
        self.items.get(self.chosen)
    }

    pub(crate) fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.items.len().saturating_sub(1));
    }

    /// Takes other items, and stays with the chosen one if `is_same` finds it among them. Gives whether it did.
    pub(crate) fn replace(
        &mut self,
        items: Vec<ListItem<T>>,
        is_same: impl Fn(&ListItem<T>, &ListItem<T>) -> bool,
    ) -> bool {
        let same = self.chosen().and_then(|old| items.iter().position(|item| is_same(old, item)));
        self.items = items;
        self.choose(same.unwrap_or(self.chosen));
        same.is_some()
    }

    /// Moves the choice. Gives whether the input opens the item that is then chosen.
    pub(crate) fn handle(&mut self, input: &Input) -> bool {
        let count = self.items.len().max(1);
        self.choose(match *input {
            Input::Action(Action::Down | Action::Next) => (self.chosen + 1) % count,
            Input::Action(Action::Up | Action::Previous) => (self.chosen + count - 1) % count,
            Input::Action(Action::First) => 0,
            Input::Action(Action::Last) => count,
            Input::Wheel(rows) => self.chosen.saturating_add_signed(rows),
            Input::Hover(Spot::Entry(index)) | Input::Click(Spot::Entry(index)) => index,
            _ => self.chosen,
        });
        matches!(input, Input::Action(Action::Confirm) | Input::Click(Spot::Entry(_)))
    }

    /// How many rows it would take, where there are so many to spare.
    pub(crate) fn height(&self, room: u16) -> u16 {
        self.rows(room).len().try_into().unwrap_or(u16::MAX)
    }

    /// Scrolls so that the chosen item is among so many rows.
    pub(crate) fn fit(&mut self, room: u16) {
        let (rows, height) = (self.rows(room), usize::from(room.max(1)));
        let row = rows.iter().position(|&row| row == Row::Item(self.chosen)).unwrap_or(0);
        let with_heading = self.top.min(row.saturating_sub(1)).min(rows.len().saturating_sub(height));
        self.top = with_heading.max((row + 1).saturating_sub(height));
        self.has_more_below = self.top + height < rows.len();
    }

    /// For the corner.
    pub(crate) fn more_below(&self) -> Option<Notice> {
        self.has_more_below.then(Notice::more_below)
    }

    pub(crate) fn draw(&self, area: Rect, surface: &mut Surface<'_>) {
        for (row, line) in self.rows(area.height).into_iter().skip(self.top).zip(area.rows()) {
            match row {
                // A heading with nothing under it would seem to head the message line.
                Row::Heading(_) if line.bottom() == area.bottom() => {}
                Row::Heading(heading) => surface.line(line, surface.span(heading, Role::Heading)),
                Row::Item(index) => self.draw_item(index, line, surface),
            }
        }
    }

    fn draw_item(&self, index: usize, line: Rect, surface: &mut Surface<'_>) {
        let (ListItem { label, detail, .. }, is_chosen) = (&self.items[index], index == self.chosen);
        let label = shorten(&format!("{} {label}", if is_chosen { "▸" } else { " " }), line.width.into());
        let room = usize::from(line.width.saturating_sub(width_of(&label) + 2));
        // Half a detail could mislead.
        let detail = if usize::from(width_of(detail)) <= room { detail.as_str() } else { "" };
        let [strong, weak] = if is_chosen { [Role::Selected; 2] } else { [Role::Text, Role::Muted] };
        surface
            .line(line, vec![surface.span(label, strong), surface.span(format!(" {detail:>room$} "), weak)]);
        surface.hotspot(line, Spot::Entry(index));
        if is_chosen {
            surface.rest_cursor(line.x, line.y);
        }
    }

    /// Each row's item, or else its heading. Items are spaced out where there is room.
    fn rows(&self, height: u16) -> Vec<Row> {
        let rows =
            self.items.iter().enumerate().flat_map(|(index, item)| {
                item.heading.map(Row::Heading).into_iter().chain([Row::Item(index)])
            });
        let (rows, gap) = (Vec::from_iter(rows), Row::Heading(""));
        let spaced = match self.items.iter().any(|item| item.heading.is_some()) {
            true => rows.chunk_by(|_, next| matches!(next, Row::Item(_))).collect::<Vec<_>>().join(&gap),
            false => rows.chunks(1).collect::<Vec<_>>().join(&gap),
        };
        if spaced.len() <= height.into() { spaced } else { rows }
    }
}
