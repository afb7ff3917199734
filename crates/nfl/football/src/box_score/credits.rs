//! What each credit adds to a line of statistics.

use super::columns::{STAT_NAMES, Stat, TEAM_STAT_NAMES, TeamStat};
use crate::log::Credit;

/// How many neighbouring statistics one credit can change: a vector's worth.
pub(super) const SPAN: usize = 16;
const LONGER: usize =
    if STAT_NAMES.len() > TEAM_STAT_NAMES.len() { STAT_NAMES.len() } else { TEAM_STAT_NAMES.len() };
/// The length of a player's or a team's line while it is counted.
pub(super) const WIDTH: usize = LONGER.next_multiple_of(SPAN);

/// A change to the statistics from `first` on.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(super) struct Effect {
    counts: [i16; SPAN],
    /// All ones where the yards are added.
    sums: [i16; SPAN],
    /// The highest number where the most yards are kept, and elsewhere the lowest.
    longest: [i16; SPAN],
    pub(super) first: u8,
}

/// By [`Credit`]. A passer's catches, yards and scores are his receivers', so they are added later.
pub(super) static EFFECTS: [Effect;
    (Credit::BlockedKickTouchdown as usize + 1).next_power_of_two()] = {
    let mut effects = [Effect::new(&[], &[], &[]); _];
    macro_rules! credits {
        ($stat:ident: $($credit:ident => $($count:ident),* $(; sum $sum:ident)? $(; longest $longest:ident)?.)*) => {$(
            effects[Credit::$credit as usize] = Effect::new(
                &[$($stat::$count as usize),*],
                &[$($stat::$sum as usize)?],
                &[$($stat::$longest as usize)?],
            );
        )*};
    }
    credits! { Stat:
        Carry => Carries; sum RushingYards; longest RushingLong.
        RushingTouchdown => Carries, RushingTds; sum RushingYards; longest RushingLong.
        Catch => Receptions, Targets; sum ReceivingYards; longest ReceivingLong.
        ReceivingTouchdown => Receptions, Targets, ReceivingTds; sum ReceivingYards; longest ReceivingLong.
        MissedTarget => Targets.
        Sack => Sacks; sum SackYards.
        Attempt => Attempts.
        Interception => Interceptions.
        FumbleLost => FumblesLost.
        FumbleRecoveryTouchdown => FumbleRecoveryTds.
        ReturnTouchdown => ReturnTds.
        RushingTwoPoints => RushingTwoPoints.
        ReceivingTwoPoints => ReceivingTwoPoints.
        FieldGoal => FieldGoalAttempts, FieldGoals; longest FieldGoalLong.
        FieldGoalInForties => FieldGoalAttempts, FieldGoals, FieldGoalsForties; longest FieldGoalLong.
        FieldGoalInFifties => FieldGoalAttempts, FieldGoals, FieldGoalsFifties; longest FieldGoalLong.
        FieldGoalInSixties => FieldGoalAttempts, FieldGoals, FieldGoalsSixties; longest FieldGoalLong.
        MissedFieldGoal => FieldGoalAttempts.
        ExtraPoint => ExtraPointAttempts, ExtraPoints.
        MissedExtraPoint => ExtraPointAttempts.
    }
    credits! { TeamStat:
        Punt => Punts.
        Foul => Penalties; sum PenaltyYards.
        Safety => Safeties.
        BlockedKick => BlockedKicks.
        ReturnedTry => ReturnedTries.
        DefenceTouchdown => DefenceTds.
        BlockedKickTouchdown => BlockedKickTds.
    }
    effects
};

impl Effect {
    /// The first of `counts` must be the first statistic that it changes.
    const fn new(counts: &[usize], sum: &[usize], longest: &[usize]) -> Self {
        // A few spans serve every credit, since a load stalls on a store that only overlaps it.
        let first = if let [first, ..] = counts { *first / 8 * 8 } else { 0 };
        let first = if first + SPAN > WIDTH { WIDTH - SPAN } else { first };
        Self {
            counts: marked(first, counts, [0, 1]),
            sums: marked(first, sum, [0, -1]),
            longest: marked(first, longest, [i16::MIN, i16::MAX]),
            first: first as u8,
        }
    }

    #[inline(always)]
    pub(super) fn apply(&self, stats: &mut [i16; SPAN], yards: i16) {
        let mut changed = *stats;
        for (at, stat) in changed.iter_mut().enumerate() {
            let added = stat.saturating_add(self.counts[at] | (self.sums[at] & yards));
            *stat = added.max(self.longest[at].min(yards));
        }
        *stats = changed;
    }
}

const fn marked(first: usize, mut stats: &[usize], [other, mark]: [i16; 2]) -> [i16; SPAN] {
    let mut span = [other; SPAN];
    while let [stat, rest @ ..] = stats {
        (span[*stat - first], stats) = (mark, rest);
    }
    span
}
