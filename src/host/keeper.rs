//! Tells a hosted table the time while nobody else does, and keeps the file that `host --resume` reads.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::HostError;
use crate::bots::Bot;
use crate::job::Waker;
use crate::store::{FileError, HostedGame};
use crate::table::{Client, Invitations, Owner, Visitor};
use crate::time;

enum Message {
    Wake,
    Stop,
}

pub(super) struct Keeper {
    messages: Sender<Message>,
    thread: Option<JoinHandle<()>>,
}

struct Keeping<G: Bot> {
    owner: Owner<G>,
    client: Client<G>,
    invitations: Invitations,
    path: PathBuf,
    written: Option<HostedGame>,
}

impl Keeper {
    /// `waker` is the table's own, and is connected here. The file is written before this returns.
    pub(super) fn start<G: Bot>(
        owner: &Owner<G>,
        waker: &Waker,
        invitations: Invitations,
        path: PathBuf,
    ) -> Result<Self, HostError> {
        let (messages, inbox) = mpsc::channel();
        let wakes = messages.clone();
        waker.connect(move || drop(wakes.send(Message::Wake)));
        let client = owner.door().admit(Visitor::Onlooker, waker.clone(), time::now());
        let mut keeping = Keeping { owner: owner.clone(), client, invitations, path, written: None };
        keeping.catch_up()?;
        let keep = move || {
            loop {
                let message = time::receive_by(&inbox, keeping.client.wake_at());
                // It is tried again at the next change. A disk that fails is reported by the game's own saving.
                let _ = keeping.catch_up();
                if let Some(Message::Stop) = message {
                    return;
                }
            }
        };
        Ok(Self { messages, thread: Some(thread::Builder::new().name("table".into()).spawn(keep)?) })
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Stop);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl<G: Bot> Keeping<G> {
    fn catch_up(&mut self) -> Result<(), FileError> {
        while self.client.next_event(time::now()).is_some() {}
        let game = self.game_to_resume();
        match &game {
            _ if game == self.written => {}
            Some(game) => game.write(&self.path)?,
            None => fs::remove_file(&self.path).map_err(|error| FileError::io(&self.path, &error))?,
        }
        self.written = game;
        Ok(())
    }

    fn game_to_resume(&self) -> Option<HostedGame> {
        let company = self.client.company().filter(|_| !self.client.session().status().is_over())?;
        let Invitations { listen, guest_codes, watch_code, .. } = &self.invitations;
        Some(HostedGame {
            record: std::path::absolute(self.owner.saved_at()?).ok()?,
            listen: listen.0,
            coach: company.allows_coach,
            seats: company.guests.iter().map(|guest| guest_codes.get(&guest.as_ref()?.id).cloned()).collect(),
            watch: watch_code.clone(),
        })
    }
}
