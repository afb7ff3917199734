//! Snapshots of made-up results, so that no refit of the league moves them.

use worldfan_core::{
    Layout, MatchupId, Model, RunSeed, Stream, StreamName, Summary, Table, WorldId,
};
use worldfan_football::{League, Player, Position, Team};
use worldfan_nfl::game::GameReport;
use worldfan_nfl::plays::{PlayRow, Replay};
use worldfan_nfl::slate::SlateReport;
use worldfan_nfl::{Forecast, GameInputs, LeagueDate, Provenance, RosterPlayer};

const PLAYERS: [(&str, Position); 3] = [
    ("Passer", Position::Quarterback),
    ("Runner", Position::RunningBack),
    ("Kicker", Position::Kicker),
];

fn provenance(worlds: u64) -> Provenance {
    let league = LeagueDate { as_of: "2024-10-17".into(), league_season: 2024, league_week: 7 };
    Provenance::new(42, worlds, "0123456789abcdef".repeat(2).parse().unwrap(), league)
}

fn game(away: &str, home: &str) -> GameInputs {
    GameInputs {
        game_id: format!("2024_07_{away}_{home}"),
        week: 7,
        away_team: away.parse().unwrap(),
        home_team: home.parse().unwrap(),
        neutral: false,
        playoff: false,
        rules: 2024,
        away_rest: 7,
        home_rest: 7,
        score: None,
        spread_line: None,
        spread_odds: None,
        total_odds: None,
        total_line: None,
        state: None,
        results_learnt: 0,
        matched: Vec::new(),
        biases: None,
        lineups: None,
    }
}

/// The model's columns, with three players a team.
fn layout(game: &GameInputs) -> Layout {
    let real = League::bundled()
        .matchup(game.away_team, game.home_team)
        .build()
        .unwrap()
        .layout()
        .unwrap();
    let players = real.table("players").unwrap().columns().iter().map(|column| column.name());
    let players = players.fold(Table::new("players", 2 * PLAYERS.len()), Table::integer);
    let [games, teams] = ["games", "teams"].map(|name| real.table(name).unwrap().clone());
    Layout::new("game_id", [games, teams, players]).unwrap()
}

/// Scores are sums of threes and sevens. Any other value follows from its column's name and row.
fn forecast(game: &GameInputs, worlds: u64) -> Forecast {
    let layout = layout(game);
    let mut values = Vec::new();
    for table in layout.tables() {
        for row in 0..table.rows() {
            let is_his = |name: &str| match (table.name(), row % PLAYERS.len()) {
                ("players", 0) => name.starts_with("pass") || name == "attempts",
                ("players", 1) => name.starts_with('r') || ["carries", "targets"].contains(&name),
                ("players", _) => name.starts_with("fg") || name.starts_with("pat"),
                _ => true,
            };
            let value = |name| if is_his(name) { (name.len() + row) as i32 } else { 0 };
            values.extend(table.columns().iter().map(|column| value(column.name())));
        }
    }
    let mut summary = Summary::new(&game.game_id, &layout);
    let seed = RunSeed::new(0).matchup(MatchupId::from_name(&game.game_id));
    for world in (0..worlds).map(WorldId::new) {
        let mut stream = Stream::open(seed.world(world), StreamName::MAIN);
        let [away, home] =
            [4, 5].map(|most| 7 * stream.between(1, most) + 3 * stream.between(0, 3));
        let scores = [("away_score", away), ("home_score", home), ("margin", home - away)];
        let rest = [("total", home + away), ("overtime", (stream.below(20) == 0).into())];
        for (column, value) in scores.into_iter().chain(rest) {
            values[layout.index("games", 0, column).unwrap()] = value;
        }
        summary.add(world, &values);
    }
    let roster = |team: Team| {
        PLAYERS.map(|(job, position)| {
            let (id, name) = (format!("{team}-{}", position.code()), format!("{team} {job}"));
            RosterPlayer::new(team, &Player::new(id, name, position, [0; 9]))
        })
    };
    Forecast::new(
        game,
        &summary,
        [game.away_team, game.home_team].into_iter().flat_map(roster).collect(),
    )
}

fn game_text(game: &GameInputs, worlds: u64) -> String {
    let (provenance, forecast) = (provenance(worlds), forecast(game, worlds));
    let (passed_over, run, notices) = Default::default();
    super::game(&GameReport { provenance, forecast, passed_over, run, recipe: None, notices })
}

#[test]
fn a_game() {
    insta::assert_snapshot!(game_text(&game("TB", "DET"), 20_000));
}

#[test]
fn one_world_of_a_neutral_playoff_game() {
    let game = GameInputs { neutral: true, playoff: true, ..game("SF", "KC") };
    insta::assert_snapshot!(game_text(&game, 1));
}

#[test]
fn a_slate() {
    let games = [
        game("KC", "SF"),
        GameInputs { neutral: true, ..game("NE", "JAX") },
        GameInputs { neutral: true, playoff: true, ..game("NYJ", "PIT") },
    ];
    let forecasts = games.iter().map(|game| forecast(game, 2000)).collect();
    let report = SlateReport::new(provenance(2000), 2024, Some(7), forecasts);
    insta::assert_snapshot!(super::slate(&report));
}

#[test]
fn a_play_by_play() {
    let long = "TB Passer pass to TB Runner for 4 yards, out of bounds. Turnover on downs.";
    let rows = [
        (4, 75, "DET", None, "DET 35", "kickoff", "DET Kicker kicks off.", 0),
        (4, 70, "TB", Some((4, 12)), "TB 28", "pass", long, 0),
        (4, 9, "DET", Some((1, 10)), "TB 32", "timeout", "Timeout, TB (2 left).", 0),
        (4, 9, "DET", Some((1, 10)), "TB 32", "period_end", "End of regulation.", 0),
        (5, 600, "DET", Some((2, 3)), "TB 3", "run", "DET Runner runs. TOUCHDOWN DET.", 6),
    ];
    let plays =
        rows.map(|(period, clock_seconds, offence, down, spot, play_type, words, points)| {
            PlayRow {
                period,
                clock_seconds,
                offence: offence.parse().unwrap(),
                down: down.map(|(down, _)| down),
                distance: down.map(|(_, distance)| distance),
                yards_to_goal: if points > 0 { 3 } else { 32 },
                spot: spot.into(),
                play_type,
                description: words.into(),
                away_score: 0,
                home_score: points,
                is_stoppage: ["timeout", "period_end"].contains(&play_type),
            }
        });
    let replay = Replay {
        provenance: provenance(10),
        game: game("TB", "DET"),
        world: 7,
        away_score: 0,
        home_score: 6,
        overtime: true,
        plays: plays.into(),
        players_withheld: None,
    };
    insta::assert_snapshot!(super::plays(&replay, 80));
}
