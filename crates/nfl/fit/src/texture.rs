//! How games vary in their fouls, and in the depth of their passes.

use std::collections::BTreeMap;

use worldfan_league::tables::{Swing, Tables, Texture};

use crate::moments::Moment;
use crate::statistics::{Mean, tilt_deviation};
use crate::tables::{foul_trial, result_depth};

/// The games that it takes to believe half of what they show.
const PRIOR_GAMES: f64 = 30.0;

/// A game's evidence and its weight: by side, from its odd plays and from its even ones.
type Halves = [[Mean; 2]; 2];

pub(crate) fn fit(tables: &Tables, moments: &[Moment]) -> Texture {
    let fouls = covariances(moments, |moment| {
        let (has_foul, chance) = foul_trial(&tables.fouls, moment);
        Some((f64::from(has_foul) - chance, chance))
    });
    let depth = covariances(moments, |moment| {
        result_depth(&tables.snaps.results, moment).map(|score| (score, score * score))
    });
    let [whole, shared] = fouls;
    let fouls =
        Swing { own: tilt_deviation(whole - shared.max(0.0)), shared: tilt_deviation(shared) };
    Texture { fouls, depth: tilt_deviation(depth[0]), ..tables.texture }
}

/// How an effect varies about its season's level: the covariance between the halves of one offence's
/// plays, which is free of the plays' own luck, and that between a game's two offences.
fn covariances(moments: &[Moment], evidence: impl Fn(&Moment) -> Option<(f64, f64)>) -> [f64; 2] {
    let (mut seasons, mut games) = (BTreeMap::<u16, Mean>::new(), Vec::new());
    for game in moments.chunk_by(|left, right| left.play.game_id == right.play.game_id) {
        let (mut halves, mut counts) = (Halves::default(), [0; 2]);
        let season = seasons.entry(game[0].play.season).or_default();
        for (moment, (sum, weight)) in game.iter().filter_map(|it| Some((it, evidence(it)?))) {
            let side = moment.state.offence.index();
            halves[side][counts[side] % 2].merge(Mean { sum, weight }, 1.0);
            season.merge(Mean { sum, weight }, 1.0);
            counts[side] += 1;
        }
        games.push((game[0].play.season, halves));
    }
    let mut products = [Mean::default(); 2];
    for (season, [away, home]) in &games {
        let own = [(0, away[0], away[1]), (0, home[0], home[1])];
        let shared = away.iter().flat_map(|&one| home.map(|other| (1, one, other)));
        for (which, one, other) in own.into_iter().chain(shared) {
            let above = |half: Mean| half.get() - seasons[season].get();
            products[which].add(above(one) * above(other), one.weight * other.weight);
        }
    }
    let belief = games.len() as f64 / (games.len() as f64 + PRIOR_GAMES);
    products.map(|product| belief * product.get())
}
