//! A tennis match, game by game: `cargo run -p worldfan-run --example tennis [FOLDER]`.

use worldfan_core::{Layout, LayoutError, Model, Probability, Recorder};
use worldfan_core::{Stream, StreamName, Table, WorldSeed};
use worldfan_run::{RunError, Runner};

/// The invariants: who plays, and how often each holds serve.
pub(crate) struct Tennis {
    pub(crate) name: &'static str,
    pub(crate) players: [&'static str; 2],
    pub(crate) holds_percent: [u32; 2],
}

/// The context: everything that changes during a match.
#[derive(Default)]
pub(crate) struct Score {
    stream: Stream,
    sets: [i32; 2],
    games: [i32; 2],
    total_games: [i32; 2],
}

impl Model for Tennis {
    const NAME: &'static str = "tennis";
    const SIMULATION_VERSION: u32 = 1;
    type Context = Score;
    type Event = usize;

    fn matchup(&self) -> &str {
        self.name
    }
    fn layout(&self) -> Result<Layout, LayoutError> {
        let players = Table::new("players", 2).label("player", self.players);
        Layout::new("match_id", [players.boolean("won").integer("sets").integer("games")])
    }
    fn new_context(&self) -> Score {
        Score::default()
    }
    fn reset(&self, score: &mut Score, seed: WorldSeed) {
        *score = Score { stream: Stream::open(seed, StreamName::MAIN), ..Score::default() };
    }
    fn step<R: Recorder<usize> + ?Sized>(&self, score: &mut Score, recorder: &mut R) {
        let server = (score.total_games[0] + score.total_games[1]) as usize % 2;
        // A tie-break is a coin toss.
        let percent = if score.games == [6, 6] { 50 } else { self.holds_percent[server] };
        let holds = score.stream.chance(Probability::from_ratio(percent, 100));
        let winner = if holds { server } else { 1 - server };
        recorder.record(winner);
        score.games[winner] += 1;
        score.total_games[winner] += 1;
        if matches!((score.games[winner], score.games[1 - winner]), (6, ..=4) | (7, _)) {
            score.sets[winner] += 1;
            score.games = [0, 0];
        }
    }
    fn is_finished(&self, score: &Score) -> bool {
        score.sets.contains(&2)
    }
    fn outcome(&self, score: &Score, values: &mut [i32]) {
        for (player, row) in values.chunks_mut(3).enumerate() {
            let sets = score.sets[player];
            row.copy_from_slice(&[(sets == 2).into(), sets, score.total_games[player]]);
        }
    }
}

fn main() -> Result<(), RunError> {
    let mut runner = Runner::new().worlds(1_000_000);
    if let Some(folder) = std::env::args_os().nth(1) {
        runner = runner.output(folder);
    }
    let last = Tennis { name: "final", players: ["North", "South"], holds_percent: [82, 78] };
    let results = runner.run(&[last])?;
    let chance = results.summaries()[0].mean("players", 0, "won").unwrap_or_default();
    println!("North wins {:.1}% of worlds; digest {}", 100.0 * chance, results.digest());
    Ok(())
}
