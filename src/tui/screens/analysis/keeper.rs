//! Where the analysis board's variations and comments are saved.

use crate::bots::Bot;
use crate::session::{Annotation, Session, Turn};
use crate::store::{Autosave, SaveError, SaveNews};
use crate::table::Owner;
use crate::text::sentence;
use crate::tui::context::Context;

pub(in super::super) enum Keeper<G: Bot> {
    /// The table that is running the game.
    Table {
        owner: Owner<G>,
        is_hosted: bool,
    },
    File(Box<Autosave>),
    /// A guest can reach no file.
    Nobody,
}

impl<G: Bot> Keeper<G> {
    /// `session` has the annotation already. Gives whatever its author should hear.
    pub(super) fn keep(
        &mut self,
        session: &Session<G>,
        line: &[Turn<G::Move>],
        annotation: &Annotation,
        cx: &Context,
    ) -> Option<String> {
        let news = match self {
            Self::Table { owner, .. } => owner.annotate(line, annotation, cx.now).err().map(sentence),
            Self::File(autosave) => autosave
                .save(session)
                .filter(|news| !matches!(news, SaveNews::Failed(_)))
                .map(|news| news.to_string()),
            Self::Nobody => None,
        };
        self.failure().map(|reason| format!("Not saved: {reason}.")).or(news)
    }

    pub(super) fn failure(&self) -> Option<SaveError> {
        match self {
            Self::Table { owner, .. } => owner.save_failure(),
            Self::File(autosave) => autosave.failure().cloned(),
            Self::Nobody => None,
        }
    }

    /// Whether another game can be started without sending anyone away.
    pub(super) const fn is_at_home(&self) -> bool {
        matches!(self, Self::Table { is_hosted: false, .. } | Self::File(_))
    }
}
