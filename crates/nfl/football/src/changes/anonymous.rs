//! A league whose players have no names.

use crate::{League, Player};

impl League {
    /// This league with each player known only by his team and place, such as `KC WR2`, and with no
    /// reserves. It plays the same games, for when its players are not those who took part.
    #[must_use]
    pub fn anonymous(&self) -> Self {
        let mut league = self.clone();
        for club in &mut league.parts.clubs {
            let (team, named) = (club.team(), std::mem::take(&mut club.players));
            for player in named {
                let position = player.position();
                let rank = 1 + club.players.iter().filter(|it| it.position() == position).count();
                let [id, name] =
                    ['-', ' '].map(|gap| format!("{team}{gap}{}{rank}", position.code()));
                let mut nameless = Player::new(id, name, position, player.usage);
                (nameless.value, nameless.value_doubt) = (player.value, player.value_doubt);
                nameless.scramble_share = player.scramble_share;
                nameless.exit_chance = player.exit_chance;
                club.players.push(nameless);
            }
            club.reserves.clear();
        }
        league
    }
}
