//! What a member can type after the address, or at the plain lobby's prompt. No command takes a path.

use clap::error::ContextKind;
use clap::{ArgAction, CommandFactory, Parser};

use crate::club::{ClubError, GameNumber};
use crate::flags::{GameFlags, PuzzleFlags, describe_error};
use crate::record::Record;
use crate::runner::Proposal;
use crate::session::{ClockChoice, Pace, Player, Repetition};
use crate::text::{quote, visible};

/// Longer than any public key.
const LONGEST: usize = 8192;

#[derive(Debug, Parser)]
#[command(name = "", no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
#[command(color = clap::ColorChoice::Never, term_width = 100)]
struct Line {
    #[command(subcommand)]
    command: Command,
    /// Print help
    #[arg(long, action = ArgAction::Help, global = true)]
    help: Option<bool>,
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Your games and challenges
    #[command(alias = "lobby")]
    Status(Format),
    /// Return once it is your move anywhere, or you are challenged
    Wait,
    /// Challenge a member, anyone, cpu:LEVEL, or a list such as Bo,cpu:2
    Challenge(Box<Challenge>),
    /// Accept a challenge, or the offer in a game
    Accept { id: GameNumber },
    /// Decline a challenge or an offer, or withdraw your challenge
    Decline { id: GameNumber },
    /// Open a game, to play or to watch
    #[command(alias = "watch")]
    Play { id: GameNumber },
    /// Make a move, written as in a record
    Move {
        id: GameNumber,
        #[arg(value_name = "MOVE")]
        text: String,
    },
    /// Give up a game
    Resign { id: GameNumber },
    /// Offer a draw, or accept one
    Draw { id: GameNumber },
    /// Ask to take back your last move
    #[command(alias = "undo")]
    Takeback { id: GameNumber },
    /// Win an untimed game that has been left for two weeks
    Claim { id: GameNumber },
    /// Offer or accept a rematch of a finished game
    Rematch { id: GameNumber },
    /// Say something in a game
    Say { id: GameNumber, text: String },
    /// Print a game's position
    Show {
        id: GameNumber,
        #[command(flatten)]
        format: Format,
    },
    /// Print a game's record
    Record { id: GameNumber },
    /// The best ratings in each game
    Standings(Format),
    /// The latest leagues' tables
    Leagues(Format),
    /// Who belongs, and who is here
    Members,
    /// Read the club's chat, or say something in it
    Chat { text: Option<String> },
    /// Your latest finished games
    Games,
    /// Take a lesson
    Learn {
        /// A game, or a lesson's id [default: the first that you have not done]
        lesson: Option<String>,
    },
    /// Solve puzzles
    Puzzle(PuzzleFlags),
    /// Your record against the computer and the puzzles
    Stats(Format),
    /// Become a member, if you are a visitor
    Join { name: String },
    /// Add a public key, from standard input
    AddKey { key: Option<String> },
    /// List your keys
    Keys,
    /// Remove a key
    RemoveKey { fingerprint: String },
    /// This list; COMMAND --help says more
    #[command(alias = "?")]
    Help,
    /// Leave the club
    #[command(alias = "exit")]
    Quit,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct Format {
    /// Print one line of JSON
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("height", |height| height.help("Rows, from 1 to 30")))]
#[command(mut_arg("width", |width| width.help("Columns, from 1 to 30")))]
pub(super) struct Challenge {
    /// A member, anyone, cpu:LEVEL, or several with commas between
    name: String,
    /// The time for each move, such as 30s, 10m, 12h or 3d
    #[arg(long)]
    pace: Option<Pace>,
    /// Minutes for each seat + seconds added after each move, such as 3+2
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<ClockChoice>,
    /// Take the first seat, instead of drawing lots
    #[arg(long)]
    first: bool,
    /// Leave the ratings alone
    #[arg(long)]
    casual: bool,
    /// Draw when a position stands N times [default: 3 with a computer, else off]
    #[arg(long, value_name = "N|off")]
    repetition: Option<Repetition>,
    /// How many play; the seats that nobody is named for are open to anyone
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=4))]
    seats: Option<u8>,
    #[command(flatten)]
    game: GameFlags,
}

impl Challenge {
    pub(super) fn proposal(&self) -> Result<Proposal, ClubError> {
        let (kind, options) = self.game.choice()?;
        let opponent = |name: &str| match name.parse() {
            Ok(_) if name.trim().eq_ignore_ascii_case("anyone") => Ok(Player::Someone),
            Ok(Player::Someone) => Err(ClubError::NoSuchMember(name.into())),
            player => player.map_err(|error| ClubError::Rules(error.to_string())),
        };
        let mut others = self.name.split(',').map(opponent).collect::<Result<Vec<_>, _>>()?;
        let seats = self.seats.map(usize::from).or(options.given_seats()?).unwrap_or(0);
        if seats > 0 && others.len() >= seats {
            return Err(ClubError::Rules(format!("that is {} players for {seats} seats", others.len() + 1)));
        }
        others.resize(others.len().max(seats.saturating_sub(1)), Player::Someone);
        let mut record = Record::new(kind, options, Vec::new(), self.repetition);
        (record.clock, record.is_casual) = (self.clock.and_then(|ClockChoice(clock)| clock), self.casual);
        Ok(Proposal { is_by_lot: !self.first, pace: self.pace, ..Proposal::against(record, others) })
    }
}

/// Why a line is no command to carry out.
pub(super) enum NoCommand {
    /// The line asked for help, and this is it.
    Help(String),
    /// What is wrong with the line, as a clause.
    Mistake(String),
}

impl Command {
    pub(super) fn parse(line: &str) -> Result<Self, NoCommand> {
        if line.len() > LONGEST {
            return Err(NoCommand::Mistake(format!("a command has at most {LONGEST} bytes")));
        }
        let words = words_of(&visible(line));
        if let Some(first) = words
            .first()
            .filter(|&first| first != "--help" && Line::command().find_subcommand(first).is_none())
        {
            return Err(NoCommand::Mistake(format!("there is no command {}; help lists them", quote(first))));
        }
        match Line::try_parse_from(&words) {
            Ok(line) => Ok(line.command),
            Err(_) if words.first().is_none_or(|first| first == "--help") => Ok(Self::Help),
            Err(mut error) if error.use_stderr() => {
                // clap would advise putting `--` before an unknown flag, which only makes it a bad value.
                let tip =
                    error.remove(ContextKind::Suggested).map(|_| format!("; {} --help says more", words[0]));
                Err(NoCommand::Mistake(describe_error(&error) + &tip.unwrap_or_default()))
            }
            Err(help) => Err(NoCommand::Help(help.to_string())),
        }
    }

    /// A line for each command.
    pub(super) fn help() -> String {
        let line = |command: &clap::Command| {
            let word = |arg: &clap::Arg| {
                let name =
                    arg.get_value_names().into_iter().flatten().map(ToString::to_string).collect::<String>();
                if arg.is_required_set() { format!(" {name}") } else { format!(" [{name}]") }
            };
            let json =
                if command.get_arguments().any(|arg| arg.get_id() == "json") { " [--json]" } else { "" };
            let usage = format!(
                "{}{}{json}",
                command.get_name(),
                String::from_iter(command.get_positionals().map(word))
            );
            format!("{usage:24}{}\n", command.get_about().map(ToString::to_string).unwrap_or_default())
        };
        Line::command().get_subcommands().map(line).collect()
    }
}

/// Words are split as a shell would. But chat, a move, a name or a key is the rest of its line, just as it was typed.
fn words_of(line: &str) -> Vec<String> {
    fn first_word(text: &str) -> (&str, &str) {
        text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""))
    }
    let (name, rest) = first_word(line);
    let mut words = Vec::from_iter(Some(name.to_lowercase()).filter(|name| !name.is_empty()));
    let text = match words.first().map(String::as_str) {
        _ if rest.trim() == "--help" => None,
        Some("move" | "say") => {
            let (id, text) = first_word(rest);
            words.extend(Some(id.to_owned()).filter(|id| !id.is_empty()));
            Some(text.trim())
        }
        Some("chat" | "join" | "add-key" | "learn") => Some(rest.trim()),
        _ => None,
    };
    // An apostrophe in a name leaves a quote open, and a # would start a comment.
    let split = |text: &str| shlex::split(text).filter(|_| text.contains(['\'', '"']));
    match text {
        Some("") => {}
        Some(text) => {
            let unquoted = split(text).filter(|words| words.len() == 1 && text.starts_with(['\'', '"']));
            words.extend(["--".into(), unquoted.map_or(text.into(), |words| words.concat())]);
        }
        None => {
            words.extend(split(rest).unwrap_or_else(|| rest.split_whitespace().map(String::from).collect()))
        }
    }
    words
}
