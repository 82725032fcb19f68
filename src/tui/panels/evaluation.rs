//! How the position in view stands: the best move, its answer, and the moves that the board has no place for.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::bots::{Analysis, Verdict};
use crate::games::AnyMove;
use crate::rules::{Seat, whose};
use crate::session::Session;
use crate::text::pad;
use crate::tui::boards;
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, take_top};
use crate::tui::theme::Role;

const HEIGHT: u16 = 6;

/// Draws at the top of `area`, and leaves it what remains.
pub(crate) fn draw(
    analysis: Option<(&Analysis, Seat)>,
    session: &Session,
    area: &mut Rect,
    surface: &mut Surface<'_>,
) {
    if area.height < 3 {
        return;
    }
    let outer = take_top(area, HEIGHT);
    let Some((analysis, mover)) = analysis else {
        surface.panel(outer, "Evaluation");
        return;
    };
    let title = if session.kind().has_secrets() {
        "Best move".into()
    } else {
        whose(mover).capitalised().and(" chances, by move")
    };
    let inside = surface.panel(outer, title);
    surface.hotspot(inside, Spot::Action(Action::Tip));
    // Where the search weighs every seat, the chances stand beside the players instead.
    if session.kind().has_secrets() {
        return surface.lines(
            inside,
            surface.paragraph(session.name_move(analysis.best().0), inside.width, Role::Text),
        );
    }
    let (width, name) = (usize::from(inside.width), |mv: AnyMove| mv.deed(session.numbering()).name);
    let row = |lead: &str, (mv, verdict): (_, Verdict)| {
        let verdict = verdict.in_words();
        Line::from(pad(&format!("{lead}{}", name(mv)), width.saturating_sub(verdict.len())) + &verdict)
    };
    // With more than two, the line does not say who answers.
    let answer = analysis.line.get(1).filter(|_| session.players().len() == 2);
    let answer = answer.map(|mv| {
        surface.words(mv.deed(session.numbering()).done_next_by(Seat::new(1 - mover.index())), Role::Muted)
    });
    let sequel = answer.filter(|line| line.width() <= width);
    let others = analysis.moves[1..].iter().filter(|&&(mv, _)| !boards::shows_verdict_on(session.kind(), mv));
    let mut lines = vec![row("Best: ", analysis.best())];
    lines.extend(sequel.into_iter().chain(others.take(2).map(|&other| row("", other))));
    surface.lines(inside, lines);
}
