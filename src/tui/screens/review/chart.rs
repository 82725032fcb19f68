//! The chances through the game, with the errors marked under them.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Review;
use super::plot::Plot;
use crate::bots::chances;
use crate::rules::{message, whose};
use crate::tui::boards::Note;
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, take_bottom, take_left};
use crate::tui::theme::Role;

/// The height of each column is the subject's chances after that move.
pub(super) fn draw(review: &Review, area: Rect, surface: &mut Surface<'_>) {
    let Review { session, judgements, chosen, .. } = review;
    let mut plot = surface.panel(area, message![whose(session.review_subject()), " chances"].capitalised());
    let legend = surface.span(format!(" {} marks an error ", Note::Played.symbol()), Role::Muted);
    surface.line(Rect { y: area.bottom().saturating_sub(1), ..plot }, Line::from(legend).right_aligned());
    let marks = take_bottom(&mut plot, 1);
    // An odd number of rows has a middle one, for the label of 50%.
    plot.height -= u16::from(plot.height.is_multiple_of(2)).min(plot.height);
    let (marks, scale) = (Rect { y: plot.bottom(), ..marks }, take_left(&mut plot, 5));
    if plot.is_empty() {
        return;
    }
    let middle = plot.y + plot.height / 2;
    for (y, label) in [(plot.y, "100%"), (plot.bottom() - 1, "  0%"), (middle, " 50%")] {
        surface.put(scale.x, y, label, surface.style(Role::Muted));
    }
    let (length, width) = (session.turns().len().max(1), usize::from(plot.width));
    let x_of = |index: usize| plot.x + (index * width / length) as u16;
    let bar =
        |index| Rect { x: x_of(index), width: (x_of(index + 1) - x_of(index)).max(1), ..plot.union(marks) };
    let x_of_mark = |index| bar(index).x + (bar(index).width - 1) / 2;
    let bars = judgements.iter().zip(chances(judgements, session.players().len()));
    let bars = Vec::from_iter(bars.map(|(judgement, chance)| (judgement.index, chance)));
    bars.iter().for_each(|&(index, _)| surface.hotspot(bar(index), Spot::Entry(index)));
    surface.draw(&Plot {
        area: plot,
        bars: bars
            .into_iter()
            .map(|(index, chance)| (bar(index).left()..bar(index).right(), chance))
            .collect(),
        errors: review.errors().map(|error| x_of_mark(error.index)).collect(),
        chosen: x_of_mark(*chosen),
    });
    for error in review.errors() {
        surface.put(x_of_mark(error.index), marks.y, Note::Played.symbol(), surface.style(Role::Warning));
    }
    let mark =
        if review.errors().any(|error| error.index == *chosen) { Note::Played.symbol() } else { "▲" };
    surface.put(x_of_mark(*chosen), marks.y, mark, surface.style(Role::Selected));
    surface.rest_cursor(x_of_mark(*chosen), marks.y);
}
