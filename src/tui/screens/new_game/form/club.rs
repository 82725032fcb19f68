//! The form at a club, where it makes a challenge: the others are members, and the time may be a pace.

use super::{Form, FormError, Occupant, Row, clock_text, cycled};
use crate::record::Record;
use crate::rules::Seat;
use crate::runner::Proposal;
use crate::session::{ClockChoice, Level, Pace, Player, TimeControl};
use crate::tui::context::Context;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Standing {
    Member,
    /// They can play only computers.
    Visitor,
}

impl Form {
    /// The record's second player has every other seat.
    pub(in super::super) fn at_a_club(record: &Record, is_a_member: bool) -> Self {
        let mut form = Self::like(record, None, None);
        form.standing = Some(if is_a_member { Standing::Member } else { Standing::Visitor });
        if !is_a_member && form.opponent() == Some(Occupant::Person) {
            form.face(Occupant::Computer(Level::default()));
        } else if form.opponent() == Some(Occupant::Person) {
            (form.clock, form.is_by_lot) = (Pace::USUAL.to_string(), true);
        }
        form
    }

    pub(in super::super) const fn is_at_a_club(&self) -> bool {
        self.standing.is_some()
    }

    /// Whether anyone has to accept before the game starts.
    pub(in super::super) fn is_a_challenge(&self) -> bool {
        self.is_at_a_club() && self.others().any(|seat| self.occupant(seat) == Occupant::Person)
    }

    pub(in super::super) fn proposal(&self) -> Result<Proposal, FormError> {
        let mut record = self.record()?;
        // The list of seats says "Anyone" for a seat with no name, so people type it too.
        for player in
            record.players.iter_mut().filter(|player| player.to_string().eq_ignore_ascii_case("anyone"))
        {
            *player = Player::Someone;
        }
        Ok(Proposal { record, seat: self.own, is_by_lot: self.is_by_lot, pace: self.time()?.1 })
    }

    pub(super) fn rows_at_a_club(&self) -> Vec<Row> {
        let is_a_duel = self.seat_count() == 2;
        let named = self.others().filter(|&seat| self.occupant(seat) == Occupant::Person);
        let stakes = (is_a_duel && self.standing == Some(Standing::Member)).then_some(Row::Stakes);
        [Row::Opponent]
            .into_iter()
            .chain(named.map(Row::Name))
            .chain([Row::Clock, Row::Side])
            .chain(stakes)
            .chain([Row::Game, Row::More])
            .collect()
    }

    /// The clock or the pace. Only a pace has a letter after its number.
    pub(super) fn time(&self) -> Result<(Option<TimeControl>, Option<Pace>), FormError> {
        match self.clock.parse() {
            Ok(ClockChoice(clock)) => Ok((clock, None)),
            Err(_) if self.is_at_a_club() && self.clock.contains(char::is_alphabetic) => {
                Ok((None, Some(self.clock.parse()?)))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The pace, if it is one that the arrows give, and so is shown in words.
    pub(super) fn preset_pace(&self) -> Option<Pace> {
        Pace::PRESETS.into_iter().find(|pace| self.is_at_a_club() && pace.to_string() == self.clock)
    }

    pub(super) fn step_the_member(&mut self, seat: Seat, by: isize, cx: &Context) {
        let members =
            cx.services.club.iter().flat_map(|club| club.opponents()).filter_map(|member| member.title());
        let (names, name) =
            (Vec::from_iter([String::new()].into_iter().chain(members)), &mut self.seats[seat.index()].name);
        *name = cycled(&Vec::from_iter(&names), &&*name, by).clone();
    }

    /// From no limit, through the paces, to the clocks.
    pub(super) fn step_the_time(&mut self, by: isize) {
        let paces = Pace::PRESETS.map(|pace| (None, Some(pace)));
        let clocks = TimeControl::PRESETS.into_iter().rev().map(|clock| (Some(clock), None));
        let choices = Vec::from_iter([(None, None)].into_iter().chain(paces).chain(clocks));
        let (clock, pace) = cycled(&choices, &self.time().unwrap_or_default(), by);
        self.clock = pace.map_or_else(|| clock_text(clock), |pace| pace.to_string());
    }
}
