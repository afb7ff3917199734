//! Finding a team by what a user calls it.

use worldfan_league::Team;

use crate::suggest::{nearest_by, similarity};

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
        let is_place = |text: &str| team.places().iter().any(|place| is(place, text));
        let mut starts = team.nicknames().iter().filter_map(|nickname| before(&text, nickname));
        is_place(&text)
            || starts
                .any(|start| start.is_empty() || is_place(start) || by_code(start) == Some(team))
    };
    Team::all().filter(is_called).collect()
}

/// The teams with a name or code that `text` may be a misspelling of.
pub fn similar_teams(text: &str) -> Vec<Team> {
    nearest_by(Team::all(), |team| {
        let full = format!("{} {}", team.places()[0], team.nickname());
        let names = team.places().iter().chain(team.nicknames()).filter(|name| name.len() > 2);
        let names = names.copied().chain([team.code(), &full]);
        // `Dallas Godert` only begins with a team's name.
        let names = names.filter(|name| 4 * name.len() >= 3 * text.len());
        names.map(|name| similarity(text, name)).fold(0.0, f64::max)
    })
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
        for team in Team::all() {
            for start in team.places().iter().chain(&["", team.code()]) {
                for nickname in team.nicknames() {
                    let name = format!("{start} {nickname}");
                    assert_eq!(find_team(&name.to_uppercase()), Some(team), "{name}");
                    assert_eq!(find_defence(&format!("{name} D/ST")), Some(team), "{name}");
                }
            }
        }
        let nicknames: Vec<_> = Team::all().map(|it| format!("{it} {}", it.nickname())).collect();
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
        for (text, code) in [("Cheifs", "KC"), ("BFU", "BUF"), ("Green Bay Pakers", "GB")] {
            assert_eq!(similar_teams(text), teams_called(code), "{text}");
        }
        assert_eq!(["KC-DST", "D"].map(find_defence), [find_team("KC"), None]);
    }
}
