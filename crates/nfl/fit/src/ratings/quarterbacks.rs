//! Quarterbacks' values, in points a game. Recent starters have slots in the filter, so that it
//! tells them from their teams; the others wait outside it.

use std::collections::BTreeMap;

use worldfan_league::Team;

use super::filter::Filter;
use super::teams;

/// More than start in most seasons. The filter's cost grows with the square of this.
pub(super) const SLOTS: usize = 72;

/// Before his first start. The scale has no zero of its own: this sets it.
pub(super) const NEWCOMER: Estimate = Estimate { mean: -2.85, variance: 1.45 * 1.45 };
/// A newcomer who opens the season has won the job.
const OPENER_BONUS: f64 = 1.05;
/// Those who start in the first week of the data are not new, only new to us.
const VETERAN: Estimate = Estimate { mean: 0.0, variance: 4.0 };
const VETERAN_STARTS: f64 = 40.0;

/// What one who no longer starts tends to, after how many weeks, and by what share a week.
const BENCHED: Estimate = Estimate { mean: -4.2, variance: 0.65 * 0.65 };
const BENCHED_AFTER_WEEKS: usize = 6;
const BENCHED_RATE: f64 = 0.008;
const NEW_TEAM_COST: f64 = 0.6;

const WEEKLY_DRIFT: f64 = 0.12;
const OFFSEASON_DRIFT: f64 = 0.4;
const CARRY_OVER: f64 = 0.81;

/// A game moves a newcomer's value this many times more, and half as many after so many starts.
const YOUTH_GAIN: f64 = 3.2;
const YOUTH_STARTS: f64 = 16.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    pub(super) mean: f64,
    pub(super) variance: f64,
}

struct Career {
    place: Place,
    starts: f64,
    team: Team,
    /// When he last started, by [`Quarterbacks::weeks`].
    last_start: usize,
}

#[derive(Clone, Copy)]
enum Place {
    InFilter(usize),
    Waiting(Estimate),
}

#[derive(Default)]
pub(super) struct Quarterbacks<'a> {
    careers: BTreeMap<&'a str, Career>,
    in_filter: Vec<&'a str>,
    /// Weeks of games so far, over all seasons.
    weeks: usize,
}

impl<'a> Quarterbacks<'a> {
    pub(super) fn pass_week(&mut self, filter: &mut Filter, is_offseason: bool) {
        let (kept, drift) =
            if is_offseason { (CARRY_OVER, OFFSEASON_DRIFT) } else { (1.0, WEEKLY_DRIFT) };
        (0..self.in_filter.len())
            .for_each(|slot| filter.age(teams::SIZE + slot, kept, drift * drift));
        self.weeks += 1;
    }

    /// Makes him this week's starter for `team`, and gives his figure's number.
    pub(super) fn start(
        &mut self,
        filter: &mut Filter,
        id: &'a str,
        team: Team,
        week: u8,
    ) -> usize {
        let (kept, added) = self.since_last_start(id, team);
        let (place, starts) = match self.careers.get(id) {
            Some(career) => (career.place, career.starts),
            None if self.weeks == 0 => (Place::Waiting(VETERAN), VETERAN_STARTS),
            None => {
                let mean = NEWCOMER.mean + if week == 1 { OPENER_BONUS } else { 0.0 };
                (Place::Waiting(Estimate { mean, ..NEWCOMER }), 0.0)
            }
        };
        let index = match place {
            Place::InFilter(index) => index,
            Place::Waiting(estimate) => self.take_slot(filter, id, estimate),
        };
        filter.age(index, kept, added.variance);
        filter.shift(index, added.mean);
        let career = Career { place: Place::InFilter(index), starts, team, last_start: self.weeks };
        self.careers.insert(id, career);
        index
    }

    /// Moves this week's starter by what his game showed.
    pub(super) fn credit(&mut self, filter: &mut Filter, id: &str, points: f64) {
        if let Some(Career { place: Place::InFilter(index), starts, .. }) = self.careers.get_mut(id)
        {
            filter.shift(*index, points * (1.0 + YOUTH_GAIN / (1.0 + *starts / YOUTH_STARTS)));
            *starts += 1.0;
        }
    }

    /// His value if he started for `team` this week.
    pub(super) fn value(&self, filter: &Filter, id: &str, team: Team) -> Estimate {
        let last = match self.careers.get(id).map(|career| career.place) {
            Some(Place::InFilter(index)) => estimate(filter, index),
            Some(Place::Waiting(estimate)) => estimate,
            None => NEWCOMER,
        };
        let (kept, added) = self.since_last_start(id, team);
        Estimate {
            mean: kept * last.mean + added.mean,
            variance: kept * kept * last.variance + added.variance,
        }
    }

    /// The share of his value that time on the league has left, and what it and a move have added.
    fn since_last_start(&self, id: &str, team: Team) -> (f64, Estimate) {
        let career = self.careers.get(id);
        let idle = career.map_or(0, |career| self.weeks - career.last_start);
        let kept = libm::exp(-BENCHED_RATE * idle.saturating_sub(BENCHED_AFTER_WEEKS) as f64);
        let has_moved = career.is_some_and(|career| career.team != team);
        let mean = (1.0 - kept) * BENCHED.mean - f64::from(has_moved) * NEW_TEAM_COST;
        (kept, Estimate { mean, variance: (1.0 - kept * kept) * BENCHED.variance })
    }

    /// Gives him a free slot, or else that of whoever has gone longest without a start.
    fn take_slot(&mut self, filter: &mut Filter, id: &'a str, value: Estimate) -> usize {
        let last_start = |slot: &usize| self.careers[self.in_filter[*slot]].last_start;
        let taken = self.in_filter.len();
        let slot =
            if taken < SLOTS { taken } else { (0..taken).min_by_key(last_start).unwrap_or(0) };
        let index = teams::SIZE + slot;
        if slot == taken {
            self.in_filter.push(id);
        } else if let Some(left) =
            self.careers.get_mut(std::mem::replace(&mut self.in_filter[slot], id))
        {
            left.place = Place::Waiting(estimate(filter, index));
        }
        filter.age(index, 0.0, value.variance);
        filter.shift(index, value.mean);
        index
    }
}

fn estimate(filter: &Filter, index: usize) -> Estimate {
    Estimate { mean: filter.mean(&[(index, 1.0)]), variance: filter.variance(&[(index, 1.0)]) }
}
