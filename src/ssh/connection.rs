//! One connection, from its first byte to its last.

use std::net::IpAddr;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use russh::ChannelId;
use russh::server::{Handle, start_stream};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout};

use super::gate::{Slot, Stranger};
use super::handler::{Handler, SessionRequest};
use super::wire::{MOST_IN_FLIGHT, Output, Socket};
use super::{Call, Service, Wire};

const STANDARD_ERROR: u32 = 1;
/// A receipt is asked for each time that this much has been sent.
const RECEIPT_EVERY: usize = MOST_IN_FLIGHT / 4;
/// After so long with nothing sent, a ping has nothing to queue behind.
const QUIET: Duration = Duration::from_millis(250);

/// Nothing is reported when it fails: anyone can make that happen, and the screen is the host's.
pub(super) async fn run(stream: TcpStream, address: IpAddr, slot: Slot, service: Arc<Service>) {
    let slot = Arc::new(slot);
    tokio::select! {
        _ = converse(stream, address, &slot, &service) => {}
        () = slot.displaced() => {}
    }
}

async fn converse(
    stream: TcpStream,
    address: IpAddr,
    slot: &Arc<Slot>,
    service: &Arc<Service>,
) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let (policy, socket) = (&service.policy, Arc::new(Socket::new(service.policy.largest_window)));
    let (start, started) = oneshot::channel();
    let handler = Handler::new(Arc::clone(service), address, Arc::clone(slot), Arc::clone(&socket), start);
    let greeting = start_stream(Arc::clone(&service.config), stream, handler);
    let (handle, protocol) = timeout(policy.greeting, greeting).await.ok()?.ok()?;
    slot.note(Stranger::SpeaksSsh);
    let session = async {
        let SessionRequest { channel, answer, command, variables } =
            timeout(policy.code, started).await.ok()?.ok()?;
        let (output, outputs) = mpsc::unbounded_channel();
        let call = Call { command, variables, wire: Wire::new(Arc::clone(&socket), output) };
        thread::Builder::new().name("guest".into()).spawn(move || answer(call)).ok()?;
        let sending = async {
            send(outputs, &handle, channel, &socket).await;
            // It is for the client to close the connection, or `ssh` reports a failure.
            std::future::pending().await
        };
        let lingering = async {
            socket.hung_up.notified().await;
            sleep(5 * policy.goodbye).await;
        };
        tokio::select! {
            () = sending => None,
            () = lingering => None,
            () = fall_silent(&handle, policy.silence) => None,
        }
    };
    tokio::select! {
        result = protocol => result.ok(),
        result = session => result,
    }
}

/// The channel's window and the system's buffers each hold megabytes, so only a reply tells what has arrived.
async fn send(
    mut outputs: mpsc::UnboundedReceiver<Output>,
    handle: &Handle,
    channel: ChannelId,
    socket: &Arc<Socket>,
) -> Option<()> {
    let (mut unconfirmed, mut last_sent) = (0, None::<Instant>);
    let mut probe: Option<tokio::task::JoinHandle<()>> = None;
    while let Some(output) = outputs.recv().await {
        match output {
            Output::Data(bytes) => {
                let is_quiet = last_sent.replace(Instant::now()).is_none_or(|time| time.elapsed() > QUIET);
                if is_quiet && probe.as_ref().is_none_or(|probe| probe.is_finished()) {
                    let (handle, socket) = (handle.clone(), Arc::clone(socket));
                    probe = Some(tokio::spawn(async move { socket.note_round_trip(ping(&handle).await) }));
                }
                unconfirmed += bytes.len();
                handle.data(channel, bytes).await.ok()?;
                if unconfirmed >= RECEIPT_EVERY {
                    let (handle, socket, bytes) =
                        (handle.clone(), Arc::clone(socket), std::mem::take(&mut unconfirmed));
                    tokio::spawn(async move {
                        ping(&handle).await;
                        socket.note_arrival(bytes);
                    });
                }
            }
            Output::Diagnostic(bytes) => handle.extended_data(channel, STANDARD_ERROR, bytes).await.ok()?,
            Output::Exit(status) => handle.exit_status_request(channel, status).await.ok()?,
        }
    }
    handle.eof(channel).await.ok()?;
    handle.close(channel).await.ok()
}

/// Ends once the link has answered nothing for so long.
async fn fall_silent(handle: &Handle, silence: Duration) {
    while timeout(silence * 3 / 4, ping(handle)).await.is_ok() {
        sleep(silence / 4).await;
    }
}

/// A handle has no ping, but every client answers this request with a refusal, in its turn.
async fn ping(handle: &Handle) -> Duration {
    let start = Instant::now();
    let _ = handle.cancel_forward_tcpip(String::new(), 0).await;
    start.elapsed()
}
