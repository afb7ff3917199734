//! What is scored of players, and the scores of one game.

use worldfan_league::Statistic;

use super::sample::Pairs;

/// A statistic, its name in a report, and the least mean that is scored.
pub(super) const YARDS: [(Statistic, &str, f64); 3] = [
    (Statistic::PassingYards, "Passing", 150.0),
    (Statistic::RushingYards, "Rushing", 30.0),
    (Statistic::ReceivingYards, "Receiving", 30.0),
];
pub(super) const PASSING: usize = 0;
pub(super) const RECEIVING: usize = 2;
/// The touches by which rushing and receiving yards are gained.
pub(super) const TOUCHES: [Statistic; 2] = [Statistic::Carries, Statistic::Targets];
/// The games of his own that a player's forecast is compared with.
pub(super) const RIVAL_GAMES: usize = 8;

/// The scores of one game's forecasts.
#[derive(Default)]
pub(super) struct Cases {
    pub(super) season: u16,
    pub(super) yards: [Vec<YardsCase>; YARDS.len()],
    /// For each of [`TOUCHES`], his share's squared distance from its mean: ours, and the real one.
    pub(super) shares: [Vec<[f64; 2]>; TOUCHES.len()],
    /// The chance that he scores, and whether he did.
    pub(super) touchdowns: Vec<(f64, bool)>,
    pub(super) with_receiver: Vec<PairCase>,
    pub(super) with_opponent: Vec<PairCase>,
}

pub(super) struct YardsCase {
    pub(super) real: f64,
    pub(super) mean: f64,
    /// The 10th and 90th percentiles.
    pub(super) interval: [f64; 2],
    /// Ours, and that of his last games, if he has had enough.
    pub(super) crps: Option<[f64; 2]>,
}

/// Two players' yards in one game.
pub(super) struct PairCase {
    pub(super) real: [f64; 2],
    pub(super) worlds: Pairs,
}
