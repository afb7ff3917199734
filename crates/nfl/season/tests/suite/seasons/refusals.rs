//! Schedules and what-ifs that cannot be played.

use worldfan_football::{Fixture, Team};
use worldfan_season::SeasonBuilder;

use super::{builder, played_to};

#[track_caller]
fn check(season: SeasonBuilder, game_id: &str, cause: &str) {
    let refusal = season.build().unwrap_err();
    assert_eq!(refusal.game_id(), Some(game_id));
    let message = refusal.to_string();
    assert!(message.contains(game_id) && message.contains(cause), "{message}");
}

#[test]
fn a_schedule_that_contradicts_itself_is_refused() {
    let fixtures = played_to(22);
    let change = |position: usize, cause, edit: &dyn Fn(&mut Fixture)| {
        let mut fixtures = fixtures.clone();
        edit(&mut fixtures[position]);
        let game_id = fixtures[position].game_id.clone();
        check(builder(fixtures), &game_id, cause);
    };
    change(272, "cannot end in a tie", &|game| game.score = Some([20, 20]));
    let is_out =
        |team: &Team| fixtures[272..].iter().all(|game| ![game.away, game.home].contains(team));
    change(284, "do not pair", &|game| game.away = Team::all().find(is_out).unwrap());
    change(40, "cannot play itself", &|game| game.away = game.home);
    change(40, "listed twice", &|game| game.game_id = fixtures[0].game_id.clone());
    change(271, "second in its week", &|game| game.week = 1);
    change(40, "not in weeks", &|game| game.week = 0);
}

#[test]
fn playoff_results_need_the_whole_regular_season() {
    let mut fixtures = played_to(19);
    fixtures[100].score = None;
    let first = fixtures[272..278].iter().map(|game| game.game_id.clone()).min().unwrap();
    let unplayed = fixtures[100].game_id.clone();
    check(builder(fixtures), &first, &format!("{unplayed} has none"));
    assert!(builder([]).build().unwrap_err().to_string().contains("no regular-season game"));
}

#[test]
fn a_what_if_or_a_line_must_fit_its_game() {
    let fixtures = played_to(1);
    let season = || builder(fixtures.clone());
    let (played, Fixture { game_id: id, away, home, .. }) = (&fixtures[0], &fixtures[271]);
    let stranger = Team::all().find(|team| team != away && team != home).unwrap();
    check(season().what_if("nothing", *away), "nothing", "no game");
    check(season().what_if(&played.game_id, played.away), &played.game_id, "has been played");
    check(season().what_if(id, stranger), id, "does not play in");
    check(season().what_if(id, *away).what_if(id, *home), id, "both teams");
    check(season().line(id, Some(9000), None), id, "reach");
}
