//! What a team may do in a season, as read from the standings.

use worldfan_core::ColumnKind;
use worldfan_football::Team;

use super::LegError;
use super::games::{Games, label, texts};
use super::quantity::Quantity;

/// Something that a team does or does not do.
#[derive(Debug, PartialEq)]
pub(super) struct Feat {
    pub(super) name: &'static str,
    test: Test,
}

#[derive(Debug, PartialEq)]
enum Test {
    /// A rank of at most this.
    Rank(&'static str, i64),
    /// Any of these exits. Unlike a seed, they do not depend on how many teams get in.
    Exit(&'static [&'static str]),
}

pub(super) const PLAYOFFS: Feat = exit("playoff", &["WC", "DIV", "CON", "SB", "SB_WIN"]);
pub(super) const NO_PLAYOFFS: Feat = exit("misses playoffs", &["REG"]);
pub(super) const DIVISIONAL_ROUND: Feat =
    exit("reaches divisional round", &["DIV", "CON", "SB", "SB_WIN"]);
pub(super) const CONFERENCE_GAME: Feat =
    exit("reaches conference championship", &["CON", "SB", "SB_WIN"]);
pub(super) const CONFERENCE: Feat = exit("wins conference", &["SB", "SB_WIN"]);
pub(super) const TITLE: Feat = exit("wins Super Bowl", &["SB_WIN"]);
pub(super) const EXITS: [Feat; 4] = [
    exit("exit = WC", &["WC"]),
    exit("exit = DIV", &["DIV"]),
    exit("exit = CON", &["CON"]),
    exit("exit = SB", &["SB"]),
];
pub(super) const DIVISION: Feat = Feat { name: "wins division", test: Test::Rank("div_rank", 1) };
pub(super) const FIRST_SEED: Feat = Feat { name: "first seed", test: Test::Rank("conf_rank", 1) };
pub(super) const FIRST_PICK: Feat = Feat { name: "first pick", test: Test::Rank("draft_rank", 1) };
pub(super) const FIRST_FIVE_PICKS: Feat =
    Feat { name: "draft5", test: Test::Rank("draft_rank", 5) };

const fn exit(name: &'static str, exits: &'static [&'static str]) -> Feat {
    Feat { name, test: Test::Exit(exits) }
}

impl Feat {
    /// Winning the conference or division of this name, which must be the team's.
    pub(super) fn group(games: &Games, team: Team, name: &str) -> Result<&'static Self, LegError> {
        let table = games.any_table("standings")?;
        let row = label(table, "team").iter().position(|code| code == team.code());
        let own = |kind| row.and_then(|row| label(table, kind).get(row)).map_or("", String::as_str);
        match name {
            _ if name == own("conf") => Ok(&CONFERENCE),
            _ if name == own("division") => Ok(&DIVISION),
            _ => Err(LegError::new(format!("{team} is in the {}", own("division")))),
        }
    }

    /// 1 in the worlds in which `team` does it.
    pub(super) fn of<'a>(&self, games: &Games<'a>, team: Team) -> Result<Quantity<'a>, LegError> {
        match self.test {
            Test::Rank(name, worst) => Ok(column(games, team, name)?.0.within(1, worst)),
            Test::Exit(exits) => {
                let (exit, _) = column(games, team, "exit")?;
                let stored = (0..).zip(texts(games.any_table("standings")?, "exit"));
                let wanted = stored.filter(|(_, code)| exits.contains(&code.as_str()));
                Ok(Quantity::sum(wanted.map(|(at, _)| exit.clone().within(at, at))))
            }
        }
    }
}

/// A team's value, and its decimal places.
pub(super) fn column<'a>(
    games: &Games<'a>,
    team: Team,
    name: &str,
) -> Result<(Quantity<'a>, u8), LegError> {
    let found = games.any_table("standings")?.columns().iter().find(|it| it.name() == name);
    let places = match found.map(|column| column.kind()) {
        Some(ColumnKind::Decimal(places)) => places,
        _ => 0,
    };
    Ok((games.labelled("standings", ("team", team.code()), name)?, places))
}
