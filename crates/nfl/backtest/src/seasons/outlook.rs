//! A team's season over many worlds, by our model or by its rival.

use worldfan_football::Team;
use worldfan_nflverse::Game;
use worldfan_season::{Format, Results, Score, Standings};

/// In how many worlds a team's season went each way.
#[derive(Clone, Debug, Default)]
pub(super) struct Outlook {
    pub(super) half_wins: Vec<u64>,
    pub(super) playoffs: u64,
}

impl Outlook {
    fn worlds(&self) -> f64 {
        self.half_wins.iter().sum::<u64>() as f64
    }

    /// The chance that the central 80% holds `half_wins`. Wins are whole, so each end of the
    /// interval takes in its last value only as often as makes the share exact.
    pub(super) fn coverage(&self, half_wins: usize) -> f64 {
        let below = |end| self.half_wins.iter().take(end).sum::<u64>() as f64 / self.worlds();
        let (low, high) = (below(half_wins), below(half_wins + 1));
        if low == high {
            return f64::from((0.1..=0.9).contains(&low));
        }
        (high.min(0.9) - low.max(0.1)).max(0.0) / (high - low)
    }

    pub(super) fn playoff_chance(&self) -> f64 {
        self.playoffs as f64 / self.worlds()
    }

    /// Half a world is added to each side, so that never and always have finite odds.
    pub(super) fn log_odds(&self) -> f64 {
        let made = self.playoffs as f64;
        libm::log((made + 0.5) / (self.worlds() - made + 0.5))
    }
}

pub(super) fn regular_season(
    schedule: &[Game],
    season: u16,
) -> impl Iterator<Item = &Game> + Clone {
    schedule.iter().filter(move |game| game.season == season && !game.is_playoff)
}

pub(super) fn results<'a>(games: impl Iterator<Item = &'a Game>) -> Results {
    let mut results = Results::new();
    for game in games {
        if let Some([away, home]) = game.scores() {
            results.add(game.away_team, game.home_team, Score::points(away, home));
        }
    }
    results
}

pub(super) fn is_seeded(standings: &Standings, format: Format, team: Team) -> bool {
    standings.conference_place(team).rank <= format.seeds()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlook_that_is_right_covers_exactly_four_in_five() {
        let outlook = Outlook { half_wins: vec![3, 0, 22, 0, 60, 0, 15], playoffs: 0 };
        let counts = outlook.half_wins.iter().enumerate();
        let covered: f64 = counts.map(|(wins, &count)| count as f64 * outlook.coverage(wins)).sum();
        assert!((covered - 80.0).abs() < 1e-9, "{covered}");
        // A tie that no world had, and more wins than any had.
        assert_eq!([0, 1, 3, 4, 9].map(|wins| outlook.coverage(wins)), [0.0, 0.0, 1.0, 1.0, 0.0]);
    }
}
