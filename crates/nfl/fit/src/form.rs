//! How far teams stray from their usual selves in one game.

use std::collections::BTreeMap;

use worldfan_football::Rules;
use worldfan_league::tables::cells::Call;
use worldfan_league::tables::{Form, Swing, TILT_UNIT, Tables, Traits};
use worldfan_league::{LeagueError, Team};

use crate::history::History;
use crate::huddles::Huddle;
use crate::moments::Moment;
use crate::probe::{Probe, ProbeLeague};
use crate::statistics::{Mean, probability, tilt_deviation};
use crate::tables::result_tilt;
use crate::untilt::LEVEL_PER_POINT;

/// A form that is well above the real one, so that its effect stands out from the games' noise.
const PROBE_LEVEL: u16 = 4000;
const PROBES: u64 = 64;
const GAMES: u64 = 192_000;
/// The games that it takes to believe half of what they show.
const PRIOR_GAMES: f64 = 30.0;

/// One trait in one team's game, from its odd plays and from its even ones. Their product is free
/// of the plays' own luck.
#[derive(Clone, Copy, Default)]
struct Halves {
    halves: [Mean; 2],
    count: usize,
}

impl Halves {
    fn add(&mut self, sum: f64, weight: f64) {
        self.halves[self.count % 2].merge(Mean { sum, weight }, 1.0);
        self.count += 1;
    }

    fn get(self) -> [f64; 2] {
        self.halves.map(Mean::get)
    }
}

#[derive(Clone, Copy, Default)]
struct Day {
    pass_rate: Halves,
    pace: Halves,
    /// Of runs, and of dropbacks.
    results: [Halves; 2],
}

type Days<'a> = BTreeMap<&'a str, [Option<((u16, Team), Day)>; 2]>;

fn day<'d, 'a>(days: &'d mut Days<'a>, moment: &Moment<'a>) -> &'d mut Day {
    let side = &mut days.entry(&moment.play.game_id).or_default()[moment.state.offence.index()];
    &mut side.get_or_insert(((moment.play.season, moment.offence()), Day::default())).1
}

/// The form of everything but the levels, from how real teams' games depart from the tables, and
/// the [adaptation](worldfan_league::tables::Texture::adaptation).
pub(crate) fn of_styles(tables: &Tables, moments: &[Moment], huddles: &[Huddle]) -> (Form, u16) {
    let mut days = Days::new();
    for moment in moments {
        let Some(call) = moment.call() else { continue };
        let (day, is_dropback) = (day(&mut days, moment), call != Call::Run);
        let expected = probability(tables.choices.dropback[moment.state.dropback_cell()]);
        day.pass_rate.add(f64::from(is_dropback) - expected, expected * (1.0 - expected));
        if let Some(tilt) = result_tilt(&tables.snaps.results, moment) {
            day.results[usize::from(is_dropback)].add(tilt, 1.0);
        }
    }
    for huddle in huddles {
        let Some(saved) = huddle.time_saved(&tables.timing) else { continue };
        day(&mut days, huddle.after).pace.add(saved.sum, saved.weight);
    }
    let air_edge = |day: &Day| {
        let [runs, dropbacks] = day.results.map(Halves::get);
        [dropbacks[0] - runs[0], dropbacks[1] - runs[1]]
    };
    let pass_rate = |day: &Day| day.pass_rate.get();
    let mut form = Form {
        pass_rate: swing(&days, pass_rate),
        pace: swing(&days, |day| day.pace.get()),
        air_edge: swing(&days, air_edge),
        ..Form::default()
    };
    // Two traits' covariance is half of what their sum's variance has beyond theirs.
    let sum = swing(&days, |day| [0, 1].map(|half| pass_rate(day)[half] + air_edge(day)[half]));
    let variance = |it: Swing| f64::from(it.own).powi(2) + f64::from(it.shared).powi(2);
    let [passing, air] = [form.pass_rate, form.air_edge].map(variance);
    let slope = (variance(sum) - passing - air) / 2.0 / air.max(1.0);
    let slope = slope.clamp(0.0, (passing / air.max(1.0)).sqrt().min(1.0));
    // What follows from the air edge is not drawn a second time.
    let left = (1.0 - slope * slope * air / passing.max(1.0)).max(0.0).sqrt();
    for deviation in [&mut form.pass_rate.own, &mut form.pass_rate.shared] {
        *deviation = (left * f64::from(*deviation)).round() as u16;
    }
    (form, (slope * f64::from(TILT_UNIT)).round() as u16)
}

/// Splits a trait's variance about each team's season into the team's part and the day's.
fn swing(days: &Days, halves: impl Fn(&Day) -> [f64; 2]) -> Swing {
    let whole = |day: &Day| halves(day).iter().sum::<f64>() / 2.0;
    let mut seasons: BTreeMap<(u16, Team), Mean> = BTreeMap::new();
    for (season, day) in days.values().flatten().flatten() {
        seasons.entry(*season).or_default().add(whole(day), 1.0);
    }
    // What the same team did in the season's other games.
    let usual = |(season, day): &((u16, Team), Day)| {
        let Mean { sum, weight } = seasons[season];
        (weight > 1.0).then(|| (sum - whole(day)) / (weight - 1.0))
    };
    let (mut own, mut shared) = (Mean::default(), Mean::default());
    for game in days.values() {
        let [Some(away), Some(home)] = game else { continue };
        let (Some(away_usual), Some(home_usual)) = (usual(away), usual(home)) else { continue };
        shared.add((whole(&away.1) - away_usual) * (whole(&home.1) - home_usual), 1.0);
        for (day, usual) in [(&away.1, away_usual), (&home.1, home_usual)] {
            let [odd, even] = halves(day);
            own.add(odd * even - whole(day) * usual, 0.5);
        }
    }
    let shared = shared.shrunk(0.0, PRIOR_GAMES).max(0.0);
    Swing {
        own: tilt_deviation(own.shrunk(0.0, PRIOR_GAMES) - shared),
        shared: tilt_deviation(shared),
    }
}

/// Adds the levels' form: as much as makes margins and totals spread about their means as far as
/// real ones do about the closing line.
pub(crate) fn with_levels(
    tables: &Tables,
    average: Traits,
    history: &History,
    moments: &[Moment],
) -> Result<Form, LeagueError> {
    let seasons = moments.iter().map(|moment| moment.play.season);
    let first_season = seasons.min().unwrap_or_default();
    let games: Vec<_> = (history.games.iter().filter(|game| game.season >= first_season))
        .filter_map(|game| {
            let (away, home) = (f64::from(game.away_score?), f64::from(game.home_score?));
            let misses = [home - away - game.spread_line?, home + away - game.total_line?];
            Some((Rules::nearest(game.season), game.spread_line?, misses))
        })
        .collect();
    if games.is_empty() {
        return Ok(tables.form);
    }
    let variances = |levels: [u16; 2]| -> Result<[f64; 2], LeagueError> {
        let mut tables = tables.clone();
        [tables.form.opposed_level, tables.form.shared_level] = levels;
        let league = ProbeLeague::new(&tables, moments)?;
        let probe = |number: u64| {
            let (rules, spread, _) = games[(number * games.len() as u64 / PROBES) as usize];
            let level = (spread * LEVEL_PER_POINT) as i16;
            let sides = [-1, 1].map(|sign| Traits { level: sign * i32::from(level), ..average });
            Probe { number, sides, rules, worlds: league.games(GAMES) / PROBES }
        };
        let means = league.means(&(0..PROBES).map(probe).collect::<Vec<_>>(), |[away, home]| {
            [home - away, home + away, (home - away).pow(2), (home + away).pow(2)]
        });
        let variance = |of: usize| means.iter().map(move |it| (it[of + 2] - it[of] * it[of], 1.0));
        Ok([0, 1].map(|of| variance(of).collect::<Mean>().get()))
    };
    let without = variances([0, 0])?;
    let added = |levels| variances(levels).map(|with| [with[0] - without[0], with[1] - without[1]]);
    let (opposed, shared) = (added([PROBE_LEVEL, 0])?, added([0, PROBE_LEVEL])?);
    let lacking = [0, 1].map(|of| {
        let real: Mean = games.iter().map(|(.., misses)| (misses[of] * misses[of], 1.0)).collect();
        real.shrunk(without[of], PRIOR_GAMES) - without[of]
    });
    // Variances add, so this is two linear equations in the two forms' squares.
    let cross = |left: [f64; 2], right: [f64; 2]| left[0] * right[1] - left[1] * right[0];
    let [opposed_level, shared_level] =
        [cross(lacking, shared), cross(opposed, lacking)].map(|part| {
            let square = (part / cross(opposed, shared)).clamp(0.0, 2.0);
            (square.sqrt() * f64::from(PROBE_LEVEL)).round() as u16
        });
    Ok(Form { opposed_level, shared_level, ..tables.form })
}
