//! Every move of a game, judged against the best that was there.
//!
//! It goes from the last move to the first. Between two players who hide nothing, a move's verdict is then the
//! opposite of the best one that follows it. So what is proven later flows back, and no two judgements disagree.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::reason::{Case, Reason};
use super::tip::why_best;
use super::{Grade, tip};
use crate::bots::{
    Analysis, Breadth, Limits, Memory, Observer, Problem, SearchRequest, Verdict, review_nodes,
};
use crate::games::AnyMove;
use crate::rules::{Game, Ignore, Message, Seat, Seats, Status, message};
use crate::session::{Cursor, Referee, Session, Turn};
use crate::text::count;

/// The played move has the benefit of hindsight, so up to this many rivals get a second look before it is blamed.
const SECOND_LOOKS: usize = 5;
/// A proven refutation is played out to its end if it is no longer than this.
const LONGEST_PROOF: u32 = 21;
const LONGEST_ESTIMATED_LINE: usize = 7;

#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    /// How many moves came before it.
    pub(crate) index: usize,
    pub(crate) turn: Turn,
    /// For the mover. A forfeit has none, and is not held against them.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) grade: Grade,
    /// The points thrown away, in a game that has them.
    points_lost: Option<f32>,
    pub(crate) best: (AnyMove, Verdict),
    /// The best move and why, as a sentence.
    pub(crate) tip: Message,
    /// Only why, as a clause.
    pub(crate) why_best: Message,
    /// The moves that punish an error.
    pub(crate) refutation: Vec<AnyMove>,
    pub(crate) reason: Option<Reason>,
    /// The points that the review's subject can expect after this move, if it says anything of them.
    pub(super) chance: Option<f32>,
}

impl Judgement {
    pub(crate) fn chances_lost(&self) -> f32 {
        self.verdict.map_or(0.0, |played| (self.best.1.chance() - played.chance()).max(0.0))
    }

    /// The grade, with what an error cost where that can be counted.
    pub(crate) fn remark(&self) -> String {
        match self.points_lost.filter(|_| self.grade.is_error()) {
            _ if self.verdict.is_none() => String::new(),
            Some(lost) => {
                format!("{} of about {}", self.grade.name(), count(lost.round().max(1.0) as usize, "point"))
            }
            None => self.grade.name(),
        }
    }

    /// What is wrong with an error and what was better, as sentences.
    pub(crate) fn explanation(&self) -> Message {
        match &self.reason {
            Some(reason) if reason.names_the_better_move => message!["It ", &reason.words, "."],
            Some(reason) => message!["It ", &reason.words, ". Better: ", &self.tip],
            None => message!["Better: ", &self.tip],
        }
    }
}

/// Judges the moves from the last to the first as it is asked for them, the same way on every machine.
pub(crate) fn review<'a>(
    session: &Session,
    stop: &'a AtomicBool,
) -> impl Iterator<Item = Judgement> + use<'a> {
    let mut reviewer = Reviewer::new(session, session.live().clone());
    std::iter::from_fn(move || reviewer.judge_next(stop))
}

/// Judges only the move that led to a cursor.
pub(crate) fn judge(session: &Session, cursor: Cursor, stop: &AtomicBool) -> Option<Judgement> {
    Reviewer::new(session, cursor).judge_next(stop)
}

/// A review that is under way.
pub(crate) struct Reviewer {
    /// Stands just after the next move to be judged.
    cursor: Cursor,
    /// Of the cursor's position, once it has one.
    later: Option<Analysis>,
    subject: Seat,
    seats: usize,
    /// What a search of one position may spend.
    nodes: u64,
    memory: Memory,
}

impl Reviewer {
    /// It starts with the move that led to the cursor.
    pub(crate) fn new(session: &Session, cursor: Cursor) -> Self {
        let (subject, seats) = (session.review_subject(), session.players().len());
        Self {
            cursor,
            later: None,
            subject,
            seats,
            nodes: review_nodes(session.kind()),
            memory: Memory::default(),
        }
    }

    /// Among several, or from another hand, a rival's verdict is not the opposite of one's own.
    fn is_a_duel(&self) -> bool {
        self.seats == 2 && !self.cursor.position().kind().has_secrets()
    }

    fn analyse(&mut self, problem: &Problem, breadth: Breadth, nodes: u64, stop: &AtomicBool) -> Analysis {
        let request = SearchRequest {
            weighs_nodes: true,
            time_for_a_proof: Duration::MAX,
            ..SearchRequest::new(Limits::nodes(nodes), breadth)
        };
        problem.analyse(&request, &mut self.memory, Observer { stop, progress: &mut |_| {} })
    }

    /// A move's verdict by a search of the position that it leads to, and the line from there.
    fn second_look(&mut self, mv: AnyMove, stop: &AtomicBool) -> Option<(Verdict, Vec<AnyMove>)> {
        self.cursor.play(mv, &mut Ignore).ok()?;
        let problem = Problem::of(self.cursor.referee());
        self.cursor.take_back();
        let analysis = self.analyse(&problem?, Breadth::BestMove, self.nodes / 2, stop);
        Some((analysis.for_the_last_mover(), analysis.line))
    }

    fn use_hindsight(
        &mut self,
        analysis: &mut Analysis,
        played: AnyMove,
        later: &Analysis,
        stop: &AtomicBool,
    ) {
        analysis.revise(played, later.for_the_last_mover(), &later.line);
        let mut seen = vec![played];
        while let (best, verdict @ Verdict::Score(_)) = analysis.best()
            && !seen.contains(&best)
            && seen.len() <= SECOND_LOOKS
            && Grade::of(later.for_the_last_mover(), verdict, 0.0).is_error()
            && let Some((verdict, line)) = self.second_look(best, stop)
        {
            analysis.revise(best, verdict, &line);
            seen.push(best);
        }
    }

    /// The table may have lost part of a proof's line, so each move is sought afresh.
    fn refutation(&mut self, played: AnyMove, later: &Analysis, stop: &AtomicBool) -> Vec<AnyMove> {
        let Verdict::WinIn(length @ ..=LONGEST_PROOF) = later.best().1 else {
            return later.line.iter().copied().take(LONGEST_ESTIMATED_LINE).collect();
        };
        let (mut referee, mut line): (Referee, _) = (self.cursor.referee().clone(), vec![later.best().0]);
        let mut is_legal =
            referee.play(played, &mut Ignore).and_then(|()| referee.play(line[0], &mut Ignore)).is_ok();
        while let Some(problem) = Problem::of(&referee).filter(|_| is_legal && line.len() < length as usize) {
            let (mv, Verdict::WinIn(_) | Verdict::LossIn(_)) =
                self.analyse(&problem, Breadth::BestMove, self.nodes / 8, stop).best()
            else {
                break;
            };
            is_legal = referee.play(mv, &mut Ignore).is_ok();
            line.push(mv);
        }
        line
    }

    fn chance_after(&self, status: Status, mover: Seat, verdict: Option<Verdict>) -> Option<f32> {
        let (movers, team) =
            (verdict.map_or(0.0, Verdict::chance), self.cursor.position().team(self.subject));
        match status {
            Status::Won(winners) => Some((winners & team).len() as f32 / winners.len() as f32),
            Status::Drawn => Some(team.len() as f32 / self.seats as f32),
            // A forfeit has no verdict, and the game is not lost while a partner plays on.
            Status::ToMove(_) if verdict.is_none() && team != Seats::from(mover) => None,
            Status::ToMove(_) if team.contains(mover) => Some(movers),
            Status::ToMove(_) => (self.seats == 2 * team.len()
                && !self.cursor.position().kind().has_secrets())
            .then_some(1.0 - movers),
        }
    }

    /// Judges one more move, going backwards. `None` at the game's start, or once it is stopped.
    pub(crate) fn judge_next(&mut self, stop: &AtomicBool) -> Option<Judgement> {
        let (status, &turn) = (self.cursor.status(), self.cursor.turns().last()?);
        let later = self.later.take().or_else(|| {
            Some(self.analyse(&Problem::of(self.cursor.referee())?, Breadth::EveryMove, self.nodes, stop))
        });
        self.cursor.take_back();
        let problem = Problem { of_interest: Some(turn.mv), ..Problem::of(self.cursor.referee())? };
        let mut analysis = self.analyse(&problem, Breadth::EveryMove, self.nodes, stop);
        let is_a_proven_win = matches!(analysis.verdict_on(turn.mv), Some(Verdict::WinIn(_)));
        if let Some(later) = later.as_ref().filter(|_| self.is_a_duel()) {
            self.use_hindsight(&mut analysis, turn.mv, later, stop);
        }

        let (best, verdict) = (analysis.best(), analysis.verdict_on(turn.mv));
        let points_lost = match (best.1, verdict) {
            (Verdict::Score(best), Some(Verdict::Score(played))) => {
                problem.points_for(best.saturating_sub(played))
            }
            _ => None,
        };
        let grade = match verdict
            .map_or(Grade::Good, |played| Grade::of(played, best.1, points_lost.unwrap_or(0.0)))
        {
            grade if grade.is_error() && is_a_proven_win => Grade::Good,
            grade => grade,
        };
        let mut refutation = later
            .filter(|_| grade.is_error())
            .map(|later| self.refutation(turn.mv, &later, stop))
            .unwrap_or_default();
        let position = self.cursor.position();
        let reason = verdict.filter(|_| grade.is_error()).and_then(|verdict| {
            Case { position, problem: &problem, played: (turn.mv, verdict), best, refutation: &refutation }
                .reason()
        });
        // Outside a duel a reply is seldom a punishment, and it may come from a hidden hand.
        if !self.is_a_duel() {
            refutation.truncate(reason.as_ref().map_or(0, |reason| reason.after));
        }
        let (index, chance) = (self.cursor.turns().len(), self.chance_after(status, turn.seat, verdict));
        let (best, tip) =
            (if grade == Grade::Best { (turn.mv, best.1) } else { best }, tip(&problem, &analysis));
        let why_best = why_best(&problem, &analysis);
        self.later = Some(analysis);
        let judgement = Judgement {
            index,
            turn,
            verdict,
            grade,
            points_lost,
            best,
            tip,
            why_best,
            refutation,
            reason,
            chance,
        };
        (!stop.load(Ordering::Relaxed)).then_some(judgement)
    }
}
