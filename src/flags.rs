//! The flags that choose a game or puzzles. They are the same on the command line and in a club's commands.

use clap::Args;

use crate::bots::{Motif, Puzzle, PuzzleId};
use crate::games::GameKind;
use crate::rules::Options;
use crate::text::printable;
use crate::training::Selection;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a flag was given that belongs to another game")]
pub(crate) struct ForeignFlag;

#[derive(Debug, Args)]
#[command(next_help_heading = "Board")]
pub(crate) struct BoardFlags {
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
    pub(crate) fn options(&self) -> Options {
        let mut options = self.size.options().overridden_by(self.storage.options());
        if let Some(is_classic) = switch(self.classic, self.no_classic) {
            options.set("classic", is_classic);
        }
        options
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Focus")]
pub(crate) struct FocusFlags {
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
    pub(crate) fn options(&self) -> Options {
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
pub(crate) struct ReefFlags {
    /// Where the first four corals go: on the centre cells, or on any [default: centre]
    #[arg(long, value_name = "centre|free")]
    opening: Option<String>,
}

impl ReefFlags {
    pub(crate) fn options(&self) -> Options {
        given([("opening", &self.opening)])
    }
}

/// Any game and its rules, for a subcommand that serves them all.
#[derive(Debug, Args)]
pub(crate) struct GameFlags {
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
    pub(crate) fn choice(&self) -> Result<(GameKind, Options), ForeignFlag> {
        let kind = self.game.unwrap_or_default();
        let options = match kind {
            GameKind::Topsy => self.board.options(),
            GameKind::Focus => self.focus.options(),
            GameKind::Reef => self.reef.options(),
        };
        if options
            != self.board.options().overridden_by(self.focus.options()).overridden_by(self.reef.options())
        {
            return Err(ForeignFlag);
        }
        Ok((kind, options))
    }
}

/// A switch and its opposite. The one that only serves to overrule the settings is left out of the help.
pub(crate) fn switch(is_on: bool, is_off: bool) -> Option<bool> {
    (is_on || is_off).then_some(is_on)
}

pub(crate) fn given<const N: usize>(flags: [(&'static str, &Option<String>); N]) -> Options {
    flags.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?))).collect()
}

/// Kept as text: the game's own reader checks them, as it does a record's.
#[derive(Debug, Args)]
pub(crate) struct SizeFlags {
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
    pub(crate) fn options(&self) -> Options {
        given([("height", &self.height), ("width", &self.width), ("run", &self.run)])
    }
}

#[derive(Debug, Args)]
pub(crate) struct StorageFlags {
    /// Keep the cells as a matrix of enums
    #[arg(short, long, conflicts_with = "bits")]
    matrix: bool,
    /// Keep the cells as two bits each (the default)
    #[arg(short, long)]
    bits: bool,
}

impl StorageFlags {
    pub(crate) fn options(&self) -> Options {
        let flags = [(self.matrix, "matrix"), (self.bits, "bits")];
        flags.into_iter().filter(|&(is_given, _)| is_given).map(|(_, name)| ("storage", name)).collect()
    }
}

#[derive(Debug, Args)]
#[group(multiple = false)]
pub(crate) struct PuzzleFlags {
    /// Today's puzzle, the same for everyone
    #[arg(long)]
    daily: bool,
    /// This puzzle
    #[arg(long)]
    id: Option<PuzzleId>,
    /// Only puzzles with this idea, such as disarray, offset, double-threat or save
    #[arg(long, value_name = "NAME")]
    motif: Option<Motif>,
    /// Harder each time, until your first error
    #[arg(long)]
    streak: bool,
    /// The puzzles that you missed, as they fall due
    #[arg(long)]
    missed: bool,
    /// The missed wins and blunders of your own games
    #[arg(long)]
    mine: bool,
}

impl PuzzleFlags {
    /// Fails with an id that no puzzle has.
    pub(crate) fn selection(&self) -> Result<Selection, PuzzleId> {
        Ok(match self.id {
            Some(id) => Selection::One(Puzzle::with_id(id).ok_or(id)?),
            None if self.daily => Selection::Daily,
            None if self.streak => Selection::Streak,
            None if self.missed => Selection::Missed,
            None if self.mine => Selection::Mine,
            None => Selection::Rated(self.motif),
        })
    }
}

/// What is wrong with some flags, and any tip, as one line.
pub(crate) fn describe_error(error: &clap::Error) -> String {
    let text = error.to_string();
    let is_boilerplate = |line: &&str| line.starts_with("Usage:") || line.starts_with("For more information");
    let lines = text.trim_start_matches("error: ").lines().take_while(|line| !is_boilerplate(line));
    let words: Vec<&str> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
    printable(&words.join(" ").replace(" tip:", ";"))
}
