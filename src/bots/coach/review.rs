//! Every move of a game, judged against the best that was there.
//!
//! It goes from the last move to the first. Between two players who hide nothing, a move's verdict is then the
//! opposite of the best one that follows it. So what is proven later flows back, and no two judgements disagree.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::judgement::Outlook;
use super::reason::{Case, Kind, Line};
use super::tip::why_best;
use super::{Grade, Judgement, tip};
use crate::bots::{
    Analysis, Breadth, Limits, Memory, Observer, Problem, SearchRequest, Verdict, review_nodes,
};
use crate::games::AnyMove;
use crate::rules::{Game, Ignore, Seat, Seats, Status};
use crate::session::{Cursor, Referee, Session};

/// The played move has the benefit of hindsight, so up to this many rivals get a second look before it is blamed.
const SECOND_LOOKS: usize = 5;
/// A proven refutation is played out to its end if it is no longer than this.
const LONGEST_PROOF: u32 = 21;
const LONGEST_ESTIMATED_LINE: usize = 7;
/// An estimated line in which nothing happens is followed this far.
const LONGEST_SEARCHED_LINE: usize = 13;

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
    /// The analysis of the cursor's position, kept from judging the move after it.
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

    /// Whether two play and hide nothing. Only then is a rival's verdict the opposite of one's own.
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
        match later.best() {
            (reply, Verdict::WinIn(length @ ..=LONGEST_PROOF)) => {
                let is_proven = |verdict| matches!(verdict, Verdict::WinIn(_) | Verdict::LossIn(_));
                self.extend(played, vec![reply], length as usize, is_proven, stop)
            }
            _ => later.line.clone(),
        }
    }

    /// Searches on from the end of a move's sequel, until it is so long or a verdict is not wanted.
    fn extend(
        &mut self,
        first: AnyMove,
        mut sequel: Vec<AnyMove>,
        length: usize,
        is_wanted: fn(Verdict) -> bool,
        stop: &AtomicBool,
    ) -> Vec<AnyMove> {
        let mut referee: Referee = self.cursor.referee().clone();
        let mut is_legal =
            [&first].into_iter().chain(&sequel).all(|&mv| referee.play(mv, &mut Ignore).is_ok());
        while let Some(problem) = Problem::of(&referee).filter(|_| is_legal && sequel.len() < length) {
            let (mv, verdict) = self.analyse(&problem, Breadth::BestMove, self.nodes / 8, stop).best();
            is_legal = is_wanted(verdict) && referee.play(mv, &mut Ignore).is_ok();
            sequel.extend(is_legal.then_some(mv));
        }
        sequel
    }

    /// Gives an error its reason, and as much of both lines as that needs.
    fn explain(&mut self, error: &mut Judgement, problem: &Problem, stop: &AtomicBool) {
        let Some(verdict) = error.verdict else { return };
        let find = |error: &Judgement, reviewer: &Self| {
            let played = Line { mv: error.turn.mv, verdict, sequel: &error.refutation };
            let best = Line { mv: error.best.0, verdict: error.best.1, sequel: &error.prospect };
            let case = Case { position: reviewer.cursor.position(), problem, played, best };
            let reason = case.reason();
            (case.remedy(&reason), reason)
        };
        let (mut remedy, mut reason) = find(error, self);
        if reason.kind == Kind::Judgement && self.is_a_duel() {
            for (first, sequel) in
                [(error.turn.mv, &mut error.refutation), (error.best.0, &mut error.prospect)]
            {
                *sequel = self.extend(first, std::mem::take(sequel), LONGEST_SEARCHED_LINE, |_| true, stop);
            }
            (remedy, reason) = find(error, self);
        }
        let (allowed, missed) =
            if reason.kind == Kind::Missed { (0, reason.after) } else { (reason.after, 0) };
        error.prospect.truncate(missed);
        match verdict {
            // Outside a duel a reply is seldom a punishment, and it may come from a hidden hand.
            _ if !self.is_a_duel() => error.refutation.truncate(allowed),
            Verdict::LossIn(moves) if moves <= LONGEST_PROOF + 1 => {}
            _ => error.refutation.truncate(allowed.max(LONGEST_ESTIMATED_LINE)),
        }
        let has_a_point_of_its_own = matches!(error.best.1, Verdict::WinIn(_) | Verdict::LossIn(_))
            || tip::merit(problem, error.best.0, Some(error.turn.mv)).is_some_and(|fact| fact.is_weighty);
        if let Some(remedy) = remedy.filter(|_| !has_a_point_of_its_own) {
            error.why_best = remedy;
        }
        error.reason = Some(reason);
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
        let refutation =
            later.filter(|_| grade.is_error()).map(|later| self.refutation(turn.mv, &later, stop));
        let prospect = analysis.line.strip_prefix(&[best.0]).filter(|_| grade.is_error() && self.is_a_duel());
        let is_good = |&&(_, verdict): &&(AnyMove, Verdict)| !Grade::of(verdict, best.1, 0.0).is_error();
        let mut judgement = Judgement {
            index: self.cursor.turns().len(),
            turn,
            verdict,
            grade,
            points_lost,
            best: if grade == Grade::Best { (turn.mv, best.1) } else { best },
            tip: tip(&problem, &analysis),
            why_best: why_best(&problem, &analysis),
            refutation: refutation.unwrap_or_default(),
            prospect: prospect.unwrap_or_default().into(),
            reason: None,
            outlook: Outlook::of(best.1, self.seats),
            stands_out: analysis.moves.iter().filter(is_good).count() <= (analysis.moves.len() / 5).max(2),
            chance: self.chance_after(status, turn.seat, verdict),
        };
        if grade.is_error() {
            self.explain(&mut judgement, &problem, stop);
        }
        self.later = Some(analysis);
        (!stop.load(Ordering::Relaxed)).then_some(judgement)
    }
}
