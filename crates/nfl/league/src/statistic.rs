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

/// A figure that can be priced, scored and reported: a stored column, or a weighted sum of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formula {
    /// Its name in legs and scoring files, such as `scrimmage_yards`.
    pub name: &'static str,
    /// What it measures. One that is `Longest` is the greatest of its terms, and not their sum.
    pub kind: StatisticKind,
    /// Its weights and columns.
    pub terms: &'static [(i64, Statistic)],
    /// What a bet may call it, besides the words of its name.
    pub phrases: &'static [&'static str],
    /// Whether a player has it. Every team does.
    pub is_of_players: bool,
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

        const LABELS: &[&str] = &[$($label,)*];
        const COLUMNS: &[Formula] = &[$(Formula {
            is_of_players: Statistic::$name.is_of_players(),
            ..Formula::new($column, StatisticKind::$kind, &[(1, Statistic::$name)], &$phrases)
        },)*];
    };
}

// The variant, its stored column (nflverse's name, where it has one), its kind, its label, and the
// phrases that sportsbooks have for it besides the column's own words. The order is the stored one.
// A team's column scores for a fantasy defence if its name starts with `def_`.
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

/// The figures that are worked out from several columns: the name, kind, terms and phrases of each.
#[rustfmt::skip]
const SUMS: &[Formula] = {
    use {Statistic::*, StatisticKind::*};
    &[
        Formula::TOUCHDOWNS_SCORED,
        Formula::new("defence_touchdowns", Rare, &[(1, DefenceTds), (1, BlockedKickTds)], &[]).of_teams(),
        Formula::new("dst_touchdowns", Rare, &[(1, DefenceTds), (1, BlockedKickTds), (1, ReturnTds)], &[]).of_teams(),
        Formula::new("scrimmage_yards", Yards, &[(1, RushingYards), (1, ReceivingYards)], &["yards from scrimmage", "rush rec yards", "rush reception yards"]),
        Formula::new("rush_rec_tds", Rare, &[(1, RushingTds), (1, ReceivingTds)], &["rush reception tds"]),
        Formula::new("pass_rush_yards", Yards, &[(1, PassingYards), (1, RushingYards)], &[]),
        Formula::new("pass_rush_rec_yards", Yards, &[(1, PassingYards), (1, RushingYards), (1, ReceivingYards)], &["pass rush reception yards"]),
        Formula::new("pass_rush_rec_tds", Rare, &[(1, PassingTds), (1, RushingTds), (1, ReceivingTds)], &["pass rush reception tds"]),
        Formula::new("kicking_points", Count, &[(3, FieldGoals), (1, ExtraPoints)], &["kick points"]),
        Formula::new("longest_play", Longest, &[(1, RushingLong), (1, ReceivingLong)], &["longest play from scrimmage"]),
        Formula::new("2pt_conversions", Rare, &[(1, RushingTwoPoints), (1, ReceivingTwoPoints)], &["two point conversions"]),
        Formula::new("incompletions", Count, &[(1, Attempts), (-1, Completions)], &[]),
        Formula::new("fg_made_0_39", Rare, &[(1, FieldGoals), (-1, FieldGoalsForties), (-1, FieldGoalsFifties), (-1, FieldGoalsSixties)], &[]),
        Formula::new("fg_missed", Rare, &[(1, FieldGoalAttempts), (-1, FieldGoals)], &[]),
        Formula::new("pat_missed", Rare, &[(1, ExtraPointAttempts), (-1, ExtraPoints)], &[]),
    ]
};

impl Formula {
    /// Touchdowns that were scored, and so none that were thrown. A team's include its defence's.
    #[rustfmt::skip]
    pub const TOUCHDOWNS_SCORED: Self = {
        use Statistic::*;
        let terms = &[(1, RushingTds), (1, ReceivingTds), (1, ReturnTds), (1, FumbleRecoveryTds), (1, DefenceTds), (1, BlockedKickTds)];
        Self::new("touchdowns", StatisticKind::Rare, terms, &["tds_over"])
    };

    /// A figure of players and of teams.
    pub const fn new(
        name: &'static str,
        kind: StatisticKind,
        terms: &'static [(i64, Statistic)],
        phrases: &'static [&'static str],
    ) -> Self {
        Self { name, kind, terms, phrases, is_of_players: true }
    }

    /// Makes it a figure that only a team has.
    #[must_use]
    pub const fn of_teams(self) -> Self {
        Self { is_of_players: false, ..self }
    }

    /// Every column, in order, and then every sum.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        COLUMNS.iter().chain(SUMS)
    }

    /// Whether its value in one row is the sum of its terms, and not the greatest of them.
    pub fn is_sum(&self) -> bool {
        self.terms.len() == 1 || self.kind != StatisticKind::Longest
    }

    /// The terms that a player's row has.
    pub fn player_terms(&self) -> impl Iterator<Item = (i64, Statistic)> + use<> {
        self.terms.iter().copied().filter(|(_, statistic)| statistic.is_of_players())
    }
}

impl Statistic {
    /// The statistic that is stored in a column.
    pub fn from_column(column: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|statistic| statistic.column() == column)
    }

    /// Its column in `players` and `teams`, such as `passing_yards`.
    pub const fn column(self) -> &'static str {
        self.formula().name
    }

    /// What it measures.
    pub const fn kind(self) -> StatisticKind {
        self.formula().kind
    }

    /// Its name for people, such as `Passing yards`.
    pub const fn label(self) -> &'static str {
        LABELS[self as usize]
    }

    /// The figure that is this column alone.
    pub const fn formula(self) -> Formula {
        COLUMNS[self as usize]
    }

    /// Whether a player's row has it.
    pub const fn is_of_players(self) -> bool {
        (self as usize) < Self::OF_PLAYERS.len()
    }

    /// What each one adds to its team's score. A pass that scores counts for its receiver alone.
    pub const fn points(self) -> i32 {
        use Statistic::*;
        match self {
            RushingTds | ReceivingTds | FumbleRecoveryTds | ReturnTds => 6,
            DefenceTds | BlockedKickTds => 6,
            FieldGoals => 3,
            RushingTwoPoints | ReceivingTwoPoints | Safeties | ReturnedTries => 2,
            ExtraPoints => 1,
            _ => 0,
        }
    }
}
