//! A player's own recent shares, shrunk toward those of his position and rank.

use worldfan_league::{Position, Team};

use super::game_logs::{ByFamily, ByKind, Family, GameLogs};
use super::member::{Availability, Member};
use super::priors::Priors;
use crate::statistics::{decay, ratio};

// Arrays go by `Family`. The figures were settled by the likelihood of the next week's touches,
// walking forward through 2021 and 2022.

/// In games that he played.
const HALF_LIVES: ByFamily = [3.0, 5.0, 3.5];
/// What each of his last games keeps, whenever and for whomever he played it. Talent lasts.
const LASTING: ByFamily = [0.04, 0.06, 0.0];
const LASTING_GAMES: usize = 20;
/// The half-life of a quarterback's runs, which are more his style than his role.
const QUARTERBACK_HALF_LIFE: f64 = 5.0;
/// What his latest game counts for, beyond that.
const LATEST_GAME: ByFamily = [1.6, 2.7, 1.0];
/// The part of that game's evidence that is his snaps, and not his touches.
const LATEST_SNAPS: ByFamily = [0.0, 0.65, 0.0];
/// The power to which a game's touches are weighed by the competition for them.
const COMPETITION: ByFamily = [1.4, 1.7, 0.0];
/// The team touches that a prior is worth.
const PRIOR_TOUCHES: ByFamily = [33.0, 85.0, 2.0];
const QUARTERBACK_PRIOR_TOUCHES: f64 = 6.0;
/// The weight that a game keeps over each offseason.
const OFFSEASON: ByFamily = [0.35, 0.25, 0.3];
/// The weight that a game for another team keeps.
const OTHER_TEAM: ByFamily = [0.4, 0.55, 0.4];
/// The touches of his own that his position's mix of kinds is worth.
const MIX_PRIOR_TOUCHES: f64 = 55.0;
/// In games that he played. A player's style outlasts his role.
const MIX_HALF_LIFE: f64 = 24.0;
/// The logarithm of what the first pick of the draft multiplies a rookie's prior by.
const ROOKIE_BOOST: ByFamily = [1.4, 0.2, 0.0];
/// What is left of the share of a questionable player.
const QUESTIONABLE: f64 = 0.85;
/// What is left of the share of one who was fit and not picked for the last game. He often is not
/// again.
const SCRATCHED: f64 = 0.42;
/// A player with more touches a game than this was rested, and not dropped.
const SCRATCHED_TOUCHES_MAX: f64 = 6.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// A quarterback's of his team's touches, and another's of those that the quarterback leaves.
    pub(super) shares: ByFamily,
    /// How much of each share is the prior's.
    pub(super) prior_weights: ByFamily,
    /// Each kind's part of his own touches in its family.
    pub(super) mix: ByKind,
}

/// A player's past, weighted by recency.
#[derive(Default)]
pub(super) struct Form {
    own: ByFamily,
    /// His teams' touches in the same games.
    team: ByFamily,
    kinds: ByKind,
}

/// A back, receiver or tight end who may play.
pub(super) struct Candidate<'s, 'a> {
    pub(super) member: &'s Member<'a>,
    form: Form,
    /// His touches a game on offence, and his returns, with no regard to his rank.
    record: [f64; 2],
}

pub(super) struct Estimator<'a> {
    pub(super) logs: &'a GameLogs<'a>,
    pub(super) priors: &'a Priors,
}

impl Estimator<'_> {
    /// Carries alone, from the games in which he was the quarterback.
    pub(super) fn quarterback(&self, team: Team, id: Option<&str>) -> Usage {
        let position = Position::Quarterback;
        let form = id.map(|id| self.form(id, team, position)).unwrap_or_default();
        let mut usage = self.shrink(&form, position, self.priors.shares(position, 0, None));
        usage.shares[Family::Targets as usize] = 0.0;
        usage.shares[Family::Returns as usize] = 0.0;
        usage
    }

    /// A first choice of whom nothing is known.
    pub(super) fn newcomer(&self, position: Position) -> Usage {
        self.shrink(&Form::default(), position, self.priors.shares(position, 0, None))
    }

    pub(super) fn candidate<'s, 'a>(
        &self,
        team: Team,
        member: &'s Member<'a>,
    ) -> Candidate<'s, 'a> {
        let form = self.form(member.id, team, member.position);
        // Until a rookie has a record, the first pick's is taken to be twice a first choice's.
        let first_choice = self.priors.shares(member.position, 0, None);
        let promise = first_choice.map(|share| 2.0 * member.draft_standing * share);
        let [carries, targets, returns] = self.shrink(&form, member.position, promise).shares;
        let record = [[carries, targets, 0.0], [0.0, 0.0, returns]]
            .map(|shares| member.presence * self.priors.touches_per_game(&shares));
        Candidate { member, form, record }
    }

    /// His usage if he and `rivals` play. He may be one of them.
    pub(super) fn usage(&self, player: &Candidate, rivals: &[&Candidate]) -> Usage {
        let Candidate { member, form, record } = player;
        let mut usage = self.shrink(form, member.position, self.prior(player, rivals));
        let is_dropped = member.was_left_out && record[0] < SCRATCHED_TOUCHES_MAX;
        let factor = member.presence
            * if member.is_questionable { QUESTIONABLE } else { 1.0 }
            * if is_dropped && member.availability != Availability::Out { SCRATCHED } else { 1.0 };
        usage.shares = usage.shares.map(|share| share * factor);
        usage
    }

    /// The mean of those for his rank on the chart and his rank by record, which foretell as much.
    fn prior(&self, player: &Candidate, rivals: &[&Candidate]) -> ByFamily {
        let member = player.member;
        let mates = || rivals.iter().copied().filter(|it| it.member.position == member.position);
        let by_record = rank(player, mates(), |_| None, 0);
        let by_chart = match (member.depth, member.availability) {
            // Charts drop the injured, and that is no verdict on them.
            (None, Availability::Out) => by_record,
            _ => rank(player, mates(), |it| it.depth, 0),
        };
        let returns = |it: &Candidate| it.member.return_depth.is_some() || it.record[1] > 0.0;
        let returners = rivals.iter().copied().filter(|it| returns(it));
        let return_rank = returns(player).then(|| rank(player, returners, |it| it.return_depth, 1));
        let priors =
            [by_record, by_chart].map(|it| self.priors.shares(member.position, it, return_rank));
        std::array::from_fn(|family| {
            let boost = libm::exp(ROOKIE_BOOST[family] * member.draft_standing);
            boost * (priors[0][family] + priors[1][family]) / 2.0
        })
    }

    fn form(&self, id: &str, team: Team, position: Position) -> Form {
        let is_quarterback = position == Position::Quarterback;
        let games = self.logs.career(id);
        let games = games.filter(|(game, _)| !is_quarterback || game.quarterback == Some(id));
        let mut form = Form::default();
        for (age, (game, line)) in games.enumerate() {
            let seasons_ago = f64::from(self.logs.season - game.season);
            for (index, family) in Family::ALL.into_iter().enumerate() {
                let relevance = libm::pow(OFFSEASON[index], seasons_ago)
                    * if game.team == team { 1.0 } else { OTHER_TEAM[index] };
                let (mut own, mut all) = (family.total(&line.touches), game.totals[index]);
                let mut weight = relevance * decay(age as f64, QUARTERBACK_HALF_LIFE);
                if !is_quarterback {
                    all = game.skill_totals[index];
                    weight = relevance * decay(age as f64, HALF_LIVES[index]);
                    if age == 0 {
                        let rate = self.priors.share_per_snap(position, family);
                        let by_snaps = line.snap_share.map_or(own, |snaps| snaps * rate * all);
                        own += LATEST_SNAPS[index] * (by_snaps - own);
                        weight *= LATEST_GAME[index];
                    }
                    weight += if age < LASTING_GAMES { LASTING[index] } else { 0.0 };
                    own *= libm::pow(game.competition[index], COMPETITION[index]);
                }
                form.own[index] += weight * own;
                form.team[index] += weight * all;
            }
            let weight = decay(age as f64, MIX_HALF_LIFE);
            form.kinds.iter_mut().zip(line.touches).for_each(|(sum, count)| *sum += weight * count);
        }
        form
    }

    fn shrink(&self, form: &Form, position: Position, prior: ByFamily) -> Usage {
        let blend = |part, whole, prior, worth: f64| ratio(part + worth * prior, whole + worth);
        let mut usage = Usage::default();
        for (index, family) in Family::ALL.into_iter().enumerate() {
            let worth = match position {
                Position::Quarterback => QUARTERBACK_PRIOR_TOUCHES,
                _ => PRIOR_TOUCHES[index],
            };
            usage.shares[index] = blend(form.own[index], form.team[index], prior[index], worth);
            usage.prior_weights[index] = worth / (form.team[index] + worth);
            for kind in family.kinds() {
                let (own, prior) =
                    (family.total(&form.kinds), self.priors.mix(position, family, kind));
                usage.mix[kind] = blend(form.kinds[kind], own, prior, MIX_PRIOR_TOUCHES).max(0.0);
            }
        }
        usage
    }
}

/// Orders players who have no record.
fn tiebreak<'a>(member: &Member<'a>) -> (u16, &'a str) {
    (member.depth.unwrap_or(u16::MAX), member.id)
}

/// How many of `rivals` are ahead of him: by the chart's `place`, and then by one `record`.
fn rank<'c>(
    player: &Candidate,
    rivals: impl Iterator<Item = &'c Candidate<'c, 'c>>,
    place: impl Fn(&Member) -> Option<u16>,
    record: usize,
) -> usize {
    let place = |it: &Candidate| place(it.member).unwrap_or(u16::MAX);
    let is_ahead = |rival: &&Candidate| {
        let by_record = player.record[record].total_cmp(&rival.record[record]);
        let order = place(rival).cmp(&place(player)).then(by_record);
        order.then(tiebreak(rival.member).cmp(&tiebreak(player.member))).is_lt()
    };
    rivals.filter(is_ahead).count()
}
