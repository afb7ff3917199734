//! Small seasons whose answers can be worked out by hand.

use std::collections::HashSet;

use worldfan_football::{League, Team};
use worldfan_season::{Conference, Division, Place, Results, Score, Standings};

use super::{seed, team};

/// Games as `KC>BUF`, the winner first, or `KC=BUF`.
fn results(games: &str) -> Results {
    let mut results = Results::new();
    for game in games.split_whitespace() {
        let (first, second) = game.split_once(['>', '=']).unwrap();
        results.add(team(first), team(second), Score::points(game.contains('>').into(), 0));
    }
    results
}

fn describe(place: Place) -> String {
    let tiebreak = place.tiebreak.map(|tiebreak| format!(" {tiebreak}"));
    format!("{}{}", place.rank, tiebreak.unwrap_or_default())
}

#[test]
fn every_club_is_in_its_division() {
    let listed = Division::ALL.map(|division| {
        let codes: Vec<_> = division.teams().map(Team::code).collect();
        assert!(division.teams().all(|club| Division::of(club) == division));
        assert!(division.name().starts_with(division.conference().name()));
        format!("{division}: {}", codes.join(" "))
    });
    let expected = [
        "AFC East: BUF MIA NE NYJ",
        "AFC North: BAL CIN CLE PIT",
        "AFC South: HOU IND JAX TEN",
        "AFC West: DEN KC LAC LV",
        "NFC East: DAL NYG PHI WAS",
        "NFC North: CHI DET GB MIN",
        "NFC South: ATL CAR NO TB",
        "NFC West: ARI LA SEA SF",
    ];
    assert_eq!(listed, expected);
}

/// All three are 10-7. In the conference BUF and BAL are 8-4 and HOU 7-5; BAL beat BUF, who is
/// 4-0 in common games to BAL's 1-3.
#[test]
fn the_list_restarts_when_a_third_club_drops_out() {
    let results = results(
        "BAL>BUF
         BUF>DEN BUF>KC BUF>LAC BUF>LV BUF>MIA BUF>MIA BUF>NE BUF>NYJ MIA>BUF NE>BUF NYJ>BUF
         BUF>DAL BUF>NYG DAL>BUF NYG>BUF PHI>BUF
         BAL>DEN KC>BAL LAC>BAL LV>BAL BAL>CIN BAL>CIN BAL>CLE BAL>CLE BAL>PIT BAL>PIT PIT>BAL
         BAL>CHI BAL>DET CHI>BAL DET>BAL GB>BAL
         HOU>DEN HOU>KC HOU>LAC HOU>LV HOU>IND HOU>JAX HOU>TEN IND>HOU JAX>HOU TEN>HOU
         DEN>HOU KC>HOU HOU>ATL HOU>CAR HOU>NO ATL>HOU CAR>HOU
         SF>MIA SF>NE SF>NYJ SF>PIT SF>IND SF>JAX SF>TEN SF>DEN SF>KC SF>LAC SF>LV",
    );
    let clubs = ["BAL", "BUF", "HOU"].map(team);
    assert_eq!(clubs.map(|club| results.record(club).to_string()), ["10-7"; 3]);
    assert_eq!(clubs.map(|club| results.conference_record(club).wins), [8, 8, 7]);
    let standings = Standings::new(&results, seed(0));
    let places = clubs.map(|club| describe(standings.conference_place(club)));
    assert_eq!(places, ["1 Head-To-Head Sweep (2)", "2 Conference Win PCT (2)", "3"]);
}

#[test]
fn a_season_of_goalless_ties_is_ranked_by_the_seed() {
    let mut results = Results::new();
    for fixture in League::bundled().fixtures() {
        results.add(fixture.away, fixture.home, Score::points(0, 0));
    }
    let mut first_seeds = HashSet::new();
    for world in 0..300 {
        let standings = Standings::new(&results, seed(world));
        assert_eq!(standings, Standings::new(&results, seed(world)));
        let rank = |club| standings.conference_place(club).rank;
        let places: HashSet<_> =
            Team::all().map(|club| (Conference::of(club), rank(club))).collect();
        assert_eq!(places.len(), Team::COUNT);
        assert!(places.iter().all(|(_, rank)| (1..=16).contains(rank)));
        first_seeds.extend(Team::all().filter(|&club| rank(club) == 1));
    }
    assert_eq!(first_seeds.len(), Team::COUNT);
}

#[test]
fn clubs_with_a_game_fewer_are_ranked_by_percentage() {
    let record = |club: &str, wins, losses| {
        format!("{club}>SF ").repeat(wins) + &format!("SF>{club} ").repeat(losses)
    };
    let games =
        [record("KC", 14, 3), record("BUF", 13, 3), record("CIN", 12, 4), record("JAX", 12, 5)];
    let standings = Standings::new(&results(&games.concat()), seed(0));
    let place = |club| describe(standings.conference_place(team(club)));
    assert_eq!(["KC", "BUF", "CIN", "JAX"].map(place), ["1", "2", "3", "4"]);
}

#[test]
fn a_tie_is_half_a_win_and_no_victory() {
    let results = results("KC>BUF KC=DEN DEN>MIA");
    let record = results.record(team("KC"));
    assert_eq!((record.half_wins(), record.games()), (3, 2));
    assert_eq!(results.strength_of_victory(team("KC")).to_string(), "0-1");
    assert_eq!(results.strength_of_schedule(team("KC")).to_string(), "1-1-1");
}

/// Among themselves MIA is 5-2, NE 2-3 and NYJ 1-3. With MIA placed, the Jets have beaten NE.
#[test]
fn a_division_starts_again_for_each_place() {
    let results = results(
        "MIA>NYJ MIA>NYJ MIA>NYJ NYJ>NE NE>MIA NE>MIA MIA>NE MIA>NE
         SF>MIA SF>MIA SF>MIA SF>NE NE>SF NE>SF NYJ>SF NYJ>SF",
    );
    let clubs = ["MIA", "NYJ", "NE"].map(team);
    assert_eq!(clubs.map(|club| results.record(club).to_string()), ["5-5", "3-3", "4-4"]);
    let standings = Standings::new(&results, seed(0));
    assert_eq!(
        clubs.map(|club| describe(standings.division_place(club))),
        ["1 Head-To-Head Win PCT (3)", "2 Head-To-Head Win PCT (2)", "3 Head-To-Head Win PCT (2)"]
    );
}
