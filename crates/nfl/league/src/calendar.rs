//! How long each year's season is, and how many teams reach its playoffs.

/// The weeks of the regular season: 17, and 18 from 2021.
pub const fn regular_weeks(season: u16) -> u8 {
    if season >= 2021 { 18 } else { 17 }
}

/// The games that each team plays in the regular season, which has one bye.
pub const fn regular_games(season: u16) -> u8 {
    regular_weeks(season) - 1
}

/// The week of the Super Bowl, which nflverse counts as the fourth after the regular season.
pub const fn final_week(season: u16) -> u8 {
    regular_weeks(season) + 4
}

/// The teams of each conference that make the playoffs: 6, and 7 from 2020.
pub const fn playoff_seeds(season: u16) -> u8 {
    if season >= 2020 { 7 } else { 6 }
}
