//! Plays a number of games by one path, for counting their instructions.
//!
//!     games PATH WORLDS [scores | alone]

use std::error::Error;

use worldfan_core::{BLOCK_WORLDS, Model, NoRecorder, RunSeed, Summary, WorldId, WorldRange, play};
use worldfan_football::{League, Side, VectorPath};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, worlds, way @ ..] = &arguments[..] else {
        VectorPath::all().for_each(|path| println!("{path}"));
        return Ok(());
    };
    let path =
        VectorPath::all().find(|it| it.to_string() == *path).ok_or("there is no such path")?;
    let league = League::bundled();
    let matchup = league.matchup("KC".parse()?, "BUF".parse()?).build()?.by_path(path);
    let (layout, seed) = (matchup.layout()?, RunSeed::new(0).matchup(matchup.matchup_id()));
    let (mut game, mut values) = (matchup.new_context(), vec![0; layout.value_count()]);
    let (mut summary, mut points) = (Summary::new(matchup.game_id(), &layout), 0);
    for first in (0..worlds.parse()?).step_by(BLOCK_WORLDS as usize) {
        let block = WorldRange::new(WorldId::new(first), WorldId::new(first + BLOCK_WORLDS));
        match way.first().map(String::as_str) {
            Some("scores") => matchup.play_each(&mut game, seed, block, false, &mut |_, game| {
                points += game.score(Side::Home);
            }),
            Some("alone") => block.iter().for_each(|world| {
                play(&matchup, &mut game, seed.world(world), &mut NoRecorder);
                matchup.outcome(&game, &mut values);
                summary.add(world, &values);
            }),
            _ => matchup.play_block(&mut game, seed, block, &mut values, &mut |world, values| {
                summary.add(world, values);
            }),
        }
    }
    println!("{} {points}", summary.digest());
    Ok(())
}
