//! Tips, the live evaluation and the threats, all of the position in view.

use crate::bots::{Analysis, Threats, Verdict};
use crate::games::AnyMove;
use crate::job::Job;
use crate::rules::{Game, Message, Place, message};
use crate::runner::{Effort, Link, Permit, Study};
use crate::session::{Cursor, Session};
use crate::table::{Ability, TableError};
use crate::time::Time;
use crate::tui::boards::{Note, Targets};
use crate::tui::panels::Notice;

/// A job, and the latest thing that it has sent.
struct Inquiry<T>(Job<T>, Option<T>);

impl<T> Inquiry<T> {
    fn follow(inquiry: &mut Option<Self>, start: impl FnOnce() -> Option<Job<T>>) {
        *inquiry = inquiry.take().or_else(|| Some(Self(start()?, None)));
        if let Some(Self(job, latest)) = inquiry {
            *latest = job.results().last().or(latest.take());
        }
    }
}

/// Each kind of help is on for as long as the coach holds the table's permit for it.
#[derive(Default)]
pub(super) struct Coach {
    evaluation: Option<Permit>,
    threats: Option<Permit>,
    tip: Option<Permit>,
    /// The position that the inquiries are of: its fingerprint, and how many moves lead to it.
    subject: Option<(u64, usize)>,
    study: Option<Inquiry<Study>>,
    threat_search: Option<Inquiry<Option<Threats>>>,
}

impl Coach {
    /// A coach whose evaluation is on from the start.
    pub(super) fn evaluating(permit: Permit) -> Self {
        Self { evaluation: Some(permit), ..Self::default() }
    }

    /// Turns the evaluation or the threats on or off, or asks for a tip.
    pub(super) fn toggle(&mut self, ability: Ability, link: &Link, now: Time) -> Result<(), TableError> {
        let permit = match ability {
            Ability::Evaluation => &mut self.evaluation,
            Ability::Threats => &mut self.threats,
            _ => &mut self.tip,
        };
        *permit = permit.is_none().then(|| link.ask_for(ability, now)).transpose()?;
        Ok(())
    }

    pub(super) const fn shows_evaluation(&self) -> bool {
        self.evaluation.is_some()
    }

    pub(super) const fn owes_a_tip(&self) -> bool {
        self.tip.is_some()
    }

    pub(super) const fn forget_the_position(&mut self) {
        self.subject = None;
    }

    pub(super) fn forget_the_tip(&mut self) {
        self.tip = None;
    }

    /// Follows the position in view, if it may be looked at. Gives a tip that was asked for, once it is ready, with
    /// the line that it expects.
    pub(super) fn update(
        &mut self,
        cursor: Option<&Cursor>,
        session: &Session,
    ) -> Option<(Vec<AnyMove>, Message)> {
        let subject = cursor.map(|cursor| (cursor.position().fingerprint(), cursor.turns().len()));
        if std::mem::replace(&mut self.subject, subject) != subject {
            (self.study, self.threat_search) = (None, None);
        }
        let (cursor, seats) = (cursor?, session.players().len());
        Inquiry::follow(&mut self.threat_search, || Some(self.threats.as_ref()?.threats(cursor, seats)));
        Inquiry::follow(&mut self.study, || {
            self.evaluation.as_ref().or(self.tip.as_ref())?.study(cursor, Effort::Timed)
        });
        let Inquiry(job, study) = self.study.as_ref()?;
        self.tip.take_if(|_| job.has_failed());
        let Study { analysis, tip } = study.as_ref()?;
        let tip = tip.clone()?;
        self.tip.take().map(|_| (analysis.line.clone(), tip))
    }

    pub(super) fn evaluation(&self) -> Option<&Analysis> {
        self.latest_study().map(|study| &study.analysis)
    }

    /// The best move and why, once the evaluation on show is final.
    pub(super) fn tip(&self) -> Option<&Message> {
        self.latest_study()?.tip.as_ref()
    }

    /// The best move and its verdict as a sentence, for a window with no room for the evaluation's panel.
    pub(super) fn best_in_brief(&self, session: &Session) -> Option<Message> {
        let (mv, verdict) = self.evaluation()?.best();
        let unit = matches!(verdict, Verdict::Score(_)).then_some(" chance");
        Some(message!["Best: ", session.name_move(mv), ", ", verdict.in_words(), unit, "."])
    }

    /// The threats as a sentence, after the sign that marks them on the board.
    pub(super) fn describe_threats(&self) -> Option<Notice> {
        let Threats { words, places } = self.threats()?;
        let sign = (!places.is_empty()).then(|| format!("{} ", Note::Danger.symbol()));
        Some(Notice::warning(message![sign, words]))
    }

    pub(super) const fn targets(&self) -> Targets {
        if self.threats.is_some() { Targets::Both } else { Targets::Movers }
    }

    fn threats(&self) -> Option<&Threats> {
        self.threats.as_ref().and(self.threat_search.as_ref())?.1.as_ref()?.as_ref()
    }

    pub(super) fn notes(&self) -> Vec<(Place, Note)> {
        self.threats().into_iter().flat_map(|threats| Note::Danger.on(&threats.places)).collect()
    }

    fn latest_study(&self) -> Option<&Study> {
        self.evaluation.as_ref().and(self.study.as_ref())?.1.as_ref()
    }
}
