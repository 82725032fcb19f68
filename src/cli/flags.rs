//! The groups of flags that several subcommands share.

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use super::Failure;
use crate::bots::SearchRequest;
use crate::games::GameKind;
use crate::rules::{Numbering, Options};
use crate::session::{ClockChoice, Level, ParsePlayerError, Player, Repetition};
use crate::store::{Graphics, Setting, Settings, Speed};

#[derive(Debug, Args)]
#[command(next_help_heading = "Board")]
pub(super) struct BoardFlags {
    #[command(flatten)]
    size: SizeFlags,
    /// No disarray or offset: plain Connect Four
    #[arg(long)]
    classic: bool,
    #[arg(long, hide = true, overrides_with = "classic")]
    no_classic: bool,
    #[command(flatten)]
    storage: StorageFlags,
}

impl BoardFlags {
    pub(super) fn options(&self) -> Options {
        let mut options = self.size.options().overridden_by(self.storage.options());
        if let Some(is_classic) = switch(self.classic, self.no_classic) {
            options.set("classic", is_classic);
        }
        options
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Focus")]
pub(super) struct FocusFlags {
    /// How stacks move [default: standard]
    #[arg(long, value_name = "standard|taxicab")]
    rules: Option<String>,
    /// The short game, which N captures also win; 6 is usual
    #[arg(long, value_name = "N")]
    captures: Option<String>,
    /// Four players as two partnerships: Red and Blue against Green and Yellow
    #[arg(long)]
    teams: bool,
    #[arg(long, hide = true, overrides_with = "teams")]
    no_teams: bool,
    /// With first, Red wins what would be a draw between two [default: stand]
    #[arg(long, value_name = "stand|first")]
    draws: Option<String>,
}

impl FocusFlags {
    pub(super) fn options(&self) -> Options {
        let teams = switch(self.teams, self.no_teams).map(|teams| teams.to_string());
        given([
            ("rules", &self.rules),
            ("captures", &self.captures),
            ("teams", &teams),
            ("draws", &self.draws),
        ])
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Reef")]
pub(super) struct ReefFlags {
    /// Where the first four corals go: on the centre cells, or on any [default: centre]
    #[arg(long, value_name = "centre|free")]
    opening: Option<String>,
}

impl ReefFlags {
    pub(super) fn options(&self) -> Options {
        given([("opening", &self.opening)])
    }
}

/// Any game and its rules, for a subcommand that serves them all.
#[derive(Debug, Args)]
pub(super) struct GameFlags {
    /// [default: topsy-turvy]
    game: Option<GameKind>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    focus: FocusFlags,
    #[command(flatten)]
    reef: ReefFlags,
}

impl GameFlags {
    pub(super) fn choice(&self) -> Result<(GameKind, Options), Failure> {
        let kind = self.game.unwrap_or_default();
        let options = match kind {
            GameKind::Topsy => self.board.options(),
            GameKind::Focus => self.focus.options(),
            GameKind::Reef => self.reef.options(),
        };
        if options
            != self.board.options().overridden_by(self.focus.options()).overridden_by(self.reef.options())
        {
            return Err(Failure::usage("a flag was given that belongs to another game"));
        }
        Ok((kind, options))
    }
}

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

/// A switch and its opposite. The one that only serves to overrule the settings is left out of the help.
fn switch(is_on: bool, is_off: bool) -> Option<bool> {
    (is_on || is_off).then_some(is_on)
}

fn given<const N: usize>(flags: [(&'static str, &Option<String>); N]) -> Options {
    flags.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?))).collect()
}

/// Kept as text: the game's own reader checks them, as it does a record's.
#[derive(Debug, Args)]
pub(super) struct SizeFlags {
    /// Rows, from 1 to 1024
    #[arg(short, long, value_name = "ROWS", allow_negative_numbers = true)]
    height: Option<String>,
    /// Columns, from 1 to 1024
    #[arg(short, long, value_name = "COLUMNS", allow_negative_numbers = true)]
    width: Option<String>,
    /// How many in a line win
    #[arg(short, long, allow_negative_numbers = true)]
    run: Option<String>,
}

impl SizeFlags {
    pub(super) fn options(&self) -> Options {
        given([("height", &self.height), ("width", &self.width), ("run", &self.run)])
    }
}

#[derive(Debug, Args)]
pub(super) struct StorageFlags {
    /// Keep the cells as a matrix of enums
    #[arg(short, long, conflicts_with = "bits")]
    matrix: bool,
    /// Keep the cells as two bits each (the default)
    #[arg(short, long)]
    bits: bool,
}

impl StorageFlags {
    pub(super) fn options(&self) -> Options {
        let flags = [(self.matrix, "matrix"), (self.bits, "bits")];
        flags.into_iter().filter(|&(is_given, _)| is_given).map(|(_, name)| ("storage", name)).collect()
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
