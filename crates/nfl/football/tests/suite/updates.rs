//! Ratings that are brought up to date from a schedule.

use worldfan_football::{Fixture, GameNews, League, RosterChange, Team};

/// The bundled players, before a season of sixteen pairs of level teams that meet every week.
fn level_league() -> League {
    let mut parts = League::bundled().data().clone();
    (parts.week, parts.date) = (1, "2000-01-01".into());
    parts.baseline.points = 2200;
    for club in &mut parts.clubs {
        (club.rating.offence, club.rating.defence, club.rating.this_week) = (0, 0, 0);
        club.rating.usual_value = None;
        club.players.iter_mut().chain(&mut club.reserves).for_each(|player| player.value = -400);
        club.players[0].value = 0;
    }
    parts.fixtures = (1..=18).flat_map(week).map(|result| result.fixture).collect();
    League::new(parts).unwrap()
}

fn week(week: u8) -> Vec<GameNews> {
    let teams: Vec<Team> = Team::all().collect();
    let game =
        |pair: &[Team]| Fixture::new(format!("{week:02}_{}", pair[0]), week, pair[0], pair[1]);
    teams.chunks(2).map(game).map(GameNews::new).collect()
}

fn played(weeks: std::ops::RangeInclusive<u8>, score: [u8; 2]) -> Vec<GameNews> {
    let mut results: Vec<_> = weeks.flat_map(week).collect();
    results.iter_mut().for_each(|result| result.fixture.score = Some(score));
    results
}

/// What `league` expects of the first pair, some weeks ahead.
fn expect(league: &League, weeks_ahead: u8) -> worldfan_football::Expectation {
    let game = &week(league.week() + weeks_ahead)[0].fixture;
    league.scheduled(game).build().unwrap().expectation()
}

#[test]
fn ratings_come_to_what_the_lines_say() {
    let mut results = played(1..=8, [20, 30]);
    results.iter_mut().for_each(|it| (it.spread, it.total) = (Some(1000), Some(5000)));
    let league = level_league();
    let (before, after) = (expect(&league, 0), expect(&league.updated(&results), 0));
    assert!(after.margin.abs_diff(1000) < 100 && after.total.abs_diff(5000) < 100, "{after:?}");
    assert!(after.margin_doubt < before.margin_doubt);
}

#[test]
fn a_result_alone_moves_them_less_than_a_line() {
    let (league, mut results) = (level_league(), played(1..=1, [10, 30]));
    let by_result = expect(&league.updated(&results), 0).margin;
    results[0].spread = Some(2000);
    let by_line = expect(&league.updated(&results), 0).margin;
    assert!(expect(&league, 0).margin + 100 < by_result && by_result + 500 < by_line);
}

#[test]
fn neither_order_nor_repeats_nor_steps_matter() {
    let (league, mut results) = (level_league(), played(1..=4, [0, 0]));
    for (index, result) in (0..).zip(&mut results) {
        result.fixture.score = Some([index % 31, 40 - index % 23]);
        result.spread = (index % 3 > 0).then_some(i32::from(index) * 10 - 300);
    }
    let updated = league.updated(&results);
    assert!(updated != league && league.updated(&[]) == league);
    assert!(updated.updated(&results) == updated);
    assert!(league.updated(&results[..32]).updated(&results) == updated);
    results.reverse();
    results.extend_from_within(..20);
    assert!(league.updated(&results) == updated);
}

#[test]
fn the_week_moves_on_when_its_games_are_done() {
    let (league, mut results) = (level_league(), played(1..=2, [17, 20]));
    results[16].date = Some("2000-01-09".into());
    let midweek = league.updated(&results[..17]);
    assert_eq!((midweek.week(), midweek.date()), (2, "2000-01-09"));
    assert_eq!(midweek.fixtures().iter().filter(|game| game.score.is_some()).count(), 17);
    assert_eq!(midweek.updated(&results).week(), 3);
    let playoffs = league.updated(&played(19..=19, [17, 20])[..1]);
    assert_eq!((playoffs.week(), playoffs.fixtures().len()), (20, league.fixtures().len() + 1));
}

#[test]
fn an_unplayed_games_line_is_not_read() {
    let (league, mut results) = (level_league(), week(1));
    results.iter_mut().for_each(|it| (it.spread, it.total) = (Some(1400), Some(6000)));
    assert!(league.updated(&results) == league);
}

#[test]
fn a_stand_in_costs_most_in_his_own_week() {
    let (league, mut results) = (level_league(), [week(1), week(2)].concat());
    let home = results[0].fixture.home;
    results[0].starter_ids[1] = Some("stand-in".into());
    results[16].starter_ids[1] = Some("not yet known".into());
    let updated = league.updated(&results);
    assert_eq!(updated.club(home).quarterback().id(), "stand-in");
    let cost = |weeks| expect(&league, weeks).margin - expect(&updated, weeks).margin;
    assert!(cost(0) > 400 && cost(1) < 400 && (1..100).contains(&cost(10)));

    results[0].starter_ids[1] = Some(league.club(home).quarterback().id().into());
    assert_eq!(expect(&updated.updated(&results), 3).margin, expect(&league, 3).margin);
}

#[test]
fn a_starter_who_sat_out_the_last_week_is_back_for_the_playoffs() {
    let (league, mut results) = (level_league(), played(1..=17, [20, 21]));
    results.extend(week(18));
    let last = &mut results[17 * 16];
    let (away, home) = (last.fixture.away, last.fixture.home);
    last.starter_ids = [Some("hurt".into()), Some("resting".into())];
    let resting = league.updated(&results);
    assert_eq!(resting.club(home).quarterback().id(), "resting");
    assert!(resting.club(home).rating().this_week < -600);
    assert!((-300..-150).contains(&resting.club(away).rating().this_week));

    results[17 * 16..].iter_mut().for_each(|it| it.fixture.score = Some([20, 10]));
    let playoffs = resting.updated(&results);
    assert_eq!(playoffs.club(home).quarterback().id(), league.club(home).quarterback().id());
    assert_eq!(playoffs.club(away).quarterback().id(), "hurt");
    assert!(playoffs.club(home).rating().this_week.abs() < 50);
}

#[test]
fn a_traded_quarterback_keeps_his_value_and_leaves_his_old_team() {
    let (league, mut results) = (level_league(), week(1));
    let (away, home) = (results[0].fixture.away, results[0].fixture.home);
    let id = league.club(away).quarterback().id();
    results[0].starter_ids[1] = Some(id.into());
    let updated = league.updated(&results);
    let starter = updated.club(home).quarterback();
    assert_eq!((starter.id(), starter.value), (id, 0));
    assert!(updated.club(away).players().iter().all(|player| player.id() != id));
}

#[test]
fn later_games_are_less_sure() {
    let league = level_league();
    assert!(expect(&league, 0).margin_doubt + 100 < expect(&league, 8).margin_doubt);
    assert!(expect(&league, 0).total_doubt + 100 < expect(&league, 8).total_doubt);
}

#[test]
fn absurd_results_leave_a_league_that_plays() {
    let mut results = played(200..=255, [255, 0]);
    results.iter_mut().for_each(|it| (it.spread, it.total) = (Some(i32::MIN), Some(i32::MAX)));
    let league = level_league().updated(&results);
    assert_eq!(league.week(), 255);
    assert!(league.scheduled(&results[0].fixture).build().is_ok());
}

#[test]
fn a_week_under_way_is_learnt_once_and_never_by_its_own_forecast() {
    let (league, results) = (level_league(), played(1..=3, [3, 30]));
    let friday = league.for_week(2, &results[..17]);
    assert!(friday == league.updated(&results[..16]) && friday == league.for_week(2, &results));
    let monday = friday.updated(&results[..17]).updated(&results[..32]);
    assert!(monday == league.for_week(3, &results) && monday == friday.for_week(3, &results));
}

#[test]
fn a_starter_who_is_listed_for_a_later_week_costs_all_of_his_value_in_it() {
    let (league, mut schedule) = (level_league(), [week(1), week(5)].concat());
    schedule[16].starter_ids[1] = Some("stand-in".into());
    assert_eq!(expect(&league, 4).margin - expect(&league.for_week(5, &schedule), 4).margin, 400);
    assert!([4, 6].iter().all(|&week| league.for_week(week, &schedule) == league));
}

#[test]
fn a_listed_starter_whom_the_league_has_out_does_not_start_in_its_week() {
    let (league, mut schedule) = (level_league(), [week(1), week(2)].concat());
    let home = schedule[0].fixture.home;
    let hurt = league.club(home).quarterback().id();
    let league = league.with_roster(&[RosterChange::out(hurt)]).unwrap();
    for game in [0, 16] {
        schedule[game].starter_ids[1] = Some(hurt.into());
    }
    assert!(league.updated(&schedule) == league && league.for_week(1, &schedule) == league);
    assert_eq!(league.for_week(2, &schedule).club(home).quarterback().id(), hurt);
}

#[test]
fn a_listing_that_the_fit_set_aside_stays_aside_and_a_new_one_counts() {
    let mut schedule = [played(1..=1, [20, 20]), week(2)].concat();
    let (league, home) = (level_league().updated(&schedule), schedule[0].fixture.home);
    let benched = league.club(home).players()[1].id();
    schedule[16].starter_ids[1] = Some(benched.into());
    assert_eq!(league.for_week(2, &schedule).club(home).quarterback().id(), benched);
    let mut parts = league.data().clone();
    parts.listed_starters = vec![(2, home, benched.into())];
    let league = League::new(parts).unwrap();
    assert!(league.for_week(2, &schedule) == league && league.updated(&schedule) == league);
}
