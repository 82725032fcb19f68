//! One game: its terms, its tree of moves, its clocks and its ending. It changes only by [`Command`] and [`Annotation`].

mod annotation;
mod clock;
mod cursor;
mod ending;
mod fairness;
mod json;
mod names;
mod pace;
mod perft;
mod player;
mod referee;
mod series;
#[cfg(test)]
mod tests;
mod tree;
mod wording;

pub(crate) use annotation::{Annotation, AnnotationError, DEEPEST_VARIATION, MOST_MOVES};
pub(crate) use clock::{ClockChoice, ParseReadingError, ParseTimeControlError, Reading, TimeControl};
pub(crate) use cursor::{Cursor, Turn};
pub(crate) use ending::{Departure, Ending};
pub(crate) use fairness::{Fairness, Stakes, Unrated};
pub(crate) use names::Names;
pub(crate) use pace::{Pace, ParsePaceError, TimeLeft};
pub(crate) use perft::perft;
#[cfg(feature = "internals")]
pub(crate) use perft::perft_on_one_thread;
pub(crate) use player::{Level, ParsePlayerError, Player, lone_person, next_person};
pub(crate) use referee::{MOVE_LIMIT, ParseRepetitionError, Referee, Refusal, Repetition};
pub(crate) use series::Series;
pub(crate) use tree::{NodeId, Tree};

use crate::games::{AnyEffect, AnyMove, AnyPosition, AnySetup, GameKind};
use crate::rules::{Game, Numbering, Seat, Seats, Sink, Status};

/// A change to a game.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    /// Plays a move, after which the mover's clock has this reading.
    Play(AnyMove, Option<Reading>),
    /// Keeps this many moves, and takes back the rest and any ending.
    Rewind(usize),
    End(Ending),
    /// The mover's clock was stopped at this reading.
    StopClock(Reading),
    Seat(Seat, Player),
    Fairness(Fairness),
}

/// All that is settled before the first move.
#[derive(Clone)]
pub(crate) struct Terms {
    pub(crate) setup: AnySetup,
    /// A set-up position, in place of the usual start.
    pub(crate) position: Option<AnyPosition>,
    /// Seats beyond these go to people.
    pub(crate) players: Vec<Player>,
    /// With none given, who is seated at the first move decides it.
    pub(crate) repetition: Option<Repetition>,
    pub(crate) clock: Option<TimeControl>,
}

#[derive(Clone)]
pub(crate) struct Session {
    terms: Terms,
    tree: Tree,
    /// The game's own nodes, from the root.
    main_line: Vec<NodeId>,
    /// Stands at the main line's end.
    live: Cursor,
    /// In the order they happened.
    endings: Vec<Ending>,
    /// The mover's clock, if it was stopped part of the way through the turn.
    stopped_clock: Option<Reading>,
    fairness: Fairness,
    revision: u64,
}

impl Terms {
    /// A cursor before the first move.
    pub(crate) fn start(&self) -> Cursor {
        let position = self.position.clone().unwrap_or_else(|| AnyPosition::start(&self.setup));
        Cursor::new(position, self.repetition.unwrap_or_else(|| self.usual_repetition()))
    }

    /// The rule that these players get unless another is chosen.
    pub(crate) fn usual_repetition(&self) -> Repetition {
        if self.setup.kind().can_repeat() && self.players.iter().any(Player::is_computer) {
            Repetition::WITH_COMPUTER
        } else {
            Repetition::Off
        }
    }
}

impl Session {
    pub(crate) fn new(terms: Terms) -> Self {
        let start = terms.start();
        Self::with_tree(terms, Tree::new(), vec![NodeId::ROOT], start)
    }

    /// For a game that has been replayed already: `live` must stand at the end of `main_line`.
    pub(crate) fn with_tree(mut terms: Terms, tree: Tree, main_line: Vec<NodeId>, live: Cursor) -> Self {
        terms.players.resize(AnyPosition::seats(&terms.setup), Player::Someone);
        if !live.turns().is_empty() {
            terms.repetition = Some(live.referee().repetition());
        }
        Self {
            terms,
            tree,
            main_line,
            live,
            endings: Vec::new(),
            stopped_clock: None,
            fairness: Fairness::default(),
            revision: 0,
        }
    }

    /// Adds what a record holds beside its moves.
    pub(crate) fn restore(
        &mut self,
        stopped_clock: Option<Reading>,
        endings: &[Ending],
        fairness: Fairness,
    ) -> Result<(), Refusal> {
        self.fairness = fairness;
        self.stopped_clock = stopped_clock.filter(|_| !self.live.status().is_over());
        for &ending in endings {
            // Among several seats, one may have left before the moves ended the game.
            let is_too_late =
                self.live.status().is_over() && (self.players().len() == 2 || ending == Ending::Agreed);
            let is_in = |seat: Seat| seat.index() < self.players().len() && !self.departed().contains(seat);
            let is_twice =
                self.ending().is_some() && ending.seat().is_none_or(|seat| self.contenders().contains(seat));
            if is_too_late || is_twice || self.endings.contains(&Ending::Agreed) {
                return Err(Refusal::GameOver);
            } else if !ending.seat().is_none_or(is_in) {
                return Err(Refusal::NotPlaying);
            }
            self.endings.push(ending);
        }
        Ok(())
    }

    /// A refusal changes nothing. Only a move has effects.
    pub(crate) fn apply(
        &mut self,
        command: Command,
        effects: &mut impl Sink<AnyEffect>,
    ) -> Result<(), Refusal> {
        match command {
            Command::Rewind(moves) => self.rewind(moves),
            Command::Fairness(fairness) => self.fairness = fairness,
            _ if self.status().is_over() => return Err(Refusal::GameOver),
            Command::Play(..) if self.tree.moves() >= MOST_MOVES => return Err(Refusal::RecordFull),
            Command::Play(mv, clock) => {
                let (parent, turn) = (self.main_line[self.turns().len()], self.live.play(mv, effects)?);
                let node = self.tree.follow(parent, turn);
                self.tree.node_mut(node).clock = clock;
                self.main_line.push(node);
                self.terms.repetition = Some(self.referee().repetition());
                self.stopped_clock = None;
            }
            Command::End(Ending::Left(seat, _)) if !self.contenders().contains(seat) => {
                return Err(Refusal::NotPlaying);
            }
            Command::End(ending) => self.endings.push(ending),
            Command::StopClock(reading) => self.stopped_clock = Some(reading),
            Command::Seat(seat, player) => {
                *self.terms.players.get_mut(seat.index()).ok_or(Refusal::NotPlaying)? = player;
                if self.terms.repetition.is_none() {
                    self.live = self.terms.start();
                }
            }
        }
        self.revision += 1;
        Ok(())
    }

    pub(crate) const fn kind(&self) -> GameKind {
        self.terms.setup.kind()
    }

    pub(crate) const fn fairness(&self) -> Fairness {
        self.fairness
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.terms
    }

    pub(crate) fn setup(&self) -> &AnySetup {
        &self.terms.setup
    }

    pub(crate) fn players(&self) -> &[Player] {
        &self.terms.players
    }

    pub(crate) fn player(&self, seat: Seat) -> &Player {
        self.players().get(seat.index()).unwrap_or(&Player::Someone)
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::first(self.players().len())
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The root, and then a node for each of the game's moves.
    pub(crate) fn main_line(&self) -> &[NodeId] {
        &self.main_line
    }

    /// Where the game stands.
    pub(crate) fn live(&self) -> &Cursor {
        &self.live
    }

    pub(crate) fn referee(&self) -> &Referee {
        self.live.referee()
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        self.live.turns()
    }

    /// Grows whenever the game changes.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// A cursor after this many of the game's moves.
    pub(crate) fn cursor_at(&self, moves: usize) -> Cursor {
        let mut cursor = self.terms.start();
        self.seek(&mut cursor, moves);
        cursor
    }

    /// Takes a cursor to just after this many of the game's moves, by the shortest way.
    pub(crate) fn seek(&self, cursor: &mut Cursor, moves: usize) {
        let line = &self.turns()[..moves.min(self.turns().len())];
        let (from_here, from_the_end) = (cursor.distance_to(line), self.turns().len() - line.len());
        if from_the_end < from_here.min(line.len()) {
            cursor.clone_from(&self.live);
        } else if line.len() < from_here {
            *cursor = self.terms.start();
        }
        cursor.go_to(line);
    }

    /// How the game stands, by its moves and by what happened off the board.
    pub(crate) fn status(&self) -> Status {
        let position = self.live.position();
        let won_by = |seats: Seats| match seats.flat_map(|seat| position.team(seat)).collect() {
            Seats::EMPTY => position.draw_status(),
            winners => Status::Won(winners),
        };
        match (self.ending(), self.live.status()) {
            (Some(Ending::Agreed), _) => position.draw_status(),
            (Some(Ending::Left(..)), _) => won_by(self.contenders()),
            // A seat that has left cannot win while it waits to forfeit.
            (None, Status::Won(winners)) => won_by(winners - self.departed()),
            (None, status) => status,
        }
    }

    /// What ended the game, if no move did.
    pub(crate) fn ending(&self) -> Option<Ending> {
        let last = self.endings.last().copied().filter(|_| !self.live.status().is_over())?;
        (last == Ending::Agreed || self.sides() < 2).then_some(last)
    }

    pub(crate) fn endings(&self) -> &[Ending] {
        &self.endings
    }

    /// The seats that have left by an ending.
    pub(crate) fn departed(&self) -> Seats {
        self.endings.iter().filter_map(|ending| ending.seat()).collect()
    }

    /// The seats that have neither left nor forfeited.
    pub(crate) fn contenders(&self) -> Seats {
        self.seats().collect::<Seats>() - self.departed() - self.live.position().forfeited()
    }

    /// Those of some seats that are still in the game, from the next to move. There are none once it is over.
    pub(crate) fn in_turn_order(&self, seats: Seats) -> impl Iterator<Item = Seat> + use<> {
        let (first, wanted) = (self.status().to_move(), seats & self.contenders());
        let all = first
            .into_iter()
            .flat_map(|first| (0..Seat::MOST).map(move |later| Seat::new(first.index() + later)));
        all.filter(move |&seat| wanted.contains(seat))
    }

    /// How many players or teams are still in the game.
    pub(crate) fn sides(&self) -> usize {
        self.contenders()
            .filter(|&seat| (self.live.position().team(seat) & self.contenders()).next() == Some(seat))
            .count()
    }

    /// A seat's clock as it stood when it was last stopped.
    pub(crate) fn clock(&self, seat: Seat) -> Option<Reading> {
        let stopped = self.stopped_clock.filter(|_| self.live.status().to_move() == Some(seat));
        let fallen = self.endings.contains(&Ending::Left(seat, Departure::Timeout)).then_some(Reading::ZERO);
        self.terms.clock.and(fallen.or(stopped).or_else(|| self.clock_after(self.turns().len(), seat)))
    }

    /// A seat's clock as it stood after this many of the game's moves.
    pub(crate) fn clock_after(&self, moves: usize, seat: Seat) -> Option<Reading> {
        let base = self.terms.clock?.base;
        let nodes = self.main_line.iter().take(moves + 1).rev().map(|&id| self.tree.node(id));
        let own = nodes.filter(|node| node.turn.is_some_and(|turn| turn.seat == seat));
        own.filter_map(|node| node.clock).next().or(Some(base.into()))
    }

    pub(crate) fn stopped_clock(&self) -> Option<Reading> {
        self.stopped_clock
    }

    /// The person whose knowledge a printed position shows: the mover, or else the next person to play.
    pub(crate) fn viewer(&self) -> Option<Seat> {
        next_person(self.players(), self.status().to_move()?)
    }

    /// Whether the seats still have something to keep from each other.
    pub(crate) fn has_secrets(&self) -> bool {
        self.kind().has_secrets() && !self.status().is_over()
    }

    /// Whether a report may name a seat's cards. Nobody who is still playing the computer wants to know its.
    pub(crate) fn may_reveal(&self, seat: Seat) -> bool {
        !(self.has_secrets() && self.viewer().is_some() && self.player(seat).is_computer())
    }

    /// Whose chances a review charts: the first person's, or else the first seat's.
    pub(crate) fn review_subject(&self) -> Seat {
        next_person(self.players(), Seat::P1).unwrap_or(Seat::P1)
    }

    /// A setup that these seats cannot tell from the real one, and that owes nothing to what they cannot see.
    pub(crate) fn setup_known_to(&self, seats: Seats) -> AnySetup {
        let moves = self.turns().iter().map(|turn| turn.mv);
        if self.has_secrets() {
            self.live.position().conceal(self.setup(), moves, seats)
        } else {
            *self.setup()
        }
    }

    /// Names its columns otherwise. The game and its record stay the same.
    pub(crate) fn renumber(&mut self, numbering: Numbering) {
        let setup = self.terms.setup.numbered(numbering);
        let text = self.terms.position.as_ref().and_then(AnyPosition::write_position);
        if let Ok(position) = text.map(|text| setup.read_position(&text)).transpose()
            && setup != self.terms.setup
        {
            (self.terms.setup, self.terms.position) = (setup, position);
            let old = std::mem::replace(&mut self.live, self.terms.start());
            self.live.go_to(old.turns());
            self.revision += 1;
        }
    }

    /// The same main line from another setup, which must allow it. Variations and comments are left behind.
    pub(crate) fn redealt(&self, setup: AnySetup) -> Self {
        let terms = Terms { setup, ..self.terms.clone() };
        let (mut live, mut tree, mut main_line) = (terms.start(), Tree::new(), vec![NodeId::ROOT]);
        live.go_to(self.turns());
        for (index, &turn) in live.turns().iter().enumerate() {
            let node = tree.follow(main_line[index], turn);
            tree.node_mut(node).clock = self.tree.node(self.main_line[index + 1]).clock;
            main_line.push(node);
        }
        Self { terms, tree, main_line, live, endings: self.endings.clone(), ..*self }
    }

    fn rewind(&mut self, moves: usize) {
        let (moves, ended_by) = (moves.min(self.turns().len()), self.ending());
        let had_forfeited = self.live.position().forfeited();
        if moves < self.turns().len() / 2 {
            self.live = self.cursor_at(moves);
        }
        while self.turns().len() > moves {
            self.live.take_back();
        }
        for pair in self.main_line[moves..].windows(2).rev() {
            self.tree.prune(pair[0], pair[1]);
        }
        self.main_line.truncate(moves + 1);
        let is_back = had_forfeited - self.live.position().forfeited();
        self.endings.retain(|&ending| {
            Some(ending) != ended_by && !ending.seat().is_some_and(|seat| is_back.contains(seat))
        });
        // With those moves gone, the remaining departures could end the game by themselves, so the latest go too.
        while self.ending().is_some() {
            self.endings.pop();
        }
        self.stopped_clock = None;
    }
}
