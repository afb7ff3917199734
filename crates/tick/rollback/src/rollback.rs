//! A world that saves, restores and ticks as a session asks.

use ggrs::{GgrsError, GgrsRequest};
use worldfan_core::{Model, WorldSeed};
use worldfan_replay::{Input, ReplayError, TickModel, Trace};

use crate::Session;
use crate::checksum::checksum;

/// The most snapshots that are kept only to explain a desync.
const HISTORY_MAX: usize = 128;
/// The most ticks that GGRS plays in one frame, which a spectator does to catch up.
const CATCH_UP_TICKS_MAX: usize = 60;

/// Plays one tick of an unfinished world with an input from each player, in the order of their
/// handles. A player who has disconnected gives 0.
///
/// If the inputs fit in 32 bits together, pack them and call [`TickModel::tick`]: replays and the
/// gates then cover the game as it is played. If not, call a function of your own.
pub type TickPlayers<M> = fn(&M, &mut <M as Model>::Context, &[Input]);

/// Why a frame was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RollbackError {
    /// GGRS refused, as it does until the peers have met, or its sync test failed.
    #[error(transparent)]
    Ggrs(#[from] GgrsError),
    /// The session is not the one that the game was made for, or was advanced without it.
    #[error("the session asks for frame {frame}, which this game at tick {tick} does not have")]
    #[non_exhaustive]
    OtherSession {
        /// The frame to save or restore.
        frame: i32,
        /// The game's tick.
        tick: u32,
    },
}

/// One peer's world, with its recent snapshots. GGRS's frame `n` is tick `n`.
pub struct Rollback<'a, M: TickModel> {
    model: &'a M,
    tick_players: TickPlayers<M>,
    context: M::Context,
    tick: u32,
    /// No rollback can change this tick or an earlier one.
    confirmed_tick: u32,
    /// Each with its tick, at the place that the tick modulo their number gives.
    snapshots: Vec<(Option<u32>, M::Context)>,
    checksum_interval: Option<u32>,
    players: usize,
    /// Every player's input in each tick that has been played since `inputs_tick`.
    inputs: Vec<Input>,
    /// The confirmed tick before the last frame.
    inputs_tick: u32,
}

impl<'a, M: TickModel> Rollback<'a, M> {
    /// Starts a world for a new session, and makes all its snapshots. Every peer must give the
    /// same model, seed and `tick_players`.
    pub fn new(
        model: &'a M,
        seed: WorldSeed,
        session: &impl Session,
        tick_players: TickPlayers<M>,
    ) -> Self {
        let mut context = model.new_context();
        model.reset(&mut context, seed);
        let (window, checksum_interval) = (session.window(), session.checksum_interval());
        // A desync starts up to an interval before a checksum, and the report of that may be lost.
        // The next takes a window to be confirmed and one to arrive, and the peer plays one more.
        let history = checksum_interval.map_or(0, |ticks| {
            (2 * (ticks as usize).min(HISTORY_MAX) + 3 * window).min(HISTORY_MAX)
        });
        let snapshots = (0..=window + history).map(|_| {
            let mut snapshot = model.new_context();
            // It takes the size of the context now, and not in the middle of a frame.
            model.copy_state(&context, &mut snapshot);
            (None, snapshot)
        });
        Self {
            model,
            tick_players,
            snapshots: snapshots.collect(),
            context,
            tick: 0,
            confirmed_tick: 0,
            checksum_interval,
            players: session.players(),
            inputs: Vec::with_capacity(session.players() * (window + CATCH_UP_TICKS_MAX)),
            inputs_tick: 0,
        }
    }

    /// Plays a frame, once the session has the local inputs: any rollback, and then a new tick,
    /// unless the peers are a whole window behind. A finished world stays as it is.
    ///
    /// Only GGRS allocates, unless the game grows in [`TickModel::between_ticks`].
    pub fn advance(&mut self, session: &mut impl Session) -> Result<(), RollbackError> {
        self.inputs.drain(..self.inputs_until(self.confirmed_tick));
        self.inputs_tick = self.confirmed_tick;
        for request in session.requests()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, None, self.save(frame)?.map(u128::from));
                }
                GgrsRequest::LoadGameState { frame, .. } => self.restore(frame)?,
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.play_tick(inputs.iter().map(|&(input, _)| input));
                }
            }
        }
        self.confirmed_tick = session.confirmed_ticks().unwrap_or(self.tick).min(self.tick);
        Ok(())
    }

    /// The world to draw. It may rest on predicted inputs.
    pub fn context(&self) -> &M::Context {
        &self.context
    }

    /// The tick of [`context`](Self::context). It counts on after the world is over.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The latest state that no rollback can change, with its tick.
    pub fn confirmed(&self) -> Option<(u32, &M::Context)> {
        self.confirmed_states().max_by_key(|&(tick, _)| tick)
    }

    /// The players' inputs in each tick that the last [`advance`](Self::advance) confirmed, up to
    /// the end of the world. Give them to a [`Recording`](worldfan_replay::Recording) after every
    /// frame, and it has the match. It allocates nothing.
    pub fn confirmed_inputs(&self) -> impl Iterator<Item = &[Input]> {
        self.inputs[..self.inputs_until(self.confirmed_tick)].chunks(self.players)
    }

    /// Whether the world is over, and no rollback can undo that.
    pub fn is_finished(&self) -> bool {
        self.confirmed().is_some_and(|(_, context)| self.model.is_finished(context))
    }

    /// Every field of the recent confirmed ticks. When GGRS reports a desync, take this at once
    /// and [`diff`](Trace::diff) it with the peer's. It allocates.
    pub fn trace(&self) -> Result<Trace, ReplayError> {
        Trace::record(self.model, self.confirmed_states())
    }

    fn confirmed_states(&self) -> impl Iterator<Item = (u32, &M::Context)> {
        let saved = self.snapshots.iter().filter_map(|(tick, context)| Some(((*tick)?, context)));
        saved.chain([(self.tick, &self.context)]).filter(|&(tick, _)| tick <= self.confirmed_tick)
    }

    /// How many of `inputs` lead up to `tick`.
    fn inputs_until(&self, tick: u32) -> usize {
        (tick.saturating_sub(self.inputs_tick) as usize * self.players).min(self.inputs.len())
    }

    fn play_tick(&mut self, inputs: impl Iterator<Item = Input>) {
        // After a restore, the inputs that were predicted give way.
        let start = self.inputs_until(self.tick);
        self.inputs.truncate(start);
        if !self.model.is_finished(&self.context) {
            self.inputs.extend(inputs);
            self.model.between_ticks(&mut self.context);
            (self.tick_players)(self.model, &mut self.context, &self.inputs[start..]);
        }
        self.tick += 1;
    }

    /// Returns the checksum, if the session may ask for it.
    fn save(&mut self, frame: i32) -> Result<Option<u64>, RollbackError> {
        let tick = self.tick;
        if frame.cast_unsigned() != tick {
            return Err(RollbackError::OtherSession { frame, tick });
        }
        let place = self.place(tick);
        let (saved_tick, snapshot) = &mut self.snapshots[place];
        self.model.copy_state(&self.context, snapshot);
        *saved_tick = Some(tick);
        // A session that saves sparsely sends the checksum of whichever tick it has.
        let is_sparse = self.snapshot(tick.wrapping_sub(1)).is_none();
        let is_due = |interval: u32| is_sparse || tick.is_multiple_of(interval);
        Ok(self.checksum_interval.is_some_and(is_due).then(|| checksum(self.model, &self.context)))
    }

    fn restore(&mut self, frame: i32) -> Result<(), RollbackError> {
        let place = self.snapshot(frame.cast_unsigned());
        let place = place.ok_or(RollbackError::OtherSession { frame, tick: self.tick })?;
        self.model.copy_state(&self.snapshots[place].1, &mut self.context);
        self.tick = frame.cast_unsigned();
        Ok(())
    }

    /// The place of a tick's snapshot, if it is kept.
    fn snapshot(&self, tick: u32) -> Option<usize> {
        Some(self.place(tick)).filter(|&place| self.snapshots[place].0 == Some(tick))
    }

    fn place(&self, tick: u32) -> usize {
        tick as usize % self.snapshots.len()
    }
}
