//! The answer to each thing that a client can ask. What is not here, such as any forwarding, russh refuses.

use std::collections::BTreeMap;
use std::sync::Arc;

use russh::server::{Auth, ChannelOpenHandle, Msg, Session};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::oneshot;

use super::gate::{Slot, Stranger};
use super::wire::Socket;
use super::{Code, Purpose, Service, methods};
use crate::runner::Access;

/// Those that say what a terminal can show.
const VARIABLES: [&str; 5] = ["COLORTERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"];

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
    fn holder_of(&self, given: Code) -> Option<Access> {
        self.service
            .codes
            .iter()
            .fold(None, |found, &(code, access)| code.matches(given).then_some(access).or(found))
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
        let holder = user.parse().ok().and_then(|code| self.holder_of(code));
        self.access = holder.filter(|&access| self.slot.admit(access));
        if self.access.is_some() {
            return Ok(Auth::Accept);
        }
        self.slot.note(Stranger::GaveAWrongCode);
        Ok(Auth::Reject { proceed_with_methods: Some(methods()), partial_success: false })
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
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.variables.insert("TERM".into(), term.into());
        self.socket.resize(width, height);
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        width: u32,
        height: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.socket.resize(width, height);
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
        if command.trim_ascii().eq_ignore_ascii_case(b"record") {
            return self.begin(channel, Purpose::Record, session);
        }
        session.channel_failure(channel)?;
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
