//! Finding a team by what a user calls it.

use worldfan_football::Team;

/// Each team's places and nicknames, today's first, in the order of [`Team::all`].
const NAMES: [(&[&str], &[&str]); Team::COUNT] = [
    (&["Arizona", "Phoenix"], &["Cardinals", "Cards"]),
    (&["Atlanta"], &["Falcons"]),
    (&["Baltimore"], &["Ravens"]),
    (&["Buffalo"], &["Bills"]),
    (&["Carolina"], &["Panthers"]),
    (&["Chicago"], &["Bears"]),
    (&["Cincinnati"], &["Bengals"]),
    (&["Cleveland"], &["Browns"]),
    (&["Dallas"], &["Cowboys"]),
    (&["Denver"], &["Broncos"]),
    (&["Detroit"], &["Lions"]),
    (&["Green Bay"], &["Packers"]),
    (&["Houston"], &["Texans"]),
    (&["Indianapolis"], &["Colts"]),
    (&["Jacksonville"], &["Jaguars", "Jags"]),
    (&["Kansas City"], &["Chiefs"]),
    (&["Los Angeles", "St. Louis"], &["Rams"]),
    (&["Los Angeles", "LA", "San Diego"], &["Chargers"]),
    (&["Las Vegas", "Vegas", "Oakland"], &["Raiders"]),
    (&["Miami"], &["Dolphins"]),
    (&["Minnesota"], &["Vikings"]),
    (&["New England"], &["Patriots", "Pats"]),
    (&["New Orleans"], &["Saints"]),
    (&["New York", "NY"], &["Giants"]),
    (&["New York", "NY"], &["Jets"]),
    (&["Philadelphia"], &["Eagles"]),
    (&["Pittsburgh"], &["Steelers"]),
    (&["Seattle"], &["Seahawks"]),
    (&["San Francisco"], &["49ers", "Niners"]),
    (&["Tampa Bay", "Tampa"], &["Buccaneers", "Bucs"]),
    (&["Tennessee"], &["Titans", "Oilers"]),
    (&["Washington"], &["Commanders", "Football Team", "Redskins"]),
];

/// Sites' codes that [`Team`] does not parse, and names whose place is now another team's.
const ALIASES: [(&str, &str); 17] = [
    ("CLT", "IND"),
    ("CRD", "ARI"),
    ("GBP", "GB"),
    ("HTX", "HOU"),
    ("NEP", "NE"),
    ("NOS", "NO"),
    ("OTI", "TEN"),
    ("RAI", "LV"),
    ("RAV", "BAL"),
    ("TBB", "TB"),
    ("WFT", "WAS"),
    ("Baltimore Colts", "IND"),
    ("Houston Oilers", "TEN"),
    ("Los Angeles C", "LAC"),
    ("Los Angeles R", "LA"),
    ("Los Angeles Raiders", "LV"),
    ("St. Louis Cardinals", "ARI"),
];

const DEFENCE_WORDS: [&str; 6] = ["dst", "d/st", "d", "def", "defense", "defence"];

/// The one team with this code, place, nickname or full name, of today or of the past. Case,
/// spaces and full stops do not matter.
///
/// ```
/// use worldfan_nflverse::find_team;
///
/// assert_eq!(find_team("Oakland Raiders"), find_team("lv"));
/// assert_eq!(find_team("New York"), None);
/// ```
pub fn find_team(text: &str) -> Option<Team> {
    text.parse().ok().or_else(|| match teams_called(text)[..] {
        [only] => Some(only),
        _ => None,
    })
}

/// Every team that [`find_team`] would choose among: two for `New York`.
pub fn teams_called(text: &str) -> Vec<Team> {
    let text: String = letters(text).collect();
    let is = |name: &str, text: &str| letters(name).eq(text.chars());
    let alias = ALIASES.iter().find(|(alias, _)| is(alias, &text));
    if let Some(team) = by_code(alias.map_or(&text, |(_, code)| code)) {
        return vec![team];
    }
    let is_called = |&team: &Team| {
        let (places, nicknames) = NAMES[team.index()];
        let is_place = |text: &str| places.iter().any(|place| is(place, text));
        let mut starts = nicknames.iter().filter_map(|nickname| before(&text, nickname));
        is_place(&text)
            || starts
                .any(|start| start.is_empty() || is_place(start) || by_code(start) == Some(team))
    };
    Team::all().filter(is_called).collect()
}

/// The teams with a name or code that `text` may be a misspelling of.
pub fn similar_teams(text: &str) -> Vec<Team> {
    let text = text.to_lowercase();
    let is_near = |name: &str| {
        let edits_max = (name.len() / 4).max(1);
        name.len().abs_diff(text.len()) <= edits_max
            && strsim::damerau_levenshtein(&text, &name.to_lowercase()) <= edits_max
    };
    let is_similar = |team: &Team| {
        let (places, nicknames) = NAMES[team.index()];
        places.iter().chain(nicknames).any(|name| name.len() > 2 && is_near(name))
            || is_near(team.code())
            || is_near(&format!("{} {}", places[0], nicknames[0]))
    };
    Team::all().filter(is_similar).collect()
}

/// Today's nickname, such as `Chiefs`.
pub fn team_nickname(team: Team) -> &'static str {
    NAMES[team.index()].1[0]
}

/// The team of a fantasy defence: `Chiefs`, `Kansas City Defense` or `KC-DST`.
pub(crate) fn find_defence(text: &str) -> Option<Team> {
    let is_ending = |word: &str| DEFENCE_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    let split = text.trim().rsplit_once([' ', '-', '_']).filter(|(_, last)| is_ending(last));
    find_team(split.map_or(text, |(team, _)| team))
}

fn by_code(text: &str) -> Option<Team> {
    (text.len() <= 3).then(|| text.parse().ok())?
}

fn letters(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars().filter(|it| !it.is_whitespace() && *it != '.').map(|it| it.to_ascii_lowercase())
}

/// What `text` has before the letters of `nickname`, if it ends in them.
fn before<'a>(text: &'a str, nickname: &str) -> Option<&'a str> {
    letters(nickname).rev().try_fold(text, |rest, letter| rest.strip_suffix(letter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_team_is_found_by_each_of_its_names() {
        for (team, (places, nicknames)) in Team::all().zip(NAMES) {
            for start in places.iter().chain(&["", team.code()]) {
                for nickname in nicknames {
                    let name = format!("{start} {nickname}");
                    assert_eq!(find_team(&name.to_uppercase()), Some(team), "{name}");
                    assert_eq!(find_defence(&format!("{name} D/ST")), Some(team), "{name}");
                }
            }
        }
        let nicknames: Vec<_> =
            Team::all().map(|it| format!("{it} {}", team_nickname(it))).collect();
        assert_eq!(
            nicknames.join(","),
            "ARI Cardinals,ATL Falcons,BAL Ravens,BUF Bills,CAR Panthers,CHI Bears,CIN Bengals,\
             CLE Browns,DAL Cowboys,DEN Broncos,DET Lions,GB Packers,HOU Texans,IND Colts,\
             JAX Jaguars,KC Chiefs,LA Rams,LAC Chargers,LV Raiders,MIA Dolphins,MIN Vikings,\
             NE Patriots,NO Saints,NYG Giants,NYJ Jets,PHI Eagles,PIT Steelers,SEA Seahawks,\
             SF 49ers,TB Buccaneers,TEN Titans,WAS Commanders"
        );
    }

    #[test]
    fn places_and_former_names_are_found_unless_two_teams_share_them() {
        for (text, code) in [
            ("kansas  city", "KC"),
            ("St Louis", "LA"),
            ("L.A.", "LA"),
            ("L.A. Chargers", "LAC"),
            ("N.Y. Jets", "NYJ"),
            ("Houston", "HOU"),
            ("Houston Oilers", "TEN"),
            ("gbp", "GB"),
        ] {
            assert_eq!(find_team(text).map(Team::code), Some(code), "{text}");
        }
        for text in ["", "New York", "Los Angeles", "NY", "Denver Chiefs", "Dallas Invented", "KC-"]
        {
            assert_eq!(find_team(text), None, "{text}");
        }
        assert_eq!(teams_called("new york").len(), 2);
        assert_eq!(similar_teams("Cheifs"), teams_called("KC"));
        assert_eq!(["KC-DST", "D"].map(find_defence), [find_team("KC"), None]);
    }
}
