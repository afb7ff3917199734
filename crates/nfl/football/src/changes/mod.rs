//! A user's changes to who plays, and how much.

mod anonymous;
mod selection;
mod usage;

use std::collections::BTreeMap;

use crate::{Club, League, Player, Position, Team};

/// A whole share, in hundredths of a percent.
const WHOLE: u16 = 10_000;

/// What is to be different about one player. See [`League::with_roster`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RosterChange {
    player_id: String,
    status: Status,
    team: Option<Team>,
    /// Of carries, and of targets.
    shares: [Option<u16>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Out,
    Questionable,
    Playing,
    Starting,
}

impl RosterChange {
    /// He does not play. His team's next quarterback or kicker takes his place, or a stand-in if
    /// it has none.
    pub fn out(player_id: impl Into<String>) -> Self {
        Self { player_id: player_id.into(), status: Status::Out, team: None, shares: [None; 2] }
    }

    /// He plays, with his usual shares. A kicker replaces the team's. A quarterback who was out, or
    /// with another team, starts if he is rated above the starter; any other is the relief.
    pub fn playing(player_id: impl Into<String>) -> Self {
        Self { status: Status::Playing, ..Self::out(player_id) }
    }

    /// He may play. A back, receiver or tight end has 85% of his usual shares, as in a fit.
    /// One who was out is back, and any other reserve stays one.
    pub fn questionable(player_id: impl Into<String>) -> Self {
        Self { status: Status::Questionable, ..Self::out(player_id) }
    }

    /// He is the starting quarterback.
    pub fn starting(player_id: impl Into<String>) -> Self {
        Self { status: Status::Starting, ..Self::out(player_id) }
    }

    /// Moves him to this team.
    pub fn team(self, team: Team) -> Self {
        Self { team: Some(team), ..self }
    }

    /// Gives him this many hundredths of a percent of his team's designed runs.
    pub fn carry_share(self, hundredths: u16) -> Self {
        Self { shares: [Some(hundredths), self.shares[1]], ..self }
    }

    /// Gives him this many hundredths of a percent of his team's targets.
    pub fn target_share(self, hundredths: u16) -> Self {
        Self { shares: [self.shares[0], Some(hundredths)], ..self }
    }
}

/// Why a list of changes cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct RosterError {
    index: usize,
    cause: String,
}

impl RosterError {
    /// The place in the list, from 0, of the change that is at fault.
    pub fn index(&self) -> usize {
        self.index
    }
}

/// A change, with the player whom it names.
struct Request<'a> {
    index: usize,
    player: &'a Player,
    /// His team before the change, and after it.
    from: Team,
    to: Team,
    status: Status,
    shares: [Option<u16>; 2],
}

impl Request<'_> {
    fn refuse<T>(&self, cause: impl std::fmt::Display) -> Result<T, RosterError> {
        Err(RosterError { index: self.index, cause: format!("{} {cause}", self.player.name()) })
    }

    /// Whether it leaves everything in `league` as it is.
    fn is_idle(&self, league: &League) -> bool {
        let takes_part = self.player.position().is_skill()
            && league.club(self.from).players().contains(self.player);
        (self.status, self.to, self.shares) == (Status::Questionable, self.from, [None; 2])
            && !(takes_part || self.player.is_out)
    }

    fn check(&self) -> Result<(), RosterError> {
        let [carries, targets] = self.shares.map(|share| share.is_some_and(|share| share > 0));
        match (self.player.position(), self.status) {
            (_, Status::Out) if carries || targets => {
                self.refuse("is out, and cannot have a share")
            }
            (Position::Quarterback, _) if targets => {
                self.refuse("is a quarterback, and cannot have a share of targets")
            }
            (Position::Quarterback, _) => Ok(()),
            (position, Status::Starting) => self.refuse(format_args!(
                "is a {}, and only a quarterback can be named the starter",
                position.code()
            )),
            (Position::Kicker, _) if carries || targets => {
                self.refuse("is a kicker, and cannot have a share")
            }
            _ => Ok(()),
        }
    }
}

impl League {
    /// This league with other players, or other shares. The order of `changes` makes no
    /// difference, and teams that they do not touch play the same games as before.
    ///
    /// ```
    /// use worldfan_football::{League, RosterChange};
    ///
    /// let (league, team) = (League::bundled(), "KC".parse()?);
    /// let starter = league.club(team).quarterback().id();
    /// let without = league.with_roster(&[RosterChange::out(starter)])?;
    /// assert_ne!(without.club(team).quarterback().id(), starter);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_roster(&self, changes: &[RosterChange]) -> Result<Self, RosterError> {
        // By id, which is the order that they are carried out in.
        let mut requests = BTreeMap::new();
        for (index, change) in changes.iter().enumerate() {
            let request = self.request(index, change)?;
            request.check()?;
            if requests.contains_key(&change.player_id) {
                return request.refuse("is listed twice");
            }
            requests.insert(&change.player_id, request);
        }
        requests.retain(|_, request| !request.is_idle(self));
        let mut parts = self.parts.clone();
        for club in &mut parts.clubs {
            let team = club.team();
            let ours = requests.values().filter(|it| it.from == team || it.to == team);
            let ours: Vec<&Request> = ours.collect();
            if !ours.is_empty() {
                selection::select(club, &ours, self)?;
                usage::share_out(club, self.club(team), &ours)?;
            }
        }
        Ok(Self::from_parts(parts).expect("every club keeps someone for every job"))
    }

    fn request(&self, index: usize, change: &RosterChange) -> Result<Request<'_>, RosterError> {
        let RosterChange { ref player_id, status, team, shares } = *change;
        let found = self.parts.clubs.iter().find_map(|club: &Club| {
            Some((club.team(), club.everyone().find(|player| player.id() == player_id)?))
        });
        let Some((from, player)) = found else {
            return Err(RosterError {
                index,
                cause: format!("no player has the id {player_id:?}"),
            });
        };
        Ok(Request { index, player, from, to: team.unwrap_or(from), status, shares })
    }
}
