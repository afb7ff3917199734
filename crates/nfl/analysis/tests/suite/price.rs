//! Reading legs, against the stored samples. Their rosters and results never change.

mod card;
mod fuzz;
mod rows;

use std::path::Path;

use worldfan_analysis::FootballRun;
use worldfan_analysis::price::{Line, Pricer};

/// What is typed, and how it is understood.
const GAME_LEGS: &[(&str, &str)] = &[
    ("margin > 3.5", "margin > 3.5"),
    ("margin>=-3", "margin >= -3"),
    ("total<47", "total < 47"),
    ("Over 47,5", "total > 47.5"),
    ("KC @ BUF u47½", "total < 47.5"),
    ("total between 40 and 50", "total between 40 and 50"),
    ("home_score - away_score != 3", "BUF: points - KC: points != 3"),
    ("away_q1 > home_q1", "Q1 KC: points - Q1 BUF: points > 0"),
    ("BUF wins", "BUF wins"),
    ("home_win", "BUF wins"),
    ("Kansas City Chiefs ML", "KC wins"),
    ("Chiefs to beat Buffalo", "KC wins"),
    ("KC PK", "KC wins"),
    ("KC loses", "KC: margin < 0"),
    ("tie", "margin = 0"),
    ("winner = BUF", "BUF wins"),
    ("BUF covers -3.5", "BUF -3.5"),
    ("first_half_total > 20", "1H total > 20"),
    (
        "Kelce + Rice receptions o9.5",
        "Travis Kelce (KC): receptions + Rashee Rice (KC): receptions > 9.5",
    ),
    ("KC score + KC punts > 9", "KC: points + punts > 9"),
    ("Allen 250+ passing yards", "Josh Allen (BUF): passing_yards >= 250"),
    ("Kelce no td", "Travis Kelce (KC): touchdowns = 0"),
    ("kc-3.5", "KC -3.5"),
    ("KC:-3.5", "KC -3.5"),
    ("BUF Bills (−7)", "BUF -7"),
    ("KC +3 at BUF", "KC +3"),
    ("KC spread 3.5", "KC +3.5"),
    ("BUF wins by 1-6", "BUF: margin between 1 and 6"),
    ("BUF by 3", "BUF: margin = 3"),
    ("BUF loses by 7+", "BUF: margin <= -7"),
    ("KC o24.5", "KC: points > 24.5"),
    ("KC team total under 20", "KC: points < 20"),
    ("1st half over 23.5", "1H total > 23.5"),
    ("BUF 2H -0.5", "2H BUF -0.5"),
    ("KC wins the fourth quarter", "Q4 KC wins"),
    ("regulation tie", "regulation margin = 0"),
    ("1H total > 2H total", "1H total - 2H total > 0"),
    ("OT", "overtime"),
    ("overtime: no", "not overtime"),
    ("overtime = true", "overtime = 1"),
    ("Josh Allen: passing_yards >= 250", "Josh Allen (BUF): passing_yards >= 250"),
    ("00-0034857: passing_yards > 249.5", "Josh Allen (BUF): passing_yards > 249.5"),
    ("Allen, Josh - Pass Yds over 249.5", "Josh Allen (BUF): passing_yards > 249.5"),
    ("J.Allen to record 250+ passing yards", "Josh Allen (BUF): passing_yards >= 250"),
    ("Allen (KC) at least 2 catches", "Cyrus Allen (KC): receptions >= 2"),
    ("\"Kenneth Walker\" 12 or more rush attempts", "Kenneth Walker III (KC): carries >= 12"),
    ("Cook o70.5 rush + rec yds", "James Cook (BUF): rushing_yards + receiving_yards > 70.5"),
    (
        "Cook 70+ rushing and receiving yards",
        "James Cook (BUF): rushing_yards + receiving_yards >= 70",
    ),
    (
        "Mahomes passing yards > Josh Allen passing yards",
        "Patrick Mahomes (KC): passing_yards - Josh Allen (BUF): passing_yards > 0",
    ),
    ("Mahomes interception", "Patrick Mahomes (KC): passing_interceptions >= 1"),
    ("Kelce to score a touchdown", "Travis Kelce (KC): touchdowns >= 1"),
    ("Anytime TD scorer: Kelce", "Travis Kelce (KC): touchdowns >= 1"),
    ("Kelce 2+ TDs", "Travis Kelce (KC): touchdowns >= 2"),
    ("1st touchdown Kelce", "Travis Kelce (KC): first_td >= 1"),
    ("Kelce longest reception over 19.5", "Travis Kelce (KC): receiving_long > 19.5"),
    ("Bass kicking points over 7.5", "Tyler Bass (BUF): kicking_points > 7.5"),
    ("KC defense first td", "KC: defence_first_td >= 1"),
    ("Bills D/ST anytime td", "BUF: dst_touchdowns >= 1"),
    ("KC def_tds > 0", "KC: def_tds > 0"),
    ("KC total yards over 350", "KC: total_yards > 350"),
    ("No Touchdown Scorer", "touchdowns = 0"),
    ("total touchdowns over 5.5", "touchdowns > 5.5"),
    ("longest field goal over 47.5", "fg_long > 47.5"),
    ("longest play 50+", "longest_play >= 50"),
    ("safety", "def_safeties >= 1"),
    ("James Cook over 18.5 attempts", "James Cook (BUF): carries > 18.5"),
    ("Cook over 0.5 pass attempts", "James Cook (BUF): passing_attempts > 0.5"),
    ("Kelce 20+ yard reception", "Travis Kelce (KC): receiving_long >= 20"),
    ("70+ rec + rush yards Cook", "James Cook (BUF): receiving_yards + rushing_yards >= 70"),
    ("Kelce 5+ rec and KC wins", "Travis Kelce (KC): receptions >= 5 & KC wins"),
    ("Mahomes player_pass_rush_yds o270.5", "Patrick Mahomes (KC): pass_rush_yards > 270.5"),
    ("KC wins in OT", "OT KC: margin >= 1"),
    ("KC to win in regulation", "regulation KC: margin >= 1"),
    ("KC wins & over 47.5; tie and OT", "KC wins & total > 47.5 & margin = 0 & overtime"),
    ("Total Points Odd/Even: odd", "total odd"),
    ("1H odd or even even", "1H total even"),
    ("KC team total odd", "KC: points odd"),
    ("1H KC or draw", "(1H KC wins or 1H margin = 0)"),
    ("no 50+ yard field goal", "not fg_long >= 50"),
    ("tie or OT", "(margin = 0 or overtime)"),
    ("not (KC -3 or over 47) & BUF o20", "not (KC -3 or total > 47) & BUF: points > 20"),
    (
        "either Kelce or Rice first td",
        "(Travis Kelce (KC): first_td >= 1 or Rashee Rice (KC): first_td >= 1)",
    ),
    (
        "Kelce 2 or more tds or 100+ rec yds",
        "(Travis Kelce (KC): touchdowns >= 2 or Travis Kelce (KC): receiving_yards >= 100)",
    ),
    (
        "Kelce first td or no touchdown",
        "(Travis Kelce (KC): first_td >= 1 or combined touchdowns = 0)",
    ),
    ("1H KC wins or full game KC wins", "(1H KC wins or full game KC wins)"),
    ("2 team 6 point teaser: BUF -7.5 & under 47", "BUF -1.5 (teased) & total < 53 (teased)"),
    ("KC +2 & over 47 teased by 6.5", "KC +8.5 (teased) & total > 40.5 (teased)"),
    ("10-point teaser BUF -13; KC o27.5", "BUF -3.5 (teased) & KC: points > 17.5 (teased)"),
    ("Kelce over 12.5 fantasy points", "Travis Kelce (KC): draftkings fantasy points > 12.5"),
    ("Kelce 15+ half ppr points", "Travis Kelce (KC): half-ppr fantasy points >= 15"),
    ("Bills D/ST FD fantasy score under 6", "BUF: D/ST fanduel fantasy points < 6"),
    ("most receiving yards: Kelce", "Travis Kelce (KC): most receiving_yards in the game"),
    (
        "Kelce leads the Chiefs in catches",
        "Travis Kelce (KC): most receptions in the game among KC",
    ),
    (
        "Cook most rush + rec yds among running backs",
        "James Cook (BUF): most rushing_yards + receiving_yards in the game among RB",
    ),
    ("KC fewest turnovers", "KC: fewest turnovers in the game"),
    ("KC team to score the longest field goal", "KC: leader in fg_long in the game"),
    ("Total Points - Chiefs over 24.5", "KC: points > 24.5"),
    ("1Q Total - Bills under 6.5", "Q1 BUF: points < 6.5"),
    ("total - KC > 24.5", "total - KC: points > 24.5"),
    ("First TD Scorer - Travis Kelce", "Travis Kelce (KC): first_td >= 1"),
    ("Kelce to score", "Travis Kelce (KC): touchdowns >= 1"),
    ("Kelce td & 6+ total tds", "Travis Kelce (KC): touchdowns >= 1 & touchdowns >= 6"),
    (
        "Cook rushing or receiving td",
        "(James Cook (BUF): rushing_tds >= 1 or James Cook (BUF): receiving_tds >= 1)",
    ),
    ("total tds even", "touchdowns even"),
    ("KC team with longest field goal", "KC: leader in fg_long in the game"),
    ("Bass 50+ yard field goal", "Tyler Bass (BUF): fg_long >= 50"),
];

const SEASON_LEGS: &[(&str, &str)] = &[
    ("KC wins >= 10", "KC: wins >= 10"),
    ("KC over 10.5 wins", "KC: true_wins > 10.5"),
    ("KC 11+", "KC: true_wins >= 11"),
    ("KC win_pct > .6", "KC: win_pct > 0.6"),
    ("KC to score over 400.5", "KC: pf > 400.5"),
    ("KC points over 1,000", "KC: pf > 1000"),
    ("NO to make the playoffs", "NO: playoff"),
    ("KC misses playoffs", "KC: misses playoffs"),
    ("Dallas wins the NFC East", "DAL: wins division"),
    ("KC wins AFC", "KC: wins conference"),
    ("LA Chargers won_conf", "LAC: wins conference"),
    ("NY Jets to win the Super Bowl", "NYJ: wins Super Bowl"),
    ("49ers: exit = SB_WIN", "SF: wins Super Bowl"),
    ("KC exit = DIV", "KC: exit = DIV"),
    ("KC #2 seed", "KC: conf_rank = 2"),
    ("KC top 5 pick", "KC: draft_rank <= 5"),
    ("KC wins > DEN wins", "KC: wins - DEN: wins > 0"),
    ("week 18 KC wins", "2026_18_LV_KC KC wins"),
    ("LV at KC: 1H over 20", "2026_18_LV_KC 1H total > 20"),
    ("2026_22_KC_DET KC -3", "2026_22_KC_DET KC -3"),
    ("KC most regular season wins", "season KC: most true_wins"),
    ("fewest wins: Jets", "NYJ: fewest true_wins"),
    ("KC best record in the AFC", "KC: most win_pct among AFC"),
    ("KC highest scoring team in the division", "KC: most pf among AFC West"),
    ("AFC to win the Super Bowl", "AFC wins Super Bowl"),
    ("Super Bowl winning division: NFC North", "NFC North wins Super Bowl"),
    ("KC AFC conference champion", "KC: wins conference"),
    ("KC or BUF to win the Super Bowl", "(KC: wins Super Bowl or BUF: wins Super Bowl)"),
    ("KC wins the AFC Championship", "KC: wins conference"),
    ("KC AFC West title", "KC: wins division"),
    ("Winning Conference - NFC", "NFC wins Super Bowl"),
    ("Most Wins - Lions", "DET: most true_wins"),
    ("LV at KC lowest scoring game of the week", "2026_18_LV_KC lowest scoring game"),
    ("KC wins odd", "KC: true_wins odd"),
    ("KC 1+ wins rest of the season", "rest of season KC: true_wins >= 1"),
];

/// What is typed, and words of the refusal.
const GAME_FAULTS: &[(&str, &str)] = &[
    ("", "a leg is empty"),
    ("KC wins &", "a leg is empty"),
    ("Josh Alen: passing_yards > 1", "did you mean Josh Allen (BUF QB, 00-0034857)"),
    ("Mahomse 250+ passing yards", "did you mean Patrick Mahomes"),
    ("passing yards Mahomse 250+", "did you mean Patrick Mahomes"),
    ("BFU wins", "did you mean BUF (Bills)"),
    ("pasing yards over 400", "did you mean passing_yards"),
    ("Allen anytime td", "could be Josh Allen (BUF QB, 00-0034857) or Kyle Allen"),
    ("Josh Allen (KC) anytime td", "Josh Allen plays for BUF"),
    ("Josh Allen: pasing_yards > 1", "did you mean passing_yards"),
    ("Josh Allen recieving yards > 1", "did you mean receiving_yards"),
    ("totl > 40", "did you mean total"),
    ("Cheifs -3.5", "did you mean KC (Chiefs)"),
    ("DET wins", "DET does not play in 2026_00_KC_BUF"),
    ("2026_01_KC_BUF over 40", "did you mean 2026_00_KC_BUF"),
    ("Josh Allen 250+ yards", "say which yards"),
    ("Josh Allen over 250", "a player needs a statistic"),
    ("Josh Allen punts > 1", "does not store punts for players"),
    ("Josh Allen 1H passing yards > 100", "only points are stored by quarter"),
    ("Josh Allen passing yards 250", "needs a comparison"),
    ("KC sacks over 2.5", "sacks_suffered or def_sacks"),
    ("KC -150", "is a price and not a spread"),
    ("KC -3.5 -110", "two lines"),
    ("KC 3.5", "say what the team does"),
    ("KC 24-27", "say what the range is of"),
    ("KC wins by under 7", "say by how much"),
    ("total 50-40", "from the lower number"),
    ("-3.5", "say which team"),
    ("margin >", "a sign needs"),
    ("total - (KC points + KC punts) > 3", "without brackets"),
    ("total > 1H total", "give the first term a period"),
    ("KC makes playoffs", "worldfan season"),
    ("Kelce receptions over", "a line must follow"),
    ("KC wins or tie & over 47", "needs brackets"),
    ("(KC wins & over 47) or tie", "needs brackets"),
    ("1H KC wins or tie", "each side of the `or` a period"),
    ("KC over 27.5 or under 13.5", "name a team on each side"),
    ("KC -3 or overtime: no", "write `not (A or B)`"),
    ("KC or over 47", "say what each"),
    ("KC to reach 20 points", "write a race as"),
    ("KC even", "say what is odd or even"),
    ("teaser: KC +9 & over 41", "give the teaser's points"),
    ("6 point teaser KC ML & over 47", "takes spreads and totals"),
    ("KC +3 teased by 6 & over 47 teased by 7", "the same points"),
    ("KC fantasy points over 7", "as in `KC D/ST`"),
    ("Kelce fewest receptions", "only teams have the fewest"),
    ("Kelce most receptions among WRs", "not in the field"),
    ("Kelce most receptions of the week", "needs a slate"),
    ("not Kelce most receptions", "has no opposite"),
    ("Kelce or Rice most receptions", "cannot be part of an `or`"),
    ("1H KC leads", "say what it has the most of"),
    ("Kelce KC first td", "may say who he is"),
    ("Kelce first BUF td", "not of the team"),
    ("Kelce first scorer", "say which"),
    ("KC first td over 7.5", "takes no line"),
    ("Mahomes 40+ yard td", "for a QB, say which"),
    ("total touchdown yards over 80.5", "write a length as"),
    ("KC race to 20.5", "a whole number of points"),
    ("KC D/ST first td", "no table of scores"),
    ("KC wins, over 47.5", "a comma does not part legs"),
    ("KC over 10.5 wins", "worldfan season"),
    ("Kelce first team touchdown", "no table of scores"),
    ("team total over 23.5", "name one team"),
    ("Mahomes team passing yards over 250", "name one team"),
    ("KC game total over 47.5", "names no team"),
    ("any player 100+ rushing yards", "so name one"),
    ("KC any 100+ rushing yards", "`any`"),
    ("anytime td", "say who scores"),
    ("the field first td", "say who scores"),
    ("anytime td Will Smith", "the run has no"),
    ("Kelce top 5 receiving yards", "`top` is for"),
    ("Kelce over 4.5 attempts", "for a TE, say which"),
    ("Kelce over 4.5 completions", "for a TE, say which"),
    ("Josh Allen total tds over 2.5", "for a QB, say which"),
    ("Bass 50+ field goal", "that line is a length"),
    ("not (KC -3 & over 47)", "a parlay has no opposite"),
    ("(KC -3 and over 47) no", "a parlay has no opposite"),
    ("Mahomes 300+ pass yds & 3+ pass tds", "name a player or team in each leg"),
    ("Cook 50+ rushing yards and td", "name a player or team in each leg"),
    ("Kelce anytime td even", "a leg has no price"),
    ("Mahomes longest td over 19.5", "for a QB, say which"),
    ("Kelce leads team in receiving", "receiving yards or receptions"),
    ("Kelce over 80.5 rec yds or under 20.5", "say what each line"),
    ("KC best turnovers", "say `most` or `fewest`"),
    ("Teaser (5): KC +9 & over 41", "give the teaser's points"),
    ("KC -2.75", "quarter line"),
    ("Jared Goff anytime td", "Jared Goff plays for DET"),
];

const SEASON_FAULTS: &[(&str, &str)] = &[
    ("KC wins", "choose one with --game"),
    ("KC vs DEN over 40", "2026_01_DEN_KC or 2026_08_KC_DEN"),
    ("New York wins division", "NYG (Giants) or NYJ (Jets)"),
    ("KC wins AFC East", "KC is in the AFC West"),
    ("week 3 KC makes playoffs", "cannot name a game"),
    ("week 1 KC Q1 wins", "only the score is stored"),
    ("week 5 KC wins", "no such game"),
    ("Josh Allen 4000+ passing yards", "--players"),
    ("KC def_sacks > 40", "stored without --players"),
    ("Dallas Godert receiving yards > 1", "did you mean Dallas Goedert"),
    ("KC over 3.5 division wins", "takes no line"),
    ("KC 40+ points in a game", "it says `game`"),
    ("week 1 season KC points over 400", "cannot name a game"),
    ("week 18 1H KC wins + 2H KC wins >= 2", "cannot be added up"),
    ("week 18 NO TD", "could be New Orleans"),
    ("week 18 KC most points", "say where it leads"),
    ("KC most wins in the NFC", "not in the field"),
    ("KC AFC wins Super Bowl", "name a team, or else"),
    ("KC most division wins", "does not count division"),
    ("week 18 KC highest scoring game", "name both teams"),
    ("AFC wins", "say which team"),
];

fn sample(name: &str) -> FootballRun {
    FootballRun::open(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures/runs").join(name),
    )
    .unwrap()
}

/// How a bet is understood, or why it is refused.
fn reading(pricer: &Pricer, text: &str) -> Result<String, String> {
    let legs = pricer.legs(text, None).map_err(|error| error.to_string())?;
    Ok(legs.iter().map(ToString::to_string).collect::<Vec<_>>().join(" & "))
}

#[test]
fn a_leg_is_read_as_people_write_it_and_as_it_is_printed() {
    let mut faults = Vec::new();
    for (name, legs) in [("v1-game", GAME_LEGS), ("v1-season", SEASON_LEGS)] {
        let run = sample(name);
        let pricer = Pricer::new(&run).unwrap();
        for (text, expected) in legs.iter().flat_map(|&(text, read)| [(text, read), (read, read)]) {
            let found = reading(&pricer, text);
            faults.extend((found.as_deref() != Ok(expected)).then_some((text, found)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_refusal_says_what_may_have_been_meant() {
    let mut faults = Vec::new();
    for (name, legs) in [("v1-game", GAME_FAULTS), ("v1-season", SEASON_FAULTS)] {
        let run = sample(name);
        let pricer = Pricer::new(&run).unwrap();
        for (text, words) in legs {
            let found = reading(&pricer, text);
            faults.extend(
                (!found.as_ref().is_err_and(|it| it.contains(words))).then_some((text, found)),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_real_result_settles_a_leg_exactly() {
    let run = sample("v1-season");
    let pricer = Pricer::new(&run).unwrap();
    // Week 1 ended DEN 25, KC 10, and week 7 in a tie. Each has its hits, pushes and partial pushes.
    for (text, expected) in [
        ("KC +15", [0, 2, 0]),
        ("not KC +15", [0, 2, 0]),
        ("KC +15.000000001", [2, 0, 0]),
        ("KC +14.999999999", [0, 0, 0]),
        ("margin < -14.5", [2, 0, 0]),
        ("total >= 35", [2, 0, 0]),
        ("total <= 34.9", [0, 0, 0]),
        ("total = 35.5", [0, 0, 0]),
        ("total != 35.5", [2, 0, 0]),
        ("week 7 KC wins", [0, 2, 0]),
        ("week 7 KC wins & under 35", [0, 2, 0]),
        ("week 7 KC wins & DEN wins", [0, 2, 2]),
        ("week 7 KC wins & KC wins", [0, 0, 0]),
        ("KC ties = 1 & DEN -14.5", [2, 0, 0]),
    ] {
        let legs = pricer.legs(text, Some("DEN at KC")).unwrap();
        let price = pricer.price(&[&legs]).unwrap().remove(0);
        assert_eq!(
            [price.joint.hits, price.joint.pushes, price.partial_pushes],
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_ladder_has_exact_lines_and_not_too_many() {
    let list =
        |text| Line::list(text).map(|lines| lines.iter().map(Line::to_string).collect::<Vec<_>>());
    assert_eq!(list("0.1:0.3:0.1, -3.5,+7,7").unwrap(), ["-3.5", "0.1", "0.2", "0.3", "7"]);
    for text in ["", "3:1", "1:3:0", "1e3", "0:200", "0:9999999:0.000000001"] {
        assert!(list(text).is_err(), "{text}");
    }
}

#[test]
fn what_is_too_long_is_refused_in_a_short_message() {
    let run = sample("v1-game");
    let pricer = Pricer::new(&run).unwrap();
    for (text, words) in [
        ("é".repeat(1001), "limit of 2000 bytes"),
        (["tie"; 51].join("&"), "1 to 50 legs"),
        (["total"; 33].join("+") + ">1", "32 terms"),
    ] {
        let refusal = reading(&pricer, &text).unwrap_err();
        assert!(refusal.contains(words) && refusal.len() < 200, "{refusal}");
    }
    let legs = pricer.legs(&["tie"; 50].join("&"), None).unwrap();
    assert!(pricer.price(&[&legs[..]; 2000]).is_ok());
    assert!(pricer.price(&[&legs[..]; 2001]).unwrap_err().to_string().contains("100000 legs"));
}
