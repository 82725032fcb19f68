//! Views and positions as text.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::position::DISPLAY_PLACES;
use super::view::Player;
use super::{Card, Cards, Colour, HAND_LIMIT, OpeningRule, ParseError, Position, Supply, View};
use crate::rules::Seat;

fn words(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|item| format!(" {}", item.to_string())).collect()
}

fn write(view: &View, buried: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let on_display = |&(card, points): &(Card, u32)| {
        if points == 0 { card.to_string() } else { format!("{card}+{points}") }
    };
    writeln!(f, "turn: {}", view.to_move().map_or("none".into(), |seat| seat.to_string()))?;
    writeln!(f, "deck:{}{buried}", words(view.deck_top.into_iter()))?;
    writeln!(f, "display:{}", words(view.display.iter().map(on_display)))?;
    writeln!(
        f,
        "supply:{}",
        words(Colour::ALL.into_iter().map(|colour| format!("{colour}{}", view.supply(colour))))
    )?;
    if view.opening == OpeningRule::Free {
        writeln!(f, "opening: free")?;
    }
    for (Player { board, score, hand, hidden_cards, has_forfeited }, seat) in
        view.players.iter().zip(Seat::ALL)
    {
        let line = format!("{seat}: {score} |{}{} | {board}", words(*hand), " ?".repeat(*hidden_cards));
        writeln!(f, "{}{}", line.trim_end(), if *has_forfeited { " | forfeited" } else { "" })?;
    }
    Ok(())
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(self, &" ?".repeat(self.deck_size.saturating_sub(1)), f)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(&self.table, &words(self.buried.iter().rev()), f)
    }
}

/// Reads cards, and refuses one that it has met before.
struct Dealer(Cards);

impl Dealer {
    fn card(&mut self, text: &str) -> Result<Card, ParseError> {
        let card = text.parse()?;
        if self.0.contains(card) {
            return Err(ParseError::new(text, "in only one place, as a card must be"));
        }
        self.0 = self.0.with(card);
        Ok(card)
    }

    /// `None` for each that is hidden.
    fn cards(&mut self, text: &str, most: usize) -> Result<Vec<Option<Card>>, ParseError> {
        if text.split_whitespace().count() > most {
            return Err(ParseError::new(text, "so few cards as fit there"));
        }
        text.split_whitespace().map(|word| (word != "?").then(|| self.card(word)).transpose()).collect()
    }

    fn player(&mut self, text: &str) -> Result<Player, ParseError> {
        let (score, hand, board, has_forfeited) = match text.split('|').map(str::trim).collect::<Vec<_>>()[..]
        {
            [score, hand, board] => (score, hand, board, false),
            [score, hand, board, "forfeited"] => (score, hand, board, true),
            _ => return Err(ParseError::new(text, "a seat: points | hand | board")),
        };
        let cards = self.cards(hand, HAND_LIMIT)?;
        let (hand, hidden_cards) =
            (cards.iter().flatten().copied().collect(), cards.iter().filter(|card| card.is_none()).count());
        Ok(Player { board: board.parse()?, score: points(score)?, hand, hidden_cards, has_forfeited })
    }
}

fn points(text: &str) -> Result<u32, ParseError> {
    text.parse().map_err(|_| ParseError::new(text, "a number of points"))
}

fn supply(text: &str) -> Option<Supply> {
    let words: [&str; 4] = text.split_whitespace().collect::<Vec<_>>().try_into().ok()?;
    let counts = Colour::ALL
        .iter()
        .zip(words)
        .map(|(colour, word)| word.strip_prefix(colour.to_string().as_str())?.parse::<u8>().ok());
    Some(Supply(counts.collect::<Option<Vec<u8>>>()?.try_into().ok()?))
}

/// The table, and the cards under the deck's top one.
fn read(text: &str) -> Result<(View, Vec<Option<Card>>), ParseError> {
    let (text, mut lines, mut dealer) =
        (text.to_ascii_lowercase(), BTreeMap::new(), Dealer(Cards::default()));
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let entry =
            line.split_once(':').filter(|(key, value)| lines.insert(key.trim(), value.trim()).is_none());
        entry.ok_or_else(|| ParseError::new(line, "a new key, a colon and a value"))?;
    }
    let players = Seat::ALL.into_iter().map_while(|seat| lines.remove(seat.to_string().as_str()));
    let players = players.map(|line| dealer.player(line)).collect::<Result<Vec<_>, _>>()?;
    let opening = match lines.remove("opening") {
        None | Some("centre") => OpeningRule::Centre,
        Some("free") => OpeningRule::Free,
        Some(other) => return Err(ParseError::new(other, "an opening: centre or free")),
    };
    let [turn, deck, display, corals] = ["turn", "deck", "display", "supply"].map(|key| lines.remove(key));
    let (Some(turn), Some(deck), Some(display), Some(corals), 2.., 0) =
        (turn, deck, display, corals, players.len(), lines.len())
    else {
        return Err(ParseError::new(
            &text,
            "a state, whose keys are turn, deck, display, supply, p1, p2 and perhaps p3 and p4",
        ));
    };
    let mover = Seat::first(players.len())
        .find(|seat| turn == seat.to_string() && !players[seat.index()].has_forfeited);
    if mover.is_none() && turn != "none" {
        return Err(ParseError::new(turn, "a seat that is still playing, or none"));
    }
    let on_display = |word: &str| {
        let (card, lying) = word.split_once('+').unwrap_or((word, "0"));
        Ok((dealer.card(card)?, points(lying)?))
    };
    let shown = display.split_whitespace().map(on_display).collect::<Result<Vec<_>, ParseError>>()?;
    let cards = dealer.cards(deck, Card::COUNT)?;
    if shown.len() > DISPLAY_PLACES || cards.first() == Some(&None) {
        return Err(ParseError::new(
            &text,
            "a table with at most three cards on display and the deck's top card showing",
        ));
    }
    let supply = supply(corals).ok_or_else(|| ParseError::new(corals, "a supply, such as r10 g9 b9 y12"))?;
    let view = View {
        players,
        display: shown,
        deck_top: cards.first().copied().flatten(),
        deck_size: cards.len(),
        supply,
        mover,
        opening,
    };
    if mover.is_some_and(|seat| !view.has_a_move(seat) || view.contenders().count() < 2) {
        return Err(ParseError::new(turn, "a seat with a move to make and a rival left"));
    }
    Ok((view, cards.into_iter().skip(1).collect()))
}

impl FromStr for View {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text).map(|(view, _)| view)
    }
}

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (table, buried) = read(text)?;
        let buried = buried
            .into_iter()
            .rev()
            .collect::<Option<_>>()
            .filter(|_| table.players.iter().all(|player| player.hidden_cards == 0));
        Ok(Self {
            table,
            buried: buried.ok_or_else(|| ParseError::new("?", "a card: only a view can hide one"))?,
        })
    }
}
