//! What counts of worlds say a bet is worth.

/// How a bet or a leg fared. Every world is a hit, a push, a void or a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// All the run's worlds.
    pub worlds: u64,
    /// The worlds in which it wins.
    pub hits: u64,
    /// The worlds in which it lands on its line, or its game is not played.
    pub pushes: u64,
    /// The worlds in which its player takes no part.
    pub voids: u64,
}

/// How a bet fared, and each of its legs alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Price {
    /// It wins where every leg wins, loses where any leg loses, and otherwise is void or pushes.
    pub joint: Counts,
    /// The pushes and voids in which some leg won. They are paid as a shorter parlay.
    pub partial_pushes: u64,
    /// How each leg fared alone, in order.
    pub legs: Vec<Counts>,
    /// The shorter parlays: a bit for each leg that won, and in how many worlds.
    pub(super) shortened: Vec<(u64, u64)>,
}

impl Price {
    /// The product of the legs' probabilities: the bet's, were they independent.
    pub fn independent(&self) -> f64 {
        self.legs.iter().map(Counts::probability).product()
    }
}

impl Counts {
    /// The worlds in which it loses.
    pub fn losses(&self) -> u64 {
        self.worlds.saturating_sub(self.hits + self.pushes + self.voids)
    }

    /// Hits over all worlds, pushes and voids included.
    pub fn probability(&self) -> f64 {
        self.hits as f64 / self.worlds as f64
    }

    /// The sampling error of the probability. One world has none.
    pub fn standard_error(&self) -> Option<f64> {
        let probability = self.probability();
        (self.worlds > 1).then(|| (probability * (1.0 - probability) / self.worlds as f64).sqrt())
    }

    /// The decimal odds at which one leg breaks even, since a push or a void returns the stake. It
    /// needs a hit. A parlay's are [`Price::fair_decimal`].
    pub fn fair_decimal(&self) -> Option<f64> {
        (self.hits > 0).then(|| (self.hits + self.losses()) as f64 / self.hits as f64)
    }

    /// The fair price as American odds, which need a hit and a loss.
    pub fn fair_american(&self) -> Option<f64> {
        american(self.fair_decimal()?)
    }
}

/// Decimal odds as American ones: 2.5 is 150 and 1.5 is -200. Odds that pay nothing have none.
pub fn american(decimal: f64) -> Option<f64> {
    let gain = decimal - 1.0;
    (gain > 0.0).then(|| if gain >= 1.0 { 100.0 * gain } else { -100.0 / gain })
}
