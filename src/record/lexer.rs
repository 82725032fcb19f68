//! Cuts a record's text into remarks, keys and the marks between moves. It copies nothing.

use super::error::Location;
use super::link::moves_in_link;

/// A piece of a record, with the number of the line it starts on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    pub(super) kind: Kind<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind<'a> {
    /// A whole line that starts with `#`.
    Remark,
    /// A whole line of `key: value`.
    Entry(&'a str, &'a str),
    /// A whole line that is a link, with the moves in it.
    Link(&'a str),
    /// Any number of moves, which the game cuts apart.
    Moves,
    /// What stands between `{` and `}`, escapes and all.
    Comment(&'a str),
    /// What stands between `[` and `]`: a clock's reading, or a list of moves.
    Brackets(&'a str),
    /// A tag of chess's notation, such as `[Event "Club"]`.
    Tag,
    StartVariation,
    EndVariation,
    /// A `{` or `[` that is never closed, with the character that would close it.
    Unclosed(char),
}

pub(super) struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    is_at_line_start: bool,
    /// How many variations are open.
    depth: usize,
    /// Whether the moves are numbered as `1)`. The first stretch of moves decides that.
    has_bracketed_numbers: Option<bool>,
    /// Words that start a move and take a colon, and so are no key. `None` where there are no keys at all.
    move_words: Option<&'a [&'a str]>,
}

impl Token<'_> {
    pub(super) fn location(self) -> Location {
        Location::new(self.line, self.text)
    }
}

impl<'a> Lexer<'a> {
    pub(super) const fn new(text: &'a str, move_words: &'a [&'a str]) -> Self {
        Self {
            rest: text,
            line: 1,
            is_at_line_start: true,
            depth: 0,
            has_bracketed_numbers: None,
            move_words: Some(move_words),
        }
    }

    /// For text that holds moves alone.
    pub(super) const fn of_moves(text: &'a str) -> Self {
        Self { move_words: None, ..Self::new(text, &[]) }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        passed
    }

    fn whole_line(&self) -> Option<(usize, Kind<'a>)> {
        let line = self.rest.split('\n').next()?;
        if line.starts_with('#') {
            return Some((line.len(), Kind::Remark));
        }
        let move_words = self.move_words?;
        if let Some(moves) = moves_in_link(line) {
            return Some((line.len(), Kind::Link(moves)));
        }
        let (key, value) = line.split_once(':').map(|(key, value)| (key.trim_end(), value.trim()))?;
        let is_key = key.starts_with(char::is_alphabetic)
            && key.chars().all(|c| c.is_alphabetic() || c.is_whitespace() || c == '-' || c == '_')
            && !move_words.iter().any(|word| word.eq_ignore_ascii_case(key));
        is_key.then_some((line.len(), Kind::Entry(key, value)))
    }

    fn part_of_a_line(&self) -> (usize, Kind<'a>) {
        let rest = self.rest;
        let enclosed = |end: Option<usize>, kind: fn(&'a str) -> Kind<'a>, closer| {
            end.map_or((rest.len(), Kind::Unclosed(closer)), |end| (end + 1, kind(&rest[1..end])))
        };
        match rest.as_bytes().first() {
            Some(b'(') => (1, Kind::StartVariation),
            Some(b')') => (1, Kind::EndVariation),
            Some(b'[') => tag_length(rest)
                .map_or_else(|| enclosed(rest.find(']'), Kind::Brackets, ']'), |length| (length, Kind::Tag)),
            Some(b'{') => {
                let mut is_escaped = false;
                let is_end = |byte| {
                    let is_literal = is_escaped;
                    is_escaped = byte == b'\\' && !is_literal;
                    byte == b'}' && !is_literal
                };
                enclosed(rest.bytes().position(is_end), Kind::Comment, '}')
            }
            _ => {
                let has_bracketed_numbers =
                    self.has_bracketed_numbers.unwrap_or_else(|| rest.starts_with("1)"));
                let ends_the_moves =
                    |c| "([{\n".contains(c) || c == ')' && (self.depth > 0 || !has_bracketed_numbers);
                (rest.find(ends_the_moves).unwrap_or(rest.len()), Kind::Moves)
            }
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let start = self.rest.find(|c: char| !c.is_whitespace())?;
        let is_new_line = self.advance(start).contains('\n') | std::mem::take(&mut self.is_at_line_start);
        let (length, kind) =
            is_new_line.then(|| self.whole_line()).flatten().unwrap_or_else(|| self.part_of_a_line());
        match kind {
            Kind::StartVariation => self.depth += 1,
            Kind::EndVariation => self.depth = self.depth.saturating_sub(1),
            Kind::Moves => _ = self.has_bracketed_numbers.get_or_insert(self.rest.starts_with("1)")),
            _ => {}
        }
        Some(Token { line: self.line, text: self.advance(length).trim_end(), kind })
    }
}

/// The length of the tag that the text starts with, if it starts with one.
fn tag_length(text: &str) -> Option<usize> {
    let after_the_name =
        text[1..].strip_prefix(char::is_alphabetic)?.trim_start_matches(char::is_alphanumeric);
    let value = after_the_name.trim_start_matches(' ').strip_prefix(['"', '“'])?;
    let (end, _) = value
        .match_indices([']', '\n'])
        .find(|&(end, mark)| mark == "\n" || value[..end].ends_with(['"', '”']))?;
    value[end..].starts_with(']').then_some(text.len() - value.len() + end + 1)
}

/// A comment as it stands between its braces.
pub(super) fn escape(comment: &str) -> String {
    comment.replace('\\', r"\\").replace('}', r"\}")
}

/// Any other backslash stands for itself.
pub(super) fn unescape(text: &str) -> String {
    text.split(r"\\").map(|part| part.replace(r"\}", "}")).collect::<Vec<_>>().join(r"\")
}
