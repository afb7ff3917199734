//! Every statistic of a box score. Storing, pricing, fantasy and reports follow from this list.

/// What a statistic measures, which decides how it is added up and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StatisticKind {
    /// What happens many times in a game, as carries do.
    Count,
    /// What happens a few times at most, as touchdowns do.
    Rare,
    /// Yards, added over plays.
    Yards,
    /// The yards of the longest play. Over games or players it is the greatest, and not the sum.
    Longest,
    /// One for the player whom it is true of in a game.
    Flag,
    /// Seconds of the game clock.
    Seconds,
}

macro_rules! statistics {
    (players { $($player:ident $a:literal $b:ident $c:literal $d:tt,)* } teams { $($team:tt)* }) => {
        statistics! { [$($player)*].len(); $($player $a $b $c $d,)* $($team)* }
    };
    ([$($player:ident)*].len(); $($name:ident $column:literal $kind:ident $label:literal $phrases:tt,)*) => {
        /// A column of the box score.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Statistic { $(#[doc = concat!($label, ": `", $column, "`.")] $name,)* }

        impl Statistic {
            /// The columns of a team's row, in order. Those of a player's row come first.
            pub const ALL: &[Self] = &[$(Self::$name,)*];
            /// The columns of a player's row, in order.
            pub const OF_PLAYERS: &[Self] = &[$(Self::$player,)*];
        }

        const FACTS: &[(&str, StatisticKind, &str, &[&str])] =
            &[$(($column, StatisticKind::$kind, $label, &$phrases),)*];
    };
}

// The variant, its stored column (nflverse's name, where it has one), its kind, its label, and the
// phrases that sportsbooks have for it besides the column's own words. The order is the stored one.
statistics! {
    players {
        Completions "completions" Count "Completions" ["passing completions"],
        Attempts "attempts" Count "Pass attempts" ["passing attempts"],
        PassingYards "passing_yards" Yards "Passing yards" [],
        PassingLong "passing_long" Longest "Longest completion" ["longest completion", "longest passing completion"],
        PassingTds "passing_tds" Rare "Passing touchdowns" [],
        Interceptions "passing_interceptions" Rare "Interceptions thrown" ["interceptions thrown"],
        Sacks "sacks_suffered" Rare "Sacks taken" ["sacks taken", "sacked"],
        SackYards "sack_yards_lost" Yards "Yards lost to sacks" [],
        PassingTwoPoints "passing_2pt_conversions" Rare "Two-point passes" [],
        Carries "carries" Count "Carries" ["rushing attempts"],
        RushingYards "rushing_yards" Yards "Rushing yards" [],
        RushingLong "rushing_long" Longest "Longest carry" ["longest carry"],
        RushingTds "rushing_tds" Rare "Rushing touchdowns" [],
        RushingTwoPoints "rushing_2pt_conversions" Rare "Two-point runs" [],
        Receptions "receptions" Count "Receptions" ["rec"],
        ReceivingYards "receiving_yards" Yards "Receiving yards" ["reception yards"],
        ReceivingLong "receiving_long" Longest "Longest reception" ["longest reception"],
        Targets "targets" Count "Targets" ["receiving targets"],
        ReceivingTds "receiving_tds" Rare "Receiving touchdowns" ["reception touchdowns"],
        ReceivingTwoPoints "receiving_2pt_conversions" Rare "Two-point catches" [],
        FumblesLost "fumbles_lost" Rare "Fumbles lost" [],
        FumbleRecoveryTds "fumble_recovery_tds" Rare "Fumble recovery touchdowns" [],
        ReturnTds "special_teams_tds" Rare "Return touchdowns" [],
        FirstTouchdown "first_td" Flag "First touchdown" [],
        FieldGoalAttempts "fg_att" Rare "Field goal attempts" [],
        FieldGoals "fg_made" Rare "Field goals" ["field goals"],
        FieldGoalsForties "fg_made_40_49" Rare "Field goals of 40-49 yards" [],
        FieldGoalsFifties "fg_made_50_59" Rare "Field goals of 50-59 yards" [],
        FieldGoalsSixties "fg_made_60_" Rare "Field goals of 60 yards or more" [],
        FieldGoalLong "fg_long" Longest "Longest field goal" ["longest field goal made"],
        ExtraPointAttempts "pat_att" Rare "Extra point attempts" [],
        ExtraPoints "pat_made" Rare "Extra points" ["extra points", "extra points made", "pat", "pats"],
    }
    teams {
        Points "points" Count "Points" [],
        Plays "plays" Count "Plays" [],
        TotalYards "total_yards" Yards "Total yards" [],
        NetPassingYards "net_passing_yards" Yards "Net passing yards" [],
        FirstDowns "first_downs" Count "First downs" [],
        ThirdDownAttempts "third_down_attempts" Count "Third downs" [],
        ThirdDownConversions "third_down_conversions" Count "Third downs converted" [],
        FourthDownAttempts "fourth_down_attempts" Rare "Fourth-down tries" [],
        FourthDownConversions "fourth_down_conversions" Rare "Fourth downs converted" [],
        Turnovers "turnovers" Rare "Turnovers" [],
        Punts "punts" Rare "Punts" [],
        Penalties "penalties" Count "Penalties" [],
        PenaltyYards "penalty_yards" Yards "Penalty yards" [],
        PossessionSeconds "possession_seconds" Seconds "Time of possession" [],
        DefenceSacks "def_sacks" Rare "Sacks made" ["dst sacks"],
        DefenceInterceptions "def_interceptions" Rare "Interceptions made" ["dst interceptions"],
        DefenceFumbleRecoveries "def_fumble_recoveries" Rare "Fumbles recovered" [],
        DefenceTds "def_tds" Rare "Defensive touchdowns" [],
        Safeties "def_safeties" Rare "Safeties" ["safety"],
        BlockedKicks "def_blocked_kicks" Rare "Kicks blocked" [],
        BlockedKickTds "def_blocked_kick_tds" Rare "Blocked-kick touchdowns" [],
        ReturnedTries "def_2pt_returns" Rare "Tries returned" [],
    }
}

impl Statistic {
    /// The statistic that is stored in a column.
    pub fn from_column(column: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|statistic| statistic.column() == column)
    }

    /// Its column in `players` and `teams`, such as `passing_yards`.
    pub const fn column(self) -> &'static str {
        FACTS[self as usize].0
    }

    /// What it measures.
    pub const fn kind(self) -> StatisticKind {
        FACTS[self as usize].1
    }

    /// Its name for people, such as `Passing yards`.
    pub const fn label(self) -> &'static str {
        FACTS[self as usize].2
    }

    /// What a bet may call it, besides the words of its column.
    pub const fn phrases(self) -> &'static [&'static str] {
        FACTS[self as usize].3
    }
}
