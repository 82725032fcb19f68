//! Why an error is one: what it does to its own side, what it allows, or what it misses.

use std::ops::Range;

use super::tip::merits;
use super::{Bearing, Fact};
use crate::bots::analysis::distance;
use crate::bots::{Problem, Verdict, facts, places_of};
use crate::games::{AnyMove, AnyPosition};
use crate::rules::{Game, Ignore, Message, Place, Seat, by_medium, message, whom};
use crate::text::list;

/// What happens within so many moves is told in preference to a slight thing that happens at once.
const NEAR: usize = 5;
/// So many moves of a line are named on screen. More are only counted, and can be played out.
const MOST_NAMED: usize = 2;
/// So much of the expected line is given when nothing happens in it.
const SAMPLE: usize = 5;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Reason {
    pub(crate) kind: Kind,
    /// What follows "it", such as "allows Offset, which drops column 5 onto the diagonal".
    pub(crate) words: Message,
    /// The same as a sentence of its own, which says who does what.
    pub(crate) sentence: Message,
    /// Where to look, once so many moves have followed the one that it is about.
    pub(crate) places: Vec<Place>,
    pub(crate) after: usize,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Kind {
    /// What the move does to its own side.
    Drawback,
    /// What it lets a rival do.
    Allowed,
    /// What the better move does, which the words therefore give away.
    Missed,
    /// The rules show nothing, and only the estimate has fallen.
    Judgement,
}

/// An error, with all that is known of it.
pub(super) struct Case<'a> {
    pub(super) position: &'a AnyPosition,
    pub(super) problem: &'a Problem,
    pub(super) played: Line<'a>,
    pub(super) best: Line<'a>,
}

/// A move, its verdict, and the play that is expected after it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) mv: AnyMove,
    pub(super) verdict: Verdict,
    pub(super) sequel: &'a [AnyMove],
}

/// A fact about the move at an index of a line's sequel, and the seat that makes that move.
struct Event {
    index: usize,
    seat: Seat,
    fact: Fact,
}

type Filter = fn(&Fact) -> bool;
const WEIGHTY: Filter = |fact| fact.is_weighty;
const ANY: Filter = |_| true;

impl Case<'_> {
    pub(super) fn reason(&self) -> Reason {
        let found = match (self.played.verdict, self.best.verdict) {
            (Verdict::LossIn(moves @ 2..), _) => self.allowed_win(moves - 1),
            (Verdict::LossIn(_), _) => self.drawback(ANY),
            (_, Verdict::WinIn(moves)) => Some(self.missed_win(moves)),
            _ => self
                .at_once(WEIGHTY)
                .or_else(|| self.later(0..NEAR, WEIGHTY))
                .or_else(|| self.at_once(ANY))
                .or_else(|| self.later(NEAR..usize::MAX, WEIGHTY))
                .or_else(|| self.later(0..NEAR, ANY)),
        };
        found.unwrap_or_else(|| self.judgement())
    }

    /// How the better move avoids what the played one allows, as a clause, if the rules show that.
    pub(super) fn remedy(&self, reason: &Reason) -> Option<Message> {
        let &reply = self.played.sequel.first().filter(|_| reason.kind == Kind::Allowed)?;
        let attacks = |first| {
            let events = self.events(first, self.played.sequel, 0).filter(|event| self.is_an_attack(event));
            Vec::from_iter(events.map(|event| event.fact))
        };
        let is_prevented =
            reason.after == 1 && attacks(self.played.mv).first()?.is_missing_from(&attacks(self.best.mv));
        let places = places_of(&self.problem.view, self.best.mv);
        let rivals_places = places_of(&self.after(self.played.mv, &[])?.view(None), reply);
        let words = match places.len() == 1 && places == rivals_places {
            true if reason.after == 1 => "it takes that cell first",
            true => "it takes the cell where all that begins",
            false if is_prevented => "it prevents that",
            false => return None,
        };
        Some(words.into())
    }

    /// What the move itself does, or the reply to it, or the better move.
    fn at_once(&self, filter: Filter) -> Option<Reason> {
        let merit = || self.merit(filter).map(|fact| self.missed(&fact.words, fact.places, 0));
        self.drawback(filter).or_else(|| self.allowed(0..1, filter)).or_else(merit)
    }

    /// Someone who is still ahead has missed something, and anyone else has more likely allowed something.
    fn later(&self, indexes: Range<usize>, filter: Filter) -> Option<Reason> {
        let (allowed, missed) = (self.allowed(indexes.clone(), filter), self.prospect(indexes, filter));
        if self.played.verdict.chance() >= 0.45 { missed.or(allowed) } else { allowed.or(missed) }
    }

    fn drawback(&self, filter: Filter) -> Option<Reason> {
        let [played, best] = [self.played.mv, self.best.mv].map(|mv| facts(&self.problem.view, mv));
        let is_it =
            |fact: &Fact| fact.bearing == Bearing::Drawback && filter(fact) && fact.is_missing_from(&best);
        let Fact { words, places, .. } = played.into_iter().find(is_it)?;
        Some(Reason {
            kind: Kind::Drawback,
            sentence: message!["That ", &words, "."],
            words,
            places,
            after: 0,
        })
    }

    /// The most telling good that the better move does, and the played one does not.
    fn merit(&self, filter: Filter) -> Option<Fact> {
        merits(self.problem, self.best.mv, Some(self.played.mv)).find(filter)
    }

    fn allowed_win(&self, moves: u32) -> Option<Reason> {
        self.played.sequel.first()?;
        let attack = |index, filter: Filter| {
            self.events(self.played.mv, self.played.sequel, index)
                .find(|event| self.is_an_attack(event) && filter(&event.fact))
        };
        let weighty = |mut indexes: Range<usize>| indexes.find_map(|index| attack(index, WEIGHTY));
        let event =
            weighty(0..NEAR).or_else(|| attack(0, ANY)).or_else(|| weighty(NEAR..self.played.sequel.len()));
        let Some(Event { index, seat, fact }) = event else {
            return Some(self.allowing(
                0,
                self.after(self.played.mv, &[])?.status().to_move()?,
                &by_force(moves),
                Vec::new(),
            ));
        };
        let words = match moves.saturating_sub(index as u32) {
            ..=1 => fact.words,
            left => message![fact.words, ", and wins in ", distance(left)],
        };
        Some(self.allowing(index, seat, &words, fact.places))
    }

    /// The first attack in the refutation that the same moves would not make after the better move.
    fn allowed(&self, indexes: Range<usize>, filter: Filter) -> Option<Reason> {
        let Event { index, seat, fact } = self.first_event(self.played, self.best.mv, indexes, |event| {
            self.is_an_attack(event) && filter(&event.fact)
        })?;
        Some(self.allowing(index, seat, &fact.words, fact.places))
    }

    /// The first attack of the mover's own that the better move leads to, and the played one would not.
    fn prospect(&self, indexes: Range<usize>, filter: Filter) -> Option<Reason> {
        let is_it = |Event { seat, fact, .. }: &Event| {
            *seat == self.problem.mover && matches!(fact.bearing, Bearing::Attack(_)) && filter(fact)
        };
        let Event { index, seat, fact } = self.first_event(self.best, self.played.mv, indexes, is_it)?;
        let deed = self.best.sequel[index].deed(self.problem.numbering).to_do();
        let way = self.way(&self.best.sequel[..index]);
        let words = message!["lets ", whom(seat), " ", deed, " after ", way, ", and that ", fact.words];
        Some(self.missed(&words, fact.places, index + 1))
    }

    fn missed_win(&self, moves: u32) -> Reason {
        match self.merit(ANY) {
            Some(fact) if moves == 1 => self.missed(&fact.words, fact.places, 0),
            Some(fact) => {
                self.missed(&message![fact.words, ", and wins in ", distance(moves)], fact.places, 0)
            }
            None => self.missed(&by_force(moves), Vec::new(), 0),
        }
    }

    fn judgement(&self) -> Reason {
        // A reply may come from a hidden hand.
        let shown = if self.position.kind().has_secrets() { 0 } else { SAMPLE };
        let line = &self.played.sequel[..self.played.sequel.len().min(shown)];
        let expected = (!line.is_empty()).then(|| {
            let moves = by_medium(self.names(line), AnyMove::write_all(line, self.problem.numbering));
            message![": the likely sequel is ", moves]
        });
        let words = message!["is a matter of judgement", expected];
        Reason {
            kind: Kind::Judgement,
            sentence: message!["This ", &words, "."],
            words,
            places: Vec::new(),
            after: line.len(),
        }
    }

    /// The reason that a seat's move at `index` of the refutation does something, which `words` say.
    fn allowing(&self, index: usize, seat: Seat, words: &Message, places: Vec<Place>) -> Reason {
        let (way, mv, numbering) =
            (&self.played.sequel[..index], self.played.sequel[index], self.problem.numbering);
        let (in_text, deed) = match way {
            [] => (String::new(), mv.deed(numbering).done_next_by(seat)),
            _ => (
                format!("the sequence {} and then ", AnyMove::write_all(way, numbering)),
                message!["After ", self.way(way), ", ", whom(seat), " ", mv.deed(numbering).doing(seat)],
            ),
        };
        Reason {
            kind: Kind::Allowed,
            words: message!["allows ", in_text, mv.name(numbering), ", which ", words],
            sentence: message![deed, ", which ", words, "."],
            places,
            after: index + 1,
        }
    }

    fn missed(&self, words: &Message, places: Vec<Place>, after: usize) -> Reason {
        Reason {
            kind: Kind::Missed,
            words: message!["misses ", self.best.mv.name(self.problem.numbering), ", which ", words],
            sentence: message!["It ", words, "."],
            places,
            after,
        }
    }

    /// The moves that lead up to something, as what follows "after".
    fn way(&self, moves: &[AnyMove]) -> Message {
        let on_screen = if moves.len() > MOST_NAMED {
            format!("{} more moves of best play", moves.len())
        } else {
            self.names(moves)
        };
        by_medium(on_screen, AnyMove::write_all(moves, self.problem.numbering))
    }

    fn names(&self, moves: &[AnyMove]) -> String {
        list(moves.iter().map(|mv| mv.deed(self.problem.numbering).name))
    }

    fn is_an_attack(&self, event: &Event) -> bool {
        matches!(event.fact.bearing, Bearing::Attack(victims) if victims.contains(self.problem.mover))
    }

    /// The first wanted event in a line that does not happen when its sequel is played after the `other` move.
    fn first_event(
        &self,
        line: Line<'_>,
        other: AnyMove,
        indexes: Range<usize>,
        is_wanted: impl Fn(&Event) -> bool,
    ) -> Option<Event> {
        indexes.take_while(|&index| index < line.sequel.len()).find_map(|index| {
            let anyway = Vec::from_iter(self.events(other, line.sequel, index).map(|event| event.fact));
            self.events(line.mv, line.sequel, index)
                .find(|event| is_wanted(event) && event.fact.is_missing_from(&anyway))
        })
    }

    /// What one move of a sequel does, if that can be played out after `first`.
    fn events(
        &self,
        first: AnyMove,
        sequel: &[AnyMove],
        index: usize,
    ) -> impl Iterator<Item = Event> + use<> {
        let events = || {
            let (&mv, position) = (sequel.get(index)?, self.after(first, &sequel[..index])?);
            let seat = position.status().to_move()?;
            Some(facts(&position.view(Some(seat)), mv).into_iter().map(move |fact| Event {
                index,
                seat,
                fact,
            }))
        };
        events().into_iter().flatten()
    }

    fn after(&self, first: AnyMove, sequel: &[AnyMove]) -> Option<AnyPosition> {
        let mut position = self.position.clone();
        [&first]
            .into_iter()
            .chain(sequel)
            .all(|&mv| position.apply(mv, &mut Ignore).is_ok())
            .then_some(position)
    }
}

fn by_force(moves: u32) -> Message {
    message!["wins by force in ", distance(moves)]
}
