//! From what was counted to finished lines.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16};

use super::columns::{
    GAME_COLUMNS, Line, STAT_NAMES, Stat, TEAM_COLUMNS, TEAM_STAT_NAMES, TeamStat,
};
use super::{BoxScore, TeamSheet};
use crate::Side;
use crate::field::Field;
use crate::play::Slot;
use crate::roster::ROSTER_MAX;

const LONGEST: [Stat; 4] =
    [Stat::PassingLong, Stat::RushingLong, Stat::ReceivingLong, Stat::FieldGoalLong];

impl BoxScore {
    /// Gives a team's passing so far to `passer`, so that another can have the rest.
    #[cold]
    pub(crate) fn close_passing(&mut self, side: Side, passer: Slot) {
        let mut lines = [Line::default(); ROSTER_MAX];
        dispatch!(self.level, simd => self.write_players(simd, side, passer, &mut lines));
        self.closed[side.index()] = lines;
        self.has_closed[side.index()] = true;
        self.players[side.index() * ROSTER_MAX..][..ROSTER_MAX].fill(Line::default());
    }

    /// Writes the values that [`layout`](super::layout) declares.
    pub(crate) fn write(
        &self,
        field: &Field,
        sizes: [usize; 2],
        passers: [Slot; 2],
        values: &mut [i32],
    ) {
        dispatch!(self.level, simd => self.write_with(simd, field, sizes, passers, values));
    }

    #[inline(always)]
    fn write_with<S: Simd>(
        &self,
        simd: S,
        field: &Field,
        sizes: [usize; 2],
        passers: [Slot; 2],
        values: &mut [i32],
    ) {
        let (game, values) = values.split_at_mut(GAME_COLUMNS);
        let state = &field.state;
        let [away, home] = state.score;
        let overtime = i32::from(state.is_overtime());
        game[..5].copy_from_slice(&[away, home, home - away, home + away, overtime]);
        game[5..]
            .copy_from_slice(self.teams.each_ref().map(TeamSheet::period_points).as_flattened());

        let (teams, players) = values.split_at_mut(2 * TEAM_COLUMNS);
        let (away, home) = players.as_chunks_mut().0.split_at_mut(sizes[0]);
        let totals = [
            self.write_players(simd, Side::Away, passers[0], away),
            self.write_players(simd, Side::Home, passers[1], &mut home[..sizes[1]]),
        ];
        for (side, row) in Side::BOTH.into_iter().zip(teams.chunks_exact_mut(TEAM_COLUMNS)) {
            let (line, stats) = row.split_at_mut(STAT_NAMES.len());
            line.copy_from_slice(&totals[side.index()]);
            stats.copy_from_slice(&self.team_stats(side, field, &totals));
        }
    }

    /// Returns the team's line.
    #[inline(always)]
    fn write_players<S: Simd>(&self, simd: S, side: Side, passer: Slot, rows: &mut [Line]) -> Line {
        let [attempts, targets, catches] =
            [Stat::Attempts, Stat::Targets, Stat::Receptions].map(|stat| stat as usize);
        let [rush_long, catch_long] =
            [Stat::RushingLong, Stat::ReceivingLong].map(|stat| stat as usize);
        let lines = &self.players[side.index() * ROSTER_MAX..][..rows.len()];
        let (mut sums, mut most) = ([i32x16::splat(simd, 0); 2], [i32x16::splat(simd, 0); 2]);
        for (row, line) in rows.iter_mut().zip(lines) {
            for (half, values) in line.as_chunks().0.iter().enumerate() {
                let values = i32x16::load_array_ref(simd, values);
                (sums[half], most[half]) = (sums[half] + values, most[half].max(values));
            }
            *row = *line;
            row[targets] = line[targets] + line[catches];
        }
        let mut team: Line = bytemuck::cast([sums[0].to_array(), sums[1].to_array()]);
        let most: Line = bytemuck::cast([most[0].to_array(), most[1].to_array()]);
        team[targets] += team[catches];
        (team[rush_long], team[catch_long]) = (most[rush_long], most[catch_long]);

        for (passing, receiving) in [
            (attempts, targets),
            (Stat::Completions as usize, catches),
            (Stat::PassingYards as usize, Stat::ReceivingYards as usize),
            (Stat::PassingLong as usize, catch_long),
        ] {
            rows[usize::from(passer)][passing] += team[receiving];
            team[passing] += team[receiving];
        }
        if self.has_closed[side.index()] {
            for (row, closed) in rows.iter_mut().zip(&self.closed[side.index()]) {
                merge(row, closed);
                merge(&mut team, closed);
            }
        }
        team[Stat::FirstTouchdown as usize] =
            self.teams[side.index()].0[TeamSheet::FIRST_TOUCHDOWN];
        team
    }

    /// A team's counted statistics, with those that follow from others filled in.
    #[inline(always)]
    fn team_stats(
        &self,
        side: Side,
        Field { state, charged_until, .. }: &Field,
        totals: &[Line; 2],
    ) -> [i32; TEAM_STAT_NAMES.len()] {
        use TeamStat::*;
        let team = &self.teams[side.index()];
        let ours = |stat: Stat| totals[side.index()][stat as usize];
        let theirs = |stat: Stat| totals[side.other().index()][stat as usize];
        let net_passing = ours(Stat::PassingYards) + ours(Stat::SackYards);
        let downs = team.downs();
        let snaps = downs.map(|[short, converted]| short + converted);
        let mut stats = team.stats();
        let mut add = |stat: TeamStat, amount: i32| stats[stat as usize] += amount;
        add(Points, team.period_points().iter().sum());
        add(Plays, snaps.iter().sum());
        add(TotalYards, net_passing + ours(Stat::RushingYards));
        add(NetPassingYards, net_passing);
        add(FirstDowns, downs.iter().map(|down| down[1]).sum());
        add(ThirdDownAttempts, snaps[3]);
        add(ThirdDownConversions, downs[3][1]);
        add(FourthDownAttempts, snaps[0]);
        add(FourthDownConversions, downs[0][1]);
        add(Turnovers, ours(Stat::Interceptions) + ours(Stat::FumblesLost));
        add(PossessionSeconds, i32::from(side == state.offence) * (charged_until - state.clock));
        add(DefenceSacks, theirs(Stat::Sacks));
        add(DefenceInterceptions, theirs(Stat::Interceptions));
        add(DefenceFumbleRecoveries, theirs(Stat::FumblesLost));
        stats
    }
}

#[inline(always)]
fn merge(line: &mut Line, other: &Line) {
    let longest = LONGEST.map(|stat| line[stat as usize].max(other[stat as usize]));
    line.iter_mut().zip(other).for_each(|(value, more)| *value += more);
    LONGEST.into_iter().zip(longest).for_each(|(stat, value)| line[stat as usize] = value);
}
