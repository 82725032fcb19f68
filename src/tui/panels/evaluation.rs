//! How the position in view stands: an advantage bar, the verdicts and the expected line.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::bots::Analysis;
use crate::games::AnyMove;
use crate::rules::{Game, Seat, message, side};
use crate::session::Session;
use crate::text::{pad, shorten};
use crate::tui::boards;
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, take_bottom, take_top};
use crate::tui::theme::Role;

const HEIGHT: u16 = 5;

/// Draws at the top of `area`, and leaves it what remains.
pub(crate) fn draw(
    analysis: Option<(&Analysis, Seat)>,
    session: &Session,
    area: &mut Rect,
    surface: &mut Surface<'_>,
) {
    // Where the search weighs every seat, the chances stand beside the players instead.
    let has_a_bar = !session.kind().has_secrets();
    let outer = take_top(area, if has_a_bar { HEIGHT } else { HEIGHT - 1 });
    let Some((analysis, mover)) = analysis else {
        surface.panel(outer, "Evaluation");
        return;
    };
    if !has_a_bar {
        let inside = surface.panel(outer, "Best moves");
        surface.hotspot(inside, Spot::Action(Action::Tip));
        return surface
            .lines(inside, verdicts(session, analysis, inside.width.into()).into_iter().map(Line::from));
    }
    let (verdict, seats) =
        (analysis.best().1, session.players().len() / session.live().position().team(mover).len());
    let inside = surface.panel(outer, message![side(mover), format!(" {verdict}")]);
    // With two sides each keeps its own end, so that the bar does not flip at every move.
    let (subject, chance) = if seats == 2 && mover.index() % 2 == 1 {
        (Seat::P1, 1.0 - verdict.chance())
    } else if seats == 2 {
        (Seat::P1, verdict.chance())
    } else {
        (mover, verdict.chance())
    };
    let length = usize::from(inside.width.saturating_sub(8));
    let filled = (chance * length as f32).round() as usize;
    let mut bar = vec![
        boards::token(subject, surface),
        Span::raw(" "),
        surface
            .span("█".repeat(filled), boards::name_colour(session.kind(), subject).unwrap_or(Role::Heading)),
        surface.span(
            "░".repeat(length - filled),
            boards::name_colour(session.kind(), Seat::P2).filter(|_| seats == 2).unwrap_or(Role::Muted),
        ),
        Span::raw(" "),
    ];
    bar.extend((seats == 2).then(|| boards::token(Seat::P2, surface)));

    let width = usize::from(inside.width);
    let mut lines = vec![Line::from(bar)];
    lines.extend(verdicts(session, analysis, width).into_iter().map(Line::from));
    let expected = shorten(&AnyMove::write_all(&analysis.line, session.numbering()), width.saturating_sub(5));
    lines.push(Line::from(vec![surface.span("Line ", Role::Muted), expected.into()]));
    surface.lines(inside, lines);
    surface.hotspot(take_bottom(&mut { inside }, 1), Spot::Action(Action::Tip));
}

/// The best two of the moves that the board has no place for. Long ones take a row each.
fn verdicts(session: &Session, analysis: &Analysis, width: usize) -> Vec<String> {
    let elsewhere =
        analysis.moves.iter().filter(|&&(mv, _)| !boards::shows_verdict_on(session.kind(), mv)).take(2);
    let named = elsewhere.map(|&(mv, verdict)| (session.describe(mv), verdict.short()));
    if !boards::looks(session.kind()).moves_are_short {
        return named
            .map(|(mv, verdict)| format!("{}{verdict:>4}", pad(&mv, width.saturating_sub(4))))
            .collect();
    }
    let row = match named.map(|(mv, verdict)| format!("{mv} {verdict}")).collect::<Vec<_>>() {
        none if none.is_empty() => format!("Best: {}", session.describe(analysis.best().0)),
        some => some.join("  "),
    };
    vec![shorten(&row, width)]
}
