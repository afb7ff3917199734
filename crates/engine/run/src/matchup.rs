//! One matchup of a run, and the errors that name it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use worldfan_core::{Layout, MatchupSeed, WorldId};

use crate::RunError;
use crate::erased::{AnyContext, AnyModel};

/// All that decides one matchup's worlds.
pub(crate) struct Matchup<'a> {
    pub(crate) model: &'a dyn AnyModel,
    pub(crate) layout: &'a Layout,
    pub(crate) seed: MatchupSeed,
}

impl<'a> Matchup<'a> {
    pub(crate) fn new_context(&self) -> Result<Box<dyn AnyContext + 'a>, RunError> {
        catch_panic(|| self.model.context())
            .map_err(|message| RunError::SetupPanic { matchup: self.model.name().into(), message })
    }

    pub(crate) fn panicked(&self, world: WorldId, message: String) -> RunError {
        RunError::Panic { matchup: self.model.name().into(), world, message }
    }

    #[cold]
    pub(crate) fn bad_outcome(&self, world: WorldId, cause: String) -> RunError {
        RunError::BadOutcome { matchup: self.model.name().into(), world, cause }
    }
}

/// Runs a model's code, and turns a panic into its message.
pub(crate) fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(code)).map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().copied().unwrap_or("no message").into(),
    })
}
