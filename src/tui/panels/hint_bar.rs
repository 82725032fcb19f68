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

pub(super) fn draw(text: &ChromeText<'_>, mut right: Rect, surface: &mut Surface<'_>) {
    let (cx, hints) = (surface.cx, &text.hints[..text.hints.len().min(MOST_HINTS)]);
    let commands =
        Hint(&[Action::Help], if right.width < NARROWEST_IN_FULL { "more" } else { "all commands" });
    let exits = |escape| {
        Vec::from(
            &[commands, Hint(&[Action::Cancel], escape)]
                [usize::from(matches!(text.message, MessageLine::Prompt(..)))..],
        )
    };
    let total = |hints: &[Hint], gap: u16| {
        hints.iter().map(|&hint| width(hint, cx) + gap).sum::<u16>().saturating_sub(gap)
    };
    let (usual, bare) = (exits(text.escape), exits(""));
    // Esc does without its label, if that lets every hint in.
    let is_tight = total(hints, GAP) + GAP + total(&usual, GAP) > right.width
        && total(hints, GAP) + total(&bare, 1) < right.width;
    let (exits, gap) = if is_tight { (bare, 1) } else { (usual, GAP) };
    // A tight bar takes the margin too.
    right.width += u16::from(is_tight);
    let room = right.width.saturating_sub(total(&exits, gap));
    let mut left = take_left(&mut right, room);
    for &hint in hints {
        if width(hint, cx) + gap <= left.width {
            draw_hint(hint, GAP, &mut left, surface);
        }
    }
    exits.into_iter().for_each(|hint| draw_hint(hint, gap, &mut right, surface));
}

/// Draws at the left of `row`, and leaves it what remains.
fn draw_hint(hint @ Hint(actions, label): Hint, gap: u16, row: &mut Rect, surface: &mut Surface<'_>) {
    let (cx, width) = (surface.cx, width(hint, surface.cx));
    let mut area = Rect { width, ..take_left(row, width + gap) };
    surface.line(
        area,
        vec![surface.span(keys(hint, cx), Role::Key), surface.span(format!(" {label}"), Role::Text)],
    );
    // Of a pair, each key has its own cell and the last has the label too.
    for &action in actions {
        surface.hotspot(area, Spot::Action(action));
        take_left(&mut area, width_of(&cx.key(action)));
    }
}

fn keys(Hint(actions, _): Hint, cx: &Context) -> String {
    let keys: Vec<String> = actions.iter().map(|&action| cx.key(action)).collect();
    keys.join(match keys.iter().all(|key| width_of(key) == 1) {
        true if keys.concat().is_ascii() => " or ",
        true => "",
        false => "/",
    })
}

fn width(hint: Hint, cx: &Context) -> u16 {
    width_of(&keys(hint, cx)) + u16::from(!hint.1.is_empty()) + width_of(hint.1)
}
