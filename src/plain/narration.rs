//! What plain mode says unasked: the moves, the news, the board and the prompt.

use std::io::{self, Write};
use std::time::Duration;

use super::PlainGame;
use super::game::{Need, Plain};
use crate::rules::Seat;
use crate::session::{Reading, Turn};
use crate::table::{Event, News, Offer};
use crate::text::{list, sentence};

impl<G: PlainGame, W: Write> Plain<'_, G, W> {
    /// The first words at a hosted table.
    pub(crate) fn greet(&mut self) -> io::Result<()> {
        let coach = if self.client.company().is_some_and(|company| company.allows_coach) {
            " Hints are allowed."
        } else {
            ""
        };
        let (terms, role) = (self.client.session().describe_terms(), sentence(self.client.describe_role()));
        self.say(format!("{}: {terms}. {role}{coach}", G::TITLE))?;
        self.say("Type help for the rules and commands, name NAME to say who you are, or say TEXT to chat.")
    }

    pub(super) fn narrate(&mut self, now: Duration) -> io::Result<()> {
        let mut taken_back: Vec<Turn<G::Move>> = Vec::new();
        while let Some(event) = self.next_event(now)? {
            match event {
                Event::Moved(turn, effects) => {
                    self.say(G::narrate(self.client.session().numbering(), turn.seat, &effects))?
                }
                Event::Rewound(turns) => taken_back.extend(turns.into_iter().rev()),
                Event::Ended(ending) if !self.client.session().status().is_over() => {
                    self.say(sentence(ending.describe::<G>()))?
                }
                Event::Ended(_) | Event::Reseated | Event::Rematch => {}
                Event::Renamed(seat) => {
                    self.say(format!("{} is {}.", G::seat_name(seat), self.client.session().player(seat)))?;
                    continue;
                }
                Event::News(News::Said(_)) if self.is_muted => continue,
                Event::News(news @ News::Offered(seat, offer)) if self.is_asked_out_of_turn(seat) => {
                    self.say(format!(
                        "{} {}",
                        news.describe(self.client.session()),
                        sentence(how_to_answer(offer))
                    ))?;
                    continue;
                }
                Event::News(news) => {
                    self.say(news.describe(self.client.session()))?;
                    continue;
                }
            }
            self.end_the_prompt()?;
            (self.need, self.has_warned) = (Need::Board, false);
        }
        if !taken_back.is_empty() {
            let name = |turn: Turn<G::Move>| {
                format!("{}'s {}", G::seat_name(turn.seat), self.client.session().describe(turn.mv))
            };
            self.say(format!("Took back {}.", list(taken_back.into_iter().map(name))))?;
        }
        let overdue = self.client.describe_overdue();
        match (std::mem::replace(&mut self.knows_of_absence, overdue.is_some()), overdue) {
            (false, Some(clause)) => {
                self.say(format!("{clause}. Type claim to play on or win without them, or go on waiting."))
            }
            _ => Ok(()),
        }
    }

    /// On their own turn, the prompt says how to answer.
    fn is_asked_out_of_turn(&self, offerer: Seat) -> bool {
        self.client.mover().is_none()
            && self.client.offer_to_answer().is_some()
            && !self.client.seats().contains(offerer)
    }

    /// With nobody to prompt, the board would otherwise not be seen until the end.
    fn next_event(&mut self, now: Duration) -> io::Result<Option<Event<G>>> {
        if self.need == Need::Board
            && self.client.seats().is_empty()
            && !self.client.session().status().is_over()
        {
            self.show_board(now)?;
        }
        Ok(self.client.next_event(now))
    }

    pub(super) fn prompt(&mut self, seat: Seat, now: Duration) -> io::Result<()> {
        if self.need == Need::Board {
            self.show_board(now)?;
        }
        if let Some(left) = self.short_time(seat, now).filter(|_| !self.has_warned) {
            self.has_warned = true;
            self.say(format!("Hurry: {} has {} left.", G::seat_name(seat), left.face()))?;
        }
        if self.need == Need::Prompt {
            if let Some((offer, answerer)) = self.client.offer_to_answer() {
                self.say(format!(
                    "{} is offered {}: {}.",
                    G::seat_name(answerer),
                    offer.noun(),
                    how_to_answer(offer)
                ))?;
            }
            self.need = Need::Answer;
            write!(self.output, "{}: ", G::seat_name(seat))?;
        }
        Ok(())
    }

    fn short_time(&self, seat: Seat, now: Duration) -> Option<Reading> {
        let control = self.client.session().terms().clock.filter(|_| self.client.state().clock.is_some())?;
        self.client.clock(seat, now).filter(|&left| control.is_short(left))
    }

    pub(super) fn view(&self) -> G::View {
        self.client.session().live().position().view(self.client.seats_in_play().next())
    }

    pub(super) fn show_board(&mut self, now: Duration) -> io::Result<()> {
        let (session, view) = (self.client.session(), self.view());
        let mut text = String::from("\n");
        if G::LISTS_PLAYERS && session.players().iter().any(|player| player.title().is_some()) {
            text += &format!("Players: {}.\n", list(session.seats().map(|seat| session.full_name(seat))));
        }
        text += &G::diagram(&view);
        text.extend(G::remark(&view).filter(|_| !session.status().is_over()).map(|remark| remark + "\n"));
        text.extend(session.describe_clocks(|seat| self.client.clock(seat, now)));
        self.end_the_prompt()?;
        self.need = Need::Prompt;
        self.output.write_all(text.as_bytes())
    }
}

fn how_to_answer(offer: Offer) -> String {
    format!("type {} to accept, or decline", if offer == Offer::Takeback { "undo" } else { "draw" })
}
