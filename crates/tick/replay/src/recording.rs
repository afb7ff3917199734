//! Making a replay.

use worldfan_core::WorldSeed;

use crate::detail::DetailWriter;
use crate::error::Limit;
use crate::frame::Frame;
use crate::model::start;
use crate::{Input, Replay, ReplayError, StateDigest, TickModel, state_digest};

/// A game being recorded one input at a time, as from a live player.
///
/// For the scripted player, use [`Replay::record`]. Recording allocates as the replay grows.
pub struct Recording<'a, M: TickModel> {
    model: &'a M,
    context: M::Context,
    seed: WorldSeed,
    inputs: Vec<Input>,
    digests: Vec<StateDigest>,
    /// Once the detail has passed a limit, it is that error.
    detail: Result<Option<DetailWriter>, ReplayError>,
}

impl<'a, M: TickModel> Recording<'a, M> {
    /// Starts a world, keeping one digest per simulated second.
    pub fn new(model: &'a M, seed: WorldSeed) -> Self {
        const { assert!(M::TICKS_PER_SECOND > 0, "a second must have at least one tick") };
        let context = start(model, seed);
        Self { model, context, seed, inputs: Vec::new(), digests: Vec::new(), detail: Ok(None) }
    }

    /// Starts a world, keeping every field of every tick as well.
    pub fn detailed(model: &'a M, seed: WorldSeed) -> Self {
        let mut recording = Self::new(model, seed);
        let mut writer = DetailWriter::default();
        recording.detail = writer.push(model, &recording.context).map(|()| Some(writer));
        recording
    }

    /// The world as it stands.
    pub fn context(&self) -> &M::Context {
        &self.context
    }

    /// Whether the world is over.
    pub fn is_finished(&self) -> bool {
        self.model.is_finished(&self.context)
    }

    /// Plays and records one tick. It fails if the world is over or the replay is full.
    pub fn tick(&mut self, input: Input) -> Result<(), ReplayError> {
        self.turn(|_| input)
    }

    /// Ends the recording, whether or not the world is over. A game that shows no field, at its
    /// start or now, is refused: any build would pass its replay.
    pub fn finish(self) -> Result<Replay, ReplayError> {
        let has_state = |context: &M::Context| Frame::of(self.model, context).has_state();
        if !has_state(&self.context) && !has_state(&start(self.model, self.seed)) {
            return Err(ReplayError::NoState);
        }
        let replay = Replay {
            model_name: M::NAME.to_owned(),
            simulation_version: M::SIMULATION_VERSION,
            ticks_per_second: M::TICKS_PER_SECOND,
            seed: self.seed,
            settings: self.model.settings(),
            inputs: self.inputs,
            digests: self.digests,
            final_digest: state_digest(self.model, &self.context),
            detail: self.detail?.map(|writer| writer.detail),
        };
        // Reading it back applies every limit now, and not on the day the replay is needed.
        Replay::from_bytes(&replay.to_bytes())
    }

    fn turn(&mut self, choose: impl FnOnce(&M::Context) -> Input) -> Result<(), ReplayError> {
        if self.is_finished() {
            return Err(ReplayError::WorldFinished);
        }
        let ticks = Limit::TICKS.check(self.inputs.len() as u64 + 1)?;
        let writer = self.detail.as_mut().map_err(|error| error.clone())?;
        self.model.between_ticks(&mut self.context);
        let input = choose(&self.context);
        self.model.tick(&mut self.context, input);
        self.inputs.push(input);
        if ticks.is_multiple_of(M::TICKS_PER_SECOND as usize) {
            self.digests.push(state_digest(self.model, &self.context));
        }
        let written =
            writer.as_mut().map_or(Ok(()), |writer| writer.push(self.model, &self.context));
        written.inspect_err(|error| self.detail = Err(error.clone()))
    }

    fn follow_script(mut self) -> Result<Replay, ReplayError> {
        let model = self.model;
        while !self.is_finished() {
            self.turn(|context| model.scripted_input(context))?;
        }
        self.finish()
    }
}

impl Replay {
    /// Records the scripted player to the end of the world.
    pub fn record<M: TickModel>(model: &M, seed: WorldSeed) -> Result<Self, ReplayError> {
        Recording::new(model, seed).follow_script()
    }

    /// Records the scripted player with every field of every tick, so that a later mismatch
    /// names the tick, entity and field without this build at hand.
    pub fn record_detailed<M: TickModel>(model: &M, seed: WorldSeed) -> Result<Self, ReplayError> {
        Recording::detailed(model, seed).follow_script()
    }

    /// Records this replay again with every field. It fails unless this build plays it exactly.
    pub fn to_detailed<M: TickModel>(&self) -> Result<Self, ReplayError> {
        let model = self.model::<M>()?;
        self.verify_with(&model)?;
        let mut recording = Recording::detailed(&model, self.seed);
        self.inputs.iter().try_for_each(|&input| recording.tick(input))?;
        recording.finish()
    }
}
