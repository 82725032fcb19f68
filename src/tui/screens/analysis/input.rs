//! What each input means on the analysis board.

use super::{AnalysisBoard, Mode};
use crate::games::AnyPosition;
use crate::record::Record;
use crate::rules::Message;
use crate::session::{Annotation, AnnotationError, Refusal};
use crate::table::{Ability, TableError};
use crate::tui::context::Context;
use crate::tui::input::{Input, Spot};
use crate::tui::keymap::Action;
use crate::tui::panels::{Field, Notice};
use crate::tui::screens::Flow;
use crate::tui::screens::clipboard::{self, PasteError};
use crate::tui::screens::editor::Editor;
use crate::tui::screens::new_game::NewGame;

impl AnalysisBoard {
    /// A refusal is a clause.
    pub(super) fn respond_to(&mut self, input: &Input, cx: &Context) -> Result<Flow, Message> {
        if matches!(input, Input::Hover(_)) {
            // A suggested move stays where it is.
            let is_free = matches!(self.mode, Mode::Exploring) && self.notice.is_none();
            return if is_free { self.board.handle(input, cx).map(|_| Flow::Stay) } else { Ok(Flow::Stay) };
        }
        self.notice = None;
        self.coach.forget_the_tip();
        let (copying, engines_line) =
            (std::mem::take(&mut self.copying), std::mem::take(&mut self.engines_line));
        let line = self.board.line().to_vec();
        match (std::mem::replace(&mut self.mode, Mode::Exploring), input) {
            (Mode::Commenting(field), Input::Action(Action::Confirm)) => {
                self.annotate(&line, &Annotation::Comment(field.text().into()), cx)?
            }
            (Mode::Commenting(_), Input::Action(Action::Cancel)) => {}
            (Mode::Commenting(mut field), _) => {
                field.edit(input);
                self.mode = Mode::Commenting(field);
            }
            (Mode::Deleting, Input::Action(Action::Confirm)) => {
                self.annotate(&line, &Annotation::Delete, cx)?;
                self.trail.clear();
                self.go_to(&line[..line.len() - 1], cx);
            }
            (Mode::Deleting, _) => {}
            _ if self.board.typed().is_some() => self.hand_to_board(input, cx)?,
            (_, Input::Action(Action::Tip)) if !engines_line.is_empty() => {
                self.step_into(&engines_line, cx)?
            }
            (_, Input::Action(Action::Copy)) => {
                self.copying = copying;
                let (flow, notice) =
                    self.copying.copy(&self.session, self.board.line(), self.board.cursor(), cx);
                self.notice = Some(notice);
                return Ok(flow);
            }
            (_, &Input::Action(action)) => return self.act(action, cx),
            (_, &Input::Click(Spot::Entry(entry))) => {
                self.go_to(&self.moves.line_to(entry, &self.session), cx)
            }
            (_, &Input::Wheel(rows)) => {
                return self.act(if rows < 0 { Action::Earlier } else { Action::Later }, cx);
            }
            (_, Input::Paste(text)) if self.board.read(text).is_err() => {
                return self.open_paste(text, cx);
            }
            _ => self.hand_to_board(input, cx)?,
        }
        Ok(Flow::Stay)
    }

    /// Why an action has no place here, if it has none. Such a one is left out of the list of commands.
    pub(super) fn refusal_of(&self, action: Action) -> Option<Message> {
        let kind = self.session.kind();
        match action {
            Action::Comment if !self.state.can(Ability::Annotate) => {
                Some("a guest's analysis is not saved".into())
            }
            Action::SetUp | Action::NewGame if kind.has_secrets() => {
                Some(format!("{} starts from a deal, and cannot be set up", kind.title()).into())
            }
            Action::SetUp | Action::NewGame => self.state.check(Ability::SetAside).err().map(Into::into),
            _ => None,
        }
    }

    fn act(&mut self, action: Action, cx: &Context) -> Result<Flow, Message> {
        let (line, position) = (self.board.line().to_vec(), self.board.cursor().position());
        let is_over = self.board.cursor().status().is_over();
        self.refusal_of(action).map_or(Ok(()), Err)?;
        match action {
            Action::Cancel if self.board.is_mid_move() => self.hand_to_board(&Input::Action(action), cx)?,
            Action::Cancel | Action::Explore => return Ok(Flow::Close),

            Action::Earlier | Action::Undo => self.go_to(&line[..line.len().saturating_sub(1)], cx),
            Action::Later | Action::Redo => {
                let whole = self.whole_line();
                self.go_to(&whole[..whole.len().min(line.len() + 1)], cx);
            }
            Action::Beginning => self.go_to(&[], cx),
            Action::Latest => self.go_to(&self.whole_line(), cx),
            Action::OtherLine => self.go_to_another_line(cx)?,
            Action::Tip | Action::NewGame if is_over => {
                return Err(TableError::from(Refusal::GameOver).into());
            }
            Action::Tip => self.coach.toggle(Ability::Tip, &self.link, cx.now)?,
            Action::Evaluation => self.coach.toggle(Ability::Evaluation, &self.link, cx.now)?,
            Action::Threats => self.coach.toggle(Ability::Threats, &self.link, cx.now)?,
            Action::Comment => {
                self.mode =
                    Mode::Commenting(Field::new(self.session.tree().node(self.node()).comment.clone()))
            }
            Action::Promote => {
                self.annotate(&line, &Annotation::Promote, cx)?;
                self.notice.get_or_insert(Notice::plain("This line now comes first among its variations."));
            }
            Action::DeleteLine if !self.is_in_a_variation() => {
                return Err(TableError::from(AnnotationError::MainLine).into());
            }
            Action::DeleteLine => self.mode = Mode::Deleting,
            Action::SetUp => {
                return Ok(Editor::of(position, self.like_it(position), cx)
                    .map_or(Flow::Stay, |editor| Flow::Open(Box::new(editor))));
            }
            Action::NewGame => {
                return Ok(Flow::Open(Box::new(NewGame::from_position(&self.like_it(position), cx))));
            }
            _ => self.hand_to_board(&Input::Action(action), cx)?,
        }
        Ok(Flow::Stay)
    }

    fn hand_to_board(&mut self, input: &Input, cx: &Context) -> Result<(), Message> {
        self.board.handle(input, cx)?.map_or(Ok(()), |mv| self.play(mv, cx))
    }

    /// Goes to the next alternative at the nearest fork behind, or else to the first one just ahead.
    fn go_to_another_line(&mut self, cx: &Context) -> Result<(), Message> {
        let (line, ahead) = (self.board.line(), self.whole_line());
        let path = self.session.path_to(&ahead);
        let other = |depth: usize| {
            let all: Vec<_> = self.session.continuations(path[depth], depth).collect();
            let next = all.iter().cycle().skip_while(|&&node| Some(&node) != path.get(depth + 1)).nth(1);
            let turn = self.session.tree().node(*next.filter(|_| all.len() > 1)?).turn?;
            Some([&ahead[..depth], &[turn]].concat())
        };
        let here = line.len();
        let forks = (here.saturating_sub(1)..path.len() - 1).take(2).chain((0..here).rev());
        let other = forks
            .into_iter()
            .find_map(other)
            .ok_or("there is no other variation here: a new move starts one")?;
        self.go_to(&other, cx);
        Ok(())
    }

    /// A new game with these rules and players, from a position.
    fn like_it(&self, position: &AnyPosition) -> Record {
        let mut record = Record::new(
            self.session.kind(),
            self.session.setup().options(),
            self.session.players().to_vec(),
            None,
        );
        record.position = position.write_position();
        record
    }

    fn open_paste(&self, text: &str, cx: &Context) -> Result<Flow, Message> {
        let base = Record::new(self.session.kind(), self.session.setup().options(), Vec::new(), None);
        let base = self.state.can(Ability::SetAside).then_some(base).ok_or(PasteError::Hosted)?;
        AnalysisBoard::open(clipboard::read_paste(text, base, cx)?, cx)
    }
}
