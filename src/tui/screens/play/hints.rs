//! The keys that the hint bar offers during a game, the most useful first.

use super::{Mode, Play};
use crate::session::Player;
use crate::tui::boards::{BoardWidget, FullScreenGame};
use crate::tui::keymap::{Action, Hint};
use crate::tui::panels::ChromeText;
use crate::tui::screens::Screen;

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

pub(super) fn hints<G: FullScreenGame>(play: &Play<G>) -> Vec<Hint> {
    match &play.mode {
        Mode::Typing(prompt) => vec![Hint(&[Action::Confirm], prompt.verb())],
        Mode::Asking(question) => {
            let other = question
                .for_another_seat(&play.client)
                .map(|_| Hint(&[Action::Left, Action::Right], "other seat"));
            [Hint(&[Action::Confirm], "yes"), Hint(&[Action::Cancel], "no")]
                .into_iter()
                .chain(other)
                .collect()
        }
        Mode::Previewing(..) => vec![Hint(&[Action::Confirm], "play it"), Hint(&[Action::Cancel], "back")],
        Mode::Seating(_) => vec![
            Hint(&[Action::Confirm], "start"),
            Hint(&[Action::Left, Action::Right], "level"),
            Hint(&[Action::Up, Action::Down], "side"),
            Hint(&[Action::Cancel], "back"),
        ],
        Mode::Playing | Mode::Reviewing(_) | Mode::Inviting(_) => playing_hints(play)
            .into_iter()
            .filter(|Hint(actions, _)| actions.iter().all(|&action| play.refusal_of(action).is_none()))
            .collect(),
    }
}

/// What stays at the right of the bar. Quitting is on the menu too, so it is the first to give way.
pub(super) fn exits<G: FullScreenGame>(play: &Play<G>) -> &'static [Hint] {
    const ALL: &[Hint] =
        &[Hint(&[Action::Cancel], "menu"), Hint(&[Action::Help], "help"), Hint(&[Action::Quit], "quit")];
    match () {
        () if play.takes_text() || play.is_narrow && !matches!(play.mode, Mode::Playing) => ChromeText::BACK,
        () if !play.is_idle() => ChromeText::HELP_AND_QUIT,
        () if play.is_narrow || is_under_way(play) => &ALL[..2],
        () => ALL,
    }
}

/// By then whoever is playing knows how to choose a move, and the bar can offer other things.
fn is_under_way<G: FullScreenGame>(play: &Play<G>) -> bool {
    let session = play.client.session();
    session.turns().len() >= 2 * session.players().len() && !session.status().is_over()
}

fn playing_hints<G: FullScreenGame>(play: &Play<G>) -> Vec<Hint> {
    let Play { client, viewer, .. } = play;
    let (session, is_covered) = (client.session(), viewer.covered_seat(client).is_some());
    match () {
        () if viewer.is_browsing() => {
            let mut hints = vec![STEP, Hint(&[Action::Latest], "end"), Hint(&[Action::Beginning], "start")];
            hints.extend(is_covered.then_some(Hint(&[Action::Confirm], "show hand")));
            hints.extend(viewer.chooser(client).ok().map(|_| Hint(&[Action::Confirm], "play on")));
            hints.extend((!session.has_secrets()).then_some(REVIEW));
            hints.extend([ANALYSE, EVALUATION]);
            hints
        }
        () if viewer.is_in_the_past() => viewer.board.hints(&viewer.view),
        // They would tell the end early, and offer a key that only hurries the move along.
        () if viewer.timeline.is_playing() && play.confirming_would_reveal() => Vec::new(),
        () if client.is_hosted() && client.offer_to_answer().is_none() => hosted_hints(play),
        () if session.status().is_over() && client.offer_to_answer().is_none() => {
            vec![
                Hint(&[Action::Confirm], "rematch"),
                REVIEW,
                ANALYSE,
                STEP,
                NEW,
                UNDO,
                GAMES,
                Hint(&[Action::SaveAs], "save"),
            ]
        }
        () if client.state().is_paused => {
            vec![Hint(&[Action::Confirm], "go on"), EVALUATION, STEP, COMPUTER, NEW]
        }
        () if client.offer_to_answer().is_some() => {
            vec![Hint(&[Action::Draw], "accept"), Hint(&[Action::Cancel], "decline")]
        }
        () if is_covered => vec![Hint(&[Action::Confirm], "show hand"), COMPUTER, NEW, GAMES],
        () if client.seats().is_empty() => {
            vec![Hint(&[Action::Confirm], "pause"), EVALUATION, STEP, COMPUTER, NEW]
        }
        () => {
            let mut hints = Vec::from_iter(play.premove.queued().map(|_| Hint(&[Action::Cancel], "cancel")));
            hints.extend(viewer.board.hints(play.premove.view().unwrap_or(&viewer.view)));
            if is_under_way(play) && !viewer.board.is_mid_move() {
                hints.retain(|Hint(actions, _)| !matches!(actions, [Action::Left, ..] | [Action::Confirm]));
            }
            hints.extend(client.state().can_redo.then_some(REDO));
            hints.extend(session.terms().clock.map(|_| PAUSE));
            hints.extend(match session.turns() {
                [] if session.players().iter().any(Player::is_computer) => [TIP, NEW, GAMES].as_slice(),
                [] => &[COMPUTER, NEW, GAMES],
                _ if G::HAS_SECRETS => &[UNDO, TIP, NEW, EVALUATION, STEP, COMPUTER, GAMES, RESIGN, DRAW],
                _ => &[
                    UNDO, TIP, EVALUATION, REVIEW, NEW, STEP, COMPUTER, ANALYSE, THREATS, GAMES, RESIGN, DRAW,
                ],
            });
            hints
        }
    }
}

fn hosted_hints<G: FullScreenGame>(play: &Play<G>) -> Vec<Hint> {
    let Play { client, viewer, .. } = play;
    let mut hints = Vec::from_iter(client.describe_overdue().map(|_| Hint(&[Action::Claim], "claim")));
    hints.extend(client.company().filter(|company| company.expects_someone()).map(|_| INVITE));
    if client.session().status().is_over() {
        hints.extend((!client.seats().is_empty()).then_some(Hint(&[Action::Confirm], "rematch")));
        hints.extend([REVIEW, ANALYSE]);
    } else if viewer.covered_seat(client).is_some() {
        hints.push(Hint(&[Action::Confirm], "show hand"));
    } else if client.seats_in_play().next().is_some() {
        hints.extend(play.premove.queued().map(|_| Hint(&[Action::Cancel], "cancel")));
        hints.extend(viewer.board.hints(play.premove.view().unwrap_or(&viewer.view)));
    }
    hints.push(CHAT);
    match client.session().status().is_over() {
        true => hints.extend([STEP, NEW]),
        false => hints.extend([TIP, TAKEBACK, DRAW, RESIGN, STEP, EVALUATION]),
    }
    hints
}
