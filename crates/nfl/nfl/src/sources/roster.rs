//! `--roster`: a user's table of who plays, applied to a league one week at a time.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

use worldfan_football::{League, Player, RosterChange, Team};
use worldfan_nflverse::{Directory, EditStatus, Line, RosterEdit, read_roster_edits};

use crate::Source;
use crate::error::{InputError, refusal};
use crate::words::{file_name, spans};

const BLANK: &str = "no status, play_chance, carry_share or target_share";
const OFF_THE_BALL: &str = "passed over, since no defender, lineman or punter is simulated";
const STRANGER: &str = "passed over, since he does not play for that team in the league anyway";

/// A table's rows for one season, and what has come of them so far.
#[derive(Default)]
pub(crate) struct Roster {
    file: String,
    edits: Vec<RosterEdit>,
    /// The rows that changed nothing, by the reason.
    passed_over: BTreeMap<&'static str, BTreeSet<Line>>,
    /// The weeks that it was asked about.
    weeks: BTreeSet<u8>,
    /// The ids of those whom it has made starters.
    pub(crate) starters: BTreeSet<String>,
}

/// The rows that hold in one week, each with its player's id.
pub(crate) struct Changes(Vec<(String, RosterEdit, RosterChange)>);

impl Roster {
    pub(crate) fn read(path: &Source, season: u16) -> Result<Self, InputError> {
        let (file, mut edits) = (file_name(path), read_roster_edits(path)?);
        let seasons = spans("season", edits.iter().filter_map(|edit| edit.season));
        let is_ours = |edit: &RosterEdit| edit.season.is_none_or(|it| it == season);
        if !edits.is_empty() && !edits.iter().any(is_ours) {
            return Err(refusal(format!("{file} has no row of {season}: it has {seasons}")));
        }
        edits.retain(is_ours);
        Ok(Self { file, edits, ..Self::default() })
    }

    /// Those of `week`, or without one those that hold in every week.
    pub(crate) fn changes(
        &mut self,
        league: &League,
        week: Option<u8>,
    ) -> Result<Changes, InputError> {
        self.weeks.extend(week);
        if self.is_empty() {
            return Ok(Changes(Vec::new()));
        }
        let holds = |edit: &&RosterEdit| {
            edit.weeks.as_ref().is_none_or(|weeks| week.is_some_and(|it| weeks.contains(&it)))
        };
        let (directory, mut found) = (Directory::from_iter(league.data().everyone()), Vec::new());
        for edit in self.edits.iter().filter(holds) {
            match resolve(edit, &directory).map_err(|cause| self.refusal(edit.line, cause))? {
                Outcome::Change(id, change) => found.push((id, edit.clone(), change)),
                Outcome::PassedOver(why) => {
                    _ = self.passed_over.entry(why).or_default().insert(edit.line)
                }
                Outcome::Nothing => {}
            }
        }
        let changes = Changes::of(found);
        self.starters.extend(changes.with_status(EditStatus::Starter).map(String::from));
        Ok(changes)
    }

    /// The ids of those whom a row that ended in `weeks` had play, or gave the end of an absence. An
    /// injury report gives no end.
    pub(crate) fn returned(&self, league: &League, weeks: Range<u8>) -> Vec<String> {
        use EditStatus::{In, Out, Starter};
        let has_ended = |edit: &&RosterEdit| {
            let is_reported = |his: &RangeInclusive<u8>| {
                his.start() == his.end() && edit.status == Some(Out) && is_identified(edit)
            };
            matches!(edit.status, Some(In | Out | Starter))
                && edit
                    .weeks
                    .as_ref()
                    .is_some_and(|it| weeks.contains(it.end()) && !is_reported(it))
        };
        let directory = LazyCell::new(|| Directory::from_iter(league.data().everyone()));
        let id = |edit| match resolve(edit, &directory) {
            Ok(Outcome::Change(id, _)) => Some(id),
            _ => None,
        };
        self.edits.iter().filter(has_ended).filter_map(id).collect()
    }

    pub(crate) fn apply(
        &self,
        league: League,
        Changes(mut rows): Changes,
    ) -> Result<League, InputError> {
        // A quarterback whom only the schedule knows is gone once he does not start.
        rows.retain(|(id, ..)| league.data().everyone().any(|(_, player)| player.id() == id));
        if rows.is_empty() {
            return Ok(league);
        }
        let changes: Vec<_> = rows.iter().map(|(.., change)| change.clone()).collect();
        let changed = league.with_roster(&changes);
        changed.map_err(|error| self.refusal(rows[error.index()].1.line, error.to_string()))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        let file = &self.file;
        let passed_over = self.passed_over.iter().filter_map(|(why, lines)| {
            let more =
                if lines.len() > 1 { format!(" and {} more", lines.len() - 1) } else { "".into() };
            Some(format!("{file}, {}{more}: {why}", lines.first()?))
        });
        let mut dated = self.edits.iter().filter_map(|edit| edit.weeks.clone()).peekable();
        let is_idle =
            dated.peek().is_some() && !dated.any(|it| self.weeks.range(it).next().is_some());
        let weeks = spans("week", self.weeks.iter().map(|&week| week.into()));
        let idle = (is_idle && !self.weeks.is_empty()).then(|| {
            format!("{file}: no row that names its weeks holds, as this forecast has {weeks}")
        });
        passed_over.chain(idle).collect()
    }

    fn refusal(&self, line: Line, cause: String) -> InputError {
        InputError::Row { file: self.file.clone(), line, cause }
    }
}

impl Changes {
    /// Of a player's rows, one that names its weeks overrules one that does not. A report may list
    /// him again as his week goes on, and then an absence stands, or else his fullest practice. Any other
    /// two are left to clash.
    fn of(mut rows: Vec<(String, RosterEdit, RosterChange)>) -> Self {
        let dated = rows.iter().filter(|(_, edit, _)| edit.weeks.is_some());
        let dated: BTreeSet<_> = dated.map(|(id, ..)| id.clone()).collect();
        rows.retain(|(id, edit, _)| edit.weeks.is_some() || !dated.contains(id));
        let mut changes = Self(rows);
        let absent: BTreeSet<_> = changes.with_status(EditStatus::Out).map(String::from).collect();
        let mut practices = BTreeMap::new();
        for (id, edit, _) in changes.0.iter().filter(|(_, edit, _)| is_report(edit)) {
            let fullest = practices.entry(id.clone()).or_insert(edit.practice);
            *fullest = edit.practice.max(*fullest);
        }
        let mut first_changes = BTreeMap::new();
        changes.0.retain(|(id, edit, change)| {
            let is_overtaken =
                is_report(edit) && (absent.contains(id) || practices[id] != edit.practice);
            !is_overtaken
                && first_changes.insert(id.clone(), change.clone()).as_ref() != Some(change)
        });
        changes
    }

    pub(crate) fn list(&self) -> Vec<RosterChange> {
        self.0.iter().map(|(.., change)| change.clone()).collect()
    }

    fn with_status(&self, status: EditStatus) -> impl Iterator<Item = &str> {
        let rows = self.0.iter().filter(move |(_, edit, _)| edit.status == Some(status));
        rows.map(|(id, ..)| id.as_str())
    }

    pub(crate) fn has_out(&self, player_id: &str) -> bool {
        let is_out =
            |it: &RosterEdit| it.status == Some(EditStatus::Out) || it.play_chance == Some(0);
        self.0.iter().any(|(id, edit, _)| id == player_id && is_out(edit))
    }
}

fn has_figure(edit: &RosterEdit) -> bool {
    edit.carry_share.or(edit.target_share).or(edit.play_chance).is_some()
}

/// Whether a row has both an id and a name, as those of nflverse's injury reports do.
fn is_identified(edit: &RosterEdit) -> bool {
    edit.player.starts_with("00-") && edit.name.is_some()
}

/// Whether a row only says that he is questionable.
fn is_report(edit: &RosterEdit) -> bool {
    edit.status == Some(EditStatus::Questionable) && !has_figure(edit)
}

enum Outcome {
    Change(String, RosterChange),
    PassedOver(&'static str),
    Nothing,
}

fn resolve(edit: &RosterEdit, directory: &Directory<(Team, &Player)>) -> Result<Outcome, String> {
    use EditStatus::{In, Out, Probable, Questionable, Starter};
    let has_figure = has_figure(edit);
    match edit.status {
        // A misspelt heading would otherwise pass unnoticed.
        None if !has_figure => return Ok(Outcome::PassedOver(BLANK)),
        Some(Probable) if !has_figure => return Ok(Outcome::Nothing),
        _ => {}
    }
    // A defender may have a quarterback's name, and a receiver may be listed as a defender.
    let is_he =
        |(team, player): &(Team, &Player)| player.id() == edit.player || edit.team == Some(*team);
    if edit.is_off_the_ball && !directory.called(&edit.player).iter().any(is_he) {
        return Ok(Outcome::PassedOver(OFF_THE_BALL));
    }
    // An id leaves no room for a misspelling, and a league has only those on its rosters.
    let is_reported = matches!(edit.status, Some(Out | Questionable)) && !has_figure;
    let is_certain = is_reported && is_identified(edit);
    let (team, player) = match (directory.find(&edit.player, edit.team), &edit.name) {
        (Err(_), Some(name)) if is_certain && !directory.called(name).iter().any(is_he) => {
            return Ok(Outcome::PassedOver(STRANGER));
        }
        (Err(cause), Some(name)) => directory.find(name, edit.team).map_err(|_| cause)?,
        (found, _) => found?,
    };
    let mut change = match edit.status {
        Some(Out) => RosterChange::out(player.id()),
        Some(Starter) => RosterChange::starting(player.id()),
        Some(Questionable) => RosterChange::questionable(player.id()).practice(edit.practice),
        _ => RosterChange::playing(player.id()),
    };
    match (edit.team.filter(|other| *other != team), edit.status) {
        (None, _) => {}
        (Some(other), Some(In | Starter)) => change = change.team(other),
        // He has moved since the fit, so he does not play for his old team either.
        (Some(_), Some(Out)) if is_certain => {}
        (Some(_), _) if is_certain => return Ok(Outcome::PassedOver(STRANGER)),
        (Some(other), _) => {
            let name = player.name();
            return Err(format!(
                "{name} is with {team}; to move him to {other}, give the status in"
            ));
        }
    }
    if let Some(chance) = edit.play_chance {
        change = change.play_chance(chance);
    }
    if let Some(share) = edit.carry_share {
        change = change.carry_share(share);
    }
    if let Some(share) = edit.target_share {
        change = change.target_share(share);
    }
    Ok(Outcome::Change(player.id().into(), change))
}
