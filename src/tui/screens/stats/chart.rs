//! A number over time, as bars.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::training::Trend;
use crate::tui::paint::{Canvas, Surface, centred, take_bottom, take_left, width_of};
use crate::tui::theme::Role;

const WIDEST_BAR: usize = 4;

pub(super) fn draw(trend: &Trend, area: Rect, surface: &mut Surface<'_>) {
    if area.height < 4 {
        return;
    }
    let Some((first, (last, latest))) = trend.points.first().map(|(date, _)| date).zip(trend.points.last())
    else {
        let inside = surface.panel(area, trend.title);
        return surface.line(
            centred(inside, inside.width, 1),
            Line::from(surface.span("Nothing to chart yet.", Role::Muted)).centered(),
        );
    };
    let mut plot = surface.panel(area, format!("{} {latest:.0}", trend.title));
    let (scale, (least, most)) = (take_left(&mut plot, 5), trend.scale());
    let dates = take_bottom(&mut plot, 1);
    for (y, value) in [(plot.y, most), (plot.bottom().saturating_sub(1), least)] {
        surface.put(scale.x, y, &format!("{value:4.0}"), surface.style(Role::Muted));
    }
    let span = if first == last { first.clone() } else { format!("{first} to {last}") };
    surface.line(dates, surface.span(if width_of(&span) <= dates.width { &span } else { last }, Role::Muted));

    let (count, width) = (trend.points.len(), usize::from(plot.width));
    let (bars, bottom) = (count.min(width), f32::from(plot.bottom()));
    let step = (width / bars.max(1)).min(WIDEST_BAR) as f32;
    let mut canvas = Canvas::new(plot, surface.paper());
    for bar in 0..bars {
        let (_, value) = trend.points[(bar + 1) * count / bars - 1];
        let (left, share) = (f32::from(plot.x) + bar as f32 * step, (value - least) / (most - least));
        canvas.rectangle(
            left..left + (step - 1.0).max(1.0),
            bottom - (share * f32::from(plot.height)).max(0.2)..bottom,
            surface.ink(Role::Board),
        );
    }
    canvas.show(surface);
}
