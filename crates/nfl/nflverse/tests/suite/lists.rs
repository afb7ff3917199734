//! Rosters, depth charts, injury reports and folders.

use std::fs;

use worldfan_league::Position;
use worldfan_nflverse::*;

use crate::{assert_refused, read};

#[test]
fn rosters() {
    let text = "season,week,team,gsis_id,position,status\n2040,0,KC,a,FB,INA\n2040,1,KC,,OL,RES\n";
    let rosters = read(read_rosters, text).unwrap();
    let read: Vec<_> = rosters.iter().map(|it| (it.position, it.status)).collect();
    let back = Some(Position::RunningBack);
    assert_eq!(read, [(back, RosterStatus::Inactive), (None, RosterStatus::Unavailable)]);
}

#[test]
fn injuries() {
    let text = "season,week,team,gsis_id,report_status\n2040,1,KC,a,Out\n2040,1,KC,b,Note\n";
    let injuries = read(read_injuries, text).unwrap();
    let statuses: Vec<_> = injuries.iter().map(|it| it.report_status).collect();
    assert_eq!(statuses, [Some(ReportStatus::Out), None]);
}

#[test]
fn elo_forecasts() {
    let text = "date,team1,team2,qbelo_prob1\n1940-09-08,CRD,PIT,\n2040-09-09,WSH,OAK,0.25\n";
    let forecasts = read(read_elo_forecasts, text).unwrap();
    let found: Vec<_> = forecasts.iter().map(|it| (it.team1.code(), it.qbelo_prob1)).collect();
    assert_eq!(found, [("WAS", 0.25)]);
    let percent = text.replace("0.25", "25");
    assert_refused(read(read_elo_forecasts, percent), ", line 3, column qbelo_prob1");
}

#[test]
fn weekly_depth_charts() {
    let text = "season,week,club_code,gsis_id,formation,position,depth_position,depth_team
        2040,1,KC,a,Offense,WR,LWR,1
        2040,1,KC,a,Special Teams,WR,KOR,2
        2040,,KC,a,Special Teams,WR,H,1\n";
    let chart = read(read_depth_charts, text).unwrap();
    let roles: Vec<_> = chart.iter().map(|it| (it.role, it.rank)).collect();
    assert_eq!(roles, [(Role::WideReceiver, 1), (Role::KickReturner, 2), (Role::Other, 1)]);
}

#[test]
fn daily_depth_charts() {
    let text = "dt,team,gsis_id,pos_abb,pos_rank\n2041-01-05T22:30:00-05:00,KC,a,PK,1\n";
    let entry = &read(read_depth_charts, text).unwrap()[0];
    assert_eq!((entry.season, entry.week, entry.role), (2040, None, Role::Kicker));
    assert_eq!(entry.dt.map(|dt| (dt.date(), dt.hour())), Date::new(2041, 1, 6).zip(Some(3)));
    assert_refused(read(read_depth_charts, text.replace("dt", "x")), ": missing column dt");
}

#[test]
fn folders() {
    let folder = tempfile::tempdir().unwrap();
    let list_with = |name| {
        fs::write(folder.path().join(name), "").unwrap();
        DataFolder::list(folder.path()).map_err(|error| error.to_string())
    };
    assert!(list_with("injuries_2040.csv").unwrap_err().ends_with("has no games.csv"));
    assert!(list_with("games.csv").unwrap_err().contains("has no play_by_play_YYYY"));
    list_with("play_by_play_2040.parquet").unwrap();
    list_with("play_by_play_2041.parquet.part").unwrap();
    let files = list_with("play_by_play_2039.csv.gz").unwrap();
    assert_eq!(files.plays.iter().map(|it| it.season).collect::<Vec<_>>(), [2039, 2040]);
    assert_eq!((files.injuries.len(), files.rosters.len()), (1, 0));
    assert!(list_with("play_by_play_2040.csv").unwrap_err().ends_with("keep one"));
    assert!(DataFolder::list(folder.path().join("absent")).unwrap_err().is_bad_input());
}

#[test]
fn snap_counts() {
    let text =
        "season,week,team,player,position,offense_snaps\n2040,1,KC,Al,HB,41.0\n2040,1,KC,Bo,G,\n";
    let counts = read(read_snap_counts, text).unwrap();
    let found: Vec<_> = counts.iter().map(|it| (it.position, it.offense_snaps)).collect();
    assert_eq!(found, [(Some(Position::RunningBack), Some(41)), (None, None)]);
}

#[test]
fn a_users_shares() {
    let share = |text| read(read_roster_edits, format!("player;carry_share\nAl;{text}\n"));
    for (text, hundredths) in [("0.125", 1250), ("0,125", 1250), ("12.5 %", 1250), ("1", 10_000)] {
        assert_eq!(share(text).unwrap()[0].carry_share, Some(hundredths), "{text}");
    }
    for text in ["12.5", "101%", "-0.1", "half", "inf"] {
        assert_refused(share(text), ", line 2, column carry_share");
    }
    assert_refused(read(read_roster_edits, ""), ": ");
    assert_refused(read(read_roster_edits, "who,status\n"), ": needs a column player_id or");
}

#[test]
fn depth_charts_of_both_layouts_in_one_table() {
    let text = "season,week,club_code,depth_position,depth_team,dt,team,pos_abb,pos_rank,gsis_id
        2040,1,KC,QB,2,,,,,a
        ,,,,,2041-09-01T07:00:00Z,BUF,QB,1,b";
    let entries = read(read_depth_charts, text).unwrap();
    let found = Vec::from_iter(entries.iter().map(|it| (it.season, it.team.code(), it.rank)));
    assert_eq!(found, [(2040, "KC", 2), (2041, "BUF", 1)]);
}
