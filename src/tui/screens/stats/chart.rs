//! A number over time, as a line through a dot for each game or puzzle.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::training::Trend;
use crate::tui::paint::{Surface, centred, take_bottom, take_left, width_of};
use crate::tui::theme::Role;

pub(super) fn draw(trend: &Trend, area: Rect, surface: &mut Surface<'_>) {
    if area.height < 5 || area.width < 14 {
        return;
    }
    let mut plot = surface.panel(area, trend.headline());
    let [(first, _), .., (last, _)] = &trend.points[..] else {
        let words = if trend.points.is_empty() { "Nothing yet." } else { "A line needs a second result." };
        return surface
            .line(centred(plot, plot.width, 1), Line::from(surface.span(words, Role::Muted)).centered());
    };
    let (scale, (least, most)) = (take_left(&mut plot, 5), trend.scale());
    let dates = take_bottom(&mut plot, 1);
    for (y, value) in [(plot.y, most), (plot.bottom() - 1, least)] {
        surface.put(scale.x, y, &format!("{:>4}", trend.figure(value)), surface.style(Role::Muted));
    }
    let has_both = first != last && width_of(first) + width_of(last) < dates.width;
    surface.line(dates, surface.span(if has_both { first } else { "" }, Role::Muted));
    surface.line(dates, Line::from(surface.span(last, Role::Muted)).right_aligned());
    // A dot needs a column between it and the next, where the line can rise or fall.
    let (count, last_x) = (trend.points.len(), usize::from(plot.width - 1));
    let steps = (count - 1).min(last_x / 2);
    let dot = |step: usize| {
        let (_, value) = trend.points[step * (count - 1) / steps];
        let rise = ((value - least) / (most - least)).clamp(0.0, 1.0) * f32::from(plot.height - 1);
        (plot.x + (step * last_x / steps) as u16, plot.bottom() - 1 - rise.round() as u16)
    };
    (0..steps).for_each(|step| join(dot(step), dot(step + 1), surface));
    for (x, y) in (0..=steps).map(dot) {
        surface.put(x, y, "●", surface.style(Role::Heading));
    }
}

/// A line from one dot to the next, which steps up or down halfway.
fn join((left, from): (u16, u16), (right, to): (u16, u16), surface: &mut Surface<'_>) {
    let (middle, style) = (left.midpoint(right), surface.style(Role::Border));
    (left..right).for_each(|x| surface.put(x, if x < middle { from } else { to }, "─", style));
    if from != to {
        (from.min(to)..from.max(to)).for_each(|y| surface.put(middle, y, "│", style));
        let [leaving, arriving] = if to < from { ["╯", "╭"] } else { ["╮", "╰"] };
        surface.put(middle, from, leaving, style);
        surface.put(middle, to, arriving, style);
    }
}
