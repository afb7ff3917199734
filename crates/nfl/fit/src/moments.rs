//! Real plays, restated in the model's own terms.

use std::collections::BTreeMap;
use std::path::Path;

use worldfan_football::Rules;
use worldfan_football::state::{LastPlay, Phase, State};
use worldfan_league::tables::cells::Call;
use worldfan_league::tables::{FoulTiming, SnapKind, Takeover};
use worldfan_league::{Side, Team};
use worldfan_nflverse::{Play, PlayType};

use crate::FitError;
use crate::history::History;
use crate::statistics::decay;

/// Weeks from one season's start to the next, as far as the age of a play goes.
const SEASON_WEEKS: f64 = 22.0;

/// About one week of games.
const SNAPS_MIN: usize = 1500;

/// Words that show that the ball was snapped before the flag.
const PLAY_WORDS: [&str; 8] =
    [" pass ", " for ", "sacked", "punts", "field goal is", "extra point is", "ATTEMPT", "spiked"];

/// What was done with the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    /// A run, pass, kneel or spike. An interception is an incompletion.
    Snap(SnapKind, i16),
    Punt,
    FieldGoal,
    Kickoff,
    ExtraPoint,
    TwoPoint,
    /// A foul that stopped the snap or wiped out the play.
    NoPlay,
}

/// A timeout taken after a play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeout {
    pub(crate) side: Side,
    /// The clock then; `None` for a lost challenge.
    pub(crate) clock: Option<i16>,
}

/// One real play.
pub(crate) struct Moment<'a> {
    pub(crate) play: &'a Play,
    pub(crate) action: Action,
    /// The state at the snap.
    pub(crate) state: State,
    /// The state at the next snap, if the same half has one.
    pub(crate) next: Option<State>,
    /// The first timeout before that snap.
    pub(crate) timeout: Option<Timeout>,
    /// Seasons from the play to the league's date.
    pub(crate) age: f64,
    /// Whole seasons from its season to the newest one with plays.
    pub(crate) seasons_back: usize,
}

/// Every usable play, game by game and in order.
pub(crate) fn moments(history: &History) -> Vec<Moment<'_>> {
    let newest =
        history.plays.iter().map(|play| (play.season, play.week)).max().unwrap_or_default();
    let mut moments: Vec<Moment> = Vec::with_capacity(history.plays.len());
    for game in history.plays.chunk_by(|left, right| left.game_id == right.game_id) {
        let first = moments.len();
        for play in game {
            let mut moment = Moment::new(play, newest);
            if let Some(previous) = moments[first..].last_mut() {
                moment.iter_mut().for_each(|moment| previous.lead_into(&mut moment.state));
                previous.follow_with(play, moment.as_ref());
            }
            moments.extend(moment);
        }
    }
    moments
}

/// The history's moments, if tables can be fitted to them.
pub(crate) fn enough<'a>(history: &'a History, folder: &Path) -> Result<Vec<Moment<'a>>, FitError> {
    let moments = moments(history);
    match moments.iter().filter(|moment| moment.call().is_some()).count() {
        SNAPS_MIN.. => Ok(moments),
        found => Err(FitError::TooFewPlays { folder: folder.into(), found, needed: SNAPS_MIN }),
    }
}

/// Gives the points by which a play's offence was favoured at the close, or zero if that is unknown.
pub(crate) fn closing_edges(history: &History) -> impl Fn(&Moment) -> f64 {
    let spreads: BTreeMap<&str, f64> =
        history.games.iter().filter_map(|game| Some((&*game.game_id, game.spread_line?))).collect();
    move |moment| {
        let spread = spreads.get(&*moment.play.game_id).copied().unwrap_or(0.0);
        moment.state.offence.of([-spread, spread])
    }
}

impl<'a> Moment<'a> {
    fn new(play: &'a Play, (season, week): (u16, u8)) -> Option<Self> {
        let action = action(play)?;
        let seasons_back = usize::from(season - play.season);
        let challenge =
            play.timeout_team.map(|team| Timeout { side: side(play, team), clock: None });
        Some(Self {
            play,
            action,
            state: state(play, action)?,
            next: None,
            timeout: challenge,
            age: seasons_back as f64 + (f64::from(week) - f64::from(play.week)) / SEASON_WEEKS,
            seasons_back,
        })
    }

    /// Gives the next play's state what its row does not say.
    fn lead_into(&self, next: &mut State) {
        let state = &self.state;
        let keeps_ball = next.offence == state.offence && next.phase != Phase::Kickoff;
        if keeps_ball && matches!(self.action, Action::Snap(SnapKind::Run, _)) {
            next.last_play = LastPlay::Run;
        }
        next.had_chance = state.had_chance;
        next.had_chance[state.offence.index()] |=
            state.is_overtime() && state.phase != Phase::Kickoff && !keeps_ball;
    }

    fn follow_with(&mut self, row: &Play, next: Option<&Moment>) {
        let half = |period: i16| (period + 1) / 2;
        if let Some(next) = next {
            self.next = (half(next.state.period) == half(self.state.period)).then_some(next.state);
        } else if let (None, Some(team)) = (self.timeout, row.timeout_team) {
            let clock = row
                .quarter_seconds_remaining
                .filter(|_| row.qtr == self.state.period.into())
                .map(small);
            self.timeout = Some(Timeout { side: side(row, team), clock });
        }
    }

    pub(crate) fn weight(&self, half_life: f64) -> f64 {
        decay(self.age, half_life)
    }

    /// The team that snapped or kicked the ball.
    pub(crate) fn offence(&self) -> Team {
        [self.play.away_team, self.play.home_team][self.state.offence.index()]
    }

    pub(crate) fn defence(&self) -> Team {
        [self.play.home_team, self.play.away_team][self.state.offence.index()]
    }

    /// The call, for a run or pass that was meant to gain ground.
    pub(crate) fn call(&self) -> Option<Call> {
        match self.action {
            Action::Snap(SnapKind::Kneel | SnapKind::Spike, _) => None,
            Action::Snap(SnapKind::Run, _) => Some(Call::Run),
            Action::Snap(SnapKind::Scramble, _) => Some(Call::Scramble),
            Action::Snap(..) => Some(Call::Pass),
            _ => None,
        }
    }

    /// Whether it was a down that counted.
    pub(crate) fn is_down(&self) -> bool {
        matches!(self.action, Action::Snap(..) | Action::Punt | Action::FieldGoal)
    }

    /// When the foul on a play came.
    pub(crate) fn foul_timing(&self) -> FoulTiming {
        let name = self.play.penalty_type.as_deref().unwrap_or_default();
        let before_flag = self.play.desc.split("PENALTY").next().unwrap_or_default();
        match self.action {
            Action::NoPlay if name == "Defensive Pass Interference" => FoulTiming::AtSpot,
            Action::NoPlay if PLAY_WORDS.iter().any(|word| before_flag.contains(word)) => {
                FoulTiming::Live
            }
            Action::NoPlay => FoulTiming::BeforeSnap,
            Action::Snap(..) if name == "Intentional Grounding" => FoulTiming::Grounding,
            _ => FoulTiming::of_standing(name),
        }
    }

    pub(crate) fn is_offensive_touchdown(&self) -> bool {
        matches!(self.action, Action::Snap(_, gain) if gain >= self.state.yards_to_goal)
    }

    pub(crate) fn mentions(&self, words: &str) -> bool {
        self.play.desc.contains(words)
    }

    /// What came of a ball that was kicked or came loose `spot` yards from goal, before any
    /// penalty. `None` if the half ended first.
    pub(crate) fn takeover(&self, spot: i16) -> Option<Takeover> {
        let (play, offence) = (self.play, self.state.offence);
        if play.touchdown {
            let is_own = play.td_team? == self.offence();
            return Some(if is_own { Takeover::Retained(spot) } else { Takeover::Touchdown });
        }
        let next = self.next?;
        if play.safety {
            let is_own = next.offence == offence;
            return Some(if is_own { Takeover::OwnSafety } else { Takeover::ReturnerSafety });
        }
        if next.phase != Phase::Scrimmage {
            return None;
        }
        let walked = play.penalty_yards.filter(|_| play.penalty).map_or(0, small);
        let is_on_holder = play.penalty_team.is_some_and(|team| side(play, team) == next.offence);
        let dead_at = next.yards_to_goal + if is_on_holder { -walked } else { walked };
        Some(if next.offence == offence {
            Takeover::Retained(spot - dead_at)
        } else if play.touchback {
            Takeover::Touchback
        } else {
            Takeover::At(spot - (100 - dead_at))
        })
    }
}

/// A number of a row, in the model's 16 bits with room for sums. No real one is cut.
pub(crate) fn small(number: i32) -> i16 {
    number.clamp(-999, 999) as i16
}

fn side(play: &Play, team: Team) -> Side {
    if team == play.home_team { Side::Home } else { Side::Away }
}

fn action(play: &Play) -> Option<Action> {
    let gain = play.yards_gained.map_or(0, small);
    Some(match play.play_type {
        PlayType::Pass | PlayType::Run if play.two_point_attempt => Action::TwoPoint,
        PlayType::Run if play.qb_scramble => Action::Snap(SnapKind::Scramble, gain),
        PlayType::Run => Action::Snap(SnapKind::Run, gain),
        PlayType::Pass if play.sack => Action::Snap(SnapKind::Sack, gain),
        PlayType::Pass if play.complete_pass => Action::Snap(SnapKind::Catch, gain),
        PlayType::Pass if play.receiver_player_id.is_none() => Action::Snap(SnapKind::Throwaway, 0),
        PlayType::Pass => Action::Snap(SnapKind::Incompletion, 0),
        PlayType::QbKneel => Action::Snap(SnapKind::Kneel, gain),
        PlayType::QbSpike => Action::Snap(SnapKind::Spike, 0),
        PlayType::Punt => Action::Punt,
        PlayType::FieldGoal => Action::FieldGoal,
        PlayType::Kickoff => Action::Kickoff,
        PlayType::ExtraPoint => Action::ExtraPoint,
        // With no down it is a try, unless the ball was kicked off.
        PlayType::NoPlay
            if play.penalty && (play.down.is_some() || !play.desc.contains(" kicks ")) =>
        {
            Action::NoPlay
        }
        _ => return None,
    })
}

fn state(play: &Play, action: Action) -> Option<State> {
    let rules = Rules::nearest(play.season).playoff(play.is_playoff);
    let holder = side(play, play.posteam?);
    let mut state = State::opening(rules, holder);
    state.set_time(small(play.qtr).max(1), small(play.quarter_seconds_remaining?));
    state.score[holder.index()] = small(play.posteam_score?);
    state.score[holder.other().index()] = small(play.defteam_score?);
    for (side, left) in [
        (holder, play.posteam_timeouts_remaining),
        (holder.other(), play.defteam_timeouts_remaining),
    ] {
        state.timeouts[side.index()] = left.unwrap_or(0).clamp(0, 3) as i16;
    }
    let spot = play.yardline_100.map(small).filter(|spot| (1..=99).contains(spot))?;
    match (action, play.down) {
        // nflverse gives a kickoff to the receivers, and the model to the kickers.
        (Action::Kickoff, _) => state.yards_to_goal = 100 - spot,
        (Action::ExtraPoint | Action::TwoPoint, _) | (Action::NoPlay, None) => {
            (state.phase, state.offence, state.yards_to_goal) = (Phase::Try, holder, spot);
        }
        (_, down) => {
            (state.phase, state.offence, state.yards_to_goal) = (Phase::Scrimmage, holder, spot);
            state.down = down.map(small).filter(|down| (1..=4).contains(down))?;
            state.distance = small(play.ydstogo?).clamp(1, spot);
        }
    }
    Some(state)
}
