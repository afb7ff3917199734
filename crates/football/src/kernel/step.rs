//! One step of `N` games: a huddle and a play each.
//!
//! A pass is either arithmetic with no branch, which becomes vector code, or look-ups that do not
//! wait for each other. `CLOSING` is whether the games [are closing](State::is_closing); the others
//! take a shorter step.

use super::Path;
use super::columns::Lanes;
use super::games::{GameColumns, Games};
use crate::branchless::{pick, scale};
use crate::coach::plan::{self, Plan};
use crate::coach::result::Attempt;
use crate::coach::{endgame, huddle};
use crate::dice::{Dice, LateDice};
use crate::lineup::Lineup;
use crate::log::{ENTRIES_MAX, Entry};
use crate::play::Play;
use crate::referee::{AnyObserver, Kind, Outcome};
use crate::rules::WARNING_SECONDS;
use crate::state::{Motion, State};
use crate::tables::cells::{self, Timed};
use crate::tables::classes::{KICK_ZONE, LEAD, Need};
use crate::tables::lookups::{Rates, Series, Tempo, Tendency};
use crate::tables::results::Draw;
use crate::tables::{Lookups, Tables};
use crate::world::World;
use crate::{Matchup, Side};

impl<const N: usize> GameColumns<N> {
    /// A lane's state. Bounding the period lets the compiler leave overtime out.
    #[inline(always)]
    fn state<const CLOSING: bool>(&self, lane: usize) -> State {
        let state = self.state.get(lane);
        State { period: if CLOSING { state.period } else { state.period.min(4) }, ..state }
    }
}

/// A state for finding its stage. Bounding the clock lets the compiler leave the last stages out.
#[inline(always)]
fn staged<const CLOSING: bool>(state: State) -> State {
    State {
        clock: if CLOSING { state.clock } else { state.clock.max(WARNING_SECONDS + 1) },
        ..state
    }
}

/// Runs a pass over every lane, in vectors if there are many.
macro_rules! pass {
    ($path:expr, |$lane:ident| $body:block) => {
        run::<N>(
            $path,
            #[inline(always)]
            #[allow(clippy::needless_range_loop, reason = "a lane indexes every column")]
            move || for $lane in 0..N $body,
        )
    };
}

#[inline(always)]
fn run<const N: usize>(path: Path, pass: impl FnOnce()) {
    if N == 1 { pass() } else { path.run(pass) }
}

/// Makes a look-up in every lane. Unrolled by hand, the loop costs a fifth less.
#[inline(always)]
pub(super) fn each_lane<const N: usize>(mut look_up: impl FnMut(usize)) {
    let group = N.min(16);
    for first in 0..N / group {
        for lane in 0..group {
            look_up(first * group + lane);
        }
    }
}

/// Replaces each lane's cell with what the table holds there.
#[inline(always)]
fn look_up<const N: usize>(cells: &mut [u16; N], table: &[u16]) {
    each_lane::<N>(|lane| cells[lane] = table[usize::from(cells[lane])]);
}

/// Stores the fields of a row that a pass may have changed.
macro_rules! store {
    ($columns:expr, $lane:expr, $row:ident: $($field:ident),*) => {
        $($columns.$field.set($lane, $row.$field);)*
    };
}

impl<const N: usize> Games<N> {
    /// Plays the huddle, and draws the play.
    #[inline(always)]
    pub(super) fn draw_plays<const CLOSING: bool>(
        &mut self,
        path: Path,
        tables: &Tables,
        lookups: &Lookups,
    ) {
        let choices = &tables.choices;
        self.roll::<CLOSING>(path);
        each_lane::<N>(|lane| {
            self.series[lane] = lookups.series[self.columns.series[0][lane]];
            self.words[lane] = lookups.tempos[self.columns.place[lane]];
        });
        if CLOSING {
            let GameColumns { late: [spike, rush], late_dice, .. } = &mut self.columns;
            look_up(spike, &choices.spike);
            let rushes = &tables.timing.others.0[Timed::Rush as usize];
            each_lane::<N>(|lane| {
                let quantile = scale(late_dice.rush.get(lane), rushes.len() as u16);
                rush[lane] = rushes[usize::from(quantile)].into();
            });
        }
        self.huddle::<CLOSING>(path, lookups.rates);
        each_lane::<N>(|lane| self.words[lane] = lookups.tendencies[self.columns.place[lane]]);
        if CLOSING {
            let [kick, kneel] = &mut self.columns.late;
            look_up(kick, &choices.early_kick);
            look_up(kneel, &choices.kneel);
        }
        self.call::<CLOSING>(path, lookups.rates);
        each_lane::<N>(|lane| {
            let draw = Draw { place: self.code_places[lane], first_word: self.columns.place[lane] };
            self.words[lane] = lookups.results.word(draw);
        });
        self.read_outcomes::<CLOSING>(path, lookups.rates);
    }

    #[inline(always)]
    fn roll<const CLOSING: bool>(&mut self, path: Path) {
        let games = &mut self.columns;
        pass!(path, |lane| {
            let (state, key) = (games.state::<CLOSING>(lane), games.key.get(lane));
            let step = games.tally.step.get(lane).wrapping_add(1);
            let (dice, lead_class) = (Dice::roll(key, step), LEAD.class(state.lead()));
            games.series[0][lane] = Series::place(&state);
            games.place[lane] = Tempo::place(&staged::<CLOSING>(state), lead_class, dice);
            games.tally.step.set(lane, step);
            games.dice.set(lane, dice);
            games.lead_class[lane] = lead_class;
            if CLOSING {
                games.kick_zone[lane] = KICK_ZONE.class(state.yards_to_goal);
                games.late_dice.set(lane, LateDice::roll(key, step));
                games.late[0][lane] =
                    cells::last_plays(&state, Need::of(&state), games.kick_zone[lane]);
            }
        });
    }

    #[inline(always)]
    fn huddle<const CLOSING: bool>(&mut self, path: Path, rates: Rates) {
        let (games, series, words) = (&mut self.columns, &self.series, &self.words);
        pass!(path, |lane| {
            let (before, mut tally) = (games.state::<CLOSING>(lane), games.tally.get(lane));
            let offence = Lineup::of(before.offence, games.lineups.get(lane));
            let tempo = Tempo::of(words[lane][0], words[lane][1]);
            let mut wait =
                huddle::wait(&before, games.next_plan[lane], offence, tempo, games.dice.get(lane));
            if CLOSING {
                let likes_spike = games.late_dice.spike.get(lane) < games.late[0][lane];
                wait =
                    endgame::hurry(&before, wait, &rates, likes_spike, games.late[1][lane] as i16);
            }
            let mut state = before;
            (games.plan[lane], games.next_plan[lane]) =
                (huddle::pass(&mut state, wait), Plan::Huddle);
            tally.add_time(&before, &state);
            let (low, high) = (series[lane][0], series[lane][1]);
            (games.series[0][lane], games.series[1][lane]) = (low, high);
            games.place[lane] = Tendency::place(
                &staged::<CLOSING>(state),
                games.lead_class[lane],
                Series::of(low, high),
            );
            store!(games.state, lane, state: clock, motion, timeouts);
            store!(games.tally, lane, tally: seconds);
            if CLOSING {
                games.late[0][lane] =
                    cells::last_plays(&state, Need::of(&state), games.kick_zone[lane]);
                games.late[1][lane] = cells::kneel(&state, Need::of(&state), games.kick_zone[lane]);
            }
        });
    }

    #[inline(always)]
    fn call<const CLOSING: bool>(&mut self, path: Path, rates: Rates) {
        let Self { columns: games, words, code_places, .. } = self;
        pass!(path, |lane| {
            let (state, dice, mut plan) =
                (games.state::<CLOSING>(lane), games.dice.get(lane), games.plan[lane]);
            let offence = Lineup::of(state.offence, games.lineups.get(lane));
            let tendency = Tendency::of(words[lane][0], words[lane][1], &state);
            if CLOSING {
                let chances = [games.late[0][lane], games.late[1][lane]];
                plan = endgame::late_plan(&state, plan, &rates, chances, games.late_dice.get(lane));
            }
            plan = plan::choose(&state, plan, offence, tendency, &rates, dice);
            let attempt = Attempt::<CLOSING> { state: &state, plan, rates: &rates, dice };
            let draw = attempt.draw(
                offence,
                Series::of(games.series[0][lane], games.series[1][lane]),
                tendency,
                true,
            );
            (games.plan[lane], games.place[lane]) = (plan, draw.first_word);
            [code_places[lane][0], code_places[lane][1]] = draw.place;
        });
    }

    #[inline(always)]
    fn read_outcomes<const CLOSING: bool>(&mut self, path: Path, rates: Rates) {
        let (games, words) = (&mut self.columns, &self.words);
        pass!(path, |lane| {
            let (state, plan, dice) =
                (games.state::<CLOSING>(lane), games.plan[lane], games.dice.get(lane));
            let (outcome, has_mishap) =
                Attempt::<CLOSING> { state: &state, plan, rates: &rates, dice }
                    .outcome(words[lane][0], words[lane][1]);
            games.outcome.set(lane, outcome);
            games.has_mishap.set(lane, has_mishap);

            let may_run_off = CLOSING
                & (outcome.kind == Kind::FOUL_BEFORE_SNAP)
                & (state.motion != Motion::Stopped);
            // Overtime adds nothing to a snap that keeps the ball, and a period's end nothing to a kick.
            let is_clock_idle = (state.clock > outcome.seconds) | outcome.kind.is_kick();
            let is_plain = outcome.keeps_ball(&state) | (is_clock_idle & !state.is_overtime());
            let is_usual = (state.clock > 0) & !state.is_unusual_try() & !has_mishap & !may_run_off;
            games.is_ordinary.set(lane, outcome.is_ordinary(&state) & is_plain & is_usual);
        });
    }

    /// Makes each play's entry for the log, before it is applied.
    #[inline(always)]
    pub(super) fn make_entries(&mut self, path: Path) {
        let (games, entries) = (&mut self.columns, &mut self.entries);
        pass!(path, |lane| {
            let player = games.dice.get(lane).player();
            let entry = Entry::of(&games.state.get(lane), games.outcome.get(lane), player);
            [entries[lane][0], entries[lane][1], entries[lane][2], entries[lane][3]] =
                entry.parts();
            games.entry_place[lane] = games.tally.entries.get(lane);
        });
    }

    /// Applies the plays that are ordinary, and marks the others.
    #[inline(always)]
    pub(super) fn apply_plays(&mut self, path: Path) {
        let games = &mut self.columns;
        pass!(path, |lane| {
            let (before, mut tally, outcome) =
                (games.state.get(lane), games.tally.get(lane), games.outcome.get(lane));
            let (is_applied, kind) = (games.is_ordinary.get(lane), outcome.kind);
            let mut state = before;
            state.apply(Outcome {
                kind: pick(is_applied, kind, Kind::RARE),
                yards: pick(is_applied, outcome.yards, 0),
                seconds: pick(is_applied, outcome.seconds, 0),
                ..outcome
            });
            tally.add_play(&before, &state);
            tally.entries += u16::from(is_applied);
            games.plan[lane] = pick(is_applied, Plan::NoSnap, games.plan[lane]);
            games.is_unfinished.set(
                lane,
                !is_applied | (state.clock <= games.alarm[lane]) | (tally.entries >= ENTRIES_MAX),
            );
            store!(games.state, lane, state: phase, clock, motion, offence, down, distance, yards_to_goal, score, last_play);
            games.tally.set(lane, tally);
        });
    }
}

/// One step of a lone game. Every play goes through the whole rule book, which reports it.
pub(crate) fn step_alone(
    world: &mut World,
    matchup: &Matchup,
    path: Path,
    log: &mut [Entry],
    observer: AnyObserver,
) {
    let (tables, lookups, huddled) = (matchup.tables, matchup.lookups, world.state);
    let mut games = Games::<1>::filled(world);
    if huddled.is_closing() {
        games.draw_plays::<true>(path, tables, lookups);
    } else {
        games.draw_plays::<false>(path, tables, lookups);
    }
    let drawn = games.take(0, world, lookups);
    if let Some(side) =
        Side::BOTH.into_iter().find(|it| it.of(world.state.timeouts) < it.of(huddled.timeouts))
    {
        let before = State { clock: world.state.clock, ..huddled };
        observer(Play::Timeout(side), [&before, &world.state], &[]);
    }
    world.finish_step(matchup, drawn, log, observer);
}
