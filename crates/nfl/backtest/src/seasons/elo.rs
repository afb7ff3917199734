//! The rival: a plain Elo model, whose ratings follow the results within each world.

use worldfan_core::{MatchupSeed, Stream, StreamName, WorldRange};
use worldfan_fit::{Week, week_of};
use worldfan_football::Team;
use worldfan_nflverse::Game;
use worldfan_season::{Format, Score, Standings};

use super::outlook::{Outlook, is_seeded, regular_season, results};

const K: f64 = 20.0;
const HOME_EDGE: f64 = 48.0;
const KEPT_EACH_YEAR: f64 = 2.0 / 3.0;
const RATING_PER_POINT: f64 = 25.0;
const MARGIN_DEVIATION: f64 = 13.0;
const STREAM: StreamName = StreamName::new("elo");

/// Each team's rating above the average.
#[derive(Clone, Debug, PartialEq)]
struct Elo([f64; Team::COUNT]);

impl Elo {
    /// From every result before `now`. `schedule` is in the order of time.
    fn as_of(schedule: &[Game], now: Week) -> Self {
        let mut elo = Self([0.0; Team::COUNT]);
        let known = &schedule[..schedule.partition_point(|game| week_of(game) < now)];
        for season in known.chunk_by(|one, next| one.season == next.season) {
            for game in season {
                if let Some([away, home]) = game.scores() {
                    elo.learn(game, home - away);
                }
            }
            if season[0].season < now.0 {
                elo.0 = elo.0.map(|rating| rating * KEPT_EACH_YEAR);
            }
        }
        elo
    }

    fn home_lead(&self, game: &Game) -> f64 {
        let site = if game.is_neutral { 0.0 } else { HOME_EDGE };
        self.0[game.home_team.index()] - self.0[game.away_team.index()] + site
    }

    /// A wider margin counts for more, though less so for a favourite.
    fn learn(&mut self, game: &Game, margin: i32) {
        let (lead, sign) = (self.home_lead(game), f64::from(margin.signum()));
        let surprise = (sign + 1.0) / 2.0 - 1.0 / (1.0 + libm::exp10(-lead / 400.0));
        let width = libm::log(f64::from(margin.abs().max(1)) + 1.0);
        let shift = K * surprise * width * 2.2 / (2.2 + sign * lead / 1000.0);
        self.0[game.home_team.index()] += shift;
        self.0[game.away_team.index()] -= shift;
    }

    /// Never a tie.
    fn draw_margin(&self, game: &Game, stream: &mut Stream) -> i32 {
        let luck = f64::from(stream.bell()) / f64::from(Stream::BELL_DEVIATION);
        let margin = self.home_lead(game) / RATING_PER_POINT + MARGIN_DEVIATION * luck;
        margin.abs().ceil().max(1.0).copysign(margin) as i32
    }
}

/// Each team's outlook from before the week `now`, of whose later games it reads only the fixtures.
pub(super) fn outlooks(
    schedule: &[Game],
    now: Week,
    format: Format,
    seed: MatchupSeed,
    worlds: u64,
) -> Vec<Outlook> {
    let (played, coming): (Vec<_>, Vec<_>) =
        regular_season(schedule, now.0).partition(|game| game.week < now.1);
    let start = (Elo::as_of(schedule, now), results(played.into_iter()));
    let mut outlooks = vec![Outlook::default(); Team::COUNT];
    for seed in WorldRange::first(worlds).iter().map(|world| seed.world(world)) {
        let ((mut elo, mut results), mut stream) = (start.clone(), Stream::open(seed, STREAM));
        for game in &coming {
            let margin = elo.draw_margin(game, &mut stream);
            elo.learn(game, margin);
            results.add(game.away_team, game.home_team, Score::margin(margin));
        }
        let standings = Standings::new(&results, seed);
        for (team, outlook) in Team::all().zip(&mut outlooks) {
            let record = results.record(team);
            outlook.half_wins.resize(2 * record.games() as usize + 1, 0);
            outlook.half_wins[record.half_wins() as usize] += 1;
            outlook.playoffs += u64::from(is_seeded(&standings, format, team));
        }
    }
    outlooks
}

#[cfg(test)]
mod tests {
    use worldfan_core::{MatchupId, RunSeed};

    use super::*;

    const SCHEDULE: &str = "\
season,week,game_type,away_team,home_team,away_score,home_score
2040,1,REG,KC,BUF,10,20
2040,2,REG,KC,BUF,11,21
2040,3,REG,DET,PHI,13,23
2040,3,REG,KC,BUF,12,22
2040,4,REG,KC,BUF,14,24
2040,19,WC,KC,BUF,15,25
";

    fn schedule() -> Vec<Game> {
        let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
        std::fs::write(&file, SCHEDULE).unwrap();
        worldfan_nflverse::read_schedule(file.path()).unwrap()
    }

    #[test]
    fn a_rating_follows_a_result_and_loses_a_third_each_year() {
        let schedule = schedule();
        let bills = |now| Elo::as_of(&schedule, now).0["BUF".parse::<Team>().unwrap().index()];
        assert_eq!(bills((2040, 1)), 0.0);
        // A home win by 10 at a chance of 0.5686: 20 × 0.4314 × ln 11 × 2.2 / 2.248.
        assert!((bills((2040, 2)) - 20.245).abs() < 0.01, "{}", bills((2040, 2)));
        assert!((bills((2041, 1)) - bills((2040, 25)) * 2.0 / 3.0).abs() < 1e-9);
    }

    #[test]
    fn later_results_are_not_seen() {
        let mut schedule = schedule();
        let wins = |schedule: &[Game]| {
            let (format, seed) = (Format::of_season(2040).unwrap(), RunSeed::new(0));
            let outlooks =
                outlooks(schedule, (2040, 2), format, seed.matchup(MatchupId::new(0)), 50);
            Vec::from_iter(outlooks.into_iter().map(|outlook| outlook.half_wins))
        };
        let before = wins(&schedule);
        schedule[1..].iter_mut().for_each(|game| game.away_score = Some(99));
        assert_eq!(wins(&schedule), before);
        schedule[0].away_score = Some(99);
        assert_ne!(wins(&schedule), before);
    }
}
