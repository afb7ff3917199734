//! Seasons and weeks, as every kind of file writes them.

use std::ops::RangeInclusive;

pub(crate) const SEASONS: RangeInclusive<u16> = 1920..=2998;
pub(crate) const WEEKS: RangeInclusive<u8> = 1..=25;

/// Whether each word of `game_type` or `season_type` means the playoffs.
pub(crate) const GAME_TYPES: &[(&str, bool)] =
    &[("REG", false), ("POST", true), ("WC", true), ("DIV", true), ("CON", true), ("SB", true)];

/// For files that do not say. The regular season gained its 18th week in 2021.
pub(crate) fn is_playoff_week(season: u16, week: u8) -> bool {
    week > if season >= 2021 { 18 } else { 17 }
}
