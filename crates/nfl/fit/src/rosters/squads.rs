//! Who is available to each team this week, and where the depth chart has him.

use std::collections::BTreeMap;

use worldfan_football::{Position, Team};
use worldfan_nflverse::{ReportStatus, RosterEntry, RosterStatus};

use super::directory::Directory;
use super::ledger::{Ledger, TeamGame};
use super::lists::Lists;
use super::ratio;
use super::reports::Reports;
use super::starters::Starts;
use crate::history::History;

/// A rookie who was picked this late, or not at all, has no standing by the draft.
const LAST_PICK: f64 = 300.0;

pub(super) struct Member<'a> {
    pub(super) id: &'a str,
    pub(super) position: Position,
    /// His rank on the chart, from 1. The week's starting quarterback has 0.
    pub(super) depth: Option<u16>,
    /// The sum of his ranks as a kickoff and a punt returner, if he has either.
    pub(super) return_depth: Option<u16>,
    /// 1 if a roster or chart lists him. If only plays do, his part of the team's recent games.
    pub(super) presence: f64,
    pub(super) availability: Availability,
    pub(super) is_questionable: bool,
    /// Whether he missed his team's last game of this season, and was not hurt.
    pub(super) was_left_out: bool,
    /// For a rookie, from 1 for the first pick down to 0. For anyone else, 0.
    pub(super) draft_standing: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Availability {
    Active,
    PracticeSquad,
    /// Ruled out, doubtful or on a reserve list.
    Out,
}

/// Evidence that a player is with a team, from weakest to strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Plays,
    Chart,
    /// The roster's week, so that a traded player is with the team that listed him last.
    Roster(u8, Standing),
    PlayedSinceRoster,
    Starter,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Gone,
    Unavailable,
    PracticeSquad,
    Active,
}

/// One squad per team, by id. Nobody is in two.
pub(super) fn assemble<'a>(
    history: &'a History,
    ledger: &Ledger<'a>,
    directory: &Directory,
) -> Vec<Vec<Member<'a>>> {
    let lists: Vec<_> = Team::all().map(|team| Lists::current(history, ledger, team)).collect();
    let reports = Reports::new(history);
    let starts: Vec<_> =
        Team::all().map(|team| Starts::new(history, ledger, &reports, team)).collect();
    let mut claims = claims(ledger, &lists);
    for (team, starts) in Team::all().zip(&starts) {
        if let Some(id) = starts.listed()
            && can_start(team, history.week, claims.get(id), reports.status(history.week, id))
        {
            claims.insert(id, (Claim::Starter, team));
        }
    }
    let mut squads: Vec<Vec<Member>> = Team::all().map(|_| Vec::new()).collect();
    for (id, (claim, team)) in claims {
        let (lists, report) = (&lists[team.index()], reports.status(history.week, id));
        let job = match claim {
            Claim::Starter => Some((Position::Quarterback, Some(0))),
            Claim::Roster(_, Standing::Gone) => None,
            _ => lists.job(id, directory.position(id)),
        };
        let Some((position, depth)) = job else { continue };
        let last_game = ledger.games.iter().rfind(|game| game.team == team);
        // Without a roster, a game with no touch looks the same as one that he missed.
        let was_left_out = last_game.filter(|game| game.has_roster).is_some_and(|game| {
            let was_hurt = reports.was_hurt(game.week, id);
            game.season == history.season && !game.lines.contains_key(id) && !was_hurt
        });
        let entry = lists.roster.iter().find(|entry| entry.gsis_id.as_deref() == Some(id));
        squads[team.index()].push(Member {
            id,
            position,
            depth,
            return_depth: lists.return_depth(id),
            presence: if claim == Claim::Plays { presence(id, team, ledger) } else { 1.0 },
            availability: availability(claim, report),
            is_questionable: report == Some(ReportStatus::Questionable),
            was_left_out,
            draft_standing: entry.map_or(0.0, |entry| draft_standing(entry)),
        });
    }
    for (squad, starts) in squads.iter_mut().zip(&starts) {
        start_incumbent(squad, starts, ledger);
    }
    squads
}

/// Whether a listed starter is neither ruled out, nor let go by `team`, nor playing for another.
fn can_start(
    team: Team,
    week: u8,
    claim: Option<&(Claim, Team)>,
    report: Option<ReportStatus>,
) -> bool {
    let (claim, owner) = claim.copied().unwrap_or((Claim::Plays, team));
    let has_left = match claim {
        Claim::Roster(_, Standing::Gone) => owner == team,
        _ => claim == Claim::Roster(week, Standing::Active) && owner != team,
    };
    !has_left && availability(claim, report) != Availability::Out
}

/// Puts the incumbent first, where no listing holds.
fn start_incumbent<'a>(squad: &mut [Member<'a>], starts: &Starts<'_, 'a>, ledger: &Ledger) {
    let mut fit = pecking_order(squad, Position::Quarterback, ledger);
    fit.retain(|member| member.availability != Availability::Out);
    if fit.iter().all(|member| member.depth != Some(0))
        && let Some(id) = starts.incumbent(&fit)
        && let Some(member) = squad.iter_mut().find(|member| member.id == id)
    {
        (member.depth, member.availability) = (Some(0), Availability::Active);
    }
}

fn availability(claim: Claim, report: Option<ReportStatus>) -> Availability {
    match (claim, report) {
        (Claim::Roster(_, Standing::Unavailable), _)
        | (_, Some(ReportStatus::Out | ReportStatus::Doubtful)) => Availability::Out,
        (Claim::Roster(_, Standing::PracticeSquad), _) => Availability::PracticeSquad,
        _ => Availability::Active,
    }
}

fn draft_standing(entry: &RosterEntry) -> f64 {
    match (entry.years_exp, entry.draft_number) {
        (Some(0), Some(pick @ 1..)) => {
            (1.0 - libm::log(pick.into()) / libm::log(LAST_PICK)).max(0.0)
        }
        _ => 0.0,
    }
}

/// Quarterbacks or kickers, first choice first: by the chart, and then by recent work.
pub(super) fn pecking_order<'s, 'a>(
    squad: &'s [Member<'a>],
    position: Position,
    ledger: &Ledger,
) -> Vec<&'s Member<'a>> {
    let standing = |member: &Member| (member.availability, member.depth.unwrap_or(u16::MAX));
    let work = |member: &Member| -> f64 {
        let games = ledger.career(member.id);
        games.map(|(game, line)| ledger.freshness(game) * (line.dropbacks + line.kicks)).sum()
    };
    let mut members: Vec<_> = squad.iter().filter(|member| member.position == position).collect();
    // Stable, so that ties stay in the order of ids.
    members.sort_by(|a, b| standing(a).cmp(&standing(b)).then(work(b).total_cmp(&work(a))));
    members
}

/// The strongest claim that lists and plays make on each player.
fn claims<'a>(ledger: &Ledger<'a>, lists: &[Lists<'a>]) -> BTreeMap<&'a str, (Claim, Team)> {
    let mut claims = BTreeMap::new();
    let mut stake = |id: Option<&'a str>, claim, team| {
        if let Some(id) = id {
            let best = claims.entry(id).or_insert((claim, team));
            *best = (claim, team).max(*best);
        }
    };
    for entry in lists.iter().flat_map(|lists| lists.roster.iter().chain(&lists.still_on_reserve)) {
        let standing = match entry.status {
            RosterStatus::Active | RosterStatus::Inactive => Standing::Active,
            RosterStatus::PracticeSquad => Standing::PracticeSquad,
            RosterStatus::Gone => Standing::Gone,
            _ => Standing::Unavailable,
        };
        stake(entry.gsis_id.as_deref(), Claim::Roster(entry.week, standing), entry.team);
    }
    for entry in lists.iter().flat_map(|lists| &lists.chart) {
        stake(entry.gsis_id.as_deref(), Claim::Chart, entry.team);
    }
    for id in ledger.players() {
        let Some((game, _)) = ledger.career(id).next() else { continue };
        let Lists { roster, chart, .. } = &lists[game.team.index()];
        let is_since = |entry: &&RosterEntry| (game.season, game.week) > (entry.season, entry.week);
        if roster.first().is_some_and(is_since) {
            stake(Some(id), Claim::PlayedSinceRoster, game.team);
        } else if roster.is_empty() && chart.is_empty() && is_recent(game, ledger) {
            stake(Some(id), Claim::Plays, game.team);
        }
    }
    claims
}

/// Whether a game is among about a season's worth of its team's latest.
fn is_recent(game: &TeamGame, ledger: &Ledger) -> bool {
    let latest = ledger.games.iter().rev().filter(|other| other.team == game.team);
    latest.take(17).any(|other| std::ptr::eq(other, game))
}

/// How much of his team's recent games he was seen in, counting from his first for it.
fn presence(id: &str, team: Team, ledger: &Ledger) -> f64 {
    let games = ledger.games.iter().filter(|game| game.team == team);
    let (mut seen, mut all) = (0.0, 0.0);
    for game in games.skip_while(|game| !game.lines.contains_key(id)) {
        let weight = ledger.freshness(game);
        seen += if game.lines.contains_key(id) { weight } else { 0.0 };
        all += weight;
    }
    ratio(seen, all)
}
