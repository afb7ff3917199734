//! Seeded seasons that are full of ties, ranked by both implementations.

use std::collections::HashSet;

use worldfan_core::{Stream, StreamName};
use worldfan_football::{League, Team};
use worldfan_probe::{ProbeError, Sentinel};
use worldfan_season::{
    Conference, Division, Draft, Exit, Format, Place, Playoffs, Results, Standings, Step,
};

use super::naive::{CONFERENCE_STEPS, DIVISION_STEPS, DRAFT_STEPS, Placed, Season};
use super::{Detail, Game, add_games, seed};

fn fixtures() -> Vec<[Team; 2]> {
    let league = League::bundled();
    let regular = league.fixtures().iter().filter(|fixture| !fixture.is_playoff);
    regular.map(|fixture| [fixture.away, fixture.home]).collect()
}

/// Coin flips, the first weeks of them, nearly all ties, or return games that level every record.
fn games(fixtures: &[[Team; 2]], kind: u64, stream: &mut Stream) -> Vec<Game> {
    let count = if kind == 1 { stream.between(10, 200) as usize } else { fixtures.len() };
    let mut teams = fixtures[..count].to_vec();
    if kind == 3 {
        teams.extend(fixtures.iter().map(|&[away, home]| [home, away]));
    }
    let rarity = 4 << stream.below(6);
    let rarely = |stream: &mut Stream| i32::from(stream.below(rarity) == 0);
    let game = |teams| {
        let points = match kind {
            2 => [rarely(stream), 0],
            3 => [0, 1].map(|home| home * (2 + rarely(stream)) + rarely(stream)),
            _ => [0; 2].map(|_| stream.between(0, 9)),
        };
        Game { teams, points, touchdowns: [rarely(stream), 0] }
    };
    teams.into_iter().map(game).collect()
}

fn play_off(standings: &Standings, stream: &mut Stream) -> [Exit; Team::COUNT] {
    let mut playoffs = Playoffs::new(standings, Format::of_season(2026).unwrap());
    while let Some(game) = playoffs.next_game() {
        let mut teams = [game.away, game.home];
        stream.shuffle(&mut teams);
        playoffs.record(teams[0], teams[1]).unwrap();
    }
    playoffs.exits().unwrap()
}

/// The clubs of `expected`, once they are seen to have those places.
#[track_caller]
fn agreed(
    expected: Vec<Placed>,
    place: impl Fn(Team) -> Place,
    world: u64,
    steps_seen: &mut HashSet<Step>,
) -> Vec<Team> {
    for (index, &(club, step)) in expected.iter().enumerate() {
        assert_eq!(usize::from(place(club).rank), index + 1, "{club} in world {world}");
        // In a division, a lower place may be named for an earlier, larger group's step.
        if step.is_some() && (index == 0 || expected.len() > 4) {
            assert_eq!(place(club).tiebreak.map(|it| it.step()), step, "{club} in world {world}");
            steps_seen.extend(step);
        }
    }
    expected.into_iter().map(|(club, _)| club).collect()
}

#[test]
fn ranks_and_steps_equal_a_naive_implementations_at_every_depth() {
    let fixtures = fixtures();
    let mut seen = [(); 3].map(|()| HashSet::new());
    for world in 0..480 {
        let mut stream = Stream::open(seed(world), StreamName::MAIN);
        let games = games(&fixtures, world % 4, &mut stream);
        let detail = [Detail::Margins, Detail::Points, Detail::Touchdowns][world as usize % 3];
        let mut results = Results::new();
        add_games(&mut results, &games, detail);
        let standings = Standings::new(&results, seed(world));
        let exits = play_off(&standings, &mut stream);
        let draft = Draft::new(&results, &standings, &exits, seed(world));

        let naive = Season::new(&games, detail);
        let divisions = Division::ALL.map(|division| {
            let place = |club| standings.division_place(club);
            let expected = naive.division(division, &|club| -i64::from(place(club).rank));
            agreed(expected, place, world, &mut seen[0])
        });
        let conferences = Conference::ALL.map(|conference| {
            let place = |club| standings.conference_place(club);
            let divisions = &divisions[4 * conference as usize..][..4];
            let expected = naive.conference(divisions, &|club| -i64::from(place(club).rank));
            agreed(expected, place, world, &mut seen[1])
        });
        let expected = naive.draft(&conferences, &exits, &|club| draft.place(club).rank.into());
        agreed(expected, |club| draft.place(club), world, &mut seen[2]);
    }
    for (seen, steps) in seen.iter().zip([DIVISION_STEPS, CONFERENCE_STEPS, DRAFT_STEPS]) {
        let unreached: Vec<_> = steps.iter().filter(|step| !seen.contains(step)).collect();
        assert!(unreached.is_empty(), "{unreached:?} of {steps:?}");
    }
}

#[test]
fn the_order_of_the_games_changes_nothing() {
    let mut stream = Stream::default();
    let mut games = games(&fixtures(), 0, &mut stream);
    let [one, other] = [(); 2].map(|()| {
        let mut results = Results::new();
        stream.shuffle(&mut games);
        add_games(&mut results, &games, Detail::Touchdowns);
        results
    });
    assert_eq!(one, other);
}

#[test]
fn a_season_is_ranked_without_allocating() -> Result<(), ProbeError> {
    let (fixtures, mut stream) = (fixtures(), Stream::default());
    let seasons = [0, 1, 2, 3].map(|kind| games(&fixtures, kind, &mut stream));
    Sentinel::new().warm_up_rounds(0).rounds(40).check(|world| {
        let mut results = Results::new();
        add_games(&mut results, &seasons[world as usize % 4], Detail::Touchdowns);
        let standings = Standings::new(&results, seed(world));
        Draft::new(&results, &standings, &play_off(&standings, &mut stream), seed(world))
    })
}
