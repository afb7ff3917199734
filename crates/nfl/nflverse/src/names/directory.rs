//! Finding a player by what a user calls him.

use std::collections::HashMap;

use worldfan_league::{Player, Team};

use super::name::Name;
use super::nicknames;
use crate::find_team;
use crate::suggest::{SUGGESTIONS_MAX, nearest_by};

/// A player who can be looked up.
pub trait Named: Copy {
    /// The player's id, such as `00-0034857`.
    fn id(&self) -> &str;
    /// The player's full name.
    fn name(&self) -> &str;
    /// The player's team.
    fn team(&self) -> Team;
    /// The player's position, such as `QB`.
    fn position(&self) -> &str;
}

/// Players to look among. Case, accents, punctuation and suffixes such as Jr. do not matter.
#[derive(Debug)]
pub struct Directory<P> {
    players: Vec<(P, Name)>,
    /// Places in `players`, in order.
    index: HashMap<Key, Vec<usize>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Key {
    /// In lower case.
    Id(String),
    Letters(String),
    Surname(String),
    /// One of [`Name::fragments`].
    Fragment(String),
}

impl<P: Named> FromIterator<P> for Directory<P> {
    fn from_iter<I: IntoIterator<Item = P>>(players: I) -> Self {
        Self::new(players.into_iter().map(|it| (it, Name::new(it.name()))).collect())
    }
}

impl<P: Named> Directory<P> {
    /// Players who go by all of their names but the first word.
    pub fn by_surname(players: impl Iterator<Item = P>) -> Self {
        let surname = |name: &str| Name::new(name.split_once(' ').map_or(name, |it| it.1));
        Self::new(players.map(|it| (it, surname(it.name()))).collect())
    }

    fn new(players: Vec<(P, Name)>) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (place, (player, name)) in players.iter().enumerate() {
            let keys = [
                Key::Id(player.id().to_ascii_lowercase()),
                Key::Letters(name.letters.clone()),
                Key::Surname(name.surname()),
            ];
            for key in keys.into_iter().chain(name.fragments().map(Key::Fragment)) {
                index.entry(key).or_default().push(place);
            }
        }
        Self { players, index }
    }

    /// The players with this id, or else with this name, or else with another form of it: an initial and
    /// surname, Josh for Joshua, or a known nickname. `Name (KC)` keeps to that team.
    pub fn called(&self, wanted: &str) -> Vec<P> {
        let (wanted, team) = without_team(wanted);
        let name = Name::new(wanted);
        let is_on_team = |player: &P| team.is_none_or(|team| team == player.team());
        let with = |key| self.under([key]).map(|it| it.0).filter(is_on_team).collect::<Vec<_>>();
        let mut found = with(Key::Id(wanted.to_ascii_lowercase()));
        if found.is_empty() && !name.letters.is_empty() {
            found = with(Key::Letters(name.letters.clone()));
        }
        if found.is_empty() {
            let aliases = nicknames::of_player(&name).iter().map(|&it| Key::Letters(it.into()));
            let others = self.under(aliases.chain([Key::Surname(name.surname())]));
            let forms = others.filter(|(_, other)| nicknames::are_one(&name, other));
            found = forms.map(|it| it.0).filter(is_on_team).collect();
        }
        found
    }

    /// The one player with this id or name. Where several have it, `team` chooses. The error says
    /// what else the user may have meant.
    pub fn find(&self, wanted: &str, team: Option<Team>) -> Result<P, String> {
        let mut found = self.called(wanted);
        if found.iter().any(|player| Some(player.team()) == team) {
            found.retain(|player| Some(player.team()) == team);
        }
        match &found[..] {
            [only] => Ok(*only),
            [] => Err(match &self.suggestions(wanted, team)[..] {
                [] => format!("there is no player {wanted:?}"),
                near => {
                    format!("there is no player {wanted:?}; did you mean {}?", Self::list(near))
                }
            }),
            many => Err(format!("{wanted:?} could be {}; give his team or id", Self::list(many))),
        }
    }

    /// The few nearest names, with those of `team` first.
    pub fn suggestions(&self, wanted: &str, team: Option<Team>) -> Vec<P> {
        let name = Name::new(without_team(wanted).0);
        let all: Vec<_> = self.under(name.fragments().map(Key::Fragment)).collect();
        let nearest = |is_wanted: &dyn Fn(Team) -> bool| {
            let wanted = all.iter().filter(|(player, _)| is_wanted(player.team()));
            nearest_by(wanted, |(_, other)| name.similarity(other)).into_iter().map(|it| it.0)
        };
        let others = nearest(&|_| true).filter(|player| Some(player.team()) != team);
        nearest(&|own| Some(own) == team).chain(others).take(SUGGESTIONS_MAX).collect()
    }

    /// Players as alternatives in a message, each with his team, position and id.
    pub fn list(players: &[P]) -> String {
        let describe =
            |it: &P| format!("{} ({} {}, {})", it.name(), it.team(), it.position(), it.id());
        players.iter().map(describe).collect::<Vec<_>>().join(" or ")
    }

    /// The players under any of `keys`, once each and in order.
    fn under(&self, keys: impl IntoIterator<Item = Key>) -> impl Iterator<Item = &(P, Name)> {
        let lists = keys.into_iter().filter_map(|key| self.index.get(&key));
        let mut places: Vec<_> = lists.flatten().copied().collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|place| &self.players[place])
    }
}

/// The name and team of `Name (KC)`.
fn without_team(text: &str) -> (&str, Option<Team>) {
    let bracketed = text.trim_end().strip_suffix(')').and_then(|it| it.rsplit_once('('));
    let split = bracketed.and_then(|(name, team)| Some((name.trim_end(), Some(find_team(team)?))));
    split.unwrap_or((text, None))
}

impl Named for (Team, &Player) {
    fn id(&self) -> &str {
        self.1.id()
    }

    fn name(&self) -> &str {
        self.1.name()
    }

    fn team(&self) -> Team {
        self.0
    }

    fn position(&self) -> &str {
        self.1.position().code()
    }
}
