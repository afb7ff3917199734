//! The week of a fit that was given none.

use crate::history::tests::sample::{Folder, SCHEDULE, plays, row};

/// Week 2 has games on Thursday, Sunday and Monday. The last of them has the sample's plays.
const GAMES: [&str; 7] = [
    "1,2040-09-09,KC,BUF",
    "2,2040-09-13,DET,PHI",
    "2,2040-09-16,GB,CHI",
    "2,2040-09-17,KC,BUF",
    "3,2040-09-20,KC,BUF",
    "3,2040-09-23,GB,CHI",
    "19,2041-01-13,KC,BUF",
];

/// With plays of week 1, and a score for each game whose place in `played` has an `x`.
fn folder(name: &str, played: &str) -> Folder {
    let folder = Folder::new(&format!("date-{name}"));
    let score = |mark| if mark == 'x' { "10,20" } else { "," };
    let games = GAMES.iter().zip(played.chars());
    let rows: String = games.map(|(game, mark)| format!("2040,{game},{}\n", score(mark))).collect();
    let heading = "season,week,gameday,away_team,home_team,away_score,home_score";
    folder.write("games.csv", &format!("{heading}\n{rows}"));
    folder.write("play_by_play_2040.csv", &plays(&[1]));
    folder
}

fn week(folder: &Folder) -> u8 {
    folder.load(None).unwrap().week
}

#[test]
fn it_is_the_first_with_a_game_still_to_play() {
    for (played, expected, case) in [
        ("x......", 2, "Tuesday"),
        ("xx.....", 2, "Friday"),
        ("xxx....", 2, "Monday"),
        ("xxxx...", 3, "results whose plays are not published"),
        ("xx.x...", 3, "Sunday's game was cancelled"),
        ("xxx.x..", 3, "Monday's game was cancelled, and the next week has begun"),
        ("x....x.", 2, "a stray later result"),
        ("xxxxxx.", 19, "the playoffs"),
        ("xxxxxx", 4, "the next games are not published"),
    ] {
        assert_eq!(week(&folder("first", played)), expected, "{case}");
    }
}

#[test]
fn a_friday_knows_nothing_of_thursday() {
    let folder = folder("friday", "xxxxx..");
    folder.write("play_by_play_2040.csv", &plays(&[1, 2, 3]));
    let history = folder.load(None).unwrap();
    assert_eq!((history.week, history.date.to_string().as_str()), (3, "2040-09-17"));
    assert_eq!((history.plays.last().unwrap().week, history.games.len()), (2, 4));
    assert!(history.fixtures.iter().all(|it| it.home_score.is_some() == (it.week < 3)));
}

#[test]
fn plays_tell_of_a_result_that_the_schedule_lacks() {
    let folder = folder("plays", "xxx....");
    let write = |last: &str| folder.write("play_by_play_2040.csv", &(plays(&[1, 2]) + last));
    write(&row(2, "qtr=4 quarter_seconds_remaining=400"));
    assert_eq!(week(&folder), 2);
    write(&row(2, "qtr=4 quarter_seconds_remaining=30"));
    assert_eq!(week(&folder), 3);
    write(&row(2, "qtr=4 desc=END+GAME total_away_score=7 total_home_score=9"));
    let history = folder.load(None).unwrap();
    let last = history.games.last().unwrap();
    assert_eq!((history.week, last.away_score, last.home_score), (3, Some(7), Some(9)));
    assert_eq!(folder.load(Some((2040, 2))).unwrap().games.len(), 1);
}

#[test]
fn a_team_that_reports_for_next_week_has_no_game_left_in_this() {
    let folder = folder("reports", "xxx....");
    for (rows, expected) in [("3,GB", 2), ("3,KC", 3), ("3,KC 19,KC", 2)] {
        let rows: String = rows.split(' ').map(|row| format!("2040,{row},a,\n")).collect();
        folder
            .write("injuries_2040.csv", &format!("season,week,team,gsis_id,report_status\n{rows}"));
        assert_eq!(week(&folder), expected, "{rows}");
    }
}

#[test]
fn each_teams_daily_charts_run_to_its_own_kickoff() {
    let folder = folder("charts", "xx.....");
    let rows = ["13T07", "14T07", "16T07", "16T19", "19T07"].map(|time| {
        ["DET", "GB"]
            .map(|team| format!("2040-09-{time}:00:00Z,{team},{team}{time},QB,1\n"))
            .concat()
    });
    let heading = "dt,team,gsis_id,pos_abb,pos_rank";
    folder.write("depth_charts_2040.csv", &format!("{heading}\n{}", rows.concat()));
    let history = folder.load(None).unwrap();
    let mut ids: Vec<_> =
        history.depth_charts.iter().flat_map(|it| it.gsis_id.as_deref()).collect();
    ids.sort_unstable();
    assert_eq!(ids, ["DET13T07", "GB13T07", "GB14T07", "GB16T07"]);
    assert_eq!(history.date.to_string(), "2040-09-16");
}

#[test]
fn after_the_last_game_it_is_next_seasons_first() {
    let folder = Folder::new("date-offseason");
    let history = folder.load(None).unwrap();
    assert_eq!((history.season, history.week, history.fixtures.len()), (2041, 1, 1));
    assert_eq!(history.date.to_string(), "2041-01-13");

    folder.write("play_by_play_2040.csv", &plays(&[1, 22]));
    folder.write("games.csv", SCHEDULE.split("2041,1,").next().unwrap());
    let history = folder.load(None).unwrap();
    assert_eq!((history.season, history.week, history.fixtures.len()), (2041, 1, 0));
}
