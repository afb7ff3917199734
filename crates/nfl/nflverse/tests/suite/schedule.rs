use worldfan_nflverse::{read_schedule, read_seasons};

use crate::{assert_refused, games, read};

const HEADER: &str = "season,week,away_team,home_team,away_score,home_score\n";

#[test]
fn aliases_are_franchises_and_an_unknown_code_has_a_file_and_line() {
    let codes = "SD STL OAK LAR JAC WSH ARZ BLT CLV HST SL".split(' ');
    let rows = codes.zip(1..).map(|(code, week)| format!("2040,{week},{code},KC,,\n"));
    let text = HEADER.to_owned() + &rows.collect::<String>();
    let teams: Vec<_> = games(&text).iter().map(|game| game.away_team.code()).collect();
    assert_eq!(teams.join(" "), "LAC LA LV LA JAX WAS ARI BAL CLE HOU LA");
    let result = read(read_schedule, text.replace("JAC", "XYZ"));
    assert_refused(result, ", line 6, column away_team: unknown team \"XYZ\"");
}

#[test]
fn absent_columns_are_worked_out() {
    let games = games(format!("{HEADER}2016,18,LV,LAC,,\n2021,18,OAK,SD,3,3\n"));
    let ids: Vec<_> = games.iter().map(|game| (&*game.game_id, game.is_playoff)).collect();
    assert_eq!(ids, [("2016_18_OAK_SD", true), ("2021_18_LV_LAC", false)]);
}

#[test]
fn a_line_of_zero_is_not_an_empty_line() {
    let games = games(
        "season,week,away_team,home_team,spread_line,location,game_type
         2040,1,KC,BUF,0,Neutral,SB\n2040,2,KC,BUF,,Home,REG\n",
    );
    let read: Vec<_> =
        games.iter().map(|it| (it.spread_line, it.is_neutral, it.is_playoff)).collect();
    assert_eq!(read, [(Some(0.0), true, true), (None, false, false)]);
}

#[test]
fn contradictions_are_refused() {
    let cases = [
        ("2040,1,KC,BUF,,", "game 2040_01_KC_BUF is listed twice, first on line 2"),
        ("2040,1,DET,KC,,", "KC plays twice in week 1, first on line 2"),
        ("2040,2,LA,STL,,", "LA plays itself"),
        ("2040,20,KC,BUF,20,20", "playoff game 2040_20_KC_BUF cannot end 20-20"),
    ];
    for (row, cause) in cases {
        let result = read(read_schedule, format!("{HEADER}2040,1,KC,BUF,,\n{row}\n"));
        assert_refused(result, &format!(", line 3: {cause}"));
    }
    let lone = read(read_schedule, format!("{HEADER}2040,2,KC,BUF,7,\n"));
    assert_refused(lone, ", line 2, column home_score: it is empty, but the other team's is not");
}

#[test]
fn simulated_seasons_come_back_apart_with_their_own_codes() {
    let text = "sim,week,away_team,home_team,result\n7,1,OAK,KC,-3\n0,1,LV,KC,\n7,19,LV,DEN,1\n";
    let seasons: Vec<_> = read(read_seasons, text).unwrap().iter().collect();
    let raiders = seasons[0].games[0].away_team.index();
    let keys: Vec<_> = seasons.iter().map(|it| (it.year, it.sim, it.codes[raiders])).collect();
    assert_eq!(keys, [(None, Some(0), "LV"), (None, Some(7), "OAK")]);
    let games: Vec<_> = seasons[1].games.iter().map(|it| (it.margin(), it.is_playoff)).collect();
    assert_eq!(games, [(Some(-3), false), (Some(1), true)]);
    let twice = read(read_seasons, format!("{text}7,1,DEN,KC,3\n"));
    assert_refused(twice, ", line 5: KC plays twice in week 1, first on line 2");
}

#[test]
fn a_result_typed_without_its_scores_is_refused() {
    let header = HEADER.replace('\n', ",result,total\n");
    let refusal = ", line 2, column result: a played game needs its away_score and home_score";
    assert_refused(read(read_schedule, format!("{header}2040,1,KC,BUF,,,7,\n")), refusal);
    let margins = "season,week,away_team,home_team,result,total\n2040,1,KC,BUF,7,41\n";
    assert_refused(read(read_schedule, margins), refusal);
    assert_refused(read(read_schedule, format!("{header}2040,1,KC,BUF,,,7,41\n")), refusal);
    assert_eq!(games(format!("{header}2040,1,KC,BUF,,,,41\n"))[0].home_score, None);
}
