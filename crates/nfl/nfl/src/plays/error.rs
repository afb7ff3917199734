//! Why a world cannot be played again.

use worldfan_core::WorldId;
use worldfan_run::RunError;

use crate::error::{InputError, job_error};

job_error! {
    /// Why a world cannot be played again.
    PlaysError { Input(InputError), Run(RunError), }
    #[error("world {world} of {game_id} played out differently from the stored one")]
    Differs { game_id: String, world: WorldId } => false,
}
