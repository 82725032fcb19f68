//! What plain mode says unasked: the moves, the news, the board and the prompt.

use std::io::{self, Write};

use super::game::{Need, Plain};
use crate::games::AnyView;
use crate::rules::{Game, Message, Seat, message, player, side, whose};
use crate::runner::{Cue, Event, Runner};
use crate::session::{Reading, Session, Turn};
use crate::table::{Attendance, News, Offer};
use crate::text::sentence;
use crate::time::Time;
use crate::training::AfterGame;

impl<W: Write> Plain<'_, W> {
    /// The first words at a hosted table.
    pub(crate) fn greet(&mut self) -> io::Result<()> {
        let coach = if self.client.presence().is_some_and(|presence| presence.allows_coach) {
            " Hints are allowed."
        } else {
            ""
        };
        let (terms, role) = (self.client.describe_terms(), self.client.describe_role().sentence());
        self.say(message![self.client.session().kind().title(), ": ", terms, ". ", role, coach])?;
        let sentences = self.describe_the_table();
        if !sentences.is_empty() {
            self.say(sentences)?;
        }
        if self.is_at_a_club() {
            for line in Vec::from_iter(self.client.chat().iter().cloned()) {
                self.say(News::Said(line, None).describe(self.client.session()))?;
            }
            if let Some(pending) = self.client.state().offer.filter(|_| self.client.mover().is_none()) {
                self.say(News::Offered(pending.from, pending.offer).describe(self.client.session()))?;
            }
            return self
                .say("Type help for the rules and commands, say TEXT to chat, or quit to leave the table.");
        }
        self.say("Type help for the rules and commands, name NAME to say who you are, or say TEXT to chat.")
    }

    /// What a screen would show at a glance: who plays, who is missing, the last move and whose turn it is.
    fn describe_the_table(&self) -> Message {
        let (session, Some(presence)) = (self.client.session(), self.client.presence()) else {
            return Message::default();
        };
        let players = list_players(session);
        let absences = presence.guests.iter().filter_map(|&(seat, _, attendance)| match attendance {
            Attendance::Expected => Some(message![player(seat), " has not arrived yet."]),
            Attendance::Away if !presence.expects_everyone => None,
            Attendance::Away => Some(News::WentAway(seat).describe(session)),
            Attendance::Here => None,
        });
        let watchers = presence
            .describe_watchers(self.client.link().person())
            .map(|names| format!("Watching: {names}."));
        let last = session.turns().last().map(|turn| {
            message!["The last move was ", whose(turn.seat), " ", session.name_move(turn.mv), "."]
        });
        let awaited = session.status().to_move().filter(|_| self.client.mover().is_none());
        let awaited = awaited.map(|seat| message!["Waiting for ", player(seat), " to move."]);
        let sentences =
            players.into_iter().chain(absences).chain([watchers.into(), last.into(), awaited.into()]);
        Message::join(sentences, " ")
    }

    pub(super) fn narrate(&mut self, now: Time) -> io::Result<()> {
        let mut taken_back: Vec<Turn> = Vec::new();
        while let Some(event) = self.next_event(now)? {
            let cue = self.client.cue_in(&event).filter(|&cue| cue != Cue::Chat || !self.is_muted);
            if self.has_a_bell && cue.is_some() {
                write!(self.output, "\x07")?;
            }
            match event {
                Event::Moved(turn, effects) => {
                    self.say(Message::join(
                        self.client.session().live().position().narrate(turn.seat, &effects),
                        " ",
                    ))?;
                    if self.is_a_slow_wait() && self.client.seats().contains(turn.seat) {
                        self.say("Wait for the answer, or type quit and come back later.")?;
                    }
                }
                Event::Rewound(turns) => taken_back.extend(turns.into_iter().rev()),
                Event::Ended(ending) if !self.client.session().status().is_over() => {
                    self.say(ending.describe().sentence())?
                }
                Event::Ended(_) | Event::Reseated => {}
                Event::Rematch => {
                    self.has_told_the_result = false;
                    self.say(message!["Rematch: ", self.client.describe_role(), "."])?;
                }
                Event::Renamed(seat) => {
                    self.say(message![side(seat), format!(" is {}.", self.client.session().player(seat))])?;
                    continue;
                }
                Event::Saving(words, _) => {
                    self.say(words)?;
                    continue;
                }
                Event::Recorded(report) => {
                    self.say(report.warning().map_or_else(|| report.rating.clone().and("."), Message::from))?;
                    self.say(report.ladder.describe())?;
                    if !self.is_at_a_club() {
                        self.suggest_ways_on()?;
                    }
                    continue;
                }
                Event::News(News::Said(..)) if self.is_muted => continue,
                Event::News(news @ News::Offered(seat, offer)) if self.is_asked_out_of_turn(seat) => {
                    self.say(message![
                        news.describe(self.client.session()),
                        " ",
                        sentence(how_to_answer(offer))
                    ])?;
                    continue;
                }
                Event::News(news) => {
                    self.say(news.describe(self.client.session()))?;
                    continue;
                }
            }
            self.end_the_prompt()?;
            (self.need, self.has_warned, self.advice) = (Need::Board, false, None);
        }
        if !taken_back.is_empty() {
            let name =
                |turn: Turn| message![side(turn.seat), "'s ", self.client.session().name_move(turn.mv)];
            self.say(message!["Took back ", Message::list(taken_back.into_iter().map(name)), "."])?;
        }
        let overdue = self.client.describe_overdue();
        match (std::mem::replace(&mut self.knows_of_absence, overdue.is_some()), overdue) {
            (false, Some(clause)) => {
                self.say(message![clause, ". Type claim to play on or win without them, or go on waiting."])
            }
            _ => Ok(()),
        }
    }

    /// The program ends with its game, so each way on is something to type in the shell.
    fn suggest_ways_on(&mut self) -> io::Result<()> {
        let review = self.client.link().runner().and_then(Runner::review_command);
        let session = self.client.session();
        let how =
            |way: AfterGame| if way == AfterGame::Review { review.clone() } else { way.command(session) };
        let ways = AfterGame::choices(session).into_iter().filter_map(|way| Some((way.title(), how(way)?)));
        super::list_ways_on(ways).into_iter().try_for_each(|line| self.say(line))
    }

    /// On their own turn, the prompt says how to answer.
    fn is_asked_out_of_turn(&self, offerer: Seat) -> bool {
        self.client.mover().is_none()
            && self.client.state().offer_to_answer().is_some()
            && !self.client.seats().contains(offerer)
    }

    /// Takes the next event. Someone with no seat is never prompted, so they are shown the board here.
    fn next_event(&mut self, now: Time) -> io::Result<Option<Event>> {
        if self.need == Need::Board
            && self.client.seats().is_empty()
            && !self.client.session().status().is_over()
        {
            self.show_board(now)?;
        }
        Ok(self.client.next_event(now))
    }

    pub(super) fn prompt(&mut self, seat: Seat, now: Time) -> io::Result<()> {
        if self.need == Need::Board {
            self.show_board(now)?;
        }
        if let Some(left) = self.short_time(seat, now).filter(|_| !self.has_warned) {
            self.has_warned = true;
            self.say(message!["Hurry: ", side(seat), " has ", left.face(), " left."])?;
        }
        if self.need == Need::Prompt {
            if let Some((offer, answerer)) = self.client.state().offer_to_answer() {
                self.say(message![
                    side(answerer),
                    " is offered ",
                    offer.noun(),
                    ": ",
                    how_to_answer(offer),
                    "."
                ])?;
            }
            self.need = Need::Answer;
            write!(self.output, "{}: ", self.voice.render(&side(seat), self.client.session()))?;
        }
        Ok(())
    }

    fn short_time(&self, seat: Seat, now: Time) -> Option<Reading> {
        let control = self.client.session().terms().clock.filter(|_| self.client.state().clock.is_some())?;
        self.client.clock(seat, now).filter(|&left| control.is_short(left))
    }

    pub(super) fn view(&self) -> AnyView {
        self.client.session().live().position().view(self.client.seats_in_play().next())
    }

    pub(super) fn show_board(&mut self, now: Time) -> io::Result<()> {
        let (session, view) = (self.client.session(), self.view());
        let mut text = String::from("\n");
        // The diagrams of the games for more than two speak of seats, so it helps to say who has which.
        if let Some(players) = list_players(session).filter(|_| session.kind().seat_names().len() > 2) {
            text += &self.voice.render(&players.and("\n"), session);
        }
        text += &self.voice.render(&view.diagram(), session);
        text.extend(super::remark(&view).filter(|_| !session.status().is_over()).map(|remark| remark + "\n"));
        text.extend(session.describe_clocks(|seat| self.client.clock(seat, now)));
        text.extend(self.client.time_left(now).map(|left| format!("Time for this move: {left}.\n")));
        self.end_the_prompt()?;
        self.need = Need::Prompt;
        self.output.write_all(text.as_bytes())
    }
}

/// A sentence that says who plays, if any player has a name or a level.
fn list_players(session: &Session) -> Option<Message> {
    let has_names = session.players().iter().any(|player| player.title().is_some());
    has_names.then(|| message!["Players: ", Message::list(session.seats().map(player)), "."])
}

fn how_to_answer(offer: Offer) -> String {
    let word = match offer {
        Offer::Draw => "draw",
        Offer::Takeback => "undo",
        Offer::Rematch => "rematch",
    };
    format!("type {word} to accept, or decline")
}
