//! A slate's page: a row for each game, which opens to its charts.

use std::collections::BTreeMap;

use worldfan_analysis::FootballRun;
use worldfan_report::document::{Block, Document};

use super::game::Game;
use super::players::Players;
use super::points::{self, Hints};
use super::{about, scores};
use crate::words::{counted, decimal, percent};
use crate::{GameInputs, InputError, LeagueDate};

/// Beyond two weeks' worth, games have only their margin and total, and the page stays small.
const FULL_GAMES_MAX: usize = 32;

/// The games that stand out, each with its measure and its words.
#[derive(Default)]
struct Extremes([Option<(f64, String)>; 4]);

/// There are at least two `games`.
pub(super) fn page(
    run: &FootballRun,
    games: &[GameInputs],
    league: &LeagueDate,
    players_withheld: Option<&str>,
) -> Result<Document, InputError> {
    let is_full = games.len() <= FULL_GAMES_MAX;
    let (mut weeks, mut leaders) = (BTreeMap::<u8, Vec<Block>>::new(), Players::default());
    let mut extremes = Extremes::default();
    for inputs in games {
        let game = Game::read(run, inputs)?;
        let players = || match players_withheld {
            Some(_) => Ok(Players::default()),
            None => Players::of_game(run, &game),
        };
        let players = is_full.then(players).transpose()?;
        weeks.entry(inputs.week).or_default().push(entry(&game, players.as_ref()));
        leaders.absorb(players.unwrap_or_default());
        extremes.note(&game);
    }

    let (season, week) = (games[0].rules, weeks.keys().next().copied().unwrap_or_default());
    let is_one_week = weeks.len() == 1;
    let title = if is_one_week {
        format!("Week {week}, {season}")
    } else {
        format!("{season}, game by game")
    };
    let summary = format!(
        "{}, each in {}. Away teams are on the left; open a game for more.",
        counted(games.len() as u64, "game"),
        counted(run.stored().worlds().len(), "simulated world"),
    );
    let mut document =
        Document::new(&format!("Slate forecast · as of {}", league.as_of), &title, &summary)
            .lead(players_withheld.map(about::withheld).or(about::hindsight(league, season, week)))
            .lead([Block::card("", [extremes.figures()])]);
    for (week, entries) in weeks {
        let name = if is_one_week { "Games".into() } else { format!("Week {week}") };
        document = document.section(&name, entries);
    }
    Ok(document.section("Players", leaders.blocks()))
}

/// With `players` it has every chart.
fn entry(game: &Game, players: Option<&Players>) -> Block {
    let line = game.line().map(|line| format!("line {line}"));
    let site = game.inputs.neutral.then(|| "neutral".into());
    let remarks = [format!("Mean {}", game.mean_score())].into_iter().chain(line).chain(site);
    let hints = if players.is_some() { Hints::Given } else { Hints::Withheld };
    let mut cards = vec![points::margin(game, hints), points::total(game, hints)];
    if players.is_some() {
        cards.push(scores::grid(game));
        cards.push(Block::stack([scores::likeliest(game), scores::periods(game)]));
    }
    let players = players.map(Players::blocks).filter(|blocks| !blocks.is_empty());
    let figures = [game.figures(), Block::note(&game.setting())].into_iter();
    let figures = Block::card("", figures.chain(about::lineups(game.inputs.lineups.as_ref())));
    let blocks = [figures, Block::columns(cards)].into_iter();
    let blocks = blocks.chain(players.map(|blocks| Block::folded("This game’s players", blocks)));
    game.duel().opening(&remarks.collect::<Vec<_>>().join(" · "), blocks)
}

impl Extremes {
    const NAMES: [&str; 4] = ["Closest game", "Biggest favourite", "Most points", "Fewest points"];

    fn note(&mut self, game: &Game) {
        let ([away, home], (favourite, wins)) = (game.wins(), game.favourite());
        let total = game.outlook.total.mean();
        let points = format!("{}, {}", game.short_name(), decimal(total, 1));
        let candidates = [
            (-(away.probability() - home.probability()).abs(), game.short_name()),
            (wins.probability(), format!("{favourite}, {}", percent(wins))),
            (total, points.clone()),
            (-total, points),
        ];
        for (holder, candidate) in self.0.iter_mut().zip(candidates) {
            if holder.as_ref().is_none_or(|(measure, _)| candidate.0 > *measure) {
                *holder = Some(candidate);
            }
        }
    }

    fn figures(self) -> Block {
        Block::figures(Self::NAMES.into_iter().zip(self.0.into_iter().flatten().map(|it| it.1)))
    }
}
