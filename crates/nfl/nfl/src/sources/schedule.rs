//! One season of a schedule: its games, their lines and their listed starters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use worldfan_football::{Fixture, GameNews, League, Player, Position, Rules, Team};
use worldfan_nflverse::{Directory, Game, read_schedule};

use crate::words::{counted, file_name, some_of, spans};
use crate::{GameInputs, InputError, Source};

/// What stands for a starter's name until there is one.
const UNDECIDED: [&str; 5] = ["TBD", "TBA", "to be determined", "?", "-"];

pub(crate) struct Schedule {
    pub(crate) season: u16,
    /// By week and id.
    pub(crate) games: Vec<GameNews>,
    /// Its file's row for each game, by id. The league's own fixtures have none.
    pub(crate) rows: BTreeMap<String, Game>,
    pub(crate) path: Option<PathBuf>,
    /// Every season that it has games of.
    seasons: Vec<u16>,
    /// Starters of played games who could not be identified, each with the game's week.
    pub(crate) unidentified: Vec<(u8, String)>,
    /// Those taken out of `games`.
    pub(crate) cancelled: Vec<Fixture>,
}

impl Schedule {
    /// The file at `path`, or else the league's own fixtures.
    pub(crate) fn read(
        path: Option<&Source>,
        season: Option<u16>,
        league: &League,
        is_league_named: bool,
    ) -> Result<Self, InputError> {
        let mut rows = path.map_or(Ok(Vec::new()), read_schedule)?;
        let season =
            season.unwrap_or_else(|| usual_season(&rows, league.season(), is_league_named));
        let mut seasons: Vec<_> = rows.iter().map(|row| row.season).collect();
        rows.retain(|row| row.season == season);
        let mut games: Vec<_> = rows.iter().map(GameNews::from).collect();
        let mut unidentified = Vec::new();
        match path {
            Some(path) if season == league.season() => {
                unidentified = identify_starters(&mut games, &rows, league, path)?;
            }
            Some(_) => {}
            None => {
                seasons.push(league.season());
                let own = league.fixtures().iter().filter(|_| season == league.season());
                games.extend(own.cloned().map(GameNews::new));
            }
        }
        games.sort_by_key(|game| (game.fixture.week, game.fixture.game_id.clone()));
        let rows = rows.into_iter().map(|row| (row.game_id.clone(), row)).collect();
        let path = path.map(|it| it.to_path_buf());
        let schedule =
            Self { season, games, rows, path, seasons, unidentified, cancelled: Vec::new() };
        if schedule.path.is_some() {
            schedule.require_games()?;
        }
        Ok(schedule)
    }

    pub(crate) fn require_games(&self) -> Result<(), InputError> {
        if !self.games.is_empty() {
            return Ok(());
        }
        let advice = if self.path.is_none() { "; give --schedule for others" } else { "" };
        let seasons = spans("season", self.seasons.iter().copied());
        let (wanted, hint) = (self.season.to_string(), format!("it has {seasons}{advice}"));
        Err(InputError::NoGames { place: self.place(), wanted, hint })
    }

    /// What messages call it.
    pub(crate) fn place(&self) -> String {
        self.path.as_deref().map_or("the league".into(), file_name)
    }

    pub(crate) fn fixtures(&self) -> impl Iterator<Item = &Fixture> + Clone {
        self.games.iter().map(|game| &game.fixture)
    }

    /// The game that `away` plays at `home`. Of several, it is the first that is still to be played.
    pub(crate) fn find(
        &self,
        [away, home]: [Team; 2],
        week: Option<u8>,
        is_playoff: bool,
    ) -> Option<&Fixture> {
        let is_then = |game: &&Fixture| match week {
            Some(week) => game.week == week,
            None => game.is_playoff || !is_playoff,
        };
        let theirs = self.fixtures().filter(|game| (game.away, game.home) == (away, home));
        theirs.filter(is_then).min_by_key(|game| game.score.is_some())
    }

    /// The id and the name, or else the id again, of the starter that it lists for `team`.
    pub(crate) fn listed(&self, week: u8, team: Team) -> Option<[&str; 2]> {
        self.games.iter().filter(|game| game.fixture.week == week).find_map(|game| {
            let side = [game.fixture.away, game.fixture.home].iter().position(|it| *it == team)?;
            let id = game.starter_ids[side].as_deref()?;
            Some([id, game.starter_names[side].as_deref().unwrap_or(id)])
        })
    }

    /// One of its games, as every command plays it.
    pub(crate) fn game(&self, fixture: &Fixture, with_lines: bool) -> GameInputs {
        let mut game = GameInputs::scheduled(fixture, Rules::nearest(self.season).season());
        if let Some(row) = self.rows.get(&fixture.game_id).filter(|_| with_lines) {
            (game.spread_line, game.total_line) = (row.spread_line, row.total_line);
            game.spread_odds = row.spread_line.and(row.spread_odds);
            game.total_odds = row.total_line.and(row.total_odds);
        }
        game
    }

    /// A notice of those of `games` whose rows lack a line.
    pub(crate) fn missing_lines(&self, games: &[GameInputs]) -> Option<String> {
        let rows = games.iter().filter_map(|game| self.rows.get(&game.game_id));
        let rows = rows.filter(|row| row.spread_line.and(row.total_line).is_none());
        let ids: BTreeMap<_, _> = rows.map(|row| (row.line, &row.game_id)).collect();
        let (place, count) = (self.place(), counted(ids.len() as u64, "game"));
        let list = some_of(ids.iter().map(|(line, id)| format!("{id} ({line})")));
        (!ids.is_empty()).then(|| {
            format!("{place} lacks a spread_line or total_line, so the ratings stand in, for {count}: {list}")
        })
    }
}

/// The league's, unless the schedule lacks it, or has moved on from a league that nobody chose.
fn usual_season(rows: &[Game], own: u16, is_league_named: bool) -> u16 {
    let seasons = || rows.iter().map(|row| row.season);
    if !seasons().any(|season| season == own) {
        return seasons().max().unwrap_or(own);
    }
    let played = rows.iter().filter(|row| row.home_score.is_some() && !is_league_named);
    played.map(|row| row.season).fold(own, u16::max)
}

/// People edit a starter's name, and leave his id empty or as it was. Nobody should have to mend
/// the record of a game that is over, so its faults are returned.
fn identify_starters(
    games: &mut [GameNews],
    rows: &[Game],
    league: &League,
    path: &Path,
) -> Result<Vec<(u8, String)>, InputError> {
    let everyone = league.data().everyone();
    let quarterbacks = everyone.filter(|(_, player)| player.position() == Position::Quarterback);
    let (directory, mut unidentified) = (Directory::from_iter(quarterbacks), Vec::new());
    for (game, row) in games.iter_mut().zip(rows) {
        for (side, team) in [row.away_team, row.home_team].into_iter().enumerate() {
            let (id, Some(name)) = (&mut game.starter_ids[side], &game.starter_names[side]) else {
                continue;
            };
            match identify(&directory, id.as_deref(), name, team) {
                Ok(found) => *id = found,
                Err(cause) => {
                    let column = ["away_qb_name", "home_qb_name"][side];
                    let error = InputError::row(path, row.line, format!("{column}: {cause}"));
                    if game.fixture.score.is_none() {
                        return Err(error);
                    }
                    unidentified.push((row.week, format!("{error}; the name is passed over")));
                }
            }
        }
    }
    Ok(unidentified)
}

fn identify(
    quarterbacks: &Directory<(Team, &Player)>,
    id: Option<&str>,
    name: &str,
    team: Team,
) -> Result<Option<String>, String> {
    let named = quarterbacks.find(name, Some(team)).map(|(_, player)| player.id());
    let is_new = || name.contains(' ') && quarterbacks.suggestions(name, Some(team)).is_empty();
    match (named, id) {
        (Ok(named), Some(id)) => match &quarterbacks.called(id)[..] {
            [(_, owner)] if named != owner.id() => Err(format!(
                "{name} is listed with the id of {}, {id}; mend the name or empty the id",
                owner.name()
            )),
            _ => Ok(Some(id.into())),
        },
        (Err(_), Some(id)) | (Ok(id), None) => Ok(Some(id.into())),
        _ if UNDECIDED.iter().any(|word| word.eq_ignore_ascii_case(name)) => Ok(None),
        _ if is_new() => Ok(Some(format!("{team}-{name}"))),
        (Err(cause), None) => Err(format!("among quarterbacks, {cause} (give a newcomer's id)")),
    }
}
