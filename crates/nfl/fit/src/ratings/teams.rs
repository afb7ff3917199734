//! One figure for each team, in a lasting part and a brief one, and one for the league.

use std::ops::Range;

use worldfan_league::Team;

use super::filter::Filter;

const LASTING: usize = 0;
const BRIEF: usize = Team::COUNT;
/// The league's own figure.
pub(super) const LEAGUE: usize = 2 * Team::COUNT;
/// How many figures that makes.
pub(super) const SIZE: usize = LEAGUE + 1;

/// What a span of time does to a figure: the share that is kept, and the SD of what is added.
pub(super) type Change = (f64, f64);

/// What a span of time does to each kind of figure.
pub(super) struct Transition {
    pub(super) lasting: Change,
    pub(super) brief: Change,
    /// The league's figure is all kept.
    pub(super) league: f64,
}

/// Before the first game, nearly anything is possible.
const BEGINNING: Transition = Transition { lasting: (0.0, 4.0), brief: (0.0, 1.0), league: 3.0 };

/// A filter of `size` figures that has seen no game, and expects `league` of the league's.
pub(super) fn begin(size: usize, league: f64) -> Filter {
    let mut filter = Filter::new(size);
    filter.shift(LEAGUE, league);
    BEGINNING.apply(&mut filter);
    filter
}

impl Transition {
    pub(super) fn apply(&self, filter: &mut Filter) {
        let mut age = |figures: Range<usize>, (kept, drift): Change| {
            figures.for_each(|index| filter.age(index, kept, drift * drift));
        };
        age(LASTING..BRIEF, self.lasting);
        age(BRIEF..LEAGUE, self.brief);
        age(LEAGUE..SIZE, (1.0, self.league));
    }
}

pub(super) fn lasting(team: Team) -> usize {
    LASTING + team.index()
}

pub(super) fn brief(team: Team) -> usize {
    BRIEF + team.index()
}

/// Both parts of a team's figure, at one weight.
pub(super) fn whole(team: Team, weight: f64) -> [(usize, f64); 2] {
    [(lasting(team), weight), (brief(team), weight)]
}

/// The variance of each team's sum about the mean of them all. Games tell teams apart and say
/// little of what they share, so that is left out.
pub(super) fn variances(filter: &Filter, sums: &[Vec<(usize, f64)>]) -> Vec<f64> {
    let share = -1.0 / sums.len() as f64;
    let less_mean = sums.iter().flatten().map(|&(index, weight)| (index, weight * share));
    let less_mean: Vec<_> = less_mean.collect();
    sums.iter().map(|sum| filter.variance(&[&sum[..], &less_mean].concat())).collect()
}
