//! Telling someone in another window that a hosted game wants them: by the window's title, and by the bell.

use super::terminal::modes;
use crate::games::GameKind;
use crate::runner::{Client, Cue};

#[derive(Default)]
pub(super) struct Attention {
    /// The latest cue since the person was last known to be looking.
    unseen: Option<Cue>,
    owes_a_ring: bool,
    /// Whether the terminal has said that it has the focus. Not every terminal says.
    has_the_focus: bool,
}

/// The title that a terminal has been given, in place of its own.
pub(super) struct Title(Option<String>);

impl Attention {
    pub(super) const fn call(&mut self, cue: Cue) {
        if !self.has_the_focus {
            (self.unseen, self.owes_a_ring) = (Some(cue), true);
        }
    }

    pub(super) const fn note_a_key(&mut self) {
        self.unseen = None;
    }

    pub(super) const fn note_the_focus(&mut self, has_it: bool) {
        (self.has_the_focus, self.unseen) = (has_it, None);
    }

    pub(super) fn take_ring(&mut self) -> bool {
        std::mem::take(&mut self.owes_a_ring)
    }

    /// `None` unless the game is hosted, or the person is at a club.
    pub(super) fn title(&self, game: Option<&Client>, is_at_a_club: bool) -> Option<String> {
        let unseen = self.unseen.filter(|&cue| cue != Cue::YourMove || game.is_none());
        let cue = game.and_then(Client::mover).map(|_| Cue::YourMove).or(unseen);
        let lead = cue.map(|cue| format!("{} - ", cue.words())).unwrap_or_default();
        let name = game.map_or(GameKind::default(), |game| game.session().kind()).title();
        (is_at_a_club || game.and_then(Client::presence).is_some()).then(|| lead + name)
    }
}

impl Title {
    pub(super) const NONE: Self = Self(None);

    /// What to send so that the terminal shows this title, or its own again.
    pub(super) fn change_to(&mut self, wanted: Option<String>) -> String {
        match (std::mem::replace(&mut self.0, wanted), &self.0) {
            (old, new) if old == *new => String::new(),
            (None, Some(new)) => modes::BORROW_THE_TITLE.to_owned() + &modes::title(new),
            (_, Some(new)) => modes::title(new),
            // A terminal that cannot bring its own back at least loses ours.
            (_, None) => modes::title("") + modes::RETURN_THE_TITLE,
        }
    }
}
