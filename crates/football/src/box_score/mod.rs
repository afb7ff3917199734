//! The statistics of a game, as they are counted.

mod columns;
mod so_far;
mod totals;

pub(crate) use columns::{Line, Stat, TeamStat, layout};
use columns::{PERIOD_NAMES, STAT_NAMES, TEAM_STAT_NAMES};
use fearless_simd::Level;
pub(crate) use so_far::{COLUMNS, SoFar};
use worldfan_pool::HandlePool;

use crate::Side;
use crate::lanes::prelude::*;
use crate::roster::ROSTER_MAX;

/// The column that counts each kind of snap for its player. The next takes the gain, and the one
/// after keeps the longest. Where those two mean something else the gain is zero, or for a sack
/// not above zero, so it changes nothing; that keeps the ordinary snap free of branches.
pub(crate) const COUNT_COLUMNS: [i32; 8] = {
    let [carries, attempts] = [Stat::Carries as i32, Stat::Attempts as i32];
    let [catches, sacks, targets] =
        [Stat::Receptions as i32, Stat::Sacks as i32, Stat::Targets as i32];
    [carries, carries, catches, sacks, targets, attempts, attempts, carries]
};

/// A team's own figures: a cell for each [`TeamStat`], and then the others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TeamSheet([i32; Self::CELLS]);

impl TeamSheet {
    pub(crate) const CELLS: usize = 64;
    const PERIODS: usize = TEAM_STAT_NAMES.len();
    /// 1 if it scored the game's first.
    pub(crate) const FIRST_TOUCHDOWN: usize = Self::PERIODS + PERIOD_NAMES.len();
    pub(crate) const TOUCHDOWNS: usize = Self::FIRST_TOUCHDOWN + 1;
    pub(crate) const DOWNS: usize = 32;

    #[inline(always)]
    pub(crate) fn period_cell(period: i32) -> usize {
        Self::PERIODS + (period as usize).clamp(1, PERIOD_NAMES.len()) - 1
    }

    /// Which of [`downs`](Self::downs) a snap counts in.
    #[inline(always)]
    pub(crate) fn down_cell<L: Lanes>(down: L::Int, is_converted: L::Mask) -> L::Int {
        ((down & 3) << 1) | is_converted.count()
    }

    #[inline(always)]
    fn stats(&self) -> [i32; TEAM_STAT_NAMES.len()] {
        self.cells(0)
    }

    #[inline(always)]
    fn period_points(&self) -> [i32; PERIOD_NAMES.len()] {
        self.cells(Self::PERIODS)
    }

    /// By down, with the fourth first, the snaps that did not and did gain a first down.
    #[inline(always)]
    fn downs(&self) -> [[i32; 2]; 4] {
        bytemuck::cast(self.cells::<8>(Self::DOWNS))
    }

    #[inline(always)]
    fn cells<const COUNT: usize>(&self, start: usize) -> [i32; COUNT] {
        std::array::from_fn(|cell| self.0[start + cell])
    }
}

impl Default for TeamSheet {
    #[inline(always)]
    fn default() -> Self {
        Self([0; Self::CELLS])
    }
}

/// What is counted during a game. Whatever follows from it, such as a passer's yards from his
/// receivers' and a team's from its players', is added when it is written out.
#[derive(Debug)]
pub(crate) struct BoxScore {
    players: HandlePool<Line>,
    /// Finished lines from before a change of passer. They count only where `has_closed` says.
    closed: Box<[[Line; ROSTER_MAX]; 2]>,
    has_closed: [bool; 2],
    teams: [TeamSheet; 2],
    /// The processor is asked once, so that writing reads nothing shared.
    level: Level,
}

/// Two rosters, and a spare.
const LINES: usize = 2 * ROSTER_MAX + 1;
const PLAYER_CELLS: usize = 2 * ROSTER_MAX * STAT_NAMES.len();

/// A box score's cells, for as long as they are counted in.
pub(crate) struct Sheets<'a> {
    /// With room for a snap in any cell, so that none needs a check of bounds.
    players: &'a mut [i32; PLAYER_CELLS + 2],
    teams: &'a mut [TeamSheet; 2],
}

impl Sheets<'_> {
    /// Where a statistic of a [line](crate::shares::Shares::line) is kept.
    #[inline(always)]
    pub(crate) fn cell(line: i32, stat: i32) -> i32 {
        (line * STAT_NAMES.len() as i32) | stat
    }

    /// `cell` is in one of [`COUNT_COLUMNS`].
    #[inline(always)]
    pub(crate) fn add_snap(&mut self, cell: i32, gain: i32) {
        let cells = &mut self.players[cell as usize % PLAYER_CELLS..][..3];
        if cfg!(target_endian = "little") {
            // One addition does both. Left alone, the compiler takes a slower way through a vector.
            let both = &mut cells.as_chunks_mut::<2>().0[0];
            let sum = bytemuck::cast::<_, i64>(*both).wrapping_add(bytemuck::cast([1, gain]));
            *both = bytemuck::cast(sum);
        } else {
            (cells[0], cells[1]) = (cells[0] + 1, cells[1] + gain);
        }
        cells[2] = cells[2].max(gain);
    }

    /// Adds one to a player's statistic or, if `longest` is above zero, raises it to that.
    #[inline(always)]
    pub(crate) fn credit(&mut self, cell: i32, longest: i32) {
        let cell = &mut self.players[cell as usize % PLAYER_CELLS];
        *cell = (longest > 0).select(longest.max(*cell), *cell + 1);
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, side: Side, cell: usize, amount: i32) {
        self.teams[side.index()].0[cell % TeamSheet::CELLS] += amount;
    }
}

impl BoxScore {
    pub(crate) fn new() -> Self {
        let players = HandlePool::new(LINES);
        let mut blank = Self {
            players,
            closed: Box::default(),
            has_closed: [false; 2],
            teams: Default::default(),
            level: Level::new(),
        };
        blank.reset_players();
        blank
    }

    #[inline(always)]
    pub(crate) fn reset_players(&mut self) {
        let Self { players, closed: _, has_closed, teams: _, level: _ } = self;
        *has_closed = [false; 2];
        players.reset(LINES).expect("the pool was made this large");
    }

    #[inline(always)]
    pub(crate) fn reset_teams(&mut self) {
        self.teams = [TeamSheet::default(); 2];
    }

    #[inline(always)]
    pub(crate) fn sheets(&mut self) -> Sheets<'_> {
        Sheets {
            players: &mut self.players.as_flattened_mut().as_chunks_mut().0[0],
            teams: &mut self.teams,
        }
    }

    pub(crate) fn plays(&self) -> i32 {
        self.teams.iter().flat_map(TeamSheet::downs).flatten().sum()
    }

    #[inline]
    pub(crate) fn period_points(&self, side: Side) -> [i32; PERIOD_NAMES.len()] {
        self.teams[side.index()].period_points()
    }

    #[inline]
    pub(crate) fn touchdowns(&self, side: Side) -> i32 {
        self.teams[side.index()].0[TeamSheet::TOUCHDOWNS]
    }
}
