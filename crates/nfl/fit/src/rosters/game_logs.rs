//! Recent plays, counted by team, game and player.

use std::collections::BTreeMap;
use std::ops::Range;

use worldfan_league::{Team, Touch};
use worldfan_nflverse::{Play, PlayType, RosterStatus};

use super::snaps;
use crate::history::History;
use crate::moments::small;
use crate::statistics::{decay, ratio};

/// Seasons counted, back from the latest that has plays.
const SEASON_COUNT: u16 = 4;
/// With this many dropbacks in a game, a player was a quarterback in it.
pub(crate) const QUARTERBACK_DROPBACKS: f64 = 3.0;
/// In games that he played, of the share by which a player counts as competition.
const COMPETITION_HALF_LIFE: f64 = 6.0;
/// In yards, in 2020-2022, of the kinds of touch that differ by their length.
const MEAN_GAINS: ByKind = [3.0, 16.9, 0.0, 0.0, 4.0, 12.1, 30.1, 0.0, 0.0];

/// A count or weight for each [`Touch`].
pub(super) type ByKind = [f64; Touch::COUNT];
/// A count or share for each [`Family`].
pub(super) type ByFamily = [f64; Family::ALL.len()];

/// The kinds of touch that share one depth order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Carries,
    Targets,
    Returns,
}

impl Family {
    pub(super) const ALL: [Self; 3] = [Self::Carries, Self::Targets, Self::Returns];

    pub(super) fn kinds(self) -> Range<usize> {
        match self {
            Self::Carries => Touch::Carry as usize..Touch::MissedTarget as usize,
            Self::Targets => Touch::MissedTarget as usize..Touch::Return as usize,
            Self::Returns => Touch::Return as usize..Touch::COUNT,
        }
    }

    pub(super) fn total(self, counts: &ByKind) -> f64 {
        counts[self.kinds()].iter().sum()
    }
}

/// What one player did in one game.
#[derive(Clone, Copy, Default)]
pub(super) struct StatLine {
    pub(super) touches: ByKind,
    /// Passes, sacks and scrambles.
    pub(super) dropbacks: f64,
    /// Field goals and tries.
    pub(super) kicks: f64,
    /// Of his team's snaps on offence, where they were counted.
    pub(super) snap_share: Option<f64>,
}

impl StatLine {
    /// A game gives everyone the same yards for a kind of touch, yet backs' short catches are shorter
    /// than receivers'. So what a touch gains beyond its kind's mean counts as part of a longer one.
    fn add(&mut self, kind: Touch, gain: i32) {
        self.touches[kind as usize] += 1.0;
        let (shorter, longer) = match kind {
            Touch::Carry | Touch::LongCarry => (Touch::Carry, Touch::LongCarry),
            Touch::ShortCatch => (Touch::ShortCatch, Touch::MediumCatch),
            Touch::MediumCatch | Touch::LongCatch => (Touch::MediumCatch, Touch::LongCatch),
            _ => return,
        };
        let mean = |kind: Touch| MEAN_GAINS[kind as usize];
        let part = (f64::from(gain) - mean(kind)) / (mean(longer) - mean(shorter));
        self.touches[shorter as usize] -= part;
        self.touches[longer as usize] += part;
    }
}

/// One team's side of one game.
pub(super) struct TeamGame<'a> {
    pub(super) season: u16,
    pub(super) week: u8,
    pub(super) team: Team,
    /// Everyone known to have played: who touched the ball, or was active on that week's roster.
    pub(super) lines: BTreeMap<&'a str, StatLine>,
    pub(super) has_roster: bool,
    pub(super) totals: ByFamily,
    /// The team's totals without its quarterbacks'.
    pub(super) skill_totals: ByFamily,
    /// The sum of the usual shares of those who played: under 1 when regulars were missing.
    pub(super) competition: ByFamily,
    /// Who dropped back first.
    pub(super) starter: Option<&'a str>,
    /// Who dropped back the most.
    pub(super) quarterback: Option<&'a str>,
}

impl<'a> TeamGame<'a> {
    fn new((season, week, team): (u16, u8, Team)) -> Self {
        let (lines, totals, skill_totals, competition) = Default::default();
        let (has_roster, starter, quarterback) = (false, None, None);
        Self {
            season,
            week,
            team,
            lines,
            has_roster,
            totals,
            skill_totals,
            competition,
            starter,
            quarterback,
        }
    }

    fn skill_lines(&self) -> impl Iterator<Item = (&'a str, &StatLine)> {
        let lines = self.lines.iter().map(|(id, line)| (*id, line));
        lines.filter(|(_, line)| line.dropbacks < QUARTERBACK_DROPBACKS)
    }

    /// Works out what follows from the lines. `usual` has each player's touches and his teams' in
    /// the games so far, and takes this one's.
    fn finish(&mut self, usual: &mut BTreeMap<&'a str, [ByFamily; 2]>) {
        self.totals =
            Family::ALL.map(|it| self.lines.values().map(|line| it.total(&line.touches)).sum());
        self.skill_totals =
            Family::ALL.map(|it| self.skill_lines().map(|(_, line)| it.total(&line.touches)).sum());
        let passers = self.lines.iter().filter(|(_, line)| line.dropbacks > 0.0);
        self.quarterback =
            passers.max_by(|a, b| a.1.dropbacks.total_cmp(&b.1.dropbacks)).map(|it| *it.0);
        let (kept, mut competition) = (decay(1.0, COMPETITION_HALF_LIFE), ByFamily::default());
        for (id, line) in self.skill_lines() {
            let [own, all] = usual.entry(id).or_default();
            for (index, family) in Family::ALL.into_iter().enumerate() {
                own[index] = kept * own[index] + family.total(&line.touches);
                all[index] = kept * all[index] + self.skill_totals[index];
                competition[index] += ratio(own[index], all[index]);
            }
        }
        self.competition = competition;
    }
}

pub(super) struct GameLogs<'a> {
    pub(super) season: u16,
    week: u8,
    /// The plays counted.
    pub(super) plays: Vec<&'a Play>,
    /// Oldest first.
    pub(super) games: Vec<TeamGame<'a>>,
    /// Each player's places in `games`, oldest first.
    careers: BTreeMap<&'a str, Vec<usize>>,
}

impl<'a> GameLogs<'a> {
    pub(super) fn new(history: &'a History) -> Self {
        let latest = history.plays.iter().map(|play| play.season).max().unwrap_or(0);
        let plays: Vec<_> =
            history.plays.iter().filter(|play| latest - play.season < SEASON_COUNT).collect();
        let mut sides = BTreeMap::new();
        for play in &plays {
            credit(play, |team, id, add| {
                let key = (play.season, play.week, team);
                let game = sides.entry(key).or_insert_with(|| TeamGame::new(key));
                let line = game.lines.entry(id).or_default();
                add(line);
                game.starter = game.starter.or((line.dropbacks > 0.0).then_some(id));
            });
        }
        for entry in &history.rosters {
            if entry.status == RosterStatus::Active
                && entry.position.is_some()
                && let Some(id) = &entry.gsis_id
                && let Some(game) = sides.get_mut(&(entry.season, entry.week, entry.team))
            {
                game.has_roster = true;
                game.lines.entry(id).or_default();
            }
        }
        snaps::credit(history, latest.saturating_sub(SEASON_COUNT - 1), |key, id, share| {
            if let Some(line) = sides.get_mut(&key).and_then(|game| game.lines.get_mut(id)) {
                line.snap_share = Some(share);
            }
        });
        let (mut games, mut usual) = (Vec::from_iter(sides.into_values()), BTreeMap::new());
        games.iter_mut().for_each(|game| game.finish(&mut usual));
        let mut careers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (place, game) in games.iter().enumerate() {
            game.lines.keys().for_each(|id| careers.entry(*id).or_default().push(place));
        }
        Self { season: history.season, week: history.week, plays, games, careers }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = &'a str> {
        self.careers.keys().copied()
    }

    /// The games that he played, newest first.
    pub(super) fn career(
        &self,
        id: &str,
    ) -> impl DoubleEndedIterator<Item = (&TeamGame<'a>, &StatLine)> {
        let places = self.careers.get(id).map_or(&[][..], Vec::as_slice);
        places.iter().rev().map(move |&place| (&self.games[place], &self.games[place].lines[id]))
    }

    /// How much a game says about who has a job today. In season that is the last few weeks. Last
    /// season counts for little beside them and fades slowly, since its injuries have healed.
    pub(super) fn freshness(&self, game: &TeamGame) -> f64 {
        const WEEKS_PER_SEASON: f64 = 22.0;
        let in_season = |week| decay(f64::from(self.week) - week, 1.5);
        let week = f64::from(game.week);
        match self.season - game.season {
            0 => in_season(week),
            ago => 0.03 * in_season(1.0) * decay(f64::from(ago) * WEEKS_PER_SEASON - week, 8.0),
        }
    }
}

/// Tells `record` each player in a play, his team, and what to add to his line.
fn credit<'a>(play: &'a Play, mut record: impl FnMut(Team, &'a str, &dyn Fn(&mut StatLine))) {
    let Some(offence) = play.posteam.filter(|_| !play.two_point_attempt) else { return };
    let defence = if offence == play.home_team { play.away_team } else { play.home_team };
    let mut record = |team, id: Option<&'a str>, add: &dyn Fn(&mut StatLine)| {
        if let Some(id) = id {
            record(team, id, add);
        }
    };
    let a_return = |line: &mut StatLine| line.add(Touch::Return, 0);
    let dropback = |line: &mut StatLine| line.dropbacks += 1.0;
    let (to_goal, gain) = (play.yardline_100.unwrap_or(50), play.yards_gained.unwrap_or(0));
    match play.play_type {
        PlayType::Run if play.qb_scramble => {
            record(offence, play.rusher_player_id.as_deref(), &dropback);
        }
        PlayType::Run => {
            let (down, distance) = (play.down.unwrap_or(1), play.ydstogo.unwrap_or(10));
            let kind = Touch::of_carry(small(down), small(distance), small(to_goal), small(gain));
            record(offence, play.rusher_player_id.as_deref(), &|line| line.add(kind, gain));
        }
        PlayType::Pass => {
            let kind = if play.complete_pass {
                Touch::of_catch(small(to_goal), small(gain))
            } else {
                Touch::MissedTarget
            };
            record(offence, play.passer_player_id.as_deref(), &dropback);
            record(offence, play.receiver_player_id.as_deref(), &|line| line.add(kind, gain));
        }
        PlayType::FieldGoal | PlayType::ExtraPoint => {
            record(offence, play.kicker_player_id.as_deref(), &|line| line.kicks += 1.0);
        }
        PlayType::Kickoff => {
            record(offence, play.kickoff_returner_player_id.as_deref(), &a_return);
        }
        PlayType::Punt => {
            record(defence, play.punt_returner_player_id.as_deref(), &a_return);
        }
        _ => {}
    }
}
