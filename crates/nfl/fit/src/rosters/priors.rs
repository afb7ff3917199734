//! What a player gets on average, knowing only his position and his rank at it.

use std::collections::BTreeMap;

use worldfan_league::{Position, Team, Touch};

use super::directory::Directory;
use super::game_logs::{ByFamily, ByKind, Family, GameLogs, TeamGame};
use crate::statistics::ratio;

/// Past games are ranked by use over this many games before them. Ranking by a game's own touches
/// would make first choices look busier than they can be known to be.
const RANKING_GAMES: usize = 4;
const SKILL_POSITIONS: [Position; 3] =
    [Position::RunningBack, Position::WideReceiver, Position::TightEnd];

#[derive(Default)]
pub(super) struct Priors {
    /// Carries and targets by position and rank from 0, over the games in `totals`.
    by_rank: BTreeMap<(Position, usize), ByFamily>,
    /// Returns by rank among the team's returners.
    returns_by_rank: BTreeMap<usize, f64>,
    by_position: BTreeMap<Position, ByKind>,
    /// Where snaps were counted: touches, and the team's touches times the share of snaps.
    by_snaps: BTreeMap<Position, [ByFamily; 2]>,
    totals: ByFamily,
    skill_totals: ByFamily,
    game_count: f64,
}

impl Priors {
    pub(super) fn fit(logs: &GameLogs, directory: &Directory) -> Self {
        let mut priors = Self::default();
        let mut seasons: BTreeMap<(u16, Team), Vec<&TeamGame>> = BTreeMap::new();
        for game in &logs.games {
            seasons.entry((game.season, game.team)).or_default().push(game);
        }
        let has_second_games = seasons.values().any(|games| games.len() > 1);
        for games in seasons.values() {
            for (index, game) in games.iter().enumerate() {
                if index > 0 {
                    priors.add(game, &games[index.saturating_sub(RANKING_GAMES)..index], directory);
                } else if !has_second_games {
                    priors.add(game, &[game], directory);
                }
            }
        }
        priors
    }

    fn add(&mut self, game: &TeamGame, before: &[&TeamGame], directory: &Directory) {
        self.game_count += 1.0;
        add_to(&mut self.totals, &game.totals);
        add_to(&mut self.skill_totals, &game.skill_totals);
        for (id, line) in &game.lines {
            if let Some(snaps) = line.snap_share
                && let Some(position) = directory.position(id)
            {
                let [own, all] = self.by_snaps.entry(position).or_default();
                add_to(own, &Family::ALL.map(|family| family.total(&line.touches)));
                add_to(all, &game.skill_totals.map(|total| snaps * total));
            }
        }
        let ranked = |families: &[Family], is_in: &dyn Fn(&str) -> bool| {
            let mut players: Vec<_> = (game.lines.iter().filter(|(id, _)| is_in(id)))
                .map(|(id, line)| (touches_per_game(id, families, before), &line.touches))
                .collect();
            // Stable, so that ties stay in the order of ids.
            players.sort_by(|a, b| b.0.total_cmp(&a.0));
            players.into_iter().map(|(_, touches)| touches).enumerate()
        };
        let mut count = |position, rank, touches: &ByKind| {
            let by_family = Family::ALL.map(|family| family.total(touches));
            add_to(self.by_rank.entry((position, rank)).or_default(), &by_family);
            add_to(self.by_position.entry(position).or_default(), touches);
        };
        if let Some(id) = game.quarterback {
            count(Position::Quarterback, 0, &game.lines[id].touches);
        }
        for position in SKILL_POSITIONS {
            let plays_it = |id: &str| directory.position(id) == Some(position);
            for (rank, touches) in ranked(&[Family::Carries, Family::Targets], &plays_it) {
                count(position, rank, touches);
            }
        }
        for (rank, touches) in ranked(&[Family::Returns], &|_| true) {
            *self.returns_by_rank.entry(rank).or_default() += touches[Touch::Return as usize];
        }
    }

    /// His shares, as [`Usage`](super::shares::Usage) has them. Returns have a depth order of their own.
    pub(super) fn shares(
        &self,
        position: Position,
        rank: usize,
        return_rank: Option<usize>,
    ) -> ByFamily {
        let mut counts = self.by_rank.get(&(position, rank)).copied().unwrap_or_default();
        let returns = return_rank.and_then(|rank| self.returns_by_rank.get(&rank));
        counts[Family::Returns as usize] = returns.copied().unwrap_or(0.0);
        let totals = if position.is_skill() { self.skill_totals } else { self.totals };
        std::array::from_fn(|family| ratio(counts[family], totals[family]))
    }

    /// The share that goes with playing every snap.
    pub(super) fn share_per_snap(&self, position: Position, family: Family) -> f64 {
        let sums = self.by_snaps.get(&position);
        sums.map_or(0.0, |[own, all]| ratio(own[family as usize], all[family as usize]))
    }

    /// The part that one kind makes up of a position's touches in its family.
    pub(super) fn mix(&self, position: Position, family: Family, kind: usize) -> f64 {
        let counts = self.by_position.get(&position);
        counts.map_or(0.0, |counts| ratio(counts[kind], family.total(counts)))
    }

    /// The touches that these shares come to in an average game.
    pub(super) fn touches_per_game(&self, shares: &ByFamily) -> f64 {
        let touches = shares.iter().zip(self.totals).map(|(share, total)| share * total);
        ratio(touches.sum(), self.game_count)
    }
}

/// Over those of `games` that he played.
fn touches_per_game(id: &str, families: &[Family], games: &[&TeamGame]) -> f64 {
    let (mut touches, mut played) = (0.0, 0.0);
    for line in games.iter().filter_map(|game| game.lines.get(id)) {
        touches += families.iter().map(|family| family.total(&line.touches)).sum::<f64>();
        played += 1.0;
    }
    ratio(touches, played)
}

fn add_to<const N: usize>(sums: &mut [f64; N], counts: &[f64; N]) {
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
}
