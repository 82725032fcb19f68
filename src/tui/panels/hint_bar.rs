//! The bottom row: a screen's main keys at the left, and the ways to everything else at the right.

use ratatui::layout::Rect;

use super::{ChromeText, MessageLine};
use crate::tui::context::Context;
use crate::tui::input::Spot;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::{Surface, take_left, width_of};
use crate::tui::theme::Role;

const MOST_HINTS: usize = 4;
const GAP: u16 = 2;
/// A narrower bar has a shorter word for the list of commands.
const NARROWEST_IN_FULL: u16 = 74;

/// Where Esc leads.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Escape {
    Back,
    Board,
    /// Out of what is under way, such as a preview, and no further.
    Cancel,
    /// Out of a question, with nothing thrown away.
    Keep,
    Lobby,
    Menu,
}

impl Escape {
    pub(crate) const fn hint(self) -> Hint {
        let label = match self {
            Self::Back | Self::Cancel => "back",
            Self::Board => "board",
            Self::Keep => "keep",
            Self::Lobby => "lobby",
            Self::Menu => "menu",
        };
        Hint(&[Action::Cancel], label)
    }
}

pub(super) fn draw(text: &ChromeText<'_>, mut right: Rect, surface: &mut Surface<'_>) {
    let (cx, hints) = (surface.cx, &text.hints[..text.hints.len().min(MOST_HINTS)]);
    let commands =
        Hint(&[Action::Help], if right.width < NARROWEST_IN_FULL { "more" } else { "all commands" });
    let escape = text.escape.hint();
    let is_asking = matches!(text.message, MessageLine::Prompt(..)) || text.escape == Escape::Keep;
    let usual = if is_asking { vec![escape] } else { vec![commands, escape] };
    let total =
        |hints: &[Hint]| hints.iter().map(|&hint| width(hint, cx) + GAP).sum::<u16>().saturating_sub(GAP);
    // A phone has room for both special moves only if the two ways out share a label.
    let shared = vec![Hint(&[Action::Help, Action::Cancel], "more")];
    let fits = |exits: &[Hint], width| total(hints) + GAP + total(exits) <= width;
    let is_tight = text.escape != Escape::Cancel
        && hints.iter().any(|hint| hint.0 == [Action::Offset])
        && !fits(&usual, right.width)
        && fits(&shared, right.width + 1);
    // A tight bar takes the margin too.
    right.width += u16::from(is_tight && !fits(&shared, right.width));
    let exits = if is_tight { shared } else { usual };
    let room = right.width.saturating_sub(total(&exits));
    let mut left = take_left(&mut right, room);
    for &hint in hints {
        if width(hint, cx) + GAP <= left.width {
            draw_hint(hint, &mut left, surface);
        }
    }
    exits.into_iter().for_each(|hint| draw_hint(hint, &mut right, surface));
}

/// Draws at the left of `row`, and leaves it what remains.
fn draw_hint(hint @ Hint(actions, label): Hint, row: &mut Rect, surface: &mut Surface<'_>) {
    let (cx, width) = (surface.cx, width(hint, surface.cx));
    let mut area = Rect { width, ..take_left(row, width + GAP) };
    let (keys, joint) = keys(hint, cx);
    let mut spans: Vec<_> = keys
        .iter()
        .flat_map(|key| [surface.span(joint, Role::Muted), surface.span(key, Role::Key)])
        .skip(1)
        .collect();
    spans.push(surface.span(format!(" {label}"), Role::Text));
    surface.line(area, spans);
    // Of a pair, each key has its own cell and the last has the label too.
    for (&action, key) in actions.iter().zip(&keys) {
        surface.hotspot(area, Spot::Action(action));
        take_left(&mut area, width_of(key) + width_of(joint));
    }
}

/// A hint's keys, and what stands between them.
fn keys(Hint(actions, _): Hint, cx: &Context) -> (Vec<String>, &'static str) {
    let keys: Vec<String> = actions.iter().map(|&action| cx.key(action)).collect();
    let joint = match keys.iter().all(|key| width_of(key) == 1) {
        true if keys.concat().is_ascii() => " or ",
        true => "",
        false => "/",
    };
    (keys, joint)
}

fn width(hint: Hint, cx: &Context) -> u16 {
    let (keys, joint) = keys(hint, cx);
    width_of(&keys.join(joint)) + 1 + width_of(hint.1)
}
