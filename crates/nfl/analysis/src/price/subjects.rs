//! Telling a term's words apart: whom they are about, and what.

use worldfan_league::Team;
use worldfan_nflverse::{Directory, similar_teams};

use super::leg::Subject;
use super::plays::RACE;
use super::syntax::Term;
use super::vocabulary::Metric;
use super::{LegError, Pricer, teams};
use crate::RosterPlayer;

/// The most words that a player's name and team come to.
const WORDS_MAX: usize = 8;
const LISTED_MAX: usize = 8;

impl<'a> Pricer<'a> {
    /// The subject, the statistic and the words for it. `playing` has the teams of the term's game,
    /// if it names one, to choose among namesakes.
    pub(super) fn split<'w, 't>(
        &self,
        term: &'w Term<'t>,
        playing: &[Team],
        suggests: bool,
    ) -> Result<(Subject<'a>, Metric<'a>, &'w [&'t str]), LegError> {
        let words = &term.words[..];
        let colon = term.colon.filter(|&colon| colon < words.len());
        // The longest name first, since a surname such as Long is also a word of statistics.
        let cuts = || (0..=words.len()).rev().filter(|&cut| colon.is_none_or(|colon| colon == cut));
        let swap = |(first, second)| (second, first);
        let name_first = cuts().map(|cut| words.split_at(cut));
        let name_last = cuts().rev().map(|cut| swap(words.split_at(cut)));
        // In `anytime td Will Smith`, Will is no word of the statistic.
        let is_first_name = |word: &&str| ["Will", "A"].contains(word);
        let name_last = name_last.filter(|(_, phrase)| !phrase.last().is_some_and(is_first_name));
        // In `first score: touchdown`, the colon follows no name.
        let nameless = colon.map(|_| words.split_at(0));
        let parts: Vec<_> = name_first
            .chain(name_last)
            .chain(nameless)
            .filter(|it| it.0.len() <= WORDS_MAX)
            .collect();
        for &(name, phrase) in &parts {
            let Some(statistic) = self.vocabulary.get(phrase) else { continue };
            // Dallas and Washington are also surnames, but only a team wins.
            let is_of_teams = !statistic.is_box_score() || statistic == Metric::Play(&RACE);
            let team = is_of_teams.then(|| teams::named(name));
            let team = team.flatten().map(Subject::Team);
            let player = || self.subject_of(name, playing, statistic.is_of_passers());
            if let Some(subject) = team.map_or_else(player, |it| Ok(Some(it)))? {
                return match (subject, self.players_withheld()) {
                    (Subject::Player(_), Some(cause)) => Err(LegError::new(cause)),
                    _ => Ok((subject, statistic, phrase)),
                };
            }
        }
        let is_prop =
            |it: &(&[&str], &[&str])| self.vocabulary.get(it.1).is_some_and(Metric::is_box_score);
        Err(match self.players_withheld() {
            Some(cause) if parts.iter().any(is_prop) => LegError::new(cause),
            _ => self.explain(words, &parts, playing, suggests),
        })
    }

    /// Says which of a term's parts is unknown, and what it is like.
    fn explain(
        &self,
        words: &[&str],
        parts: &[(&[&str], &[&str])],
        playing: &[Team],
        suggests: bool,
    ) -> LegError {
        let parts = parts.iter().filter(|(name, phrase)| !name.is_empty() && !phrase.is_empty());
        let with_statistic = parts.clone().filter(|it| self.vocabulary.get(it.1).is_some());
        let unknown_name = with_statistic.map(|it| it.0).min_by_key(|name| name.len());
        let with_subject = parts
            .take_while(|_| suggests || unknown_name.is_none())
            .find_map(|&(name, phrase)| Some((self.subject(name, playing).ok()??, phrase)));
        let is_misspelt = |phrase| suggests && !self.vocabulary.suggestions(phrase).is_empty();
        match (with_subject, unknown_name) {
            (Some((Subject::Player(player), phrase)), _)
                if teams::leading(phrase).is_some_and(|(team, _)| team != player.team) =>
            {
                LegError::new(format!("{} plays for {}", player.player_name, player.team))
            }
            (Some((Subject::Player(_), phrase)), _) | (Some((_, phrase)), None) => {
                self.unknown_statistic(phrase, suggests)
            }
            // "Dallas" may only begin a player's name.
            (Some((_, phrase)), _) if is_misspelt(phrase) => {
                self.unknown_statistic(phrase, suggests)
            }
            _ if is_misspelt(words)
                && unknown_name.and_then(|it| self.near_names(it)).is_none() =>
            {
                self.unknown_statistic(words, suggests)
            }
            (_, Some(name)) => self.unknown(name, "player or team", suggests),
            (None, None) => self.unknown(words, "player, team or statistic", suggests),
        }
    }

    /// `None` if nobody has the name, and an error if several do.
    pub(super) fn subject(
        &self,
        words: &[&str],
        playing: &[Team],
    ) -> Result<Option<Subject<'a>>, LegError> {
        self.subject_of(words, playing, false)
    }

    fn subject_of(
        &self,
        words: &[&str],
        playing: &[Team],
        is_passer: bool,
    ) -> Result<Option<Subject<'a>>, LegError> {
        let text = words.join(" ");
        match text.to_lowercase().as_str() {
            "" => return Ok(Some(Subject::Nobody)),
            "away" | "away team" => return Ok(Some(Subject::Side(0))),
            "home" | "home team" => return Ok(Some(Subject::Side(1))),
            _ => {}
        }
        let (mut teams, mut players) = (teams::called(words), self.players_called(words));
        // Those in the game come before those in the run, and those before the rest.
        for near in [playing, &self.teams] {
            if teams.iter().chain(players.iter().map(|it| &it.team)).any(|it| near.contains(it)) {
                teams.retain(|team| near.contains(team));
                players.retain(|player| near.contains(&player.team));
            }
        }
        // And those who play come before reserves.
        let plays = |player: &&RosterPlayer| !self.others.contains_key(player.player_id.as_str());
        if !teams.is_empty() || players.iter().any(plays) {
            players.retain(plays);
        }
        // Books offer passing markets on starters alone.
        if is_passer && players.len() > 1 && players.iter().any(|it| self.starts_at_quarterback(it))
        {
            players.retain(|player| self.starts_at_quarterback(player));
        }
        match (&teams[..], &players[..]) {
            ([], []) => Ok(None),
            ([team], []) => Ok(Some(Subject::Team(*team))),
            ([], [player]) => Ok(Some(Subject::Player(player))),
            _ => {
                let all = alternatives(&teams, &players);
                Err(LegError::new(format!("{text:?} could be {all}; give a fuller name or an id")))
            }
        }
    }

    /// By id, name or surname, with or without a team before or after it.
    pub(super) fn players_called(&self, words: &[&str]) -> Vec<&'a RosterPlayer> {
        let called = |words: &[&str]| {
            let text = words.join(" ");
            let found = self.directory.called(&text);
            if found.is_empty() { self.surnames.called(&text) } else { found }
        };
        let mut found = called(words);
        for cut in 1..words.len() {
            let (first, second) = words.split_at(cut);
            for (name, team) in [(first, second), (second, first)] {
                if found.is_empty()
                    && let Some(team) = teams::named(team)
                {
                    found.extend(called(name).into_iter().filter(|player| player.team == team));
                }
            }
        }
        found
    }

    fn unknown_statistic(&self, words: &[&str], suggests: bool) -> LegError {
        let text = words.join(" ");
        let near = if suggests { self.vocabulary.suggestions(words) } else { Vec::new() };
        LegError::new(match &near[..] {
            [] => format!("there is no statistic {text:?} in this run; --list-statistics has them"),
            near => format!("there is no statistic {text:?}; did you mean {}?", near.join(" or ")),
        })
    }

    pub(super) fn unknown(&self, words: &[&str], kind: &str, suggests: bool) -> LegError {
        let text = words.join(" ");
        LegError::new(match suggests.then(|| self.near_names(words)).flatten() {
            None => format!("the run has no {kind} {text:?}"),
            Some(near) => format!("the run has no {kind} {text:?}; did you mean {near}?"),
        })
    }

    /// The run's teams and players that `words` may be a misspelling of, as a message lists them.
    fn near_names(&self, words: &[&str]) -> Option<String> {
        let text = words.join(" ");
        let (mut teams, mut players) =
            (similar_teams(&text), self.directory.suggestions(&text, None));
        teams.retain(|team| self.teams.contains(team));
        players.retain(|player| self.teams.contains(&player.team));
        Some(alternatives(&teams, &players)).filter(|near| !near.is_empty())
    }
}

fn alternatives(teams: &[Team], players: &[&RosterPlayer]) -> String {
    let teams = teams.iter().map(|team| format!("{team} ({})", team.nickname()));
    let mut all: Vec<_> = teams.chain(players.chunks(1).map(Directory::list)).collect();
    if all.len() > LISTED_MAX {
        let others = all.split_off(LISTED_MAX - 1);
        all.push(format!("{} others", others.len()));
    }
    all.join(" or ")
}
