//! From players' claims on the ball to the integers that a club holds.

use worldfan_football::Position;
use worldfan_league::{SAME_POSITION, Touch, USAGE_TOTAL};

use super::ledger::{ByFamily, Family};
use super::shares::Usage;
use super::{Slot, ratio};

/// For carries and targets: the part of a share's binomial variance by which it varies about its
/// forecast, beside exits. The first is there in any case, and the second for players of whom
/// nothing is known. Settled on 2021 and 2022.
const DISPERSIONS: [[f64; 2]; 2] = [[0.02, 0.11], [0.0, 0.025]];

/// By family, the power that claims are raised to. A few of the little used sit out every game.
const SHARPENING: ByFamily = [1.05, 1.1, 1.0];

/// Each slot's weight for each kind of touch. The first slot is the starting quarterback's.
pub(super) fn weights(slots: &[&Slot]) -> Vec<[u16; Touch::COUNT]> {
    let mut weights = vec![[0; Touch::COUNT]; slots.len()];
    for family in Family::ALL {
        let shares = before_exits(slots, &shares(slots, family));
        for kind in family.kinds() {
            let claims =
                slots.iter().zip(&shares).map(|(slot, share)| share * slot.usage.mix[kind]);
            let mut claims: Vec<f64> = claims.collect();
            if claims.iter().all(|claim| *claim <= 0.0) {
                // The data have no such touch by anyone here, and somebody has to take it.
                claims = slots.iter().map(|slot| f64::from(slot.position.is_skill())).collect();
            }
            let total: f64 = claims.iter().sum();
            for (weights, claim) in weights.iter_mut().zip(claims) {
                weights[kind] = libm::round(f64::from(USAGE_TOTAL) * claim / total) as u16;
            }
        }
    }
    weights
}

/// The Dirichlet concentrations of carries and of targets.
pub(super) fn concentration(slots: &[&Slot]) -> [u16; 2] {
    [Family::Carries, Family::Targets].map(|family| {
        let doubt = |usage: &Usage| usage.doubts[family as usize];
        let doubts = slots.iter().zip(shares(slots, family));
        let doubt: f64 = doubts.map(|(slot, share)| share * doubt(&slot.usage)).sum();
        let [always, unknown] = DISPERSIONS[family as usize];
        libm::round(1.0 / (always + unknown * doubt) - 1.0) as u16
    })
}

/// The quarterback keeps his share, however much or little the others claim together.
fn shares(slots: &[&Slot], family: Family) -> Vec<f64> {
    let mut shares: Vec<f64> = slots.iter().map(|it| it.usage.shares[family as usize]).collect();
    let power = SHARPENING[family as usize];
    shares[1..].iter_mut().for_each(|share| *share = libm::pow(*share, power));
    let (others, left) = (shares[1..].iter().sum::<f64>(), 1.0 - shares[0]);
    shares[1..].iter_mut().for_each(|share| *share *= ratio(left, others));
    shares
}

/// Forecast shares are of whole games, exits and all. These are the shares at kickoff that come to
/// them, once each player has lost touches by his own exits and inherited from others'.
fn before_exits(slots: &[&Slot], shares: &[f64]) -> Vec<f64> {
    let mut at_kickoff = shares.to_vec();
    for (leaver, slot) in slots.iter().enumerate().filter(|(_, slot)| slot.position.is_skill()) {
        let lost = shares[leaver] * slot.exit_chance / 2.0;
        at_kickoff[leaver] += lost;
        let claim = |heir: usize| match slots[heir].position {
            _ if heir == leaver => 0.0,
            Position::Quarterback | Position::Kicker => 0.0,
            same if same == slot.position => SAME_POSITION as f64 * shares[heir],
            _ => shares[heir],
        };
        let claims: f64 = (0..slots.len()).map(claim).sum();
        (0..slots.len()).for_each(|heir| at_kickoff[heir] -= lost * ratio(claim(heir), claims));
    }
    at_kickoff.iter().zip(shares).map(|(share, forecast)| share.max(forecast / 4.0)).collect()
}
