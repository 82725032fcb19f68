//! The answer to each thing that a client can ask. What is not here, such as any forwarding, russh refuses.

use std::collections::BTreeMap;
use std::sync::Arc;

use russh::keys::Certificate;
use russh::server::{Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::oneshot;

use super::connection::STANDARD_ERROR;
use super::gate::{Slot, Stranger};
use super::wire::Socket;
use super::{Code, Purpose, Service};
use crate::runner::Access;

/// Those that say what a terminal can show.
const VARIABLES: [&str; 5] = ["COLORTERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"];

const WRONG_CODE: &str = "That code does not open this table, or the table is full. \
                          Check what stands before the @ against your invitation.";
const NO_SUCH_COMMAND: &str = "No command runs here. To play, put nothing after the address. \
                               For the game's record, put the word record.\r\n";

/// The one session that a connection may have.
pub(super) struct SessionRequest {
    pub(super) channel: ChannelId,
    pub(super) access: Access,
    pub(super) purpose: Purpose,
    pub(super) variables: BTreeMap<String, String>,
}

pub(super) struct Handler {
    service: Arc<Service>,
    slot: Arc<Slot>,
    socket: Arc<Socket>,
    /// Until it is used.
    start: Option<oneshot::Sender<SessionRequest>>,
    access: Option<Access>,
    has_a_channel: bool,
    variables: BTreeMap<String, String>,
}

impl Handler {
    pub(super) fn new(
        service: Arc<Service>,
        slot: Arc<Slot>,
        socket: Arc<Socket>,
        start: oneshot::Sender<SessionRequest>,
    ) -> Self {
        Self {
            service,
            slot,
            socket,
            start: Some(start),
            access: None,
            has_a_channel: false,
            variables: BTreeMap::new(),
        }
    }

    /// Every code is compared, so that the time tells nothing of which was near.
    fn access_for(&self, user: &str) -> Option<Access> {
        let given: Code = user.parse().ok()?;
        self.service
            .codes
            .iter()
            .fold(None, |found, &(code, access)| code.matches(given).then_some(access).or(found))
    }

    /// The code is the user name. Clients differ in which method they try first, so any of them will do.
    fn admit(&mut self, user: &str) -> Auth {
        self.access = self.access_for(user).filter(|&access| self.slot.admit(access));
        if self.access.is_some() {
            return Auth::Accept;
        }
        self.slot.note(Stranger::GaveAWrongCode);
        Auth::Reject {
            proceed_with_methods: Some(self.service.config.methods.clone()),
            partial_success: false,
        }
    }

    fn begin(&mut self, channel: ChannelId, purpose: Purpose, session: &mut Session) -> Result<(), Error> {
        let Some((access, start)) = self.access.zip(self.start.take()) else {
            return session.channel_failure(channel);
        };
        let variables = std::mem::take(&mut self.variables);
        start.send(SessionRequest { channel, access, purpose, variables }).map_err(|_| Error::Disconnect)?;
        session.channel_success(channel)
    }
}

impl Drop for Handler {
    fn drop(&mut self) {
        self.socket.close();
    }
}

impl russh::server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(self.admit(user))
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        Ok(self.admit(user))
    }

    async fn auth_publickey_offered(&mut self, user: &str, _: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        Ok(if self.access_for(user).is_some() { Auth::Accept } else { self.admit(user) })
    }

    async fn auth_publickey(&mut self, user: &str, _: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(self.admit(user))
    }

    async fn auth_openssh_certificate(&mut self, user: &str, _: &Certificate) -> Result<Auth, Error> {
        Ok(self.admit(user))
    }

    /// This is the one method that can tell a caller something. It asks them nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        match (response, self.admit(user)) {
            (_, Auth::Accept) => Ok(Auth::Accept),
            (None, _) => {
                // Advice must be no quicker a way to try codes than a refusal is.
                tokio::time::sleep(self.service.config.auth_rejection_time).await;
                Ok(Auth::Partial {
                    name: "".into(),
                    instructions: WRONG_CODE.into(),
                    prompts: Vec::new().into(),
                })
            }
            // After a refusal `ssh` would ask again, and show the advice each time.
            (Some(_), _) => Err(Error::Disconnect),
        }
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if !std::mem::replace(&mut self.has_a_channel, true) {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        width: u32,
        height: u32,
        pixel_width: u32,
        pixel_height: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.variables.insert("TERM".into(), term.into());
        self.socket.resize(width, height, (pixel_width, pixel_height));
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        width: u32,
        height: u32,
        pixel_width: u32,
        pixel_height: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.socket.resize(width, height, (pixel_width, pixel_height));
        Ok(())
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        if !VARIABLES.contains(&name) {
            return session.channel_failure(channel);
        }
        self.variables.insert(name.into(), value.into());
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.begin(channel, Purpose::Play, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        if let Some(purpose) = Purpose::of_command(command) {
            return self.begin(channel, purpose, session);
        }
        // A refusal could carry no words.
        session.channel_success(channel)?;
        session.extended_data(channel, STANDARD_ERROR, NO_SUCH_COMMAND.as_bytes())?;
        session.exit_status_request(channel, 1)?;
        session.close(channel)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        session.channel_failure(channel)
    }

    async fn data(&mut self, _: ChannelId, data: &[u8], _: &mut Session) -> Result<(), Error> {
        self.socket.receive(data);
        Ok(())
    }

    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.socket.end_input();
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.socket.close();
        Ok(())
    }
}
