//! The columns that a game is stored in.

use worldfan_core::{Layout, LayoutError, Table};

use crate::Club;

macro_rules! columns {
    ($stat:ident, $names:ident: $($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum $stat { $($variant,)* }
        pub(super) const $names: &[&str] = &[$($name,)*];
    };
}

// Kept for each player and, separately, for each team. The names are nflverse's where it has one.
columns! { Stat, STAT_NAMES:
    Completions "completions",
    Attempts "attempts",
    PassingYards "passing_yards",
    PassingLong "passing_long",
    PassingTds "passing_tds",
    Interceptions "passing_interceptions",
    Sacks "sacks_suffered",
    SackYards "sack_yards_lost",
    PassingTwoPoints "passing_2pt_conversions",
    Carries "carries",
    RushingYards "rushing_yards",
    RushingLong "rushing_long",
    RushingTds "rushing_tds",
    RushingTwoPoints "rushing_2pt_conversions",
    Receptions "receptions",
    ReceivingYards "receiving_yards",
    ReceivingLong "receiving_long",
    Targets "targets",
    ReceivingTds "receiving_tds",
    ReceivingTwoPoints "receiving_2pt_conversions",
    FumblesLost "fumbles_lost",
    FumbleRecoveryTds "fumble_recovery_tds",
    ReturnTds "special_teams_tds",
    FirstTouchdown "first_td",
    FieldGoalAttempts "fg_att",
    FieldGoals "fg_made",
    FieldGoalsForties "fg_made_40_49",
    FieldGoalsFifties "fg_made_50_59",
    FieldGoalsSixties "fg_made_60_",
    FieldGoalLong "fg_long",
    ExtraPointAttempts "pat_att",
    ExtraPoints "pat_made",
}

columns! { TeamStat, TEAM_STAT_NAMES:
    Points "points",
    Plays "plays",
    TotalYards "total_yards",
    NetPassingYards "net_passing_yards",
    FirstDowns "first_downs",
    ThirdDownAttempts "third_down_attempts",
    ThirdDownConversions "third_down_conversions",
    FourthDownAttempts "fourth_down_attempts",
    FourthDownConversions "fourth_down_conversions",
    Turnovers "turnovers",
    Punts "punts",
    Penalties "penalties",
    PenaltyYards "penalty_yards",
    PossessionSeconds "possession_seconds",
    DefenceSacks "def_sacks",
    DefenceInterceptions "def_interceptions",
    DefenceFumbleRecoveries "def_fumble_recoveries",
    DefenceTds "def_tds",
    Safeties "def_safeties",
    BlockedKicks "def_blocked_kicks",
    BlockedKickTds "def_blocked_kick_tds",
    ReturnedTries "def_2pt_returns",
}

pub(super) const PERIOD_NAMES: [&str; 5] = ["q1", "q2", "q3", "q4", "ot"];
pub(super) const GAME_COLUMNS: usize = 5 + 2 * PERIOD_NAMES.len();
pub(super) const TEAM_COLUMNS: usize = STAT_NAMES.len() + TEAM_STAT_NAMES.len();
const POINTS_MAX: i32 = 127;

pub(crate) type Line = [i32; STAT_NAMES.len()];

pub(crate) fn layout(clubs: [&Club; 2]) -> Result<Layout, LayoutError> {
    let codes = clubs.map(|club| club.team().code());
    let mut games = Table::new("games", 1)
        .label("away_team", [codes[0]])
        .label("home_team", [codes[1]])
        .integer_with_histogram("away_score", 0..=POINTS_MAX)
        .integer_with_histogram("home_score", 0..=POINTS_MAX)
        .integer_with_histogram("margin", -POINTS_MAX..=POINTS_MAX)
        .integer_with_histogram("total", 0..=2 * POINTS_MAX)
        .boolean("overtime");
    for side in ["away", "home"] {
        for period in PERIOD_NAMES {
            games = games.integer(&format!("{side}_{period}"));
        }
    }

    let with_columns = |table, names: &[&str]| names.iter().copied().fold(table, Table::integer);
    let teams = with_columns(Table::new("teams", 2).label("team", codes), STAT_NAMES);
    let teams = with_columns(teams, TEAM_STAT_NAMES);

    let everyone = || {
        clubs.into_iter().flat_map(|club| club.players().iter().map(|player| (club.team(), player)))
    };
    let players = Table::new("players", everyone().count())
        .label("team", everyone().map(|(team, _)| team.code()))
        .label("player_id", everyone().map(|(_, player)| player.id()));
    Layout::new("game_id", [games, teams, with_columns(players, STAT_NAMES)])
}
