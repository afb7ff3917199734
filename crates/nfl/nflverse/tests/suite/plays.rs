use worldfan_nflverse::{Error, KickResult, Play, PlayType, read_plays};

use crate::{assert_refused, read};

/// Reads rows given as `column=value` pairs, with every other required column empty.
fn plays(rows: &[&str]) -> Result<Vec<Play>, Error> {
    let Err(Error::MissingColumns { columns, .. }) = read(read_plays, "nothing\n") else {
        panic!("a file with no known column was not refused for that");
    };
    let mut text = columns.join(",");
    for row in rows {
        let row = format!("{row} game_id=g season=2040 week=19 home_team=KC away_team=OAK");
        let value = |column: &&str| {
            row.split(' ')
                .find_map(|pair| pair.strip_prefix(*column)?.strip_prefix('='))
                .unwrap_or("")
        };
        text += &format!("\n{}", columns.iter().map(value).collect::<Vec<_>>().join(","));
    }
    read(read_plays, text)
}

#[test]
fn values_are_typed_and_stay_in_order() {
    let plays = plays(&[
        "qtr=2.0 play_type=pass posteam=LV sack=TRUE fumble=1.0 yards_gained=-7 passer_player_id=a",
        "posteam_timeouts_remaining=-1 defteam_timeouts_remaining=2",
        "qtr=3 play_type=field_goal field_goal_result=blocked",
        "qtr=3 play_type=extra_point extra_point_result=good",
        "qtr=3 play_type=run two_point_conv_result=success",
    ]);
    let [sack, blank, field_goal, kick, run] = &plays.unwrap()[..] else { panic!("five plays") };
    assert_eq!((sack.play_type, sack.posteam), (PlayType::Pass, Some(sack.away_team)));
    assert_eq!((sack.sack, sack.fumble, sack.fumble_lost), (true, true, false));
    assert_eq!((sack.yards_gained, sack.down, sack.is_playoff), (Some(-7), None, true));
    assert_eq!(sack.passer_player_id.as_deref(), Some("a"));
    assert_eq!((blank.play_type, blank.qtr), (PlayType::Other, 2));
    assert_eq!(
        [blank.posteam_timeouts_remaining, blank.defteam_timeouts_remaining],
        [None, Some(2)]
    );
    assert_eq!(field_goal.kick_result, Some(KickResult::Blocked));
    assert_eq!(kick.kick_result, Some(KickResult::Good));
    assert_eq!((run.two_point_success, kick.two_point_success), (true, false));
}

#[test]
fn impossible_plays_are_refused() {
    let cases = [
        ("qtr=1 down=5", "down: \"5\" is not from 1 to 4"),
        ("qtr=1 sack=2", "sack: \"2\" is not from 0 to 1"),
        ("qtr=1 posteam=DET", "posteam: DET is not in game g"),
        ("qtr=1 play_type=lateral", "play_type: \"lateral\" is not one of pass, run"),
        ("play_type=run", "qtr: a value is required"),
    ];
    for (row, words) in cases {
        assert_refused(plays(&[row]), &format!(", line 2, column {words}"));
    }
}
