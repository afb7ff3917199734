//! `worldfan plays`.

use std::path::PathBuf;

use worldfan_nfl::plays::{self, PlaysRequest};
use worldfan_run::StoredRun;

use crate::Answer;
use crate::error::Error;
use crate::numbers::whole;
use crate::terminal::{self, Output};
use crate::text;

const EXAMPLES: &str = "\
Examples:
  worldfan game KC BUF --out kc-buf
  worldfan plays kc-buf --world 7
  worldfan plays season --world 7
  worldfan plays week-7 --game 2025_07_TB_DET --world 0 --json";

/// Play one stored world again and print its play-by-play
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Plays {
    /// A folder that --out wrote
    run: PathBuf,

    /// The game's id; one game needs none, and a season then lists its games
    #[arg(long, value_name = "ID")]
    game: Option<String>,

    /// The world, counted from 0
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    world: u64,

    #[command(flatten)]
    output: Output,
}

impl Plays {
    pub(super) fn run(&self) -> Result<(), Error> {
        self.output.print(&self.play()?, as_text)
    }

    pub(super) fn answer(&self) -> Result<Answer, Error> {
        self.play().map(|world| Answer::new("plays", &world, &[]).text(as_text(&world)))
    }

    fn play(&self) -> Result<plays::Plays, Error> {
        let request = PlaysRequest { world: self.world, game: self.game.clone() };
        Ok(request.run(&StoredRun::open(&self.run)?)?)
    }
}

fn as_text(world: &plays::Plays) -> String {
    match world {
        plays::Plays::Game(replay) => text::plays(replay, terminal::width()),
        plays::Plays::Season(season) => text::season_world(season),
    }
}
