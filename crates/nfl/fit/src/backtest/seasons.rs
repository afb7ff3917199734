//! Walk-forward forecasts of whole seasons, beside a plain Elo model's.

mod elo;
mod tables;

use worldfan_core::{Model, Tally, WorldId};
use worldfan_football::{League, Team};
use worldfan_nflverse::Game;
use worldfan_season::{Format, Odds, Results, Score, Season, Standings};

use super::trial::Trial;
use super::{Report, span};
use crate::FitError;

/// Each season is forecast from before these.
const WEEKS: [u8; 4] = [1, 6, 10, 14];

/// One team's season, as it went and as it was forecast from one week.
struct Case {
    season: u16,
    week: u8,
    half_wins: usize,
    made_playoffs: bool,
    ours: Outlook,
    elo: Outlook,
}

/// There are few dates, and models' scores are near, so each needs many worlds.
fn worlds(trial: &Trial) -> u64 {
    trial.worlds.div_ceil(2)
}

/// In how many worlds a team's season went each way.
#[derive(Clone, Debug, Default)]
struct Outlook {
    half_wins: Vec<u64>,
    playoffs: u64,
}

pub(super) fn score(trial: &Trial, report: &mut Report) -> Result<(), FitError> {
    let schedule = &trial.walk.archive.schedule;
    let is_whole = |season: &u16| is_whole(schedule, *season);
    let (whole, partial): (Vec<_>, Vec<_>) = trial.walk.seasons().into_iter().partition(is_whole);
    if !partial.is_empty() {
        let cause = "not a finished regular season of all 32 teams";
        report.notices.push(format!("seasons: left out {}: {cause}", span(&partial)));
    }
    let is_wanted = |(season, week)| whole.contains(&season) && WEEKS.contains(&week);
    let mut cases = Vec::new();
    for date in trial.walk.each_week_where(is_wanted, |step| Ok(forecast(trial, step.league)))? {
        match date {
            Ok(teams) => cases.extend(teams),
            Err(cause) => report.notices.push(format!("seasons: {cause}")),
        }
    }
    if !cases.is_empty() {
        report.tables.extend(tables::all(&cases, worlds(trial)));
    }
    Ok(())
}

fn regular_season(schedule: &[Game], season: u16) -> impl Iterator<Item = &Game> + Clone {
    schedule.iter().filter(move |game| game.season == season && !game.is_playoff)
}

fn is_whole(schedule: &[Game], season: u16) -> bool {
    let games = regular_season(schedule, season);
    let plays = |team| games.clone().any(|game| [game.away_team, game.home_team].contains(&team));
    Team::all().all(plays) && games.clone().all(|game| game.home_score.is_some())
}

fn results<'a>(games: impl Iterator<Item = &'a Game>) -> Results {
    let mut results = Results::new();
    for game in games {
        if let (Some(away), Some(home)) = (game.away_score, game.home_score) {
            results.add(game.away_team, game.home_team, Score::points(away, home));
        }
    }
    results
}

/// Every team's case from the league's week, or why its season cannot be played.
fn forecast(trial: &Trial, league: &League) -> Result<Vec<Case>, String> {
    let (year, week, worlds) = (league.season(), league.week(), worlds(trial));
    let season = Season::builder(league).build();
    let season = season.map_err(|cause| format!("left out week {week} of {year}: {cause}"))?;
    let mut odds = Odds::new(&season);
    trial.play(&season, worlds, |world, values| odds.add(world, values));

    let (schedule, seed) = (&trial.walk.archive.schedule, trial.seed.matchup(season.matchup_id()));
    let elo = elo::outlooks(schedule, (year, week), season.format(), seed, worlds);
    let real = results(regular_season(schedule, year));
    let standings = Standings::new(&real, seed.world(WorldId::new(0)));
    let case = |(team, elo)| Case {
        season: year,
        week,
        half_wins: real.record(team).half_wins() as usize,
        made_playoffs: is_seeded(&standings, season.format(), team),
        ours: Outlook {
            half_wins: odds.team(team).half_wins().into(),
            playoffs: odds.team(team).playoffs(),
        },
        elo,
    };
    Ok(Team::all().zip(elo).map(case).collect())
}

fn is_seeded(standings: &Standings, format: Format, team: Team) -> bool {
    standings.conference_place(team).rank <= format.seeds()
}

impl Outlook {
    fn worlds(&self) -> f64 {
        self.half_wins.iter().sum::<u64>() as f64
    }

    /// The chance that the central 80% holds `half_wins`. Wins are whole, so each end of the
    /// interval takes in its last value only as often as makes the share exact.
    fn coverage(&self, half_wins: usize) -> f64 {
        let below = |end| self.half_wins.iter().take(end).sum::<u64>() as f64 / self.worlds();
        let (low, high) = (below(half_wins), below(half_wins + 1));
        if low == high {
            return f64::from((0.1..=0.9).contains(&low));
        }
        (high.min(0.9) - low.max(0.1)).max(0.0) / (high - low)
    }

    fn playoff_chance(&self) -> f64 {
        self.playoffs as f64 / self.worlds()
    }

    /// Half a world is added to each side, so that never and always have finite odds.
    fn log_odds(&self) -> f64 {
        let made = self.playoffs as f64;
        libm::log((made + 0.5) / (self.worlds() - made + 0.5))
    }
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
