//! A board as people draw it or as other programs dump it: pieces, with no ages and perhaps no side to move.

use serde::Deserialize;

use super::{Cell, Position, Setup, Side};
use crate::rules::Options;

/// The board of Kaggle's ConnectX, and of the UCI connect-4 data set.
const CONNECT_FOUR: (usize, usize) = (7, 6);
const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum DrawingError {
    #[error("the rows of this drawn board are not all as long")]
    Ragged,
    #[error("this drawn board has a piece over an empty cell; its top row comes first")]
    Floating,
    #[error("this is JSON, and its board is not the 42 cells of ConnectX, each 0, 1 or 2")]
    NotConnectX,
    #[error("this is JSON, but neither a ConnectX board nor what show --json prints for Topsy-Turvy")]
    OtherJson,
}

#[derive(Debug)]
pub(super) struct Drawing {
    /// The top row first. They are all as long.
    rows: Vec<Vec<Option<Side>>>,
    /// The side to move, if the text says.
    mover: Option<Side>,
    /// Whether it comes from a source that knows only drops and lines of four.
    is_connect_four: bool,
}

/// The fields of ConnectX's observation, and those of our own `show --json`.
#[derive(Deserialize)]
struct Json {
    game: Option<String>,
    position: Option<String>,
    board: Option<serde_json::Value>,
    mark: Option<u8>,
    to_move: Option<String>,
}

impl Drawing {
    /// `None` if the text does not look like a board at all.
    pub(super) fn find(text: &str) -> Option<Result<Self, DrawingError>> {
        let found = match json_in(text) {
            Some(json @ serde_json::Value::Object(_)) => Self::of_json(json),
            _ => Self::of_one_line(text).map(Ok).or_else(|| Self::of_rows(text))?,
        };
        Some(found.and_then(Self::checked))
    }

    /// The options that it settles.
    pub(super) fn options(&self) -> Options {
        let mut options = Options::from_iter([("width", self.rows[0].len()), ("height", self.rows.len())]);
        if self.is_connect_four {
            options.set("run", 4);
            options.set("classic", "yes");
        }
        options
    }

    /// Lower pieces count as older, and in one row those on the left. `setup` must agree with [`Self::options`].
    pub(super) fn position(&self, setup: Setup) -> Position {
        Position::set_up(setup, Side::BOTH.map(|side| self.cells_of(side)), self.mover())
    }

    /// What had to be made up, as a clause.
    pub(super) fn assumptions(&self) -> String {
        let (width, height, mover) = (self.rows[0].len(), self.rows.len(), self.mover());
        format!(
            "that was read as a {width}x{height} board with {mover} to move, and the lower pieces as the older"
        )
    }

    fn mover(&self) -> Side {
        let [black, white] = Side::BOTH.map(|side| self.cells_of(side).len());
        self.mover.unwrap_or(if black > white { Side::White } else { Side::Black })
    }

    fn cells_of(&self, side: Side) -> Vec<Cell> {
        let cells = self.rows.iter().rev().zip(0..=u16::MAX).flat_map(|(marks, row)| {
            marks.iter().zip(0..=u16::MAX).map(move |(&mark, column)| (mark, Cell::new(column, row)))
        });
        cells.filter(|&(mark, _)| mark == Some(side)).map(|(_, cell)| cell).collect()
    }

    fn checked(self) -> Result<Self, DrawingError> {
        for pair in self.rows.windows(2) {
            if pair[0].len() != pair[1].len() {
                return Err(DrawingError::Ragged);
            } else if pair[0].iter().zip(&pair[1]).any(|(above, below)| above.is_some() && below.is_none()) {
                return Err(DrawingError::Floating);
            }
        }
        Ok(self)
    }

    fn of_json(json: serde_json::Value) -> Result<Self, DrawingError> {
        let json =
            Json::deserialize(json).ok().filter(Json::is_of_this_game).ok_or(DrawingError::OtherJson)?;
        let board = json.board.ok_or(DrawingError::OtherJson)?.to_string();
        let drawing = Self::of_one_line(&board).or_else(|| Self::of_rows(&board)?.ok());
        let marked = json.mark.and_then(|mark| mark_of(&mark.to_string())?);
        let mover = marked.or_else(|| side_named(json.to_move.as_deref()?));
        Ok(Self { mover, ..drawing.ok_or(DrawingError::NotConnectX)? })
    }

    /// ConnectX lists the rows from the top. The data set lists the columns from the bottom, and then a result.
    fn of_one_line(text: &str) -> Option<Self> {
        let ((width, height), text) = (CONNECT_FOUR, text.trim().to_lowercase());
        let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let mut words: Vec<&str> = list.unwrap_or(&text).split(',').map(str::trim).collect();
        words.pop_if(|word| ["win", "loss", "draw"].contains(word));
        let is_in =
            |marks: [&str; 3]| words.len() == width * height && words.iter().all(|word| marks.contains(word));
        let is_by_columns = is_in(["b", "x", "o"]);
        let index = |row, column| {
            if is_by_columns { column * height + height - 1 - row } else { row * width + column }
        };
        let row = |row| (0..width).map(|column| mark_of(words[index(row, column)]).flatten()).collect();
        (is_by_columns || is_in(["0", "1", "2"])).then(|| Self {
            rows: (0..height).map(row).collect(),
            mover: None,
            is_connect_four: true,
        })
    }

    fn of_rows(text: &str) -> Option<Result<Self, DrawingError>> {
        // A list of rows from a program may stand on one line.
        let text = text.replace("],", "\n").replace("\",", "\n");
        let (mut rows, mut mover) = (Vec::new(), None);
        for line in text.lines().map(str::trim).filter(|line| !is_trimming(line)) {
            match (row_in(line), line.strip_suffix(" to move.")) {
                (Some(row), _) => rows.push(row),
                (None, Some(player)) => mover = side_named(player.rsplit('(').next()?.trim_end_matches(')')),
                (None, None) => return None,
            }
        }
        // Digits in lines of different lengths are far more likely to be moves.
        let is_even = rows.iter().all(|row| row.len() == rows[0].len());
        let is_a_board =
            is_even || text.contains(|c: char| !c.is_ascii_digit() && !c.is_whitespace() && c != ',');
        (rows.len() > 1 && is_a_board).then_some(Ok(Self { rows, mover, is_connect_four: false }))
    }
}

impl Json {
    fn is_of_this_game(&self) -> bool {
        self.game.as_deref().is_none_or(|game| game == "topsy-turvy")
    }
}

/// The position's own text, if this is what `show --json` printed.
pub(super) fn position_in_json(text: &str) -> Option<String> {
    Json::deserialize(json_in(text)?).ok().filter(Json::is_of_this_game)?.position
}

/// The whole text as JSON, or as Python prints the same. `{}` is left to be an empty comment.
pub(crate) fn json_in(text: &str) -> Option<serde_json::Value> {
    let text = Some(text.trim()).filter(|text| text.starts_with(['{', '[']))?;
    let json = serde_json::from_str(text).or_else(|_| serde_json::from_str(&text.replace('\'', "\"")));
    json.ok().filter(|json| *json != serde_json::json!({}))
}

/// Whether a line is a row of a drawn board.
pub(crate) fn is_a_row(line: &str) -> bool {
    row_in(line.trim()).is_some()
}

/// Whether a line is part of a drawing and has no cells: it is empty, a border, or the columns' names.
pub(crate) fn is_trimming(line: &str) -> bool {
    const LABELS: [&str; 3] = ["0123456789", "1234567890", "abcdefghijklmnopqrstuvwxyz"];
    let names: String = line.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let is_labels =
        names.len() > 2 && LABELS.iter().any(|all| all.starts_with(&names[..names.len().min(10)]));
    let is_border = line.chars().all(|c| "+-=[]` ".contains(c) || ('─'..='╿').contains(&c));
    // A row of dashes with spaces between them, or of bars alone, is a row of empty cells.
    is_labels
        || is_border && !line.trim().contains("- -") && !line.trim().starts_with(BARS)
        || line.contains("--") && is_border
}

fn row_in(line: &str) -> Option<Vec<Option<Side>>> {
    // A row's number may stand beside its bars.
    let framed = line.split_once(BARS).and_then(|(before, rest)| Some((before, rest.rsplit_once(BARS)?)));
    let is_a_number = |text: &str| text.trim().bytes().all(|byte| byte.is_ascii_digit());
    let marks: Vec<String> = match framed {
        Some((before, (inside, after)))
            if is_a_number(before) && is_a_number(after) && inside.contains(BARS) =>
        {
            inside.split(BARS).map(|cell| cell.trim().into()).collect()
        }
        Some((before, (inside, after))) if is_a_number(before) && is_a_number(after) => marks_in(inside),
        _ => marks_in(line),
    };
    marks.iter().map(|mark| mark_of(mark)).collect::<Option<Vec<_>>>().filter(|row| row.len() > 1)
}

fn marks_in(text: &str) -> Vec<String> {
    let is_between = |c: char| c.is_whitespace() || BARS.contains(&c) || "[],'\"\u{fe0f}".contains(c);
    text.chars().filter(|&c| !is_between(c)).map(String::from).collect()
}

/// What a cell holds. `None` if the text is no mark.
fn mark_of(text: &str) -> Option<Option<Side>> {
    match text.trim_end_matches('\u{fe0f}').to_lowercase().as_str() {
        "*" | "x" | "1" | "r" | "●" | "🔴" | "🟥" | "❌" => Some(Some(Side::Black)),
        "o" | "2" | "y" | "○" | "🟡" | "🟨" | "⭕" => Some(Some(Side::White)),
        "" | "." | "·" | "_" | "-" | "0" | "b" | "⚪" | "⚫" | "⬜" | "⬛" | "🔵" | "🟦" => {
            Some(None)
        }
        _ => None,
    }
}

fn side_named(name: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(name))
}
