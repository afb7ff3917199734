//! A team as a league knows it: how good it is, how it plays, and who plays for it.

use serde::{Deserialize, Serialize};

use crate::play::Slot;
use crate::roster::{ROSTER_MAX, Touch};
use crate::{Player, Position, Rating, Team};

/// A team's rating, style and players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Club {
    team: Team,
    #[doc(hidden)]
    pub rating: Rating,
    #[doc(hidden)]
    pub style: Style,
    #[doc(hidden)]
    pub style_doubt: Style,
    /// What its defence adds to an opponent's style.
    #[doc(hidden)]
    pub drawn_style: Style,
    /// The first quarterback starts, and the second relieves him.
    #[doc(hidden)]
    pub players: Vec<Player>,
    #[doc(hidden)]
    pub reserves: Vec<Player>,
    /// The Dirichlet concentration of its shares of carries, then of targets. The lower it is,
    /// the more they vary from world to world; at zero they do not vary.
    #[doc(hidden)]
    pub concentration: [u16; 2],
}

/// How a team's play differs from the league's. It changes how points come, and not how many.
/// Each is out of 32,768, and zero is the league's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Style {
    /// Its tilt toward dropbacks.
    pub pass_rate: i16,
    /// The share that it takes off each huddle, up to a quarter.
    pub pace: i16,
    /// Its tilt toward made kicks.
    pub kicking: i16,
    /// The tilt of its dropbacks' results less that of its runs'.
    pub air_edge: i16,
}

impl Club {
    /// An average team with these players.
    #[doc(hidden)]
    pub fn new(team: Team, players: Vec<Player>) -> Self {
        let (rating, style, style_doubt, drawn_style, reserves, concentration) = Default::default();
        Self { team, rating, style, style_doubt, drawn_style, players, reserves, concentration }
    }

    /// The franchise.
    pub fn team(&self) -> Team {
        self.team
    }

    /// How good it is, without its quarterback.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// How it plays.
    pub fn style(&self) -> Style {
        self.style
    }

    /// The standard deviation of each part of its style.
    pub fn style_doubt(&self) -> Style {
        self.style_doubt
    }

    /// Its players, in the order of their rows in the `players` table.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Players who belong to it and are not expected to play.
    pub fn reserves(&self) -> &[Player] {
        &self.reserves
    }

    /// Its starting quarterback.
    pub fn quarterback(&self) -> &Player {
        &self.players[usize::from(self.starter(Position::Quarterback))]
    }

    pub(crate) fn everyone(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().chain(&self.reserves)
    }

    /// A slot's weight for a kind of touch at kickoff, when only one quarterback is on the field.
    pub(crate) fn weight(&self, slot: usize, kind: usize) -> u16 {
        let is_on_field = |player: &&Player| {
            player.position() != Position::Quarterback
                || slot == usize::from(self.starter(Position::Quarterback))
        };
        self.players.get(slot).filter(is_on_field).map_or(0, |player| player.usage[kind])
    }

    /// The first player listed at a position that every club has.
    pub(crate) fn starter(&self, position: Position) -> Slot {
        self.depth(position).next().unwrap_or(0)
    }

    /// The second quarterback, if one is listed.
    pub(crate) fn relief(&self) -> Option<Slot> {
        self.depth(Position::Quarterback).nth(1)
    }

    fn depth(&self, position: Position) -> impl Iterator<Item = Slot> {
        let slots = (0..=Slot::MAX).zip(&self.players);
        slots.filter(move |(_, player)| player.position() == position).map(|(slot, _)| slot)
    }

    pub(crate) fn can_play(&self) -> bool {
        let has = |position| self.depth(position).next().is_some();
        let is_taken = |touch: usize| (0..ROSTER_MAX).any(|slot| self.weight(slot, touch) > 0);
        self.players.len() <= ROSTER_MAX
            && has(Position::Quarterback)
            && has(Position::Kicker)
            && (0..Touch::COUNT).all(is_taken)
    }
}
