//! A sportsbook's line, and the chance that its two prices imply.

use serde::{Deserialize, Serialize};

/// What the chances that two prices imply may add up to. Less is a lost minus sign, and more is no
/// book's margin.
const CHANCE_SUMS: std::ops::RangeInclusive<i64> = 9_800..=12_500;

/// A spread or a total, with its two prices. A number of hundredths converts to one at even prices.
///
/// ```
/// use worldfan_league::BettingLine;
///
/// // Buffalo -2.5 at -120, and Kansas City +2.5 at +100.
/// let spread = BettingLine::new(250).prices(-120, 100);
/// assert_eq!(spread.chance(), Some(5217));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BettingLine {
    hundredths: i32,
    prices: [i32; 2],
}

impl BettingLine {
    /// What a line's [`chance`](Self::chance) is out of.
    pub const CHANCE_UNIT: i32 = 10_000;

    /// A line of this many hundredths of a point, with each side as likely as the other.
    pub const fn new(hundredths: i32) -> Self {
        Self { hundredths, prices: [100; 2] }
    }

    /// The American odds on a result above the line, which is the home team's cover or the over,
    /// and on one below it.
    #[must_use]
    pub const fn prices(self, above: i32, below: i32) -> Self {
        Self { prices: [above, below], ..self }
    }

    /// The line, in hundredths of a point.
    pub const fn hundredths(self) -> i32 {
        self.hundredths
    }

    /// The chance of a result above the line, out of 10,000, with pushes set aside and the book's
    /// margin taken from each side in proportion. `None` if no book could offer the two prices.
    pub fn chance(self) -> Option<i32> {
        const FINE: i64 = 1000;
        let whole = i64::from(Self::CHANCE_UNIT) * FINE;
        let [above, below] = self.prices.map(|odds| match i64::from(odds) {
            odds @ 100.. => Some(whole * 100 / (odds + 100)),
            odds @ ..=-100 => Some(whole * -odds / (100 - odds)),
            _ => None,
        });
        let (above, sum) = (above?, above? + below?);
        let chance = || ((above * i64::from(Self::CHANCE_UNIT) + sum / 2) / sum) as i32;
        CHANCE_SUMS.contains(&(sum / FINE)).then(chance)
    }
}

impl From<i32> for BettingLine {
    fn from(hundredths: i32) -> Self {
        Self::new(hundredths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_prices_give_a_chance_without_the_margin() {
        let chance = |above, below| BettingLine::new(0).prices(above, below).chance();
        assert_eq!([chance(-110, -110), chance(100, -100)], [Some(5000); 2]);
        assert_eq!([chance(-105, -115), chance(-200, 170)], [Some(4892), Some(6429)]);
        for (above, below) in [(105, 115), (-500, -500), (0, -110), (2, 2), (i32::MIN, i32::MIN)] {
            assert_eq!(chance(above, below), None, "{above} and {below}");
        }
    }
}
