//! Settling many bets in one pass over the worlds. A set of worlds is a bit for each.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use worldfan_core::BLOCK_WORLDS;
use worldfan_run::{Chunk, Pick, StoredRun};

use super::error::{SHORTENED_MAX, VALUES_MAX};
use super::leg::Test;
use super::quantity::{Cell, Tree};
use super::{Counts, Leg, Price, PriceError};

/// What the workers may hold together. Fewer of them work where more would not fit.
const WORKERS_BYTES_MAX: usize = 512 << 20;
/// A worker's share of the Parquet readers, for each game that it reads.
const MATCHUP_BYTES: usize = 512 << 10;
const WORD_BITS: usize = u64::BITS as usize;

/// What legs may have in common, which is worked out once for them all.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Basis {
    quantity: Tree<Pick>,
    is_played: Option<Tree<Pick>>,
    takes_part: Option<Tree<Pick>>,
}

struct Plan {
    /// Each basis with its tests, and their places among the distinct legs.
    groups: Vec<(Basis, Vec<(Test, usize)>)>,
    leg_count: usize,
    bets: Vec<Vec<usize>>,
    /// For each bet, the worlds in which only some legs stand, by a bit for each of those. Workers
    /// share these, so that they take no more memory on more threads.
    shortened: Vec<Mutex<BTreeMap<u64, u64>>>,
    shortened_count: AtomicUsize,
}

/// Up to 64 worlds of a leg or a bet. No world is in two of the sets.
#[derive(Clone, Copy, Default)]
struct Word {
    hits: u64,
    pushes: u64,
    voids: u64,
}

struct Worker {
    /// Leg after leg, for the chunk in hand.
    words: Vec<Word>,
    /// The hits, pushes and voids of each leg and of each bet.
    legs: Vec<[u64; 3]>,
    bets: Vec<[u64; 3]>,
}

pub(super) fn prices(run: &StoredRun, bets: &[&[Leg]]) -> Result<Vec<Price>, PriceError> {
    let (mut scan, mut picks, mut matchups) = (run.scan(), HashSet::new(), HashSet::new());
    let plan = Plan::new(bets, |cell| {
        let pick = scan.pick(cell.matchup, cell.table, cell.row, cell.column)?;
        if picks.insert(pick) {
            matchups.insert(cell.matchup);
        }
        if picks.len() > VALUES_MAX { Err(PriceError::TooManyValues) } else { Ok(pick) }
    })?;
    let new_worker = || Worker {
        words: Vec::new(),
        legs: vec![[0; 3]; plan.leg_count],
        bets: vec![[0; 3]; bets.len()],
    };
    let fold = || scan.fold(new_worker, |worker, chunk| plan.settle(worker, chunk));
    let workers = match plan.workers_max(picks.len(), matchups.len()) {
        most if most >= rayon::current_num_threads() => fold()?,
        most => rayon::ThreadPoolBuilder::new().num_threads(most).build()?.install(fold)?,
    };
    if plan.shortened_count.into_inner() > SHORTENED_MAX {
        return Err(PriceError::TooManyShortened);
    }
    let counts = |of: &dyn Fn(&Worker) -> [u64; 3]| {
        let [hits, pushes, voids] = [0, 1, 2].map(|at| workers.iter().map(|it| of(it)[at]).sum());
        Counts { worlds: run.worlds().len(), hits, pushes, voids }
    };
    let price = |(bet, (legs, shortened)): (usize, (&Vec<usize>, Mutex<BTreeMap<_, _>>))| {
        let shortened = Vec::from_iter(shortened.into_inner().expect("no worker panicked"));
        Price {
            joint: counts(&|worker| worker.bets[bet]),
            partial_pushes: shortened.iter().map(|(_, count)| count).sum(),
            legs: legs.iter().map(|&leg| counts(&|worker| worker.legs[leg])).collect(),
            shortened,
        }
    };
    Ok(plan.bets.iter().zip(plan.shortened).enumerate().map(price).collect())
}

impl Plan {
    fn new<'a>(
        bets: &[&[Leg<'a>]],
        mut pick: impl FnMut(&Cell<'a>) -> Result<Pick, PriceError>,
    ) -> Result<Self, PriceError> {
        let (mut groups, mut known_groups, mut known_legs) =
            (Vec::new(), HashMap::new(), HashMap::new());
        let mut place = |leg: &Leg<'a>| {
            let basis = Basis {
                quantity: leg.quantity.picked(&mut pick)?,
                is_played: leg.is_played.as_ref().map(|it| it.picked(&mut pick)).transpose()?,
                takes_part: leg.takes_part.as_ref().map(|it| it.picked(&mut pick)).transpose()?,
            };
            let group = *known_groups.entry(basis).or_insert_with_key(|basis| {
                groups.push((basis.clone(), Vec::new()));
                groups.len() - 1
            });
            let (test, next) = (leg.test(), known_legs.len());
            Ok(*known_legs.entry((group, test)).or_insert_with(|| {
                groups[group].1.push((test, next));
                next
            }))
        };
        let bets = bets.iter().map(|legs| legs.iter().map(&mut place).collect());
        let bets: Vec<_> = bets.collect::<Result<_, PriceError>>()?;
        let shortened = bets.iter().map(|_| Mutex::default()).collect();
        let (leg_count, shortened_count) = (known_legs.len(), AtomicUsize::new(0));
        Ok(Self { groups, leg_count, bets, shortened, shortened_count })
    }

    fn workers_max(&self, values: usize, matchups: usize) -> usize {
        let worlds = BLOCK_WORLDS as usize;
        let words = self.leg_count * (worlds / WORD_BITS + 1) + self.bets.len();
        let bytes = values * worlds * size_of::<i32>() + words * size_of::<Word>();
        (WORKERS_BYTES_MAX / (bytes + matchups.max(1) * MATCHUP_BYTES)).max(1)
    }

    fn settle(&self, worker: &mut Worker, chunk: &Chunk) {
        let worlds = chunk.worlds().len() as usize;
        let width = worlds.div_ceil(WORD_BITS);
        let every = |at: usize| u64::MAX >> (WORD_BITS - (worlds - at * WORD_BITS).min(WORD_BITS));
        worker.words.resize(self.leg_count * width, Word::default());
        for (basis, tests) in &self.groups {
            let values = basis.quantity.values(chunk);
            let flags = [&basis.is_played, &basis.takes_part];
            let flags = flags.map(|flag| flag.as_ref().map(|it| it.values(chunk)));
            for (at, values) in values.chunks(WORD_BITS).enumerate() {
                let zeros =
                    |all: &Vec<_>| bits(&all[at * WORD_BITS..][..values.len()], |it| it == 0);
                let [unplayed, voids] = flags.each_ref().map(|it| it.as_ref().map_or(0, zeros));
                for &(test, leg) in tests {
                    let word = test.word(values, unplayed, voids, every(at));
                    worker.words[leg * width + at] = word;
                    word.add_to(&mut worker.legs[leg]);
                }
            }
        }
        for (bet, legs) in self.bets.iter().enumerate() {
            for at in 0..width {
                let legs = legs.iter().map(|leg| worker.words[leg * width + at]);
                self.join(bet, legs, every(at)).add_to(&mut worker.bets[bet]);
            }
        }
    }

    /// A parlay loses where any leg does. Where none does, a void comes before a push.
    fn join(&self, bet: usize, legs: impl Iterator<Item = Word> + Clone, every: u64) -> Word {
        let (mut all_hit, mut none_lost, mut any_hit, mut any_void) = (every, every, 0, 0);
        for Word { hits, pushes, voids } in legs.clone() {
            all_hit &= hits;
            none_lost &= hits | pushes | voids;
            any_hit |= hits;
            any_void |= voids;
        }
        let dropped = none_lost & !all_hit;
        let mut left = dropped & any_hit;
        while left != 0 && self.shortened_count.load(Relaxed) <= SHORTENED_MAX {
            let (world, mut alike, mut winners) = (left.trailing_zeros(), left, 0);
            for (leg, Word { hits, .. }) in legs.clone().enumerate() {
                let is_hit = hits >> world & 1;
                alike &= if is_hit == 1 { hits } else { !hits };
                winners |= is_hit << leg;
            }
            left &= !alike;
            let mut counts = self.shortened[bet].lock().expect("no worker panicked");
            let count = counts.entry(winners).or_default();
            if *count == 0 {
                self.shortened_count.fetch_add(1, Relaxed);
            }
            *count += u64::from(alike.count_ones());
        }
        Word { hits: all_hit, pushes: dropped & !any_void, voids: dropped & any_void }
    }
}

impl Test {
    fn word(self, values: &[i64], unplayed: u64, voids: u64, every: u64) -> Word {
        let inside = bits(values, |value| (self.low <= value) & (value <= self.high));
        let pushes = unplayed | self.push.map_or(0, |line| bits(values, |value| value == line));
        let holds = if self.is_inverted { every & !inside } else { inside };
        Word { hits: holds & !pushes & !voids, pushes: pushes & !voids, voids }
    }
}

impl Word {
    fn add_to(self, counts: &mut [u64; 3]) {
        let sets = [self.hits, self.pushes, self.voids];
        counts.iter_mut().zip(sets).for_each(|(count, set)| *count += u64::from(set.count_ones()));
    }
}

fn bits(values: &[i64], holds: impl Fn(i64) -> bool) -> u64 {
    values.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(holds(value)))
}
