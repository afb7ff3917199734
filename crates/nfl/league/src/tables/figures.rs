//! The league-wide figures that every game is drawn from, as integers.

use serde::{Deserialize, Serialize};

use super::cells::{self, FoulSetting, Loose, Pause, Timed};
use super::classes::ZONE;
use super::{Form, Foul, FoulTiming, LEVELS, Quantiles, Response, SnapKind, Texture};

/// The equally likely results of a run or pass, which are enough for the rarest gains.
pub const RESULT_WIDTH: usize = 512;
/// The equally likely lengths of a play.
pub const LENGTHS: usize = 8;

/// A league's tables. Chances are out of [`DRAW_RANGE`](super::DRAW_RANGE), and [`cells`] has each
/// table's axes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tables {
    /// What coaches choose.
    pub choices: Choices,
    /// How runs and passes go.
    pub snaps: Snaps,
    /// How kicks and loose balls go.
    pub kicks: Kicks,
    /// How long things take.
    pub timing: Timing,
    /// Accepted penalties.
    pub fouls: Fouls,
    /// How teams vary from game to game.
    pub form: Form,
    /// What levels and styles make of the score.
    pub response: Response,
    /// What mean scores make of the chances against lines.
    pub covers: Covers,
    /// The chance that a two-point try fails though the same down would have scored.
    pub two_point_stop: u16,
    /// How games vary in ways that hardly move their points.
    pub texture: Texture,
}

/// The chances of coaches' choices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    /// A dropback and not a run, by [`cells::DROPBACK`].
    pub dropback: Vec<u16>,
    /// Going for it, by [`cells::FOURTH_DOWN`].
    pub go: Vec<u16>,
    /// A field goal and not a punt, by [`cells::KICK_CHOICE`].
    pub field_goal: Vec<u16>,
    /// A field goal before fourth down, by [`cells::LAST_PLAYS`].
    pub early_kick: Vec<u16>,
    /// A spike with the clock running, by [`cells::LAST_PLAYS`].
    pub spike: Vec<u16>,
    /// A kneel, by [`cells::KNEEL`].
    pub kneel: Vec<u16>,
    /// Going for two, by [`cells::TRY`].
    pub two_point: Vec<u16>,
    /// A dropback on a two-point try.
    pub two_point_dropback: u16,
    /// An onside kick where one is allowed, by [`cells::SITUATION`].
    pub onside: Vec<u16>,
    /// A timeout by a team that has one, by [`cells::HUDDLE`]: the offence and the defence to
    /// save time, then the offence and the defence for any other reason.
    pub timeouts: Vec<[u16; 4]>,
}

/// Results of runs and passes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snaps {
    /// [Snap codes](super::codes::encode_snap), by [`cells::RESULT`].
    pub results: Quantiles<RESULT_WIDTH>,
    /// How score and clock tilt the results of runs and of dropbacks, by [`cells::SITUATION`].
    pub situation_tilts: Vec<[i16; 2]>,
    /// Going out of bounds, by [`cells::SIDELINE`].
    pub out_of_bounds: Vec<u16>,
    /// A fumble, by [`SnapKind`].
    pub fumble: [u16; 8],
    /// The defence scoring on a failed two-point try.
    pub two_point_return: u16,
}

/// Results of kicks and loose balls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kicks {
    /// An unblocked field goal being good, by yards to goal.
    pub field_goal: Vec<u16>,
    /// A field goal being blocked, by yards to goal.
    pub field_goal_block: Vec<u16>,
    /// The most yards to goal from which a field goal is ever tried.
    pub range_max: u8,
    /// The most yards to goal from which nearly all are tried.
    pub range_usual: u8,
    /// An unblocked extra point being good.
    pub extra_point: u16,
    /// An extra point being blocked.
    pub extra_point_block: u16,
    /// A blocked extra point being returned to score.
    pub extra_point_return: u16,
    /// A punt being blocked.
    pub punt_block: u16,
    /// A loose ball staying with the team that had it, by [`Loose`].
    pub retained: [u16; Loose::COUNT],
    /// [Takeover codes](super::codes::encode_takeover), by [`cells::TAKEOVER`].
    pub takeovers: Quantiles<512>,
    /// The kickers getting the ball, by [`cells::FREE_KICK`].
    pub free_kick_retained: Vec<u16>,
    /// Takeover codes when the receivers keep the ball, by [`cells::FREE_KICK`].
    pub free_kicks: Quantiles<1024>,
    /// Takeover codes when the kickers get the ball, by [`cells::FREE_KICK`].
    pub free_kicks_retained: Quantiles<32>,
}

/// Distributions of seconds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// From one play's end to the next snap, by [`cells::HUDDLE`] and then by [`Pause`].
    pub huddles: Quantiles<8>,
    /// A snap's length, by [`cells::SNAP_TIME`].
    pub snaps: Quantiles<LENGTHS>,
    /// The length of anything but a snap, by [`Timed`].
    pub others: Quantiles<16>,
}

/// Accepted penalties.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fouls {
    /// Every kind, with its name.
    pub kinds: Vec<(String, Foul)>,
    /// Any foul, by [`FoulSetting`].
    pub chance: [u16; FoulSetting::COUNT],
    /// Which of `kinds`, by [`FoulSetting`].
    pub choice: Quantiles<256>,
    /// The yards of pass interference, by [`ZONE`].
    pub spot_yards: Quantiles<64>,
}

/// The normal deviates of the chances of ending above the usual lines.
/// A league of an earlier format has none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Covers {
    /// For spreads and then for totals: the coefficients of each whole and half point.
    pub rows: [Vec<[i16; Self::TERMS]>; 2],
}

impl Covers {
    /// How many coefficients a line has.
    pub const TERMS: usize = 10;
}

impl Tables {
    /// The first table that a game could not safely be drawn from.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let Self { choices, snaps, kicks, timing, fouls, response, .. } = self;
        let sizes = [
            ("dropbacks", choices.dropback.len(), cells::DROPBACK.cells()),
            ("fourth downs", choices.go.len(), cells::FOURTH_DOWN.cells()),
            ("kick choices", choices.field_goal.len(), cells::KICK_CHOICE.cells()),
            ("early kicks", choices.early_kick.len(), cells::LAST_PLAYS.cells()),
            ("spikes", choices.spike.len(), cells::LAST_PLAYS.cells()),
            ("kneels", choices.kneel.len(), cells::KNEEL.cells()),
            ("tries", choices.two_point.len(), cells::TRY.cells()),
            ("onside kicks", choices.onside.len(), cells::SITUATION.cells()),
            ("timeouts", choices.timeouts.len(), cells::HUDDLE.cells()),
            ("results", snaps.results.0.len(), cells::RESULT.cells()),
            ("situations", snaps.situation_tilts.len(), cells::SITUATION.cells()),
            ("sidelines", snaps.out_of_bounds.len(), cells::SIDELINE.cells()),
            ("field goals", kicks.field_goal.len(), 100),
            ("blocks", kicks.field_goal_block.len(), 100),
            ("takeovers", kicks.takeovers.0.len(), cells::TAKEOVER.cells()),
            ("free kicks", kicks.free_kick_retained.len(), cells::FREE_KICK.cells()),
            ("free kicks", kicks.free_kicks.0.len(), cells::FREE_KICK.cells()),
            ("free kicks", kicks.free_kicks_retained.0.len(), cells::FREE_KICK.cells()),
            ("huddles", timing.huddles.0.len(), Pause::COUNT * cells::HUDDLE.cells()),
            ("snap times", timing.snaps.0.len(), cells::SNAP_TIME.cells()),
            ("times", timing.others.0.len(), Timed::COUNT),
            ("fouls", fouls.choice.0.len(), FoulSetting::COUNT),
            ("interference", fouls.spot_yards.0.len(), ZONE.count()),
            ("responses", response.0.len(), LEVELS * LEVELS),
        ];
        let wrong_size = sizes.into_iter().find(|(_, found, expected)| found != expected);
        let has_ball = |kind: usize| kind <= SnapKind::Sack as usize;
        let is_fumble_impossible = (0..8).any(|kind| snaps.fumble[kind] > 0 && !has_ball(kind));
        let is_foul_unknown =
            fouls.choice.codes().iter().any(|&index| usize::from(index) >= fouls.kinds.len());
        let is_foul_impossible = (fouls.kinds.iter())
            .any(|(_, foul)| foul.timing == FoulTiming::Grounding && foul.is_on_defence);
        (wrong_size.map(|(name, ..)| name))
            .or(is_fumble_impossible.then_some("fumbles"))
            .or((is_foul_unknown || is_foul_impossible).then_some("fouls"))
    }
}
