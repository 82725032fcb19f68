//! The answer to each thing that a client can ask. What is not here, such as any forwarding, russh refuses.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use russh::keys::Certificate;
use russh::server::{Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::oneshot;

use super::gate::{Slot, Stranger};
use super::wire::Socket;
use super::{Call, Pass, REFUSAL_TIME, Service};
use crate::key::{Credential, Key};

/// Those that say what a terminal can show.
const VARIABLES: [&str; 5] = ["COLORTERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"];

const NO_ROOM: &str = "The table is full.";

/// The one session that a connection may have.
pub(super) struct SessionRequest {
    pub(super) channel: ChannelId,
    pub(super) answer: Box<dyn FnOnce(Call) + Send>,
    pub(super) command: Option<String>,
    pub(super) variables: BTreeMap<String, String>,
}

pub(super) struct Handler {
    service: Arc<Service>,
    address: IpAddr,
    slot: Arc<Slot>,
    socket: Arc<Socket>,
    /// Until it is used.
    start: Option<oneshot::Sender<SessionRequest>>,
    pass: Option<Pass>,
    has_a_channel: bool,
    variables: BTreeMap<String, String>,
}

impl Handler {
    pub(super) fn new(
        service: Arc<Service>,
        address: IpAddr,
        slot: Arc<Slot>,
        socket: Arc<Socket>,
        start: oneshot::Sender<SessionRequest>,
    ) -> Self {
        Self {
            service,
            address,
            slot,
            socket,
            start: Some(start),
            pass: None,
            has_a_channel: false,
            variables: BTreeMap::new(),
        }
    }

    /// A refusal is what to tell the caller.
    fn admit(&mut self, user: &str, credential: Credential<'_>) -> Result<(), String> {
        let pass =
            self.service.porter.admit(user, credential, self.address).and_then(|pass| match pass.access {
                Some(access) if !self.slot.admit(access) => Err(NO_ROOM.into()),
                _ => Ok(pass),
            });
        match &pass {
            Ok(Pass { access: Some(_), .. }) => {}
            Ok(_) => self.slot.note(Stranger::HasAPass),
            // Every member with a key is refused at least once on the way in.
            Err(_) if self.service.policy.asks_for_keys && !matches!(credential, Credential::LastResort) => {}
            Err(_) => self.slot.note(Stranger::GaveAWrongCode),
        }
        pass.map(|pass| self.pass = Some(pass))
    }

    /// Clients differ in which method they try first, so a code is accepted by any of them.
    fn answer(&mut self, user: &str, credential: Credential<'_>) -> Auth {
        let proceed_with_methods = Some(self.service.config.methods.clone());
        self.admit(user, credential)
            .map_or(Auth::Reject { proceed_with_methods, partial_success: false }, |()| Auth::Accept)
    }

    fn begin(
        &mut self,
        channel: ChannelId,
        command: Option<String>,
        session: &mut Session,
    ) -> Result<(), Error> {
        let Some((Pass { access, answer }, start)) = self.pass.take().zip(self.start.take()) else {
            return session.channel_failure(channel);
        };
        if access.is_none() {
            self.slot.leave();
        }
        let variables = std::mem::take(&mut self.variables);
        start.send(SessionRequest { channel, answer, command, variables }).map_err(|_| Error::Disconnect)?;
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
        Ok(self.answer(user, Credential::None))
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth, Error> {
        Ok(self.answer(user, Credential::LastResort))
    }

    /// Nothing is proved yet, so no pass is kept.
    async fn auth_publickey_offered(&mut self, user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        let is_welcome = self
            .service
            .porter
            .admit(user, Credential::Key(&Key::from(offer.public_key)), self.address)
            .is_ok();
        Ok(if is_welcome { Auth::Accept } else { self.answer(user, Credential::None) })
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(self.answer(user, Credential::Key(&key.public_key.into())))
    }

    /// No authority is trusted, so a certificate counts for nothing.
    async fn auth_openssh_certificate(&mut self, user: &str, _: &Certificate) -> Result<Auth, Error> {
        Ok(self.answer(user, Credential::None))
    }

    /// This is the one method that can tell a caller something. It asks them nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        user: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        match (response, self.admit(user, Credential::LastResort)) {
            (_, Ok(())) => Ok(Auth::Accept),
            (None, Err(advice)) => {
                // Advice must be no quicker a way to try codes than a refusal is.
                tokio::time::sleep(REFUSAL_TIME).await;
                Ok(Auth::Partial { name: "".into(), instructions: advice.into(), prompts: Vec::new().into() })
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
        self.begin(channel, None, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.begin(channel, Some(String::from_utf8_lossy(command).into()), session)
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
