//! The groups of flags that several subcommands share, beside those that choose a game.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use crate::bots::SearchRequest;
use crate::flags::{given, switch};
use crate::rules::{Numbering, Options};
use crate::session::{ClockChoice, Level, ParsePlayerError, Player, Repetition};
use crate::store::{Graphics, Setting, Settings, Speed};

/// The flags of a game for 2 to 4 players.
#[derive(Debug, Args)]
pub(super) struct TableFlags {
    #[command(flatten)]
    pub(super) seating: SeatingFlags,
    /// How many play, from 2 to 4, if --players does not say
    #[arg(long, value_name = "N", conflicts_with = "players", help_heading = "Game")]
    seats: Option<String>,
    #[command(flatten)]
    pub(super) display: DisplayFlags,
}

impl TableFlags {
    pub(super) fn options(&self) -> Options {
        given([("seats", &self.seats)])
    }
}

#[derive(Debug, Args)]
pub(super) struct NumberingFlag {
    /// What the first column is called [default: 0]
    #[arg(long, value_name = "0|1")]
    count_from: Option<Numbering>,
}

impl NumberingFlag {
    /// Scripts read JSON, so no setting changes it. Nor does a faulty settings file stop a report.
    pub(super) fn for_a_report(&self, is_json: bool) -> Option<Numbering> {
        self.count_from.or_else(|| (!is_json).then(|| Settings::load().ok()?.numbering)?)
    }
}

/// A whole list as one value, so that clap does not take it for a repeatable flag.
#[derive(Clone, Debug)]
pub(super) struct Players(pub(super) Vec<Player>);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("threads must be a number from 1 to {}", SearchRequest::MOST_THREADS)]
pub(super) struct ParseThreadsError;

pub(super) fn threads(text: &str) -> Result<NonZero<usize>, ParseThreadsError> {
    text.parse().ok().filter(|&threads| threads <= SearchRequest::MOST_THREADS).ok_or(ParseThreadsError)
}

fn players(text: &str) -> Result<Players, ParsePlayerError> {
    Player::parse_list(text).map(Players)
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Game")]
pub(super) struct SeatingFlags {
    /// Who plays, in turn order: names, or cpu[:LEVEL]
    #[arg(long, value_name = "A,B", value_parser = players)]
    pub(super) players: Option<Players>,
    /// You against the computer, at a level from 1 to 6 [default: 3]
    #[arg(long, value_name = "LEVEL", conflicts_with = "players")]
    pub(super) cpu: Option<Option<Level>>,
    /// Leave your rating alone, so that undo and tips cost nothing
    #[arg(long)]
    pub(super) casual: bool,
    /// Repeats a deal, and the computer's choices below level 6
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Draw when a position stands N times [default: 3 with a computer, else off]
    #[arg(long, value_name = "N|off")]
    pub(super) repetition: Option<Repetition>,
    /// Minutes for each seat + seconds added after each move, such as 3+2
    #[arg(long, value_name = "MIN+SEC|off")]
    pub(super) clock: Option<ClockChoice>,
    /// Start from a set-up position, as show --json gives it
    #[arg(long, value_name = "TEXT")]
    pub(super) position: Option<String>,
    /// Start after these moves, or from a whole record or a link
    #[arg(long, value_name = "TEXT")]
    pub(super) moves: Option<String>,
    /// Save to this new file instead of among the saved games
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
}

impl SeatingFlags {
    /// Whether they leave the players and the rules as usual.
    pub(super) const fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                players: None,
                cpu: None,
                casual: false,
                repetition: None,
                clock: None,
                position: None,
                moves: None,
                ..
            }
        )
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Display")]
pub(super) struct DisplayFlags {
    /// Play line by line, for screen readers and scripts
    #[arg(long)]
    plain: bool,
    /// default, dark, light, high-contrast, colour-blind, monochrome, or your own
    #[arg(long, value_name = "NAME")]
    pub(super) theme: Option<String>,
    #[command(flatten)]
    numbering: NumberingFlag,
    /// Boards as pictures: auto where the terminal can, kitty, sixel, or text for none [default: auto]
    #[arg(long, value_name = "KIND")]
    graphics: Option<Graphics>,
    /// Draw with ASCII only
    #[arg(long)]
    ascii: bool,
    /// Animate X times as fast
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    speed: Option<Speed>,
    /// Show each move's result at once
    #[arg(long)]
    no_animation: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long)]
    no_mouse: bool,
    /// A column's key drops a piece at once
    #[arg(long)]
    quick_drop: bool,
    #[arg(long, hide = true, overrides_with = "quick_drop")]
    no_quick_drop: bool,
    #[arg(long, hide = true, overrides_with = "plain")]
    no_plain: bool,
    #[arg(long, hide = true, overrides_with = "ascii")]
    no_ascii: bool,
    #[arg(long, hide = true, overrides_with = "no_animation")]
    animation: bool,
    #[arg(long, hide = true, overrides_with = "no_mouse")]
    mouse: bool,
}

impl DisplayFlags {
    /// The settings, with these flags winning over them.
    pub(super) fn over(&self, mut settings: Settings) -> Settings {
        settings.plain = switch(self.plain, self.no_plain).or(settings.plain);
        settings.ascii = switch(self.ascii, self.no_ascii).or(settings.ascii);
        settings.mouse = switch(self.mouse, self.no_mouse).or(settings.mouse);
        settings.animation =
            switch(self.animation, self.no_animation).or(self.speed.map(|_| true)).or(settings.animation);
        settings.quick_drop = switch(self.quick_drop, self.no_quick_drop).or(settings.quick_drop);
        settings.numbering = self.numbering.count_from.or(settings.numbering);
        settings.graphics = self.graphics.or(settings.graphics);
        settings.speed = self.speed.or(settings.speed);
        let given = [
            (Setting::Theme, self.theme.is_some()),
            (Setting::Speed, self.speed.is_some() || self.animation || self.no_animation),
            (Setting::Graphics, self.graphics.is_some()),
            (Setting::CountFrom, self.numbering.count_from.is_some()),
            (Setting::QuickDrop, self.quick_drop || self.no_quick_drop),
        ];
        settings.flagged =
            given.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting)).collect();
        settings
    }
}
