//! The analysis board's panels, and the words round it.

use super::{AnalysisBoard, Mode};
use crate::rules::message;
use crate::table::Ability;
use crate::tui::boards::{self, Phase};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Hint};
use crate::tui::paint::Surface;
use crate::tui::panels::{ChromeText, MessageLine, Notice, Players, evaluation};
use crate::tui::screens::board::Extras;
use crate::tui::theme::Role;

impl AnalysisBoard {
    pub(super) fn draw_body(&self, surface: &mut Surface<'_>) {
        let (notes, session, mover) =
            (self.coach.notes(), &self.session, self.board.cursor().status().to_move());
        let extras = Extras {
            analysis: self.coach.evaluation(),
            notes: &notes,
            targets: self.coach.targets(),
            ..Extras::default()
        };
        self.board.draw(extras, surface, |mut area, scene, surface| {
            // Only a game with tallies has anything to say of its players here.
            if !boards::looks(session.kind()).tallies.is_empty() && area.height > 17 {
                Players { session, view: scene.view, mover, chances: &[], presence: None, clocks: &[] }
                    .draw(&mut area, surface);
            }
            if self.coach.shows_evaluation() {
                let analysis =
                    self.coach.evaluation().zip(mover).filter(|_| !matches!(scene.phase, Phase::Moving(_)));
                evaluation::draw(analysis, session, &mut area, surface);
            }
            self.board.draw_panel(scene, &mut area, surface);
            self.moves.draw(self.node(), area, surface);
        });
    }

    pub(super) fn chrome(&self, cx: &Context) -> ChromeText<'_> {
        let (line, length) = (self.board.line(), self.session.turns().len());
        let corner = match self.save_failure() {
            Some(_) => Some(Notice::warning("NOT SAVED")),
            None if self.is_in_a_variation() => Some(Notice::new("In a variation", Role::Heading)),
            None => Notice::moves_ago(length - line.len()),
        };
        let unsaved = if self.state.can(Ability::Annotate) { "" } else { "; not saved" };
        let message = self.board.prompt().unwrap_or_else(|| self.message(cx));
        ChromeText {
            subtitle: message![self.session.setup().describe(), unsaved],
            corner,
            lead: self.board.cursor().status().short_verdict().and("."),
            ..ChromeText::new("Analysis board", message, self.hints())
        }
    }

    pub(super) fn is_in_a_variation(&self) -> bool {
        !self.session.turns().starts_with(self.board.line())
    }

    fn message(&self, cx: &Context) -> MessageLine<'_> {
        let (cursor, comment) = (self.board.cursor(), &self.session.tree().node(self.node()).comment);
        let notice = match (&self.mode, &self.notice, cursor.reason(), self.coach.describe_threats()) {
            (Mode::Commenting(field), ..) => {
                return MessageLine::Prompt("Comment:", field, Notice::aside("An empty comment is removed."));
            }
            (Mode::Deleting, ..) => Notice::warning("Delete this move, and all that follows it?"),
            (_, Some(notice), ..) => notice.clone(),
            (.., Some(reason), _) => Notice::plain(message![reason.sentence(), " ", comment.as_str()]),
            (.., Some(threats)) => threats,
            _ if self.coach.owes_a_tip() => Notice::plain("Looking for the best move…"),
            // The panel has it, where there is one.
            _ if !comment.is_empty() && !self.board.has_panels() => Notice::new(comment.as_str(), Role::Good),
            _ => match self.coach.tip().filter(|_| !self.board.is_mid_move()) {
                Some(tip) if self.board.has_panels() => Notice::aside(message!["Best: ", tip]),
                Some(_) => Notice::plain(self.coach.best_in_brief(&self.session)),
                None => Notice::aside(self.board.instruction(cx)),
            },
        };
        notice.into()
    }

    fn hints(&self) -> Vec<Hint> {
        let own = [Hint(&[Action::Earlier, Action::Later], "step"), Hint(&[Action::Tip], "tip")];
        match self.mode {
            Mode::Commenting(_) => vec![Hint(&[Action::Confirm], "keep it")],
            Mode::Deleting => vec![Hint(&[Action::Confirm], "delete")],
            Mode::Exploring if self.board.typed().is_some() => self.board.hints(),
            Mode::Exploring => {
                let is_basic = |hint: &Hint| matches!(hint.0, [Action::Left | Action::Confirm, ..]);
                self.board.hints().into_iter().filter(is_basic).chain(own).collect()
            }
        }
    }
}
