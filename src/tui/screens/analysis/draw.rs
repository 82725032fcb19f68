//! The analysis board's panels, and the words round it.

use super::{AnalysisBoard, Mode};
use crate::rules::{Message, message};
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
        let extras = Extras { analysis: self.coach.evaluation(), notes: &notes, ..Extras::default() };
        self.board.draw(extras, surface, |mut area, scene, surface| {
            // Only a game with tallies has anything to say of its players here.
            if !boards::looks(session.kind()).tally_legend.is_empty() && area.height > 14 {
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
            Some(_) => Notice::warning("NOT SAVED"),
            None if self.is_in_a_variation() => {
                Notice::new(format!("Variation, move {}", line.len()), Role::Heading)
            }
            None if length == 0 => Notice::new("The start", Role::Muted),
            None => Notice::new(format!("Move {} of {length}", line.len()), Role::Muted),
        };
        let unsaved = if self.state.can(Ability::Annotate) { "" } else { "; not saved" };
        let is_asking = !matches!(self.mode, Mode::Exploring) || self.board.is_mid_move();
        ChromeText {
            title: "Analysis",
            subtitle: message![self.session.setup().describe(), unsaved],
            corner: Some(corner),
            message: self.board.prompt().unwrap_or_else(|| self.message(cx)),
            hints: self.hints(),
            exits: if is_asking { ChromeText::BACK } else { ChromeText::HELP_AND_BACK },
        }
    }

    fn is_in_a_variation(&self) -> bool {
        !self.session.turns().starts_with(self.board.line())
    }

    fn message(&self, cx: &Context) -> MessageLine<'_> {
        let (cursor, comment) = (self.board.cursor(), &self.session.tree().node(self.node()).comment);
        let status = cursor.status().short_verdict();
        let advice: Message = match (&self.mode, &self.notice, cursor.reason(), self.coach.threats()) {
            (Mode::Commenting(field), ..) => {
                return MessageLine::Prompt(
                    "Comment:",
                    field,
                    Notice::new("On the move just played. An empty one is removed.", Role::Muted),
                );
            }
            (Mode::Deleting, ..) => {
                return Notice::warning("Delete this move, and all that follows it?").into();
            }
            (_, Some(notice), ..) => return notice.clone().into(),
            (.., Some(reason), _) => {
                return Notice::plain(message![status, ": ", reason, ". ", comment.as_str()]).into();
            }
            (.., Some(threats)) => return Notice::warning(&threats.words).into(),
            _ if self.coach.owes_a_tip() => "Looking for the best line…".into(),
            // The panel has it, where there is one.
            _ if !comment.is_empty() && !self.board.has_panels() => {
                return Notice::new(comment.as_str(), Role::Good).into();
            }
            _ => match self.coach.tip().filter(|_| !self.board.is_mid_move()) {
                Some(tip) if self.board.has_panels() => message!["Best: ", tip],
                // The reason would cover a small board's labels and hints for good.
                Some(_) => self.coach.best_in_brief(&self.session).map(|(best, _)| best + ".").into(),
                None => self.board.instruction(cx).into(),
            },
        };
        Notice::plain(message![status, ". ", advice]).into()
    }

    fn hints(&self) -> Vec<Hint> {
        match self.mode {
            Mode::Commenting(_) => return vec![Hint(&[Action::Confirm], "keep it")],
            Mode::Deleting => return vec![Hint(&[Action::Confirm], "delete")],
            Mode::Exploring if self.board.is_mid_move() => return self.board.hints(),
            Mode::Exploring => {}
        }
        let mut hints =
            vec![Hint(&[Action::Earlier, Action::Later], "step"), Hint(&[Action::Tip], "best line")];
        if self.is_in_a_variation() {
            hints.extend([Hint(&[Action::OtherLine], "other"), Hint(&[Action::DeleteLine], "delete")]);
        }
        hints.extend([Hint(&[Action::Comment], "comment"), Hint(&[Action::Threats], "threats")]);
        hints.extend(self.is_in_a_variation().then_some(Hint(&[Action::Promote], "promote")));
        hints.extend([
            Hint(&[Action::SetUp], "set up"),
            Hint(&[Action::NewGame], "play it"),
            Hint(&[Action::Copy], "copy"),
        ]);
        hints.extend(self.board.hints());
        hints.retain(|Hint(actions, _)| actions.iter().all(|&action| self.refusal_of(action).is_none()));
        hints
    }
}
