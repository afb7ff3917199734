//! A small invented data folder for tests.

use std::fs;
use std::path::PathBuf;

use crate::FitError;
use crate::history::History;

const PLAY_COLUMNS: &str = "game_id season week home_team away_team posteam qtr play_type desc \
    penalty_type field_goal_result extra_point_result two_point_conv_result \
    quarter_seconds_remaining down ydstogo yardline_100 yards_gained posteam_score defteam_score \
    posteam_timeouts_remaining defteam_timeouts_remaining kick_distance return_yards \
    penalty_yards timeout_team td_team penalty_team qb_scramble sack complete_pass interception \
    fumble fumble_lost safety touchdown touchback penalty first_down_penalty out_of_bounds \
    punt_blocked own_kickoff_recovery kickoff_out_of_bounds kickoff_fair_catch two_point_attempt \
    defensive_two_point_conv defensive_extra_point_conv passer_player_id rusher_player_id \
    receiver_player_id kicker_player_id punt_returner_player_id kickoff_returner_player_id \
    play_id total_away_score total_home_score";

pub(crate) const SCHEDULE: &str = "\
season,week,game_type,gameday,away_team,home_team,away_score,home_score,spread_line,home_moneyline,away_qb_id
2040,1,REG,2040-09-09,KC,BUF,10,20,1.5,-120,qb1
2040,2,REG,2040-09-16,KC,BUF,11,21,2.5,-130,qb1
2040,3,REG,2040-09-23,KC,BUF,12,22,3.5,-140,qb1
2040,3,REG,2040-09-20,DET,PHI,13,23,4.5,-150,
2040,4,REG,2040-09-30,KC,BUF,14,24,5.5,-160,qb2
2040,19,WC,2041-01-13,KC,BUF,15,25,6.5,-170,qb1
2041,1,REG,2041-09-08,KC,BUF,,,7.5,-180,
";

/// KC's plays in every game, each with how often it happens.
const GAME: [(usize, &str); 9] = [
    (12, "play_type=run rusher_player_id=rb1 yards_gained=3"),
    (4, "play_type=run rusher_player_id=rb2 yards_gained=12"),
    (4, "play_type=run rusher_player_id=qb1 yards_gained=3"),
    (6, "play_type=run rusher_player_id=qb1 qb_scramble=1"),
    (3, "play_type=qb_kneel rusher_player_id=qb1"),
    (9, "play_type=pass passer_player_id=qb1 receiver_player_id=wr1 complete_pass=1"),
    (3, "play_type=pass passer_player_id=qb1 receiver_player_id=wr2"),
    (2, "play_type=field_goal kicker_player_id=k1"),
    (2, "play_type=kickoff kickoff_returner_player_id=wr2"),
];

/// KC at BUF in `weeks` of 2040.
pub(crate) fn plays(weeks: &[u8]) -> String {
    let game = |week: &u8| GAME.map(|(count, play)| row(*week, play).repeat(count)).concat();
    PLAY_COLUMNS.replace(' ', ",") + "\n" + &weeks.iter().map(game).collect::<String>()
}

/// A row of KC at BUF, from `column=value` pairs. A `+` in a value is a space.
pub(crate) fn row(week: u8, play: &str) -> String {
    let pairs = format!(
        "{play} game_id=2040_{week:02}_KC_BUF season=2040 week={week} away_team=KC home_team=BUF \
         posteam=KC qtr=1"
    );
    let value = |column| {
        let mut pairs = pairs.split(' ').filter_map(|pair| pair.split_once('='));
        pairs.find(|(name, _)| *name == column).map_or("", |(_, value)| value)
    };
    PLAY_COLUMNS.split(' ').map(value).collect::<Vec<_>>().join(",").replace('+', " ") + "\n"
}

/// Starts with [`SCHEDULE`] and the plays of its first four weeks.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// `name` keeps tests that run at once apart.
    pub(crate) fn new(name: &str) -> Self {
        let path = std::env::temp_dir().join(format!("worldfan-{}-{name}", std::process::id()));
        fs::create_dir_all(&path).unwrap();
        let folder = Self(path);
        folder.write("games.csv", SCHEDULE);
        folder.write("play_by_play_2040.csv", &plays(&[1, 2, 3, 4]));
        folder
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    pub(crate) fn load(&self, as_of: Option<(u16, u8)>) -> Result<History, FitError> {
        History::load(&crate::history::Files::list(&self.0)?, as_of)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).ok();
    }
}
