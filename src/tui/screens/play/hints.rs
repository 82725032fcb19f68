//! The keys that the hint bar offers during a game, the most useful first.

use super::{Mode, Play};
use crate::session::Player;
use crate::table::{Ability, Attendance};
use crate::tui::keymap::{Action, Hint};
use crate::tui::panels::ChromeText;
use crate::tui::screens::Screen;
use crate::tui::screens::board::Chooser;

const REMATCH: Hint = Hint(&[Action::Confirm], "rematch");
const SHOW_HAND: Hint = Hint(&[Action::Confirm], "show hand");
const STEP: Hint = Hint(&[Action::Earlier, Action::Later], "history");
const UNDO: Hint = Hint(&[Action::Undo], "undo");
const REDO: Hint = Hint(&[Action::Redo], "redo");
const NEW: Hint = Hint(&[Action::NewGame], "new");
const COMPUTER: Hint = Hint(&[Action::Computer], "computer");
const EVALUATION: Hint = Hint(&[Action::Evaluation], "evaluate");
const REVIEW: Hint = Hint(&[Action::Review], "review");
const ANALYSE: Hint = Hint(&[Action::Explore], "analyse");
const THREATS: Hint = Hint(&[Action::Threats], "threats");
const TIP: Hint = Hint(&[Action::Tip], "tip");
const GAMES: Hint = Hint(&[Action::SavedGames], "games");
const PAUSE: Hint = Hint(&[Action::Pause], "pause");
const RESIGN: Hint = Hint(&[Action::Resign], "resign");
const DRAW: Hint = Hint(&[Action::Draw], "draw");
const CHAT: Hint = Hint(&[Action::Chat], "chat");
const TAKEBACK: Hint = Hint(&[Action::Undo], "takeback");
const INVITE: Hint = Hint(&[Action::Invitations], "invite");

impl Play {
    pub(super) fn hints(&self) -> Vec<Hint> {
        match &self.mode {
            Mode::Typing(prompt) => vec![Hint(&[Action::Confirm], prompt.verb())],
            Mode::Asking(question) => {
                let other = question
                    .for_another_seat(&self.client)
                    .map(|_| Hint(&[Action::Left, Action::Right], "other seat"));
                [Hint(&[Action::Confirm], "yes"), Hint(&[Action::Cancel], "no")]
                    .into_iter()
                    .chain(other)
                    .collect()
            }
            Mode::Seating(_) => vec![
                Hint(&[Action::Confirm], "start"),
                Hint(&[Action::Left, Action::Right], "level"),
                Hint(&[Action::Up, Action::Down], "side"),
                Hint(&[Action::Cancel], "back"),
            ],
            Mode::Playing | Mode::Inviting(_) => {
                let is_offered = |Hint(actions, _): &Hint| {
                    actions.iter().all(|action| action.is_offered(self.client.state()))
                };
                self.playing_hints().into_iter().filter(is_offered).collect()
            }
        }
    }

    /// What stays at the right of the bar. Quitting is on the menu too, so it is the first to give way.
    pub(super) fn exits(&self) -> &'static [Hint] {
        const ALL: &[Hint] =
            &[Hint(&[Action::Cancel], "menu"), Hint(&[Action::Help], "help"), Hint(&[Action::Quit], "quit")];
        let is_asking = !matches!(self.mode, Mode::Playing) || self.board.previewed().is_some();
        match () {
            () if self.takes_text() || self.is_narrow && is_asking => ChromeText::BACK,
            () if !self.is_idle() => ChromeText::HELP_AND_QUIT,
            () if self.is_narrow || self.is_under_way() => &ALL[..2],
            () => ALL,
        }
    }

    /// Whether whoever is playing knows by now how to choose a move, so that the bar can offer other things.
    fn is_under_way(&self) -> bool {
        let session = self.client.session();
        session.turns().len() >= 2 * session.players().len() && !session.status().is_over()
    }

    fn playing_hints(&self) -> Vec<Hint> {
        let (session, state) = (self.client.session(), self.client.state());
        let (is_covered, has_an_offer) =
            (self.board.chooser == Chooser::Covered, state.offer_to_answer().is_some());
        match () {
            () if self.board.previewed().is_some() || self.takes_text() => self.board.hints(),
            () if self.is_browsing() => {
                let mut hints =
                    vec![STEP, Hint(&[Action::Latest], "end"), Hint(&[Action::Beginning], "start")];
                hints.extend(is_covered.then_some(SHOW_HAND));
                hints.extend(
                    (self.board.chooser == Chooser::Mover).then_some(Hint(&[Action::Confirm], "play on")),
                );
                hints.extend(state.can(Ability::Review).then_some(REVIEW));
                hints.extend([ANALYSE, EVALUATION]);
                hints
            }
            () if self.is_in_the_past() => self.board.hints(),
            // They would tell the end early, and offer a key that only hurries the move along.
            () if self.board.is_moving() && self.confirming_would_reveal() => Vec::new(),
            () if state.presence.is_some() && !has_an_offer => self.hints_among_guests(),
            () if session.status().is_over() && !has_an_offer => {
                vec![REMATCH, REVIEW, ANALYSE, STEP, NEW, UNDO, GAMES, Hint(&[Action::SaveAs], "save")]
            }
            () if state.stops.is_paused => {
                vec![Hint(&[Action::Confirm], "go on"), EVALUATION, STEP, COMPUTER, NEW]
            }
            () if has_an_offer => vec![Hint(&[Action::Draw], "accept"), Hint(&[Action::Cancel], "decline")],
            () if is_covered => vec![SHOW_HAND, COMPUTER, NEW, GAMES],
            () if state.seats.is_empty() => {
                vec![Hint(&[Action::Confirm], "pause"), EVALUATION, STEP, COMPUTER, NEW]
            }
            () => {
                let mut hints = self.move_hints();
                if self.is_under_way() && !self.board.is_mid_move() {
                    hints.retain(|Hint(actions, _)| {
                        !matches!(actions, [Action::Left, ..] | [Action::Confirm])
                    });
                }
                hints.extend(state.can(Ability::Redo).then_some(REDO));
                hints.extend(session.terms().clock.map(|_| PAUSE));
                hints.extend(match session.turns() {
                    [] if session.players().iter().any(Player::is_computer) => [TIP, NEW, GAMES].as_slice(),
                    [] => &[COMPUTER, NEW, GAMES],
                    _ if session.has_secrets() => {
                        &[UNDO, TIP, NEW, EVALUATION, STEP, COMPUTER, GAMES, RESIGN, DRAW]
                    }
                    _ => &[
                        UNDO, TIP, EVALUATION, REVIEW, NEW, STEP, COMPUTER, ANALYSE, THREATS, GAMES, RESIGN,
                        DRAW,
                    ],
                });
                hints
            }
        }
    }

    fn hints_among_guests(&self) -> Vec<Hint> {
        let state = self.client.state();
        let mut hints = Vec::from_iter(state.can(Ability::Claim).then_some(Hint(&[Action::Claim], "claim")));
        hints.extend(
            self.client
                .presence()
                .filter(|presence| presence.has_a_guest(Attendance::Expected))
                .map(|_| INVITE),
        );
        if self.client.session().status().is_over() {
            hints.extend(state.can(Ability::Rematch).then_some(REMATCH));
            hints.extend([REVIEW, ANALYSE, CHAT, STEP, NEW]);
            return hints;
        } else if self.board.chooser == Chooser::Covered {
            hints.push(SHOW_HAND);
        } else if self.client.seats_in_play().next().is_some() {
            hints.extend(self.move_hints());
        }
        hints.extend([CHAT, TIP, TAKEBACK, DRAW, RESIGN, STEP, EVALUATION]);
        hints
    }

    fn move_hints(&self) -> Vec<Hint> {
        self.board
            .queued()
            .map(|_| Hint(&[Action::Cancel], "cancel"))
            .into_iter()
            .chain(self.board.hints())
            .collect()
    }
}
