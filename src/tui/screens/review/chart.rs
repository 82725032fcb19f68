//! The chances through the game, with the errors marked under them.

use ratatui::layout::Rect;

use super::Review;
use crate::bots::{Grade, chances};
use crate::rules::{message, whose};
use crate::tui::input::Spot;
use crate::tui::paint::{Canvas, Surface, take_bottom, take_left};
use crate::tui::theme::Role;

/// The subject's share of each column is its chances after that move.
pub(super) fn draw(review: &Review, area: Rect, surface: &mut Surface<'_>) {
    let Review { session, judgements, chosen, .. } = review;
    let mut plot = surface.panel(area, message![whose(session.review_subject()), " chances"].capitalised());
    let marks = take_bottom(&mut plot, 1);
    // An odd number of rows has a middle one, for the line at 50%.
    plot.height -= u16::from(plot.height.is_multiple_of(2)).min(plot.height);
    let (marks, scale) = (Rect { y: plot.bottom(), ..marks }, take_left(&mut plot, 4));
    if plot.is_empty() {
        return;
    }
    let middle = plot.y + plot.height / 2;
    for (y, label) in [(plot.y, "100"), (plot.bottom() - 1, "  0"), (middle, "50%")] {
        surface.put(scale.x, y, label, surface.style(Role::Muted));
    }

    let (length, width) = (session.turns().len().max(1), usize::from(plot.width));
    let x_of = |index: usize| plot.x + (index * width / length) as u16;
    let bar =
        |index| Rect { x: x_of(index), width: (x_of(index + 1) - x_of(index)).max(1), ..plot.union(marks) };
    let (top, bottom) = (f32::from(plot.top()), f32::from(plot.bottom()));
    let (mut canvas, below, above) =
        (Canvas::new(plot, surface.paper()), surface.ink(Role::Board), surface.ground(Role::DarkSquare));
    let mut line = vec![None; width];
    for (judgement, chance) in judgements.iter().zip(chances(judgements, session.players().len())) {
        let bar = bar(judgement.index);
        let (xs, level) = (f32::from(bar.left())..f32::from(bar.right()), bottom - chance * (bottom - top));
        canvas.rectangle(xs.clone(), top..level, above);
        canvas.rectangle(xs, level..bottom, below);
        surface.hotspot(bar, Spot::Entry(judgement.index));
        // Where the chances are near it, their own edge is the line.
        let rows_away = (chance - 0.5) * f32::from(plot.height);
        line[usize::from(bar.x - plot.x)..][..bar.width.into()]
            .fill((rows_away.abs() > 0.45).then_some(if rows_away > 0.0 { below } else { above }));
    }
    canvas.show(surface);
    for (x, ground) in (plot.x..).zip(line).filter_map(|(x, ground)| Some((x, ground?))) {
        let ink = if ground == surface.ink(Role::White) { surface.paper() } else { surface.ink(Role::White) };
        surface.put(x, middle, "─", ink.on(ground));
    }

    let x_of_mark = |index| bar(index).x + (bar(index).width - 1) / 2;
    for error in review.errors() {
        let role = if error.grade == Grade::Inaccuracy { Role::Muted } else { Role::Warning };
        surface.put(x_of_mark(error.index), marks.y, mark(error.grade), surface.style(role));
    }
    surface.put(x_of_mark(*chosen), marks.y, "▲", surface.style(Role::Selected));
    surface.rest_cursor(x_of_mark(*chosen), marks.y);
}

const fn mark(grade: Grade) -> &'static str {
    match grade {
        Grade::Inaccuracy => "·",
        Grade::Mistake => "?",
        Grade::Blunder => "X",
        Grade::MissedWin => "W",
        Grade::Best | Grade::Good => " ",
    }
}
