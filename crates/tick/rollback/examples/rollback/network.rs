//! Peers in one process, on loopback UDP that delays and loses packets.
//!
//! Time is counted in frames, so a game takes only as long as its ticks do.

use std::collections::VecDeque;
use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use worldfan_core::{MatchupId, RunSeed, Stream, StreamName, WorldId};
use worldfan_rollback::Config;
use worldfan_rollback::ggrs::*;

/// A packet takes from 3 to 5 frames, which is 50 to 83 ms, so some overtake others.
const DELAY_FRAMES: [i32; 2] = [3, 5];
const LOSS_PERCENT: u32 = 15;

/// Counts frames for the sockets. In frame 0 the peers meet, with no delay or loss.
#[derive(Clone, Default)]
pub(crate) struct Clock(Arc<AtomicU64>);

impl Clock {
    pub(crate) fn next_frame(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

struct LossySocket {
    socket: UdpSocket,
    player: u64,
    clock: Clock,
    /// Each packet with the frame in which it leaves.
    delayed: VecDeque<(u64, SocketAddr, Vec<u8>)>,
}

impl NonBlockingSocket<SocketAddr> for LossySocket {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        // One frame's packets share a fate, so those that GGRS sends by a timer change no other's.
        let frame = self.clock.0.load(Relaxed);
        let seed = RunSeed::new(self.player).matchup(MatchupId::new(0)).world(WorldId::new(frame));
        let mut fate = Stream::open(seed, StreamName::MAIN);
        let delay = fate.between(DELAY_FRAMES[0], DELAY_FRAMES[1]) as u64;
        let bytes = bincode::serialize(message).expect("a message has bytes");
        if frame == 0 {
            self.delayed.push_back((0, *address, bytes));
        } else if fate.below(100) >= LOSS_PERCENT {
            self.delayed.push_back((frame + delay, *address, bytes));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let frame = self.clock.0.load(Relaxed);
        self.delayed
            .retain(|(due, to, bytes)| *due > frame || self.socket.send_to(bytes, to).is_err());
        let (mut messages, mut buffer) = (Vec::new(), [0; 4096]);
        while let Ok((len, from)) = self.socket.recv_from(&mut buffer) {
            messages.extend(bincode::deserialize(&buffer[..len]).map(|message| (from, message)));
        }
        messages
    }
}

/// A session for each of `players`, which have all met. `configure` sets their options.
pub(crate) fn connect(
    players: usize,
    clock: &Clock,
    configure: impl Fn(SessionBuilder<Config>) -> SessionBuilder<Config>,
) -> Result<Vec<P2PSession<Config>>, Box<dyn Error>> {
    let sockets = (0..players).map(|_| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)));
    let sockets: Vec<_> = sockets.collect::<Result<_, _>>()?;
    let addresses: Vec<_> = sockets.iter().map(UdpSocket::local_addr).collect::<Result<_, _>>()?;
    let mut sessions = Vec::new();
    for (player, socket) in sockets.into_iter().enumerate() {
        // A busy machine must not look like a peer who has left.
        let mut builder = configure(SessionBuilder::new().with_num_players(players)?)
            .with_disconnect_timeout(Duration::from_secs(3600));
        for (other, &address) in addresses.iter().enumerate() {
            let kind =
                if other == player { PlayerType::Local } else { PlayerType::Remote(address) };
            builder = builder.add_player(kind, other)?;
        }
        socket.set_nonblocking(true)?;
        let (player, clock, delayed) = (player as u64, clock.clone(), VecDeque::new());
        sessions.push(builder.start_p2p_session(LossySocket { socket, player, clock, delayed })?);
    }
    while sessions.iter().any(|session| session.current_state() != SessionState::Running) {
        sessions.iter_mut().for_each(P2PSession::poll_remote_clients);
    }
    Ok(sessions)
}
