//! Where to go from an ending: of a game, of a course of exercises, or of a sentence about a weakness.

use super::{Ladder, Lesson, Selection};
use crate::games::{AnyPosition, GameKind};
use crate::rules::SetupOption;
use crate::session::{Level, Player, Session, Terms, lone_person};
use crate::store::{Outcome, Progress};
use crate::text::shell_text;

/// Something that can be started from anywhere.
#[derive(Clone, Copy, Debug)]
pub(crate) enum NextStep {
    Game(GameKind, Level),
    Lesson(&'static Lesson),
    Puzzles(Selection),
}

impl NextStep {
    /// A game against the level that is next on the player's ladder.
    pub(super) fn game(progress: &Progress, kind: GameKind) -> Self {
        Self::Game(kind, Ladder::of(progress, kind).next_level())
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::Game(GameKind::Topsy, level) => challenge(level),
            Self::Game(kind, level) => format!("Play Computer {level} at {}", kind.title()),
            Self::Lesson(lesson) => format!("Lesson: {}", lesson.title),
            Self::Puzzles(selection) => selection.title(),
        }
    }

    /// What starts it from a shell.
    pub(crate) fn command(self) -> String {
        let arguments = match self {
            Self::Game(GameKind::Topsy, level) => format!("--cpu {level}"),
            Self::Game(kind, level) => format!("{} --cpu {level}", kind.name()),
            Self::Lesson(lesson) => format!("learn {}", lesson.id),
            Self::Puzzles(selection) => format!("puzzle {}", selection.flag()),
        };
        format!("topsy-turvy {}", arguments.trim_end())
    }

    /// What starts it from a club's lobby.
    pub(crate) fn club_command(self) -> String {
        match self {
            Self::Game(kind, level) => format!("challenge cpu:{level} {} --first", kind.name()),
            Self::Lesson(lesson) => format!("learn {}", lesson.id),
            Self::Puzzles(selection) => format!("puzzle {}", selection.flag()).trim_end().into(),
        }
    }
}

/// How a course of exercises ended, or why it has none.
#[derive(Clone, Debug)]
pub(crate) struct CourseEnd {
    pub(crate) title: &'static str,
    /// Whole sentences.
    pub(crate) words: String,
    /// The default comes first.
    pub(crate) next: Vec<NextStep>,
}

/// Something to do once a game is over.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum AfterGame {
    MoveUp(Level),
    Review,
    Rematch,
}

impl AfterGame {
    /// The choices after one person's game against computers, with the default first. Other games have none.
    pub(crate) fn choices(session: &Session) -> Vec<Self> {
        let outcome = lone_person(session.players()).and_then(|seat| Outcome::of(session.status(), seat));
        let next_level = session.players().iter().filter_map(Player::level).max().and_then(Level::next);
        let mut choices = match (outcome, next_level) {
            (None, _) => Vec::new(),
            (Some(Outcome::Won), Some(level)) => vec![Self::MoveUp(level), Self::Rematch, Self::Review],
            (Some(Outcome::Lost), _) => vec![Self::Review, Self::Rematch],
            (Some(Outcome::Won | Outcome::Drawn), _) => vec![Self::Rematch, Self::Review],
        };
        choices.retain(|&choice| choice != Self::Review || !session.turns().is_empty());
        choices
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::MoveUp(level) => challenge(level),
            Self::Review => "Review this game".into(),
            Self::Rematch => "Play a rematch".into(),
        }
    }

    /// What starts it from a shell, if it is another game. That keeps this one's seats and terms.
    pub(crate) fn command(self, session: &Session) -> Option<String> {
        let level = match self {
            Self::MoveUp(level) => level,
            Self::Rematch => session.players().iter().filter_map(Player::level).max()?,
            Self::Review => return None,
        };
        let game = match session.seats().count() {
            2 => NextStep::Game(session.kind(), level).command(),
            seats => {
                let computers = format!(",{}", Player::Computer(level)).repeat(seats - 1);
                format!("topsy-turvy {} --players human{computers}", session.kind().name())
            }
        };
        Some(game + &flags_for(session.terms()))
    }
}

/// The flags for whatever terms are not the usual ones, each after a space. The players say how many seats there are.
fn flags_for(terms: &Terms) -> String {
    let mut flags = terms.setup.unusual_options();
    flags.retain(|&(key, _)| key != SetupOption::SEATS.key);
    let position = terms.position.as_ref().and_then(AnyPosition::write_position);
    flags.extend(position.map(|text| ("position", shell_text(text))));
    let repetition = terms.repetition.filter(|&rule| rule != terms.usual_repetition());
    flags.extend(repetition.map(|rule| ("repetition", rule.to_string())));
    flags.extend(terms.clock.map(|clock| ("clock", clock.to_string())));
    let write = |(key, value): (&str, String)| match value.as_str() {
        "yes" => format!(" --{key}"),
        _ => format!(" --{key} {value}"),
    };
    flags.into_iter().map(write).collect()
}

fn challenge(level: Level) -> String {
    format!("Play Computer {level}, {}", level.name())
}
