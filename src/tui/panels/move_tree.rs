//! A game's moves with its variations and comments, each variation indented under the move that it replaces.

use ratatui::layout::Rect;

use super::history::{point_to_the_rest, starts_a_round};
use crate::session::{NodeId, Session, Turn};
use crate::text::shorten;
use crate::tui::boards;
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, take_left, width_of, wrap};
use crate::tui::theme::Role;

/// Deeper variations stay at this indent, which leaves room for their moves.
const DEEPEST_INDENT: u16 = 3;

/// That of "Column 3" and "Disarray".
const LONGEST_USUAL_NAME: usize = 8;

struct Entry {
    node: NodeId,
    /// The entry of the move before it.
    parent: Option<usize>,
    row: usize,
    round: usize,
    text: String,
}

struct Row {
    indent: u16,
    /// A comment, or the number of the row's round.
    lead: String,
    entries: Vec<usize>,
    is_the_games: bool,
    starts_a_variation: bool,
}

/// A move that is still to be listed. They wait on a stack, since variations can nest deeply.
#[derive(Clone, Copy)]
struct Step {
    node: NodeId,
    parent: Option<usize>,
    /// The moves that lead to it, itself too.
    depth: usize,
    indent: u16,
}

enum Task {
    Variation(Step),
    /// Whatever follows an entry, or the start.
    After(Step, Option<usize>),
}

#[derive(Default)]
pub(crate) struct MoveTree {
    entries: Vec<Entry>,
    rows: Vec<Row>,
    /// The session's revision and the width that it was laid out for.
    layout: Option<(u64, u16)>,
    /// How many columns of the last row are in use, if it can take more moves.
    used: Option<u16>,
}

impl MoveTree {
    /// Lays it out for a panel so wide, unless nothing has changed.
    pub(crate) fn update(&mut self, session: &Session, panel_width: u16) {
        let (layout, width) = (Some((session.revision(), panel_width)), panel_width.saturating_sub(4));
        if self.layout == layout {
            return;
        }
        *self = Self { layout, ..Self::default() };
        self.comment(&session.tree().node(NodeId::ROOT).comment, 0, width);
        let mut tasks =
            vec![Task::After(Step { node: NodeId::ROOT, parent: None, depth: 0, indent: 0 }, None)];
        // Variations wait for the end of their round, which they would otherwise cut in two.
        let mut waiting = Vec::new();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Variation(step) => {
                    self.used = None;
                    tasks.push(Task::After(step, Some(self.add(session, step, true, width))));
                }
                Task::After(last @ Step { node, depth, indent, .. }, parent) => {
                    let step = |node, indent| Step { node, parent, depth: depth + 1, indent };
                    let mut others: Vec<NodeId> = session.continuations(node, depth).collect();
                    // Whatever goes on from the game's last move is no part of the game.
                    let is_the_end = depth > 0 && session.main_line().last() == Some(&node);
                    let next = (!others.is_empty() && !is_the_end).then(|| others.remove(0));
                    let turn = |node| session.tree().node(node).turn;
                    let turns = turn(node).zip(next.and_then(turn));
                    if !waiting.is_empty() && turns.is_none_or(|(one, next)| starts_a_round(one, next)) {
                        tasks.push(Task::After(last, parent));
                        tasks.extend(waiting.drain(..).rev().map(Task::Variation));
                        continue;
                    }
                    waiting.extend(others.into_iter().map(|node| step(node, indent + 1)));
                    match next.map(|next| step(next, indent)) {
                        Some(next) => {
                            self.used
                                .take_if(|_| parent.is_some_and(|parent| parent + 1 != self.entries.len()));
                            tasks.push(Task::After(next, Some(self.add(session, next, false, width))));
                        }
                        None => tasks.extend(waiting.drain(..).rev().map(Task::Variation)),
                    }
                }
            }
        }
    }

    /// The moves that lead to an entry.
    pub(crate) fn line_to(&self, entry: usize, session: &Session) -> Vec<Turn> {
        let entries = std::iter::successors(self.entries.get(entry), |entry| self.entries.get(entry.parent?));
        let mut line: Vec<_> = entries.filter_map(|entry| session.tree().node(entry.node).turn).collect();
        line.reverse();
        line
    }

    pub(crate) fn draw(&self, current: NodeId, area: Rect, surface: &mut Surface<'_>) {
        if area.height < 3 {
            return;
        }
        surface.spare_panel = area;
        let inside = surface.panel(area, "Moves");
        if self.rows.is_empty() {
            surface.line(inside, surface.span("None yet. Try any move.", Role::Muted));
        }
        let (visible, row) = (
            usize::from(inside.height),
            self.entries.iter().find(|entry| entry.node == current).map_or(0, |entry| entry.row),
        );
        let last_top = self.rows.len().saturating_sub(visible);
        let top = row.saturating_sub(visible / 2).min(last_top);
        for (row, mut line) in self.rows[top..].iter().zip(inside.rows()) {
            let margin = take_left(&mut line, row.indent);
            if row.starts_a_variation {
                surface.put(margin.right().saturating_sub(3), margin.y, "or", surface.style(Role::Heading));
            }
            let role = if row.entries.is_empty() { Role::Good } else { Role::Muted };
            surface.line(take_left(&mut line, width_of(&row.lead)), surface.span(&row.lead, role));
            for &index in &row.entries {
                let Entry { node, text, .. } = &self.entries[index];
                let (place, usual) = (
                    take_left(&mut line, width_of(text) + 2),
                    if row.is_the_games { Role::Text } else { Role::Heading },
                );
                surface.hotspot(place, Spot::Entry(index));
                if *node == current {
                    surface.put(place.x + 1, place.y, "▸", surface.style(Role::Selected));
                }
                let text = surface.span(
                    shorten(text, usize::from(place.width.saturating_sub(2))),
                    if *node == current { Role::Selected } else { usual },
                );
                surface.line(Rect { x: place.x + 2, width: place.width.saturating_sub(2), ..place }, text);
            }
        }
        point_to_the_rest(area, top > 0, top < last_top, surface);
    }

    fn add(&mut self, session: &Session, step: Step, starts_a_variation: bool, width: u16) -> usize {
        let (node, indent) = (session.tree().node(step.node), step.indent.min(DEEPEST_INDENT));
        // There must be room for the word that starts a variation.
        let indent = if indent > 0 { indent + 2 } else { 0 };
        let seats = session.players().len();
        let room = (width.saturating_sub(4) / seats as u16).saturating_sub(1);
        let text =
            node.turn.map(|turn| boards::short_name(turn.mv, session.numbering(), room)).unwrap_or_default();
        let before = step.parent.map(|parent| &self.entries[parent]);
        let turns = before.and_then(|entry| session.tree().node(entry.node).turn).zip(node.turn);
        let is_a_new_round = turns.is_none_or(|(before, turn)| starts_a_round(before, turn));
        let round = before.map_or(0, |entry| entry.round) + usize::from(is_a_new_round);
        let place = node.turn.map_or(0, |turn| turn.seat.index());
        // Each seat's moves line up, as long as they fit.
        let cell = usize::from(room).min(LONGEST_USUAL_NAME);
        let text = format!("{text:cell$}");
        let gap =
            (place * (cell + 2)).min(usize::from(width.saturating_sub(indent + 3 + width_of(&text) + 2)));
        let used = self
            .used
            .filter(|used| !is_a_new_round && used + width_of(&text) + 1 < width)
            .unwrap_or_else(|| {
                let (lead, is_the_games) = (
                    format!("{round}{}", " ".repeat(gap)),
                    session.main_line().get(step.depth) == Some(&step.node),
                );
                let used = indent + width_of(&lead);
                self.rows.push(Row { indent, lead, entries: Vec::new(), is_the_games, starts_a_variation });
                used
            });
        let (index, row) = (self.entries.len(), self.rows.len() - 1);
        self.used = Some(used + width_of(&text) + 2);
        self.rows[row].entries.push(index);
        self.entries.push(Entry { node: step.node, parent: step.parent, row, round, text });
        self.comment(&node.comment, indent, width);
        index
    }

    fn comment(&mut self, comment: &str, indent: u16, width: u16) {
        for lead in
            wrap(comment, width.saturating_sub(indent + 1)).into_iter().filter(|_| !comment.is_empty())
        {
            self.rows.push(Row {
                indent: indent + 1,
                lead,
                entries: Vec::new(),
                is_the_games: false,
                starts_a_variation: false,
            });
            self.used = None;
        }
    }
}
