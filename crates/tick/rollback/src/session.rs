//! GGRS's three kinds of session, as one trait.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;
use std::net::SocketAddr;

use ggrs::{
    DesyncDetection, GgrsError, GgrsRequest, P2PSession, SpectatorSession, SyncTestSession,
};
use worldfan_replay::Input;

/// The types of a GGRS session whose peers have addresses of type `A`. It predicts that a player
/// repeats the last input. GGRS is given no state: a [`Rollback`](crate::Rollback) keeps it.
#[derive(Debug)]
pub struct Config<A = SocketAddr>(PhantomData<A>);

impl<A: Clone + Eq + Hash + Debug + Send + Sync + 'static> ggrs::Config for Config<A> {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    type Address = A;
}

/// What a [`Rollback`](crate::Rollback) needs of a GGRS session.
pub trait Session {
    /// The session's types.
    type Config: ggrs::Config<Input = Input>;

    /// How many ticks it may go back.
    fn window(&self) -> usize;

    /// How many players it has.
    fn players(&self) -> usize;

    /// How many ticks lie between the checksums that it compares, if it compares any.
    fn checksum_interval(&self) -> Option<u32>;

    /// What the game must do in this frame.
    fn requests(&mut self) -> Result<Vec<GgrsRequest<Self::Config>>, GgrsError>;

    /// For how many ticks every player's input has arrived; `None` if it never predicts.
    fn confirmed_ticks(&self) -> Option<u32> {
        None
    }
}

impl<C: ggrs::Config<Input = Input>> Session for P2PSession<C> {
    type Config = C;

    fn window(&self) -> usize {
        self.max_prediction()
    }

    fn players(&self) -> usize {
        self.num_players()
    }

    fn checksum_interval(&self) -> Option<u32> {
        match self.desync_detection() {
            DesyncDetection::On { interval } => Some(interval),
            DesyncDetection::Off => None,
        }
    }

    fn requests(&mut self) -> Result<Vec<GgrsRequest<C>>, GgrsError> {
        self.advance_frame()
    }

    fn confirmed_ticks(&self) -> Option<u32> {
        Some((self.confirmed_frame() + 1).cast_unsigned())
    }
}

impl<C: ggrs::Config<Input = Input>> Session for SyncTestSession<C> {
    type Config = C;

    fn window(&self) -> usize {
        self.check_distance()
    }

    fn players(&self) -> usize {
        self.num_players()
    }

    fn checksum_interval(&self) -> Option<u32> {
        Some(1)
    }

    fn requests(&mut self) -> Result<Vec<GgrsRequest<C>>, GgrsError> {
        self.advance_frame()
    }
}

impl<C: ggrs::Config<Input = Input>> Session for SpectatorSession<C> {
    type Config = C;

    fn window(&self) -> usize {
        0
    }

    fn players(&self) -> usize {
        self.num_players()
    }

    fn checksum_interval(&self) -> Option<u32> {
        None
    }

    fn requests(&mut self) -> Result<Vec<GgrsRequest<C>>, GgrsError> {
        self.advance_frame()
    }
}
