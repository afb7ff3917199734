//! A league's ratings in points, and its styles in percent.
#![expect(missing_docs, reason = "the fields are those of `--json`, which the manual describes")]

use serde::Serialize;
use worldfan_football::{Club, League, Player, Position, Style, Team};

use crate::sources::forecaster::{Horizon, Sources};
use crate::{InputError, LeagueDate};

/// Each part of a style is out of this.
const STYLE_UNIT: f64 = 32_768.0;

/// Every team's rating and style.
#[derive(Debug, Serialize)]
pub struct RatingsReport {
    #[serde(flatten)]
    pub league: LeagueDate,
    pub points: f64,
    pub home_edge: f64,
    pub rest_edge: f64,
    pub weekly_drift: f64,
    /// The strongest first.
    pub teams: Vec<TeamRating>,
    #[serde(skip)]
    pub notices: Vec<String>,
}

/// Points a game against an average team, and a style in percent against the league.
#[derive(Debug, Serialize)]
pub struct TeamRating {
    pub team: Team,
    pub strength: Figure,
    pub scoring: Figure,
    /// With the starting quarterback.
    pub offence: f64,
    pub defence: f64,
    pub this_week: f64,
    /// The starter first.
    pub quarterbacks: Vec<Quarterback>,
    pub pass_rate: Figure,
    pub pace: Figure,
    pub kicking: Figure,
    pub air_edge: Figure,
}

/// A quarterback, and the points a game that he adds.
#[derive(Debug, Serialize)]
pub struct Quarterback {
    pub player_id: String,
    pub player_name: String,
    pub value: Figure,
}

/// An estimate and its standard deviation.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figure {
    pub mean: f64,
    pub sd: f64,
}

impl RatingsReport {
    /// The ratings of the league, once it has learnt the schedule's newer results.
    pub fn of(sources: &Sources) -> Result<Self, InputError> {
        let mut forecaster = sources.open(None)?;
        forecaster.require_fit(forecaster.schedule.season, 0)?;
        let league = &forecaster.league(Horizon::Now)?;
        let clubs = Team::all().map(|team| league.club(team));
        let mut teams: Vec<_> = clubs.map(|club| TeamRating::new(club, league)).collect();
        teams.sort_by(|one, other| other.strength.mean.total_cmp(&one.strength.mean));
        let baseline = league.baseline();
        Ok(Self {
            league: league.into(),
            points: points(baseline.points),
            home_edge: points(baseline.home_edge),
            rest_edge: points(baseline.rest_edge),
            weekly_drift: points(baseline.weekly_drift),
            teams,
            notices: forecaster.notices(&[]),
        })
    }
}

impl TeamRating {
    fn new(club: &Club, league: &League) -> Self {
        let (rating, everyone) = (club.rating(), club.everyone());
        let offence = i32::from(rating.offence) + i32::from(club.quarterback().value);
        let defence = i32::from(rating.defence);
        let quarterbacks = everyone.filter(|player| player.position() == Position::Quarterback);
        let style = |part: fn(Style) -> i16, percent: f64| {
            let usual: f64 = Team::all().map(|it| f64::from(part(league.club(it).style()))).sum();
            let scaled = |tilt: f64| (100.0 * percent * tilt / STYLE_UNIT).round() / 100.0;
            Figure {
                mean: scaled(f64::from(part(club.style())) - usual / Team::COUNT as f64),
                sd: scaled(part(club.style_doubt()).into()),
            }
        };
        Self {
            team: club.team(),
            strength: Figure { mean: points(offence + defence), sd: points(club.strength_doubt()) },
            scoring: Figure { mean: points(offence - defence), sd: points(rating.scoring_doubt) },
            offence: points(offence),
            defence: points(defence),
            this_week: points(rating.this_week),
            quarterbacks: quarterbacks.map(Quarterback::new).collect(),
            // A tilt of one adds p(1 - p) to a chance p, and a sixth to a result's mean rank.
            pass_rate: style(|style| style.pass_rate, 100.0 * 0.5 * 0.5),
            pace: style(|style| style.pace, 100.0),
            kicking: style(|style| style.kicking, 100.0 * 0.75 * 0.25),
            air_edge: style(|style| style.air_edge, 100.0 / 6.0),
        }
    }
}

impl Quarterback {
    fn new(player: &Player) -> Self {
        let value = Figure { mean: points(player.value), sd: points(player.value_doubt) };
        Self { player_id: player.id().into(), player_name: player.name().into(), value }
    }
}

fn points(hundredths: impl Into<f64>) -> f64 {
    hundredths.into() / 100.0
}
