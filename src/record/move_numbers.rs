//! The numbers of a numbered list, `1. 3 3 2. 4 4` or `1) 3 3 2) 4 4`, which must be told from a column and a forfeit.

/// A list is numbered if it starts with a number that moves follow, as nothing may follow a forfeit.
#[derive(Clone, Copy, Debug)]
pub(super) struct MoveNumbers {
    last: Option<usize>,
    /// The game's own latest number, and how many moves came before it.
    round: Option<(usize, usize)>,
    /// The first number whose moves do not fit.
    pub(super) misfit: Option<usize>,
}

impl MoveNumbers {
    /// `parts` are the stretches of moves in a text.
    pub(super) fn of<'a>(mut parts: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (_, rest) = leading_number(parts.next()?)?;
        std::iter::once(rest).chain(parts).any(has_a_move).then_some(Self {
            last: None,
            round: None,
            misfit: None,
        })
    }

    /// Notes that the game's own line of a game for two has had so many moves, at a number or at its end. Numbers
    /// may count rounds or single moves, and one may be given again for the second move of its round.
    pub(super) fn check(&mut self, moves: usize, is_at_the_end: bool) {
        let number = self.last.filter(|_| !is_at_the_end);
        if let Some((earlier, before)) = self.round {
            let played = moves.saturating_sub(before);
            let fits = match number.map(|number| number.checked_sub(earlier)) {
                None => played <= 2,
                Some(Some(0)) => played == 1,
                Some(step) => step == Some(1) && (1..=2).contains(&played),
            };
            self.misfit = self.misfit.or((!fits).then_some(earlier));
        }
        self.round = number.map(|number| (number, moves));
    }

    /// Takes a number off the front, if one is there. With nothing after it, it must be the one that is due.
    pub(super) fn skip<'a>(&mut self, text: &'a str, starts_a_round: bool) -> &'a str {
        match leading_number(text.trim_start()) {
            Some((number, rest))
                if has_a_move(rest)
                    || self.last.is_none_or(|last| starts_a_round && number.checked_sub(1) == Some(last)) =>
            {
                self.last = Some(number);
                rest
            }
            _ => text,
        }
    }
}

/// Up to the next word that might be a number.
pub(super) fn split_before_a_number(text: &str) -> (&str, &str) {
    let gaps = text.match_indices(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let mut starts = gaps.map(|(index, gap)| index + gap.len());
    text.split_at(starts.find(|&start| leading_number(&text[start..]).is_some()).unwrap_or(text.len()))
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let after = rest.trim_start_matches(['.', '…', ')']);
    Some((digits.parse().ok()?, after)).filter(|_| after.len() < rest.len())
}

/// The moves without the result that closes a game in chess's notation, and that result.
pub(super) fn split_off_a_result(text: &str) -> (&str, Option<&str>) {
    let last = text.split_whitespace().next_back().unwrap_or_default();
    match ["1-0", "0-1", "1/2-1/2", "½-½", "1–0", "0–1", "*"].contains(&last) {
        true => (&text[..text.trim_end().len() - last.len()], Some(last)),
        false => (text, None),
    }
}

fn has_a_move(text: &str) -> bool {
    text.contains(|c: char| !c.is_whitespace() && c != ',' && c != ';')
}
