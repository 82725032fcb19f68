//! What each person may do just now, and why not the rest. Front ends only read the answers.

use strum::{EnumCount, VariantArray};

use super::refusal::Barred;
use super::{ClubTerms, Table, TableError};
use crate::person::PersonId;
use crate::session::Refusal;

#[derive(Clone, Copy, Debug, EnumCount, Eq, PartialEq, VariantArray)]
pub(crate) enum Ability {
    Play,
    /// Playing on from an earlier move, in place of those that followed it.
    PlayFromEarlier,
    Resign,
    Draw,
    Undo,
    Redo,
    Rematch,
    MoveUp,
    Claim,
    Pause,
    /// Keeping the game waiting while doing something else, such as a lesson.
    SetAside,
    Reseat,
    Chat,
    /// Seeing the invitations.
    Invite,
    Tip,
    Evaluation,
    Threats,
    Review,
    Analysis,
    /// Saving variations and comments with the game.
    Annotate,
    /// Taking the game's moves or its position as text.
    Copy,
    SaveCopy,
    NewGame,
    SavedGames,
}

impl Table {
    /// Whether using an ability now is help, in a game against the computer.
    pub(super) fn is_help(&self, ability: Ability) -> bool {
        use Ability as A;
        match ability {
            // Until someone has moved, there is nothing of theirs to look back on.
            A::Review | A::Analysis => self.peoples_seats().any(|seat| self.has_moved(seat)),
            // Calling the computer in during the first round is only a way of starting.
            A::Reseat => self.session.turns().len() >= self.seated.len(),
            _ => matches!(ability, A::Tip | A::Evaluation | A::Threats | A::Undo | A::PlayFromEarlier),
        }
    }

    pub(super) fn check(&self, person: PersonId, ability: Ability) -> Result<(), TableError> {
        if matches!(ability, Ability::Threats | Ability::Analysis | Ability::Copy)
            && self.session.has_secrets()
        {
            return Err(Barred::HiddenCards.into());
        }
        match self.club() {
            Some(terms) => self.check_at_a_club(terms, person, ability)?,
            None => self.check_the_table(person, ability)?,
        }
        self.check_the_moment(person, ability)
    }

    /// The reasons that have to do with who is asking and at what kind of table.
    fn check_the_table(&self, person: PersonId, ability: Ability) -> Result<(), Barred> {
        use Ability as A;
        let (hosting, is_over) = (self.hosting(), self.is_over());
        Err(match (ability, hosting) {
            (A::Chat | A::Claim | A::Invite, None) => Barred::NotHosted,
            (_, None) => return Ok(()),
            (A::PlayFromEarlier, _) => Barred::EarlierMove,
            (A::Reseat | A::Pause | A::SetAside | A::Redo | A::MoveUp, _) => Barred::Hosted,
            (A::NewGame | A::SaveCopy | A::SavedGames | A::Invite | A::Annotate, _)
                if person != PersonId::HOST =>
            {
                Barred::HostOnly
            }
            // The saved games include this one, so opening them would show its deal and allow a coach.
            (A::SavedGames, _) if !is_over => Barred::SavedGamesWait,
            (A::Tip | A::Evaluation | A::Threats | A::Review | A::Analysis, Some(hosting))
                if !hosting.allows_coach && !is_over =>
            {
                Barred::NoCoach
            }
            (A::Play | A::Resign | A::Draw | A::Undo | A::Rematch | A::Claim, _)
                if self.seats_of(person).is_empty() =>
            {
                Barred::Watching
            }
            _ => return Ok(()),
        })
    }

    /// The same at a club, where there is no host, and so no file that anyone could reach.
    fn check_at_a_club(&self, terms: ClubTerms, person: PersonId, ability: Ability) -> Result<(), Barred> {
        use Ability as A;
        let is_alone = terms.lone_person() == Some(person);
        Err(match ability {
            A::Tip | A::Evaluation | A::Threats | A::Review | A::Analysis if !is_alone && !self.is_over() => {
                Barred::NoCoachAtAClub
            }
            A::Tip | A::Evaluation | A::Threats | A::Review | A::Analysis | A::Copy | A::NewGame => {
                return Ok(());
            }
            A::Chat if self.is_a_visitor(person) => Barred::Visitor,
            A::Chat => return Ok(()),
            A::Play | A::Resign | A::Draw | A::Undo | A::Rematch | A::Claim
                if self.seats_of(person).is_empty() =>
            {
                Barred::Watching
            }
            A::Claim if terms.pace.is_some() => Barred::Paced,
            A::Play | A::Resign | A::Draw | A::Undo | A::Rematch | A::Claim => return Ok(()),
            A::MoveUp if is_alone => return Ok(()),
            A::PlayFromEarlier
            | A::Redo
            | A::MoveUp
            | A::Pause
            | A::SetAside
            | A::Reseat
            | A::Invite
            | A::Annotate
            | A::SaveCopy
            | A::SavedGames => Barred::AtAClub,
        })
    }

    /// The reasons that pass as the game goes on.
    fn check_the_moment(&self, person: PersonId, ability: Ability) -> Result<(), TableError> {
        use Ability as A;
        let (mover, has_no_moves) = (self.session.status().to_move(), self.session.turns().is_empty());
        let others_turn = mover.filter(|&seat| self.person_in(seat) != Some(person));
        Err(match (ability, mover, others_turn) {
            (A::Play | A::Resign | A::Draw | A::Claim | A::Pause | A::Reseat, None, _) => {
                Refusal::GameOver.into()
            }
            (A::Undo, None, _) if self.hosting().is_some() => Refusal::GameOver.into(),
            (A::Rematch | A::MoveUp, Some(_), _) => TableError::NotOver,
            (A::Play, _, Some(seat)) if self.person_in(seat).is_none() => TableError::ComputersTurn,
            (A::Play, _, Some(seat)) => TableError::NotYourTurn(seat),
            (A::Play, ..) if self.clock.stops.is_stalled => TableError::NotStored,
            (A::Play, ..) if self.clock.is_stopped() => TableError::Paused,
            (A::Resign | A::Draw, ..) => return self.acting_seat(person, None).map(drop),
            (A::Claim, ..) => {
                return self.acting_seat(person, None).and_then(|_| self.overdue(person).map(drop));
            }
            (A::Undo, ..) if has_no_moves && self.session.ending().is_none() => TableError::NothingToUndo,
            (A::Redo, ..) if self.undone.is_empty() => TableError::NothingToRedo,
            (A::Review, ..) if has_no_moves => TableError::NothingToReview,
            (A::Review, ..) if self.session.has_secrets() => TableError::ReviewWaits,
            _ => return Ok(()),
        })
    }
}
