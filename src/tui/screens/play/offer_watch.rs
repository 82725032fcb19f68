//! Keeps a key that was meant for one offer from accepting another that has just taken its place.

use crate::table::Offer;
use crate::time::Time;
use crate::tui::screens::TIME_TO_NOTICE;

#[derive(Default)]
pub(super) struct OfferWatch {
    shown: Option<Offer>,
    /// The one that was shown before it, and when that went.
    earlier: Option<(Offer, Time)>,
}

impl OfferWatch {
    pub(super) fn follow(&mut self, offer: Option<Offer>, now: Time) {
        let gone = std::mem::replace(&mut self.shown, offer).filter(|&old| Some(old) != offer);
        self.earlier = gone.map(|old| (old, now)).or(self.earlier);
    }

    /// Whether a key now may have been meant for another offer.
    pub(super) fn has_just_changed(&self, now: Time) -> bool {
        self.earlier.is_some_and(|(old, went)| Some(old) != self.shown && now < went + TIME_TO_NOTICE)
    }
}
