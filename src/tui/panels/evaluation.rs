//! How the position in view stands: an advantage bar, the verdicts and the expected line.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::bots::Analysis;
use crate::game::Seat;
use crate::text::shorten;
use crate::tui::boards::{Board, Shown};
use crate::tui::paint::{Surface, take_top};
use crate::tui::theme::Role;

const HEIGHT: u16 = 5;

/// Draws at the top of `area`, and leaves it what remains.
pub(crate) fn draw<G: Shown>(
    analysis: Option<(&Analysis<G::Move>, Seat)>,
    seats: usize,
    area: &mut Rect,
    surface: &mut Surface<'_>,
) {
    let outer = take_top(area, HEIGHT);
    let Some((analysis, mover)) = analysis else {
        surface.panel(outer, "Evaluation");
        return;
    };
    let verdict = analysis.best().1;
    let inside = surface.panel(outer, &format!("{} {verdict}", G::seat_name(mover)));
    // With two seats each keeps its own end, so that the bar does not flip at every move.
    let (subject, chance) = if seats == 2 && mover.index() == 1 {
        (Seat::P1, 1.0 - verdict.chance())
    } else {
        (mover, verdict.chance())
    };
    let length = usize::from(inside.width.saturating_sub(8));
    let filled = (chance * length as f32).round() as usize;
    let mut bar = vec![
        G::Board::token(subject, surface),
        Span::raw(" "),
        surface.span("█".repeat(filled), Role::Heading),
        surface.span("░".repeat(length - filled), Role::Muted),
        Span::raw(" "),
    ];
    bar.extend((seats == 2).then(|| G::Board::token(Seat::P2, surface)));

    let elsewhere = analysis.moves.iter().filter(|&&(mv, _)| !G::Board::shows_verdict_on(mv));
    let verdicts: Vec<String> = elsewhere
        .take(2)
        .map(|(mv, verdict)| format!("{} {}", G::describe_move(*mv), verdict.short()))
        .collect();
    let verdicts = Some(verdicts.join("  "))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| format!("Best: {}", G::describe_move(analysis.best().0)));
    let line = shorten(&analysis.line_text(), inside.width.saturating_sub(5).into());
    let lines = [
        bar.into(),
        shorten(&verdicts, inside.width.into()).into(),
        Line::from(vec![surface.span("Line ", Role::Muted), line.into()]),
    ];
    surface.lines(inside, lines);
}
