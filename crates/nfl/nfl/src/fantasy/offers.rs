//! A site's rows, each with its player or the reason that it has none.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use worldfan_nflverse::{Directory, Salary, SalaryMatch, match_salaries};

use super::players::{Member, Players, Status};
use crate::error::{InputError, refusal};
use crate::words::{counted, file_name, some_of};

const DEFENCE: &str = "DST";

pub(super) struct Offers<'a> {
    file: String,
    /// In the file's order.
    pub(super) rows: Vec<Offer<'a>>,
}

pub(super) struct Offer<'a> {
    pub(super) salary: &'a Salary,
    pub(super) member: Result<&'a Member, Miss>,
    is_by_nickname: bool,
}

pub(super) struct Miss {
    pub(super) cause: String,
    is_team_absent: bool,
}

impl<'a> Offers<'a> {
    pub(super) fn new(
        everyone: &'a Players,
        salaries: &'a [Salary],
        path: &Path,
    ) -> Result<Self, InputError> {
        let matches = match_salaries(salaries, &everyone.members.iter().collect::<Vec<_>>());
        let offers =
            salaries.iter().zip(matches).map(|(salary, it)| Offer::new(everyone, salary, it));
        let offers = Self { file: file_name(path), rows: offers.collect() };

        // A defence matches by its team alone, so it shows nothing about the players.
        let has_players = salaries.iter().any(|salary| salary.position != DEFENCE);
        if offers.matched().any(|(salary, _)| !has_players || salary.position != DEFENCE) {
            return Ok(offers);
        }
        let first = offers.unmatched().min_by_key(|(_, miss)| miss.is_team_absent);
        let example = first.map(|(salary, miss)| describe(salary, &miss.cause)).unwrap_or_default();
        Err(refusal(format!(
            "no player in {} matches the run, whose teams are {}; is it of another week or \
             season?\n  {example}",
            offers.file,
            some_of(&everyone.teams),
        )))
    }

    pub(super) fn matched(&self) -> impl Iterator<Item = (&'a Salary, &'a Member)> {
        self.rows.iter().filter_map(|offer| Some((offer.salary, *offer.member.as_ref().ok()?)))
    }

    pub(super) fn unmatched(&self) -> impl Iterator<Item = (&'a Salary, &Miss)> {
        self.rows.iter().filter_map(|offer| Some((offer.salary, offer.member.as_ref().err()?)))
    }

    pub(super) fn notices(&self) -> Vec<String> {
        [self.nicknames(), self.idle(), self.absent_teams(), self.misses()]
            .into_iter()
            .flatten()
            .collect()
    }

    fn nicknames(&self) -> Option<String> {
        let offers = self.rows.iter().filter(|it| it.is_by_nickname && !it.salary.is_captain);
        let lines = offers.filter_map(|offer| {
            let name = &offer.member.as_ref().ok()?.player_name;
            Some(describe(offer.salary, &format!("taken for {name}")))
        });
        self.listing(lines.collect(), "matched by another form of the name:")
    }

    fn idle(&self) -> Option<String> {
        let unmarked = || self.matched().filter(|(salary, _)| !salary.is_out);
        let count = |status| unmarked().filter(|(_, member)| member.status == status).count();
        let [out, reserve] = [Status::Out, Status::Reserve].map(count);
        (out + reserve > 0).then(|| {
            format!(
                "{}: no points for {} whom the run does not play, {out} out and {reserve} in \
                 reserve; to play one, store the run again with --roster",
                self.file,
                counted((out + reserve) as u64, "player"),
            )
        })
    }

    fn absent_teams(&self) -> Option<String> {
        let teams = self.unmatched().filter(|(_, miss)| miss.is_team_absent);
        let teams: Vec<_> = teams.map(|(salary, _)| salary.team.code()).collect();
        (!teams.is_empty()).then(|| {
            let rows = counted(teams.len() as u64, "row");
            let teams = Vec::from_iter(BTreeSet::from_iter(teams)).join(", ");
            format!("{}: {rows} left out, as no game that is scored has {teams}", self.file)
        })
    }

    fn misses(&self) -> Option<String> {
        let mut misses: Vec<_> = self.unmatched().filter(|it| !it.1.is_team_absent).collect();
        misses.sort_by_key(|(salary, _)| Reverse(salary.salary));
        let lines = misses.into_iter().map(|(salary, miss)| describe(salary, &miss.cause));
        self.listing(lines.collect(), "did not match, dearest first:")
    }

    fn listing(&self, lines: Vec<String>, what: &str) -> Option<String> {
        let rows = counted(lines.len() as u64, "row");
        let title = format!("{}: {rows} of {} {what}", self.file, self.rows.len());
        (!lines.is_empty()).then(|| format!("{title}\n  {}", lines.join("\n  ")))
    }
}

impl<'a> Offer<'a> {
    fn new(everyone: &Players, salary: &'a Salary, found: SalaryMatch<&'a Member>) -> Self {
        let (team, is_by_nickname) = (salary.team, matches!(found, SalaryMatch::Nickname(_)));
        let is_team_absent = !everyone.teams.contains(&team);
        let member = match (found, &salary.player_id) {
            _ if is_team_absent => Err(format!("{team} has no game that is scored")),
            (SalaryMatch::Exact(member) | SalaryMatch::Nickname(member), _) => Ok(member),
            (SalaryMatch::Ambiguous(many), _) if many.len() == 1 => {
                Err(format!("another row could also be {}", Directory::list(&many)))
            }
            (SalaryMatch::Ambiguous(many), _) => {
                Err(format!("could be {}; add a column player_id", Directory::list(&many)))
            }
            (_, Some(id)) => Err(format!("the league's {team} has no id {id:?}")),
            (SalaryMatch::Missing(near), _) if !near.is_empty() => Err(format!(
                "not on the league's {team}; the nearest is {}",
                Directory::list(&near)
            )),
            _ => Err(format!("not on the league's {team}")),
        };
        let mark = if salary.is_out { "marked out; " } else { "" };
        let member =
            member.map_err(|cause| Miss { cause: format!("{mark}{cause}"), is_team_absent });
        Self { salary, is_by_nickname, member }
    }
}

fn describe(salary: &Salary, cause: &str) -> String {
    let Salary { line, name, team, position, salary, .. } = salary;
    format!("{line}: {name} ({team} {position}, ${salary}): {cause}")
}
