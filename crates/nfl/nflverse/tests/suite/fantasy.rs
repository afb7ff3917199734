//! Fantasy sites' files, with invented players.

mod layouts;

use worldfan_league::Team;
use worldfan_nflverse::{
    Directory, Line, Named, Salary, SalaryMatch, Site, match_salaries, read_lineups, read_salaries,
};

use crate::{assert_refused, read};

const DRAFTKINGS: [&str; 4] = [
    "Position,Name + ID,Name,ID,Roster Position,Salary,Game Info,TeamAbbrev,AvgPointsPerGame",
    "QB,Alpha Passer (901),Alpha Passer,901,CPT,15000,JAC@LAR 09/08/2030 01:00PM ET,LAR,20.5",
    "QB,Alpha Passer (902),Alpha Passer,902,FLEX,10000,JAC@LAR 09/08/2030 01:00PM ET,LAR,20.5",
    "DST,Jaguars  (903),Jaguars ,903,FLEX,3000,Postponed,JAC,6",
];
const FANDUEL: [&str; 3] = [
    "Id,Position,First Name,Nickname,Last Name,FPPG,Salary,MVP 1.5x Salary,Game,Team,Opponent,,,Roster Position",
    "7-11,QB,Alpha,Alpha Passer,Passer,20.5,10000,15000,JAC@LAR,LAR,JAC,,,MVP - 1.5X Points/AnyFLEX",
    "7-12,D,Jacksonville,Jacksonville Jaguars,Jaguars,,3000,4500,JAC@LAR,JAC,LAR,,,MVP - 1.5X Points/AnyFLEX",
];

/// Lineups to the left; instructions and then `players` to the right.
fn template(header: &str, lineups: &[String], players: &[&str]) -> String {
    let notes = ["\"1. Pick a player, any player\"", "2. Copy his id", ""];
    let right = [&notes[..], players].concat();
    let blank = ",".repeat(header.matches(',').count());
    let rows =
        (0..lineups.len().max(right.len())).map(|row| match (lineups.get(row), right.get(row)) {
            (Some(left), None | Some(&"")) => left.clone(),
            (None, Some(&"")) => " ".into(),
            (left, right) => format!("{},,{}", left.unwrap_or(&blank), right.unwrap()),
        });
    format!("{header},,Instructions\n{}\n", rows.collect::<Vec<_>>().join("\n"))
}

fn salaries(content: &str) -> Vec<Salary> {
    let mut salaries = read(read_salaries, content).unwrap();
    salaries.iter_mut().for_each(|salary| salary.line = Line::Text(0));
    salaries
}

fn team(code: &str) -> Team {
    code.parse().unwrap()
}

#[test]
fn both_sites_exports_are_read() {
    let [captain, flex, defence] = &salaries(&DRAFTKINGS.join("\n"))[..] else { panic!() };
    assert_eq!((captain.is_captain, captain.salary, flex.is_captain), (true, 15000, false));
    assert_eq!((flex.site, flex.site_id.as_deref()), (Some(Site::DraftKings), Some("902")));
    assert_eq!((flex.team, flex.game), (team("LA"), Some([team("JAX"), team("LA")])));
    assert_eq!((&*defence.name, &*defence.position, defence.game), ("Jaguars", "DST", None));

    let [passer, defence] = &salaries(&FANDUEL.join("\n"))[..] else { panic!() };
    assert_eq!((passer.site, passer.site_id.as_deref()), (Some(Site::FanDuel), Some("7-11")));
    assert_eq!((passer.is_captain, passer.captain_salary), (false, Some(15000)));
    assert_eq!((&*passer.name, &*defence.position), ("Alpha Passer", "DST"));
}

#[test]
fn ids_and_salaries_are_the_same_in_a_spreadsheets_formats() {
    let with = |cells: &str| salaries(&format!("name,position,team,id,salary\nA,QB,KC,{cells}"));
    for cells in ["1234567.0,$7500", "\"1,234,567\",\"$7,500.00\"", "1.234567E+06,\"7,500\""] {
        assert_eq!(with(cells), with("1234567,7500"), "{cells}");
    }
}

#[test]
fn a_template_gives_its_players_and_its_lineups_whichever_are_more() {
    let sites = [
        ("Entry ID,Contest Name,Contest ID,Entry Fee,CPT,FLEX,FLEX,FLEX", &DRAFTKINGS[..]),
        (
            "entry_id,contest_id,contest_name,entry_fee,MVP - 1.5X Points,AnyFLEX,AnyFLEX,AnyFLEX",
            &FANDUEL,
        ),
    ];
    for ((header, players), count) in sites.into_iter().flat_map(|it| [(it, 0), (it, 2), (it, 20)])
    {
        let lineups: Vec<_> = (0..count).map(|entry| format!("{entry},a,b,$1,1,2,3,4")).collect();
        let content = template(header, &lineups, players);
        assert_eq!(salaries(&content), salaries(&players.join("\n")), "{content}");
        if count == 0 {
            assert_refused(read(read_lineups, content), ": no lineup is filled in");
            continue;
        }
        let lineups = read(read_lineups, content).unwrap();
        assert_eq!(lineups.len(), count);
        for (entry, lineup) in lineups.iter().enumerate() {
            let slots = lineup.slots.iter().map(|it| (it.id.as_deref().unwrap(), it.is_captain()));
            assert!(slots.eq([("1", true), ("2", false), ("3", false), ("4", false)]));
            assert_eq!(lineup.label, entry.to_string());
        }
    }
}

#[test]
fn a_template_row_that_is_shifted_or_cut_off_is_refused() {
    let with = |lineup: &str, players| template("QB,RB,WR", &[lineup.into()], players);
    assert_refused(
        read(read_lineups, with("Passer, Alpha,2,3", &DRAFTKINGS)),
        ", line 2: 4 fields",
    );
    let cut = [DRAFTKINGS[0], "QB,Alpha Passer (901),Alpha"];
    assert_refused(read(read_salaries, with("1,2,3", &cut)), ", line 6: 7 fields");
}

#[test]
fn a_slot_is_read_in_each_spelling() {
    let content = "Points,RB1,rb.2,W/R/T,Flex_2,Player 1,player 2,D/ST,Captain,TE\n\
        99,901.0,\"1,902\",7-11:A Back,B Back (903) (LOCKED),C Back (lar),00-0000001,49ers,D Back,";
    let [lineup] = &read(read_lineups, content).unwrap()[..] else { panic!() };
    let slots = lineup.slots.iter();
    let slots =
        slots.map(|it| (it.heading, it.id.as_deref(), it.name.as_deref(), it.team.or(it.defence)));
    let expected = [
        ("CPT", None, Some("D Back"), None),
        ("RB", Some("901"), None, None),
        ("RB", Some("1902"), None, None),
        ("FLEX", Some("7-11"), Some("A Back"), None),
        ("FLEX", Some("903"), Some("B Back"), None),
        ("player", None, Some("C Back"), Some(team("LA"))),
        ("player", Some("00-0000001"), None, None),
        ("DST", None, Some("49ers"), Some(team("SF"))),
    ];
    assert_eq!(slots.collect::<Vec<_>>(), expected);
    assert_eq!((&*lineup.label, lineup.empty_slots), ("1", 1));
}

#[test]
fn bad_files_are_refused() {
    for (rows, words) in [
        ("", ": it lists no players"),
        ("1,A,QB,KC,7.000,", ", line 2, column salary: 7.000 could be in thousands"),
        ("4.09E+07,A,QB,KC,7000,", ", line 2, column id: a spreadsheet has rounded 4.09E+07"),
        ("1,A,QB,XX,7000,", ", line 2, column team: unknown team"),
        ("1,A,QB,KC,7000,KC@XX", ", line 2, column game: unknown team"),
        ("1,A,QB,KC,7000,\n1.0,B,QB,KC,7000,", ", line 3, column id: 1 is on line 2 too"),
        (&",A,QB,KC,7000,\n".repeat(10_001), ": more than the limit of 10000 players"),
    ] {
        assert_refused(
            read(read_salaries, format!("id,name,position,team,salary,game\n{rows}")),
            words,
        );
    }
    for (content, words) in [
        ("rank,points\n1,1", ": needs a column CPT or QB or"),
        ("lineup,QB\na,1\nA,2", ", line 3: lineup \"A\" is on line 2 too"),
        ("MVP - 2X Points,AnyFLEX\n1,2", ": its MVP's multiple is not 1.5"),
        (&format!("QB\n{}", "1\n".repeat(20_001)), ": more than the limit of 20000 lineups"),
    ] {
        assert_refused(read(read_lineups, content), words);
    }
}

/// An id, a name, a team and a position.
#[derive(Clone, Copy, Debug)]
struct Invented([&'static str; 4]);

impl Named for Invented {
    fn id(&self) -> &str {
        self.0[0]
    }

    fn name(&self) -> &str {
        self.0[1]
    }

    fn team(&self) -> Team {
        team(self.0[2])
    }

    fn position(&self) -> &str {
        self.0[3]
    }
}

#[test]
fn a_directory_knows_the_forms_of_a_name_both_ways_and_no_name_that_is_only_similar() {
    let finds = |wanted: &str, name: &'static str| {
        !Directory::from_iter([Invented(["a", name, "KC", "WR"])]).called(wanted).is_empty()
    };
    for (one, other) in [
        ("Hollywood Brown", "Marquise Brown"),
        ("Zonovan Knight", "Bam Knight"),
        ("Cameron Ward", "Cam Ward"),
        ("Joshua Palmer", "Josh Palmer"),
        ("Gabriel Davis", "Gabe Davis"),
        ("Chigoziem Okonkwo", "Chig Okonkwo"),
        ("Michael Woods II", "Mike Woods"),
        ("John Samuel Shenker", "John Shenker"),
        ("A.Specimen", "A.B. Specimen"),
    ] {
        assert!(finds(one, other) && finds(other, one), "{one}");
    }
    for (one, other) in [
        ("Ken Miller", "Kendre Miller"),
        ("Jon Smith", "Jonnu Smith"),
        ("Mike Thomas", "Michael Thomas"),
        ("Joshua Williams", "Josh Williams"),
        ("A.J. Brown", "Antonio Brown"),
        ("Josh Palmer", "Josh Parmer"),
        ("Josh", "Joshua"),
    ] {
        assert!(!finds(one, other) && !finds(other, one), "{one}");
    }
    assert!(finds("Al Mock (Chiefs)", "Al Mock") && !finds("Al Mock (BUF)", "Al Mock"));
    let directory = Directory::from_iter([Invented(["a", "Alpha Passer", "KC", "QB"])]);
    for misspelt in ["Alhpa Passer", "Alpha Psaser", "Pasesr", "Psaser", "Beta Passer"] {
        assert_eq!(directory.suggestions(misspelt, None).len(), 1, "{misspelt}");
    }
}

/// Each row's match, with `~` for a nickname, `?` for several and `!` for nobody.
fn matched(rows: &str) -> Vec<String> {
    let league = [
        ["a", "D.J. O'Testé-Sample Jr.", "LA", "WR"],
        ["b", "Michael Placeholder", "LA", "RB"],
        ["c", "Twin Example", "LA", "WR"],
        ["d", "Twin Example", "LA", "TE"],
        ["e", "Joshua Dummy", "KC", "WR"],
        ["f", "Kicking Dummy", "KC", "K"],
        ["g", "KC defence", "KC", "DST"],
        ["j", "A.Brief", "GB", "TE"],
        ["k", "A.B. Specimen", "GB", "WR"],
        ["h", "Chris Mock", "LA", "QB"],
        ["i", "Christian Mock", "KC", "QB"],
    ];
    let rows = salaries(&format!(
        "name,team,position,roster_position,player_id,salary\n{}",
        rows.replace(';', ",500\n")
    ));
    let ids = |players: &[Invented]| players.iter().map(Named::id).collect::<String>();
    let matches =
        match_salaries(&rows, &league.map(Invented)).into_iter().map(|found| match found {
            SalaryMatch::Exact(player) => player.id().into(),
            SalaryMatch::Nickname(player) => format!("~{}", player.id()),
            SalaryMatch::Ambiguous(players) => format!("?{}", ids(&players)),
            SalaryMatch::Missing(players) => format!("!{}", ids(&players)),
            other => panic!("{other:?}"),
        });
    matches.collect()
}

#[test]
fn a_player_is_found_however_the_site_writes_him() {
    assert_eq!(matched("DJ OTeste Sample III,LAR,TE,,;Chiefs,KC,D,,;"), ["a", "g"]);
    assert_eq!(matched("Mike Placeholder,LA,FB,,;Josh Dummy,KC,WR,,;"), ["~b", "~e"]);
    assert_eq!(matched("A.J. Brief,GB,WR,,;"), ["~j"]);
    assert_eq!(matched("Twin Example,LA,TE,,;Twin Example,LA,WR,,;"), ["d", "c"]);
    assert_eq!(matched("Joshua Dummy,KC,WR,CPT,;Joshua Dummy,KC,WR,FLEX,;"), ["e", "e"]);
    assert_eq!(matched("Any Name,KC,WR,,e;Joshua Dummy,KC,WR,,;"), ["e", "!f"]);
}

#[test]
fn nobody_is_taken_for_another() {
    for (rows, expected) in [
        ("Joshua Dummy,LA,WR,,;", &["!e"][..]),
        ("Joshua Dummy,KC,WR,,b;", &["!ef"]),
        ("Jordan Dummy,KC,WR,,;", &["!ef"]),
        ("Chris Mock,KC,QB,,;", &["!hi"]),
        ("A.J. Brief,GB,WR,,;Al Brief,GB,TE,,;", &["?j", "?j"]),
        ("A.J. Brief,GB,RB,,;A.J. Specimen,GB,WR,,;", &["!j", "!k"]),
        ("Jo Dummy,KC,WR,,;", &["!ef"]),
        ("Josh Dummy,KC,TE,,;", &["!ef"]),
        ("Kicking Dummy,KC,WR,,;", &["!ef"]),
        ("Josh Dummy,KC,WR,,;Joshua Dummy,KC,WR,,;", &["!f", "e"]),
        ("Joshua Dummy,KC,TE,,;Joshua Dummy,KC,WR,,;", &["!f", "e"]),
        ("Joshua Dummy,KC,WR,,;Joshua Dummy Jr.,KC,WR,,;", &["?e", "?e"]),
        ("Twin Example,LA,RB,,;", &["?cd"]),
    ] {
        assert_eq!(matched(rows), expected, "{rows}");
    }
}
