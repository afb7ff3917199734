//! Playing a replay on this build.

use crate::detail::explain;
use crate::frame::Frame;
use crate::mismatch::Sides;
use crate::model::start;
use crate::{Mismatch, Replay, ReplayError, TickModel, state_digest};

const SIDES: Sides = ["the replay", "this build"];

/// A replay being played tick by tick, and held to its digests as it goes.
pub struct Playback<'a, M: TickModel> {
    replay: &'a Replay,
    model: &'a M,
    context: M::Context,
    tick: u32,
}

impl Replay {
    /// Builds the recorded game from its settings. Another model or simulation version is refused.
    pub fn model<M: TickModel>(&self) -> Result<M, ReplayError> {
        self.require_build::<M>()?;
        Ok(M::from_settings(&self.settings)?)
    }

    /// Builds the recorded game and plays it to the end.
    ///
    /// # Errors
    /// [`ReplayError::Mismatch`] if this build plays it differently, or a refusal to play.
    pub fn verify<M: TickModel>(&self) -> Result<(), ReplayError> {
        self.verify_with(&self.model::<M>()?)
    }

    /// Plays the replay to the end on a game that is already built, and fails where it differs.
    pub fn verify_with<M: TickModel>(&self, model: &M) -> Result<(), ReplayError> {
        let mut playback = self.play(model)?;
        while playback.advance()? {}
        Ok(())
    }

    /// Starts playing, at tick 0. Another model, simulation version or setting is refused.
    pub fn play<'a, M: TickModel>(&'a self, model: &'a M) -> Result<Playback<'a, M>, ReplayError> {
        self.require_build::<M>()?;
        // A later release may add a setting with a default, so only shared names must agree.
        for (name, this_game) in model.settings().iter() {
            require_setting(name, self.settings.get(name).unwrap_or(this_game), this_game)?;
        }
        let playback = Playback { replay: self, model, context: start(model, self.seed), tick: 0 };
        playback.check()?;
        Ok(playback)
    }

    fn require_build<M: TickModel>(&self) -> Result<(), ReplayError> {
        if self.model_name != M::NAME {
            let recorded = self.model_name.clone();
            return Err(ReplayError::OtherModel { recorded, this_build: M::NAME });
        }
        let (recorded, this_build) = (self.simulation_version, M::SIMULATION_VERSION);
        if recorded != this_build {
            return Err(ReplayError::OtherVersion { recorded, this_build });
        }
        let rates = [self.ticks_per_second, M::TICKS_PER_SECOND].map(|rate| rate.to_string());
        require_setting("ticks per second", &rates[0], &rates[1])
    }
}

fn require_setting(name: &str, recorded: &str, this_game: &str) -> Result<(), ReplayError> {
    if recorded == this_game {
        return Ok(());
    }
    let [name, recorded, this_game] = [name, recorded, this_game].map(str::to_owned);
    Err(ReplayError::OtherSetting { name, recorded, this_game })
}

impl<M: TickModel> Playback<'_, M> {
    /// The world after [`tick`](Self::tick) ticks.
    pub fn context(&self) -> &M::Context {
        &self.context
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Plays the next tick, or returns `false` if there is none.
    ///
    /// # Errors
    /// [`ReplayError::Mismatch`] if the new state is not the recorded one.
    pub fn advance(&mut self) -> Result<bool, ReplayError> {
        let Some(&input) = self.replay.inputs.get(self.tick as usize) else { return Ok(false) };
        if self.model.is_finished(&self.context) {
            return Err(Mismatch::by_tick(self.tick, M::TICKS_PER_SECOND, SIDES).into());
        }
        self.model.between_ticks(&mut self.context);
        self.model.tick(&mut self.context, input);
        self.tick += 1;
        self.check().map(|()| true)
    }

    fn check(&self) -> Result<(), ReplayError> {
        let Self { replay, model, ref context, tick } = *self;
        if replay.digest_at(tick).is_none_or(|kept| kept == state_digest(model, context)) {
            return Ok(());
        }
        let Some(detail) = &replay.detail else {
            return Err(Mismatch::by_tick(tick, M::TICKS_PER_SECOND, SIDES).into());
        };
        let difference = explain(&detail.frame(tick)?, &Frame::of(model, context))?;
        Err(Mismatch::at(tick, M::TICKS_PER_SECOND, SIDES, difference).into())
    }
}
