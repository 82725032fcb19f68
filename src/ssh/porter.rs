//! What a server asks of whoever it serves: who may come in, and what becomes of their calls.

use std::net::IpAddr;

use super::Call;
use crate::key::Credential;
use crate::runner::Access;

/// Leave to come in.
pub(crate) struct Pass {
    /// Their place at a hosted table, whose gate counts them. With none, whoever answers the call does the counting.
    pub(crate) access: Option<Access>,
    /// It runs on a thread of the call's own.
    pub(crate) answer: Box<dyn FnOnce(Call) + Send>,
}

pub(crate) trait Porter: Send + Sync {
    /// It must be quick, since every connection waits for it. A refusal is what to tell the caller.
    fn admit(&self, user: &str, credential: Credential<'_>, address: IpAddr) -> Result<Pass, String>;
}
