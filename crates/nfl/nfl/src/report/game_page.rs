//! One game's page.

use worldfan_analysis::FootballRun;
use worldfan_report::document::{Block, Document};

use super::game::Game;
use super::players::Players;
use super::points::{self, Hints};
use super::{about, scores};
use crate::{GameInputs, InputError, LeagueDate};

pub(super) fn page(
    run: &FootballRun,
    inputs: &GameInputs,
    league: &LeagueDate,
    players_withheld: Option<&str>,
) -> Result<Document, InputError> {
    let game = Game::read(run, inputs)?;
    let players = match players_withheld {
        Some(reason) => vec![about::withheld(reason)],
        None => Players::of_game(run, &game)?.blocks(),
    };
    let kind = if inputs.state.is_some() { "Mid-game forecast" } else { "Game forecast" };
    let kicker = format!("{kind} · as of {}", league.as_of);
    let hindsight = about::hindsight(league, inputs.rules, inputs.week)
        .filter(|_| inputs.week > 0 && players_withheld.is_none());
    let headline = [game.duel().into(), game.figures(), Block::note(&game.setting())];
    let headline = headline.into_iter().chain(about::lineups(inputs.lineups.as_ref()));
    let points = [points::margin, points::total].map(|card| card(&game, Hints::Given));
    let scores = [[scores::grid, scores::periods], [scores::likeliest, scores::last_digits]];
    let scores = scores.map(|cards| Block::stack(cards.map(|card| card(&game))));
    Ok(Document::new(&kicker, &game.name(), &game.summary())
        .lead(inputs.state.iter().map(|start| game.moment(start)).chain(hindsight))
        .lead([Block::card("", headline)])
        .section("Points", [Block::columns(points)])
        .section("Scores", [Block::columns(scores)])
        .section("Players", players))
}
