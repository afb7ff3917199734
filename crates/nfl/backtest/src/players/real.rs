//! What players really did.

use std::collections::{BTreeMap, BTreeSet};

use worldfan_fit::{Archive, Week};
use worldfan_football::{Player, Position, Team};
use worldfan_nflverse::{Play, PlayType, RosterStatus};

use super::cases::{PASSING, TOUCHES, YARDS};

/// One player's game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct StatLine {
    pub(super) yards: [i32; YARDS.len()],
    pub(super) touches: [i32; TOUCHES.len()],
    pub(super) team_touches: [i32; TOUCHES.len()],
    /// On a run or a catch.
    pub(super) has_scored: bool,
}

impl StatLine {
    pub(super) fn share(&self, touch: usize) -> f64 {
        f64::from(self.touches[touch]) / f64::from(self.team_touches[touch].max(1))
    }
}

#[derive(Default)]
struct TeamGame<'a> {
    lines: BTreeMap<&'a str, StatLine>,
    touches: [i32; TOUCHES.len()],
    /// Who threw, or was sacked, first.
    starter: Option<&'a str>,
    /// By the roster, and so whatever happened in the game.
    active: BTreeSet<&'a str>,
}

pub(super) struct Careers<'a> {
    games: BTreeMap<(Week, Team), TeamGame<'a>>,
    /// The games in which each player was active or had the ball, oldest first.
    appearances: BTreeMap<&'a str, Vec<(Week, Team)>>,
}

impl<'a> Careers<'a> {
    pub(super) fn new(archive: &'a Archive) -> Self {
        let mut games = BTreeMap::<_, TeamGame>::new();
        for play in archive.plays().iter().filter(|play| !play.two_point_attempt) {
            if let Some(team) = play.posteam {
                games.entry(((play.season, play.week), team)).or_default().add(play);
            }
        }
        for entry in archive.rosters().iter().filter(|it| it.status == RosterStatus::Active) {
            if let Some(game) = games.get_mut(&((entry.season, entry.week), entry.team))
                && let (Some(id), Some(_)) = (entry.gsis_id.as_deref(), entry.position)
            {
                game.active.insert(id);
                game.lines.entry(id).or_default();
            }
        }
        let mut appearances = BTreeMap::<_, Vec<_>>::new();
        for (key, game) in &mut games {
            for (id, line) in &mut game.lines {
                line.team_touches = game.touches;
                appearances.entry(*id).or_default().push(*key);
            }
        }
        Self { games, appearances }
    }

    pub(super) fn has_rosters(&self, week: Week) -> bool {
        let mut games = Team::all().filter_map(|team| self.games.get(&(week, team)));
        games.any(|game| !game.active.is_empty())
    }

    /// His line, if he was active for that game.
    pub(super) fn line(&self, week: Week, team: Team, id: &str) -> Option<StatLine> {
        self.games.get(&(week, team)).filter(|it| it.active.contains(id)).map(|it| it.lines[id])
    }

    /// His games before `week`, oldest first. A quarterback's are those that he started.
    pub(super) fn before(&self, week: Week, player: &Player) -> Vec<StatLine> {
        let keys = self.appearances.get(player.id()).into_iter().flatten();
        let games = keys.take_while(|key| key.0 < week).map(|key| &self.games[key]);
        let counts = |game: &&TeamGame| {
            player.position() != Position::Quarterback || game.starter == Some(player.id())
        };
        games.filter(counts).map(|game| game.lines[player.id()]).collect()
    }
}

impl<'a> TeamGame<'a> {
    fn add(&mut self, play: &'a Play) {
        let (touch, id, gain) = match play.play_type {
            PlayType::Run | PlayType::QbKneel => (0, &play.rusher_player_id, play.yards_gained),
            PlayType::Pass => {
                (1, &play.receiver_player_id, play.yards_gained.filter(|_| play.complete_pass))
            }
            _ => return,
        };
        if let (PlayType::Pass, Some(passer)) = (play.play_type, play.passer_player_id.as_deref()) {
            self.starter.get_or_insert(passer);
            self.lines.entry(passer).or_default().yards[PASSING] += gain.unwrap_or(0);
        }
        let Some(id) = id else { return };
        let line = self.lines.entry(id).or_default();
        self.touches[touch] += 1;
        line.touches[touch] += 1;
        line.yards[1 + touch] += gain.unwrap_or(0);
        // A ball that is fumbled on the way is someone else's touchdown.
        let is_own = !play.fumble || gain == play.yardline_100;
        line.has_scored |= play.touchdown && play.td_team == play.posteam && is_own;
    }
}
