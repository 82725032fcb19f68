//! Where to go from an ending: of a game, of a course of exercises, or of a sentence about a weakness.

use super::{Ladder, Lesson, Selection};
use crate::games::{AnySetup, GameKind};
use crate::rules::{Options, SetupOption};
use crate::session::{Level, Player, Session, lone_person};
use crate::store::{Outcome, Progress};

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

    /// What starts it from a shell, if it is another game. That keeps this one's seats, rules and clock.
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
        let clock = session.terms().clock.map(|clock| format!(" --clock {clock}"));
        Some(game + &unusual_rules(session.setup()) + &clock.unwrap_or_default())
    }
}

/// The flags for whatever rules are not the game's usual ones, each after a space.
fn unusual_rules(setup: &AnySetup) -> String {
    let (kind, mut usual) = (setup.kind(), Options::default());
    kind.deal(&mut usual, 2, 0);
    let usual = kind.read_setup(&usual).map(|setup| setup.options()).unwrap_or_default();
    let (own, keys) =
        (kind.without_the_deal(setup.options()), kind.options().iter().map(|option| option.key));
    let flag = |key| match own.get(key)? {
        value if key == SetupOption::SEATS.key || usual.get(key) == Some(value) => None,
        "yes" => Some(format!(" --{key}")),
        value => Some(format!(" --{key} {value}")),
    };
    keys.filter_map(flag).collect()
}

fn challenge(level: Level) -> String {
    format!("Play Computer {level}, {}", level.name())
}
