//! What the play screen does differently at a hosted table.

use std::ops::ControlFlow;

use super::invitations::InvitationList;
use super::premove::Premove;
use super::prompt::{Prompt, Subject};
use super::question::Question;
use super::viewer::Viewer;
use super::{Mode, Play};
use crate::rules::Seat;
use crate::table::{Attendance, Event, Invitations, News, Offer, Request, TableError};
use crate::text::count;
use crate::tui::boards::FullScreenGame;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, Notice};
use crate::tui::screens::Flow;
use crate::tui::screens::coach::Coach;
use crate::tui::theme::Role;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Chat {
    Read,
    /// The latest line stands in the message line, and outlasts the moves that follow it.
    Unread,
    Muted,
}

impl<G: FullScreenGame> Play<G> {
    pub(super) fn invitations(&self) -> Option<&Invitations> {
        Some(&self.ownership.as_ref()?.reception.as_ref()?.invitations)
    }

    /// A host first needs the invitations, and a guest is first asked who they are.
    pub(super) fn first_mode(&self) -> Mode<G> {
        match self.invitations() {
            Some(invitations) => Mode::Inviting(InvitationList::new(invitations)),
            None if self.client.owes_a_name() && !self.client.seats().is_empty() => prompt(Subject::Name),
            None => Mode::Playing,
        }
    }

    /// Why an action has no place in this game, if it has none. Such a one is left out of help and the hints.
    pub(super) fn refusal_of(&self, action: Action) -> Option<String> {
        let is_hosted = self.client.is_hosted();
        let refusal: TableError<G::Illegal> = match action {
            Action::Chat | Action::Mute | Action::Claim | Action::Invitations if !is_hosted => {
                TableError::NotHosted
            }
            Action::Threats | Action::Explore | Action::Copy if self.client.session().has_secrets() => {
                TableError::HiddenCards
            }
            _ if !is_hosted => return None,
            Action::Computer | Action::Pause | Action::Redo | Action::Menu => TableError::Hosted,
            Action::NewGame | Action::SaveAs | Action::SavedGames | Action::Invitations
                if self.ownership.is_none() =>
            {
                return Some("only the host can do that".into());
            }
            // This game is among them, with its deal and a coach.
            Action::SavedGames if !self.client.session().status().is_over() => {
                return Some("the saved games wait until this hosted game is over".into());
            }
            Action::Tip | Action::Evaluation | Action::Threats | Action::Review | Action::Explore => {
                self.client.coach().err()?
            }
            Action::Resign | Action::Draw | Action::Undo | Action::Claim | Action::TypeMove
                if self.client.seats().is_empty() =>
            {
                TableError::Watching
            }
            _ => return None,
        };
        Some(refusal.to_string())
    }

    /// Breaks if there is no more to be done about it.
    pub(super) fn hear_company(&mut self, event: &Event<G>) -> ControlFlow<()> {
        let session = self.client.session();
        match event {
            Event::News(News::Said(_)) if self.chat == Chat::Muted => {}
            Event::News(news @ News::Said(_)) => {
                (self.notice, self.chat) =
                    (Some(Notice::new(news.describe(session), Role::Good).verbatim()), Chat::Unread);
            }
            Event::Renamed(seat) if self.client.seats().contains(*seat) => {}
            Event::Renamed(seat) => {
                self.notice =
                    Some(Notice::plain(format!("{} is {}.", G::seat_name(*seat), session.player(*seat))));
            }
            Event::Rematch => {
                (self.viewer, self.premove, self.coach) =
                    (Viewer::new(&self.client), Premove::None, Coach::new(session.players().len()));
                (self.has_restarted, self.series) =
                    (true, self.series.after(self.last_status, session.players().len()));
                self.notice =
                    Some(Notice::new(format!("Rematch: {}.", self.client.describe_role()), Role::Good));
                self.review = None;
                if !matches!(self.mode, Mode::Typing(_)) {
                    self.mode = Mode::Playing;
                }
            }
            _ => {
                let is_complete = self.client.company().is_some_and(|company| !company.expects_someone());
                let needs_the_board = match event {
                    Event::News(News::Arrived(_)) => is_complete,
                    Event::Moved(..) => self.client.mover().is_some(),
                    _ => false,
                };
                if needs_the_board && matches!(self.mode, Mode::Inviting(_)) {
                    self.mode = Mode::Playing;
                }
                // Here a key may be long in coming, and old news would hide whose turn it is.
                if self.chat != Chat::Unread
                    || matches!(event, Event::News(News::Offered(..)) | Event::Ended(_))
                {
                    self.notice = None;
                }
                if matches!(event, Event::Rewound(_)) {
                    self.notice = Some(Notice::plain("The takeback was accepted."));
                }
                return ControlFlow::Continue(());
            }
        }
        ControlFlow::Break(())
    }

    /// `None` leaves the action to mean what it does at home.
    pub(super) fn act_in_company(&mut self, action: Action, cx: &Context) -> Option<Flow> {
        let seat = self.client.seats_in_play().chain(self.client.seats()).next().unwrap_or(Seat::P1);
        match action {
            Action::Chat if self.client.owes_a_name() => self.mode = prompt(Subject::NameToChat),
            Action::Chat => self.mode = prompt(Subject::Chat),
            Action::Mute => {
                let (chat, text) = if self.chat == Chat::Muted {
                    (Chat::Read, "Chat is shown.")
                } else {
                    (Chat::Muted, "Chat is hidden.")
                };
                (self.chat, self.notice) = (chat, Some(Notice::plain(text)));
            }
            Action::Invitations => self.mode = Mode::Inviting(InvitationList::new(self.invitations()?)),
            Action::Claim => match self.client.describe_overdue() {
                Some(_) => self.mode = Mode::Asking(Question::Claim(seat)),
                None => self.refuse(TableError::<G::Illegal>::NobodyIsOverdue),
            },
            Action::Undo => match self.client.offer_to_answer() {
                Some((Offer::Takeback, seat)) => self.request(seat, Request::Offer(Offer::Takeback), cx),
                _ => {
                    let last = self
                        .client
                        .session()
                        .turns()
                        .iter()
                        .rev()
                        .find(|turn| self.client.seats().contains(turn.seat));
                    self.request(last.map_or(seat, |turn| turn.seat), Request::Offer(Offer::Takeback), cx);
                }
            },
            Action::Confirm if self.client.seats().is_empty() => {
                self.refuse(TableError::<G::Illegal>::Watching)
            }
            Action::Confirm if self.viewer.status(&self.client).is_over() => {
                self.request(seat, Request::Offer(Offer::Rematch), cx)
            }
            _ => return None,
        }
        Some(Flow::Stay)
    }

    /// For the title: the side, and what else everyone should know.
    pub(super) fn describe_company(&self) -> Option<String> {
        let company = self.client.company()?;
        let mut parts = vec![self.client.describe_role()];
        parts.extend(company.allows_coach.then(|| "coach on".into()));
        parts.extend(
            match (company.watchers.saturating_sub(self.client.is_watcher().into()), self.client.is_watcher())
            {
                (0, _) => None,
                (others, true) => Some(format!("with {}", count(others, "other"))),
                (watchers, false) => Some(format!("{watchers} watching")),
            },
        );
        Some(parts.join(", "))
    }

    /// Why nothing is happening on a distant seat's turn, with `{action-name}` for keys, after its name.
    pub(super) fn describe_wait(&self, seat: Seat) -> &'static str {
        match self.client.company().and_then(|company| company.attendance(seat)) {
            Some(Attendance::Expected(_)) if self.invitations().is_some() => {
                " to arrive. {invitations} shows what to send them."
            }
            Some(Attendance::Expected(_)) => " to arrive.",
            Some(Attendance::Away(_)) => ", who is away. After two minutes the game can be claimed.",
            Some(Attendance::Here) | None => " to move.",
        }
    }

    pub(super) fn guests_parting_words(&self) -> String {
        let (session, record) = (
            self.client.session(),
            self.client.record().filter(|_| !self.client.session().turns().is_empty()),
        );
        let can_return = !session.status().is_over() && self.client.dismissal().is_none();
        let mut words =
            session.summary(None) + &record.map(|record| format!("\n{record}\n")).unwrap_or_default();
        words.extend(can_return.then_some("The same command brings you back.\n"));
        words
    }
}

fn prompt<G: FullScreenGame>(subject: Subject) -> Mode<G> {
    Mode::Typing(Prompt::new(subject, Field::default()))
}
