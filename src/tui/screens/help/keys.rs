//! Every key and its meaning, in as many columns as fit. It is also the mouse's menu.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::text::pad;
use crate::tui::boards::Looks;
use crate::tui::context::Context;
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, take_left, width_of};
use crate::tui::theme::Role;

const NARROWEST_COLUMN: u16 = 38;
const WIDEST_KEYS: u16 = 18;

struct Entry {
    keys: String,
    meaning: &'static str,
    action: Option<Action>,
}

pub(super) struct KeyTable {
    entries: Vec<Entry>,
    rows: usize,
    column_width: u16,
}

impl KeyTable {
    pub(super) fn new(looks: &Looks, actions: &[Action], width: u16, cx: &Context) -> Self {
        let own = looks.other_keys.iter().map(|&(keys, meaning)| Entry {
            keys: keys.into(),
            meaning,
            action: None,
        });
        let bound = actions.iter().map(|&action| {
            let keys: Vec<_> = cx.keymap().keys(action).iter().map(|key| key.symbol(cx.is_ascii())).collect();
            Entry { keys: keys.join(" "), meaning: action.meaning(), action: Some(action) }
        });
        let (entries, columns) = (own.chain(bound).collect::<Vec<_>>(), (width / NARROWEST_COLUMN).max(1));
        Self { rows: entries.len().div_ceil(columns.into()), column_width: width / columns, entries }
    }

    pub(super) fn lines(&self, cx: &Context) -> Vec<Line<'static>> {
        let widest = self.entries.iter().map(|entry| width_of(&entry.keys)).max().unwrap_or(0);
        let keys_width = widest.min(WIDEST_KEYS) + 1;
        let spans = |entry: &Entry| {
            let meaning = pad(entry.meaning, self.column_width.saturating_sub(keys_width).into());
            [Span::styled(pad(&entry.keys, keys_width.into()), cx.theme.style(Role::Key)), meaning.into()]
        };
        (0..self.rows).map(|row| self.row(row).flat_map(spans).collect()).collect()
    }

    /// Makes the lines clickable, where they are drawn from line `first` on.
    pub(super) fn mark(&self, first: usize, area: Rect, surface: &mut Surface<'_>) {
        for (row, mut line) in (first..self.rows).zip(area.rows()) {
            for entry in self.row(row) {
                let place = take_left(&mut line, self.column_width);
                if let Some(action) = entry.action {
                    surface.hotspot(place, Spot::Command(action));
                }
            }
        }
    }

    fn row(&self, row: usize) -> impl Iterator<Item = &Entry> {
        self.entries.iter().skip(row).step_by(self.rows)
    }
}
