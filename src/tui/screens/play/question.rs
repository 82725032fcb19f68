//! What is asked before doing something that is hard to take back.

use std::path::PathBuf;

use super::prompt::could_not_save;
use super::{Mode, Play};
use crate::games::AnyMove;
use crate::rules::{Message, Seat, by_reader, message, player};
use crate::runner::Client;
use crate::session::Stakes;
use crate::store::{Existing, OpenGame};
use crate::table::{Ability, Offer, Request};
use crate::text::{count, printable_path};
use crate::tui::context::Context;
use crate::tui::input::Input;
use crate::tui::keymap::{Action, Hint};
use crate::tui::screens::Flow;

/// Each is named for what a yes would do.
pub(super) enum Question {
    Resign(Seat),
    OfferDraw(Seat),
    AgreeToDraw,
    Forfeit(Seat),
    /// Plays a move after this many of the game's, in place of the rest.
    PlayFrom(usize, AnyMove),
    Overwrite(PathBuf),
    /// Opens a pasted game. The text is the question itself.
    Open(Box<OpenGame>, String),
    Claim,
    /// Does this, though it is the first help in a rated game.
    TakeHelp(Action),
    /// Goes on to what this action opens, though starting a game there sends the guests away.
    SendGuestsAway(Action),
}

/// Which answer Enter would give.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Answer {
    Yes,
    /// A yes must first be chosen by a key that no line of chat has in it.
    Guarded {
        is_yes: bool,
    },
}

impl Question {
    pub(super) fn hints(&self, answer: Answer, client: &Client) -> Vec<Hint> {
        let other =
            self.for_another_seat(client).map(|_| Hint(&[Action::Left, Action::Right], "other player"));
        match answer {
            Answer::Yes => [Hint(&[Action::Confirm], "yes")].into_iter().chain(other).collect(),
            Answer::Guarded { .. } => {
                vec![Hint(&[Action::Next], "switch"), Hint(&[Action::Confirm], "answer")]
            }
        }
    }

    pub(super) const fn is_about_a_move(&self) -> bool {
        matches!(self, Self::Forfeit(_))
    }

    /// The same question for the next seat at this keyboard, if it can be put to another.
    pub(super) fn for_another_seat(&self, client: &Client) -> Option<Self> {
        let after = |seat: Seat| {
            let seats: Vec<Seat> = client.seats_in_play().collect();
            let next =
                seats.iter().cycle().skip_while(|&&other| other != seat && seats.contains(&seat)).nth(1);
            next.copied().filter(|&next| next != seat)
        };
        match *self {
            Self::Resign(seat) => after(seat).map(Self::Resign),
            Self::OfferDraw(seat) => after(seat).map(Self::OfferDraw),
            _ => None,
        }
    }

    pub(super) fn text(&self, answer: Answer, client: &Client) -> Message {
        self.words(client).and(match answer {
            Answer::Yes => "",
            Answer::Guarded { is_yes: false } => "  [No]  Yes",
            Answer::Guarded { is_yes: true } => "   No  [Yes]",
        })
    }

    fn words(&self, client: &Client) -> Message {
        let session = client.session();
        let ask = |verb, seat| message![verb, by_reader(seat, message![" as ", player(seat)], ""), "?"];
        match self {
            Self::Resign(seat) => ask("Resign the game", *seat),
            Self::OfferDraw(seat) => ask("Offer a draw", *seat),
            Self::AgreeToDraw => "Agree to a draw?".into(),
            Self::Forfeit(seat) => ask("Forfeit the game", *seat),
            Self::PlayFrom(moves, _) => {
                let later = count(session.turns().len().saturating_sub(*moves), "later move");
                let comfort = if session.status().is_over() { " The finished game stays saved." } else { "" };
                let cost =
                    client.would_cost(Ability::PlayFromEarlier).then(|| format!(" {}", Stakes::COST_OF_HELP));
                message![format!("Play from here? The {later} will be dropped.{comfort}"), cost]
            }
            Self::TakeHelp(_) => message![Stakes::COST_OF_HELP, " Go on?"],
            Self::Open(_, words) => words.as_str().into(),
            Self::Claim => "Stop waiting, and count the game as abandoned by whoever is away?".into(),
            Self::SendGuestsAway(_) => "Starting another game will send your guests away. Choose one?".into(),
            Self::Overwrite(path) => format!("{} already exists. Replace it?", printable_path(path)).into(),
        }
    }
}

impl Play {
    /// Where there is chat, a question that could end the game is guarded against words typed as commands.
    pub(super) fn ask(&mut self, question: Question) {
        use Question::{AgreeToDraw, Claim, Forfeit, OfferDraw, Resign};
        let is_final = matches!(question, Resign(_) | OfferDraw(_) | AgreeToDraw | Forfeit(_) | Claim);
        let is_guarded = is_final && self.client.presence().is_some();
        self.mode =
            Mode::Asking(question, if is_guarded { Answer::Guarded { is_yes: false } } else { Answer::Yes });
    }

    /// Any key that does not answer leaves the question, and does what it always does.
    pub(super) fn while_asking(
        &mut self,
        question: Question,
        answer: Answer,
        input: Input,
        cx: &Context,
    ) -> Result<Flow, Message> {
        let (sideways, other) =
            ([Action::Left, Action::Right, Action::Next], question.for_another_seat(&self.client));
        match (&input, answer, other) {
            (Input::Action(Action::Confirm), Answer::Guarded { is_yes: false }, _) => {}
            (Input::Action(Action::Confirm), ..) => return self.answer_yes(question, cx),
            (Input::Action(Action::Next), Answer::Guarded { is_yes }, _) => {
                self.mode = Mode::Asking(question, Answer::Guarded { is_yes: !is_yes })
            }
            (Input::Action(action), _, Some(other)) if sideways.contains(action) => self.ask(other),
            (Input::Action(Action::Cancel) | Input::Click(_), ..) => {}
            _ => return self.while_playing(input, cx),
        }
        Ok(Flow::Stay)
    }

    fn answer_yes(&mut self, question: Question, cx: &Context) -> Result<Flow, Message> {
        let request = match question {
            Question::Resign(seat) => Request::Resign(Some(seat)),
            Question::OfferDraw(seat) => Request::Draw(Some(seat)),
            Question::AgreeToDraw => Request::Accept(Offer::Draw),
            Question::Forfeit(_) => Request::Play(AnyMove::Forfeit),
            Question::PlayFrom(moves, mv) => Request::PlayFrom(moves, mv),
            Question::Claim => Request::Claim,
            Question::TakeHelp(action) => return self.act(action, cx),
            Question::Open(game, _) => return Self::open_pasted_game(*game, cx),
            Question::SendGuestsAway(action) => return Ok(self.choose_another_game(action, cx)),
            Question::Overwrite(path) => {
                self.save_as(&path, Existing::Replace, cx).map_err(|error| could_not_save(&path, &error))?;
                return Ok(Flow::Stay);
            }
        };
        self.client.request(request, cx.now)?;
        Ok(Flow::Stay)
    }
}
