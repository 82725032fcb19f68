//! Names the pieces that an offset would take, and shows how they are marked.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::geometry::Size;
use super::mark::Mark;
use super::{disc, looks};
use crate::games::topsy::{Cell, Position, Side};
use crate::rules::whose;
use crate::tui::boards::{Phase, Scene, Targets};
use crate::tui::input::Spot;
use crate::tui::keymap::Action;
use crate::tui::paint::{Surface, take_top};
use crate::tui::theme::Role;

pub(super) const AGES_LEGEND: &str = "Numbers: the order played.";

/// While the pieces are numbered, it also says what the numbers are.
pub(super) fn draw(scene: &Scene<'_, Position>, size: Size, area: &mut Rect, surface: &mut Surface<'_>) {
    let (position, targets) = (scene.view, scene.targets);
    let shows_ages = scene.shows_ages || matches!(scene.phase, Phase::Editing(_));
    // Ages decide nothing under classic rules.
    let Some(mover) =
        position.to_move().filter(|_| !position.setup().is_classic() && targets != Targets::Hidden)
    else {
        return;
    };
    let marks = Mark::of_offsets(position, targets);
    if marks.is_empty() {
        return introduce(area, surface);
    }
    let muted = |words: &str| Line::from(surface.span(words, Role::Muted));
    let sample = |cell, side, mark: Mark| match position.rank(cell).filter(|_| shows_ages) {
        Some(rank) => (rank + 1).to_string(),
        None => mark.text(side, size, surface.cx).into(),
    };
    let rows = |pair: &[(Cell, Mark)]| {
        Vec::from_iter(pair.iter().map(|&target| row(position, target, size, sample, surface)))
    };
    let mut blocks: Vec<_> = marks.chunks(2).map(rows).collect();

    blocks[0].extend(shows_ages.then(|| [muted(AGES_LEGEND), Line::default()]));
    for (side, rows) in [mover, !mover].into_iter().zip(blocks) {
        if usize::from(area.height) < rows.len() + 2 {
            return;
        }
        let title = whose(side.seat()).capitalised().and(" Offset removes");
        let inside = surface.panel(take_top(area, rows.len() as u16 + 2), title);
        surface.hotspot(inside, Spot::Action(Action::Offset));
        for ([left, right], row) in rows.into_iter().zip(inside.rows()) {
            let fits = left.width() + right.width() < row.width.into();
            surface.line(row, left);
            surface.line(row, if fits { right.right_aligned() } else { Line::default() });
        }
    }
}

/// Until an offset has pieces to take, the panel says what the two special moves do.
fn introduce(area: &mut Rect, surface: &mut Surface<'_>) {
    let words =
        "Disarray turns every column upside down.\nOffset removes your oldest piece and their newest.";
    let lines = surface.paragraph(words, area.width.saturating_sub(4), Role::Muted);
    if usize::from(area.height) >= lines.len() + 2 {
        let inside = surface.panel(take_top(area, lines.len() as u16 + 2), "Instead of a drop");
        surface.lines(inside, lines);
    }
}

/// Whose piece it is with a sample of its mark, and then its column.
fn row(
    position: &Position,
    (cell, mark): (Cell, Mark),
    size: Size,
    sample: impl Fn(Cell, Side, Mark) -> String,
    surface: &Surface<'_>,
) -> [Line<'static>; 2] {
    let side = position.get(cell).unwrap_or(position.mover());
    let [piece, opposite] = [side, !side].map(disc::role);
    let style = match size.is_tiny() {
        _ if surface.cx.theme.is_monochrome() => surface.style(Role::Text),
        true => surface.ink(piece).on(surface.ground(Role::Board)),
        false => disc::writing(mark.role().unwrap_or(opposite), side, surface).on(surface.ink(piece)),
    };
    let age = if matches!(mark, Mark::Oldest | Mark::RivalsOldest) { " oldest" } else { " newest" };
    let sample = Span::styled(format!("{:^3}", sample(cell, side, mark)), style.add_modifier(Modifier::BOLD));
    // A disc so small has no room for a word, and its ring says as much.
    let label =
        Some((sample.content.trim().to_owned(), opposite)).filter(|(text, _)| text.chars().count() < 3);
    let look = looks::Disc { ring: mark.role(), label, ..looks::Disc::bare(piece) };
    let sample =
        if look.ring.is_some() || look.label.is_some() { surface.icon(look, sample) } else { sample };
    let mut words = surface.words(whose(side.seat()).and(age), Role::Text);
    words.spans.splice(..0, [sample, Span::raw(" ")]);
    [words, surface.span(format!("column {}", position.setup().column_name(cell.column)), Role::Muted).into()]
}
