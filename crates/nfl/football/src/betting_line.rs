//! A sportsbook's line, and the chance that its two prices imply.

use serde::{Deserialize, Serialize};

/// Chances here are out of this.
pub const CHANCE_UNIT: i32 = 10_000;
/// Lines are whole or half points, in hundredths.
pub const HALF_POINT: i32 = 50;

/// What the chances that two prices imply may add up to. Less is a lost minus sign, and more is no
/// book's margin.
const BOOKS: std::ops::RangeInclusive<i64> = 9_800..=12_500;

/// A spread or a total, with its two prices. A number of hundredths converts to one at even prices.
///
/// ```
/// use worldfan_football::{BettingLine, League};
///
/// // Buffalo -2.5 at -120, and Kansas City +2.5 at +100.
/// let spread = BettingLine::new(250).prices(-120, 100);
/// assert_eq!(spread.chance(), Some(5217));
/// let league = League::bundled();
/// league.matchup("KC".parse()?, "BUF".parse()?).spread(spread).total(4750).build()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BettingLine {
    hundredths: i32,
    prices: [i32; 2],
}

impl BettingLine {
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
        let whole = i64::from(CHANCE_UNIT) * FINE;
        let [above, below] = self.prices.map(|odds| match i64::from(odds) {
            odds @ 100.. => Some(whole * 100 / (odds + 100)),
            odds @ ..=-100 => Some(whole * -odds / (100 - odds)),
            _ => None,
        });
        let (above, book) = (above?, above? + below?);
        let chance = || ((above * i64::from(CHANCE_UNIT) + book / 2) / book) as i32;
        BOOKS.contains(&(book / FINE)).then(chance)
    }
}

impl From<i32> for BettingLine {
    fn from(hundredths: i32) -> Self {
        Self::new(hundredths)
    }
}

/// A chance's normal deviate, scaled so that near an even chance the two move alike. It is nearly
/// linear in the mean result.
pub fn deviate(chance: i32) -> i32 {
    let (lean, unit) = (i64::from(chance - CHANCE_UNIT / 2), i64::from(CHANCE_UNIT));
    // The inverse normal's series, to its second term, whose factor is a third of pi.
    (lean + lean.pow(3) * 22 / (21 * unit * unit)) as i32
}

/// What `at_half_point` gives at the whole or half points on each side of a line, weighed by their
/// nearness. A book splits a stake on a quarter point in the same way.
pub(crate) fn between_half_points(
    hundredths: i32,
    at_half_point: impl Fn(i32) -> Option<i32>,
) -> Option<i32> {
    let past = hundredths.rem_euclid(HALF_POINT);
    let below = at_half_point(hundredths - past)?;
    let above = if past == 0 { below } else { at_half_point(hundredths - past + HALF_POINT)? };
    Some(below + (above - below) * past / HALF_POINT)
}

/// How many games ended with each margin, or with each total.
#[derive(Clone, Debug)]
pub struct Finals([u32; 256]);

impl Default for Finals {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Finals {
    /// Results beyond these are far from any line.
    const POINTS: std::ops::RangeInclusive<i32> = -100..=155;

    /// Counts one game.
    pub fn add(&mut self, points: i32) {
        let (least, most) = Self::POINTS.into_inner();
        self.0[(points.clamp(least, most) - least) as usize] += 1;
    }

    /// The share of the games not on a whole or half-point line that were above it.
    pub fn chance_above(&self, hundredths: i32) -> Option<i32> {
        let (mut above, mut decided) = (0, 0);
        for (points, &games) in Self::POINTS.zip(&self.0) {
            above += u64::from(games) * u64::from(100 * points > hundredths);
            decided += u64::from(games) * u64::from(100 * points != hundredths);
        }
        Some((above * CHANCE_UNIT as u64 + decided / 2).checked_div(decided)? as i32)
    }

    /// The standard deviation, in hundredths of a point.
    pub(crate) fn deviation(&self) -> i32 {
        let moment = |power: u32| -> i128 {
            let terms = Self::POINTS.zip(&self.0);
            terms
                .map(|(points, &games)| i128::from(100 * points).pow(power) * i128::from(games))
                .sum()
        };
        ((moment(0) * moment(2) - moment(1).pow(2)).isqrt() / moment(0).max(1)) as i32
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

    #[test]
    fn pushes_are_set_aside() {
        let mut finals = Finals::default();
        [-7, 3, 3, 4, 10, 300].into_iter().for_each(|points| finals.add(points));
        let chance = |line| between_half_points(line, |line| finals.chance_above(line));
        assert_eq!([250, 300, 325, 350].map(chance), [8333, 7500, 6250, 5000].map(Some));
    }
}
