//! From the cells of a file of lineups to the players that they name.

use std::collections::{HashMap, HashSet};

use worldfan_football::Team;
use worldfan_nflverse::{Directory, LineupRow, LineupSlot, Named, Salary};

use super::offers::{Offer, Offers};
use super::players::{Member, Players, Status};

/// A player or defence under one of his names: the league's or the site's.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    id: &'a str,
    name: &'a str,
    team: Team,
    position: &'a str,
    /// `None` if only the site knows him.
    pub(super) member: Option<&'a Member>,
    pub(super) is_out: bool,
}

pub(super) struct Finder<'a> {
    directory: Directory<Candidate<'a>>,
    /// With those whose team has no game that is scored.
    league: Directory<&'a Member>,
    by_id: HashMap<&'a str, Candidate<'a>>,
    defences: HashMap<Team, Candidate<'a>>,
    by_site_id: HashMap<&'a str, &'a Offer<'a>>,
    /// By a candidate's team, id and whether he is the captain.
    salaries: HashMap<(Team, &'a str, bool), &'a Salary>,
    /// Files repeat a few hundred cells thousands of times.
    found: HashMap<&'a LineupSlot, Result<Candidate<'a>, String>>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(players: &'a Players, offers: Option<&'a Offers<'a>>) -> Self {
        let offers = offers.map_or(&[][..], |offers| &offers.rows);
        let listed = offers.iter().filter(|offer| !offer.salary.is_captain).map(Candidate::offered);
        let mut seen = HashSet::new();
        let everyone = players.present().map(Candidate::known).chain(listed);
        let everyone: Vec<_> =
            everyone.filter(|it| seen.insert((it.team, it.id, it.name))).collect();
        let priced = |offer: &'a Offer<'a>| {
            let Candidate { team, id, .. } = Candidate::offered(offer);
            ((team, id, offer.salary.is_captain), offer.salary)
        };
        let identified =
            |offer: &'a Offer<'a>| Some((without_game(offer.salary.site_id.as_deref()?), offer));
        let defences = everyone.iter().rev().filter(|it| it.position == "DST");
        Self {
            directory: everyone.iter().copied().collect(),
            league: players.members.iter().collect(),
            by_id: everyone.iter().rev().map(|it| (it.id, *it)).collect(),
            defences: defences.map(|it| (it.team, *it)).collect(),
            by_site_id: offers.iter().filter_map(identified).collect(),
            salaries: offers.iter().map(priced).collect(),
            found: HashMap::new(),
        }
    }

    /// The error is a slot's heading, and a cause.
    pub(super) fn find_all(
        &mut self,
        row: &'a LineupRow,
    ) -> Result<Vec<Candidate<'a>>, (&'a str, String)> {
        let mut players: Vec<Candidate> = Vec::new();
        for slot in &row.slots {
            let player = self.remembered(slot).map_err(|cause| (slot.heading, cause))?;
            if players.iter().any(|other| other.is(&player)) {
                return Err((slot.heading, format!("{} is in the lineup twice", player.name)));
            }
            players.push(player);
        }
        for (column, slot) in &row.others {
            if self.is_left_out(slot, &players) {
                let text = slot.name.as_ref().or(slot.id.as_ref()).map_or("", String::as_str);
                let cause = format!(
                    "{text:?} may be part of the lineup; head the column with a slot, such as \
                     FLEX, or with notes or bench if it is not"
                );
                return Err((column, cause));
            }
        }
        Ok(players)
    }

    /// Whether a cell of unknown meaning names, or nearly names, someone whom `players` lack.
    fn is_left_out(&mut self, slot: &'a LineupSlot, players: &[Candidate]) -> bool {
        if slot.defence.is_some() {
            return players.iter().all(|it| it.position != "DST");
        }
        let Some(name) = &slot.name else {
            let player = self.by_any_id(slot.id.as_deref().unwrap_or_default());
            return player.is_some_and(|player| !players.iter().any(|it| it.is(&player)));
        };
        match self.remembered(slot) {
            Ok(player) => !players.iter().any(|it| it.is(&player)),
            Err(_) if !name.contains([' ', '.']) => false,
            Err(_) => {
                !self.league.called(name).is_empty()
                    || !self.league.suggestions(name, None).is_empty()
            }
        }
    }

    fn remembered(&mut self, slot: &'a LineupSlot) -> Result<Candidate<'a>, String> {
        if let Some(found) = self.found.get(slot) {
            return found.clone();
        }
        let found = self.find(slot);
        self.found.insert(slot, found.clone());
        found
    }

    fn by_any_id(&self, id: &str) -> Option<Candidate<'a>> {
        let offer = self.by_site_id.get(without_game(id));
        offer.map(|offer| Candidate::offered(offer)).or(self.by_id.get(id).copied())
    }

    fn find(&self, slot: &LineupSlot) -> Result<Candidate<'a>, String> {
        let id = slot.id.as_deref().unwrap_or_default();
        if let Some(offer) =
            self.by_site_id.get(id).filter(|it| it.salary.is_captain && !slot.is_captain())
        {
            return Err(format!("{id} is the id of {} as a captain", offer.salary.name));
        }
        if let Some(player) = self.by_any_id(id) {
            return Ok(player);
        }
        if let Some(team) = slot.defence {
            let defence = self.defences.get(&team).copied();
            return defence.ok_or_else(|| format!("{team} has no game that is scored"));
        }
        match &slot.name {
            Some(name) => self.find_name(name, slot),
            None if self.by_site_id.is_empty() => Err(format!(
                "nobody in the run has the id {id}; a site's ids need --salaries, which may be \
                 the same upload template"
            )),
            None => Err(format!("the salaries have no id {id}; are they of another contest?")),
        }
    }

    fn find_name(&self, name: &str, slot: &LineupSlot) -> Result<Candidate<'a>, String> {
        let mut found: Vec<Candidate> = Vec::new();
        for player in self.directory.called(name) {
            let is_on_team = slot.team.is_none_or(|team| team == player.team);
            if is_on_team && !found.iter().any(|other| other.is(&player)) {
                found.push(player);
            }
        }
        if found.iter().any(|player| player.position == slot.heading) {
            found.retain(|player| player.position == slot.heading);
        }
        if let ([], None, [elsewhere]) = (&found[..], slot.team, &self.league.called(name)[..]) {
            return Err(format!(
                "{name} plays for {}, which has no game that is scored",
                elsewhere.team
            ));
        }
        let missing = match slot.team {
            Some(team) => format!("the run has no player {name:?} with {team}"),
            None => format!("the games that are scored have no player {name:?}"),
        };
        match &found[..] {
            [only] => Ok(*only),
            [] => Err(match &self.directory.suggestions(name, slot.team)[..] {
                [] => missing,
                near => format!("{missing}; did you mean {}?", Directory::list(near)),
            }),
            many => Err(format!(
                "{name:?} could be {}; add his team or id in brackets",
                Directory::list(many)
            )),
        }
    }

    /// A captain with no price of his own has his usual one, as FanDuel's MVP used to.
    pub(super) fn price(&self, player: &Candidate, is_captain: bool) -> Option<u64> {
        let row = |is_captain| self.salaries.get(&(player.team, player.id, is_captain));
        let salary = row(is_captain).or(row(false))?;
        Some(salary.captain_salary.filter(|_| is_captain).unwrap_or(salary.salary).into())
    }
}

/// Yahoo may put a game's id and `$` before a player's.
fn without_game(id: &str) -> &str {
    id.rsplit('$').next().unwrap_or(id)
}

impl<'a> Candidate<'a> {
    fn known(member: &'a Member) -> Self {
        let Member { player_id: id, player_name: name, position, .. } = member;
        let is_out = member.status == Status::Out;
        Self { id, name, team: member.team, position, member: Some(member), is_out }
    }

    /// One who did not match has his name for an id, which his row as a captain shares.
    fn offered(offer: &'a Offer<'a>) -> Self {
        let Salary { name, team, position, .. } = offer.salary;
        let member = offer.member.as_ref().ok().copied();
        let is_out = member.map_or(offer.salary.is_out, |it| it.status == Status::Out);
        let id = member.map_or(name, |it| &it.player_id);
        Self { id, name, team: *team, position, member, is_out }
    }

    fn is(&self, other: &Self) -> bool {
        (self.team, self.id) == (other.team, other.id)
    }

    pub(super) fn describe(&self, is_captain: bool) -> String {
        let name = self.member.map_or(self.name, |member| &member.player_name);
        if is_captain { format!("{name} (CPT)") } else { name.into() }
    }
}

impl Named for Candidate<'_> {
    fn id(&self) -> &str {
        self.id
    }

    fn name(&self) -> &str {
        self.name
    }

    fn team(&self) -> Team {
        self.team
    }

    fn position(&self) -> &str {
        self.position
    }
}
