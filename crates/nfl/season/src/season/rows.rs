//! Rows of the `games` and `standings` tables, written and read back.

use worldfan_core::Table;
use worldfan_football::Played;
use worldfan_league::{Side, Team};

use super::calendar::Calendar;
use super::game::Scheduled;
use crate::{Draft, Exit, Place, Record, Results, Round, Standings};

pub(super) const GAME_COLUMNS: usize = 21;
pub(super) const STANDING_COLUMNS: usize = 20;
pub(super) const PERCENTAGE_PLACES: u8 = 9;

/// In the order of the draft.
pub(super) const EXITS: [Exit; 6] = [
    Exit::RegularSeason,
    Exit::Lost(Round::WildCard),
    Exit::Lost(Round::Divisional),
    Exit::Lost(Round::Conference),
    Exit::Lost(Round::SuperBowl),
    Exit::Champion,
];

/// The position in [`EXITS`].
pub(super) const fn exit_number(exit: Exit) -> usize {
    match exit {
        Exit::RegularSeason => 0,
        Exit::Lost(round) => 1 + round as usize,
        Exit::Champion => EXITS.len() - 1,
    }
}

/// `game` is `None` for a real result, of which only the score is known.
#[inline]
pub(super) fn write_game(
    row: &mut [i32; GAME_COLUMNS],
    position: usize,
    scheduled: &Scheduled,
    [away, home]: [i32; 2],
    game: Option<Played>,
) {
    let fixture = &scheduled.fixture;
    let head = [
        position as i32,
        scheduled.round.map_or(0, |round| 1 + round as i32),
        fixture.week.into(),
        fixture.away.index() as i32,
        fixture.home.index() as i32,
        away,
        home,
        home - away,
        home + away,
        game.is_some().into(),
        game.is_some_and(Played::is_overtime).into(),
    ];
    let periods =
        Side::BOTH.map(|side| game.map(|game| game.period_points(side)).unwrap_or_default());
    row[..head.len()].copy_from_slice(&head);
    row[head.len()..].copy_from_slice(periods.as_flattened());
}

pub(super) struct GameRow {
    /// Its position in the calendar.
    pub(super) game: usize,
    pub(super) score: [i32; 2],
}

impl GameRow {
    pub(super) fn read(&[game, _, _, _, _, away, home, ..]: &[i32; GAME_COLUMNS]) -> Self {
        Self { game: game as usize, score: [away, home] }
    }
}

/// All that the `standings` table says of a world.
pub(super) struct Ending<'a> {
    pub(super) results: &'a Results,
    pub(super) standings: &'a Standings,
    pub(super) exits: [Exit; Team::COUNT],
    pub(super) draft: &'a Draft,
}

impl Ending<'_> {
    pub(super) fn row(&self, team: Team, tiebreaks: &[i32]) -> [i32; STANDING_COLUMNS] {
        let (results, record) = (self.results, self.results.record(team));
        let words =
            |place: Place| place.tiebreak.map_or(0, |tiebreak| tiebreaks[tiebreak.number()]);
        let (division, conference) =
            (self.standings.division_place(team), self.standings.conference_place(team));
        let [scored, allowed] =
            [results.points_for(team), results.points_against(team)].map(Option::unwrap_or_default);
        let pick = self.draft.place(team);
        [
            record.games() as i32,
            5 * record.half_wins() as i32,
            record.wins as i32,
            record.losses as i32,
            record.ties as i32,
            scored,
            allowed,
            scored - allowed,
            percentage(record),
            percentage(results.division_record(team)),
            percentage(results.conference_record(team)),
            percentage(results.strength_of_victory(team)),
            percentage(results.strength_of_schedule(team)),
            division.rank.into(),
            words(division),
            conference.rank.into(),
            words(conference),
            exit_number(self.exits[team.index()]) as i32,
            pick.rank.into(),
            words(pick),
        ]
    }
}

/// To the nearest last place.
fn percentage(record: Record) -> i32 {
    let games = u64::from(record.games().max(1));
    let scaled = u64::from(record.half_wins()) * 10_u64.pow(PERCENTAGE_PLACES as u32);
    ((scaled + games) / (2 * games)) as i32
}

pub(super) struct StandingRow {
    pub(super) wins: usize,
    pub(super) ties: usize,
    pub(super) division_rank: usize,
    pub(super) conference_rank: usize,
    /// Its position in [`EXITS`].
    pub(super) exit: usize,
    pub(super) pick: usize,
}

impl StandingRow {
    pub(super) fn read(row: &[i32; STANDING_COLUMNS]) -> Self {
        let [_, _, wins, _, ties, .., division_rank, _, conference_rank, _, exit, pick, _] =
            row.map(|value| value as usize);
        Self { wins, ties, division_rank, conference_rank, exit, pick }
    }
}

/// Which playoff game a row holds differs from world to world, so its names are not labels.
pub(super) fn with_game_ids(table: Table, calendar: &Calendar) -> Table {
    table.text("game_id", calendar.games.iter().map(|game| &game.fixture.game_id))
}

pub(super) fn team_codes() -> impl Iterator<Item = &'static str> {
    Team::all().map(Team::code)
}
