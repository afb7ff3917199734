//! Gradient-boosted trees on binned features, with the logistic loss.

/// Each feature is cut into at most this many bins, of about as many rows each.
const BINS: usize = 64;
/// Added to a leaf's Hessian, which shrinks leaves that rest on few rows.
const RIDGE: f64 = 10.0;
const LEARNING_RATE: f64 = 0.1;

/// How much a [`Booster`] may learn.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) trees: usize,
    pub(super) depth: usize,
}

/// A sum of trees, whose score rises with the odds that a row's label is true.
pub(super) struct Booster(Vec<Tree>);

/// A full binary tree. The root is node 1, and node `n` has children `2n` and `2n + 1`.
struct Tree {
    splits: Vec<Split>,
    leaves: Vec<f64>,
}

/// Rows whose feature is above `bin` go to the second child.
#[derive(Clone, Copy)]
struct Split {
    feature: usize,
    bin: u8,
}

const NO_SPLIT: Split = Split { feature: 0, bin: u8::MAX };

/// One feature's slopes, summed by bin.
type Histogram = [Slope; BINS];

/// The loss's gradient and Hessian, of one row or summed over many.
#[derive(Clone, Copy, Default)]
struct Slope {
    gradient: f64,
    hessian: f64,
}

impl Slope {
    fn add(&mut self, other: Self) {
        self.gradient += other.gradient;
        self.hessian += other.hessian;
    }

    fn less(self, other: Self) -> Self {
        Self { gradient: self.gradient - other.gradient, hessian: self.hessian - other.hessian }
    }

    /// Twice the loss that a Newton step on these rows would save.
    fn gain(self) -> f64 {
        self.gradient * self.gradient / (self.hessian + RIDGE)
    }
}

/// A row as it is trained on.
struct Example<'a> {
    bins: &'a [u8],
    label: bool,
    score: f64,
    slope: Slope,
}

/// Replaces each value by its bin. The cuts depend on no label, so held-out rows may share them.
pub(super) fn bin(rows: &[&[i32]]) -> Vec<Vec<u8>> {
    let cuts = Vec::from_iter((0..rows[0].len()).map(|feature| {
        let mut values = Vec::from_iter(rows.iter().map(|row| row[feature]));
        values.sort_unstable();
        let mut cuts = Vec::from_iter((1..BINS).map(|cut| values[cut * values.len() / BINS]));
        values.dedup();
        cuts.dedup();
        // Quantiles would merge a count's rare values with its common ones.
        if values.len() <= BINS { values } else { cuts }
    }));
    let bin = |(value, cuts): (&i32, &Vec<i32>)| cuts.partition_point(|cut| cut < value) as u8;
    rows.iter().map(|row| row.iter().zip(&cuts).map(bin).collect()).collect()
}

impl Booster {
    /// Learns from rows of [bins](bin) and their labels, of which there must be both kinds.
    pub(super) fn fit<'a>(rows: impl Iterator<Item = (&'a [u8], bool)>, size: Size) -> Self {
        let example = |(bins, label)| Example { bins, label, score: 0.0, slope: Slope::default() };
        let mut examples = Vec::from_iter(rows.map(example));
        let features = examples[0].bins.len();
        let trues = examples.iter().filter(|example| example.label).count();
        let prior_odds = trues as f64 / (examples.len() - trues) as f64;
        let tree = |_| {
            for example in &mut examples {
                let chance = prior_odds / (prior_odds + libm::exp(-example.score));
                let gradient = chance - f64::from(example.label);
                example.slope = Slope { gradient, hessian: chance * (1.0 - chance) };
            }
            let width = 1 << size.depth;
            let mut tree = Tree { splits: vec![NO_SPLIT; width], leaves: vec![0.0; width] };
            let histograms = histograms(&examples, features);
            tree.grow(1, &mut examples, histograms);
            tree
        };
        Self((0..size.trees).map(tree).collect())
    }

    /// The log of how much likelier the row is among true labels than among false ones.
    pub(super) fn score(&self, bins: &[u8]) -> f64 {
        let leaf = |tree: &Tree| {
            let mut node = 1;
            while let Some(split) = tree.splits.get(node) {
                node = 2 * node + usize::from(bins[split.feature] > split.bin);
            }
            tree.leaves[node - tree.splits.len()]
        };
        self.0.iter().map(leaf).sum()
    }
}

impl Tree {
    /// Grows the subtree at `node`, and adds its leaves to the scores of the examples in it.
    fn grow(&mut self, node: usize, examples: &mut [Example], mut rest: Vec<Histogram>) {
        let mut total = Slope::default();
        rest[0].iter().for_each(|&slope| total.add(slope));
        if let Some(leaf) = node.checked_sub(self.splits.len()) {
            self.leaves[leaf] = -LEARNING_RATE * total.gradient / (total.hessian + RIDGE);
            return examples.iter_mut().for_each(|example| example.score += self.leaves[leaf]);
        }
        let split = best_split(&rest, total);
        self.splits[node] = split;
        let (low, high) = partition(examples, |example| example.bins[split.feature] <= split.bin);
        let mut children = [(2 * node, low), (2 * node + 1, high)];
        // Only the smaller child is counted, as the larger has what is left of their parent.
        children.sort_by_key(|(_, examples)| examples.len());
        let counted = histograms(children[0].1, rest.len());
        let pairs = rest.as_flattened_mut().iter_mut().zip(counted.as_flattened());
        pairs.for_each(|(slope, &taken)| *slope = slope.less(taken));
        for ((child, examples), histograms) in children.into_iter().zip([counted, rest]) {
            self.grow(child, examples, histograms);
        }
    }
}

fn histograms(examples: &[Example], features: usize) -> Vec<Histogram> {
    let mut histograms = vec![[Slope::default(); BINS]; features];
    for example in examples {
        for (histogram, &bin) in histograms.iter_mut().zip(example.bins) {
            histogram[usize::from(bin)].add(example.slope);
        }
    }
    histograms
}

/// The split that gains most, and the first of any that tie.
fn best_split(histograms: &[Histogram], total: Slope) -> Split {
    let (mut best, mut best_gain) = (NO_SPLIT, total.gain());
    for (feature, histogram) in histograms.iter().enumerate() {
        let mut low = Slope::default();
        for (bin, &slope) in (0..).zip(histogram) {
            low.add(slope);
            let gain = low.gain() + total.less(low).gain();
            if gain > best_gain {
                (best, best_gain) = (Split { feature, bin }, gain);
            }
        }
    }
    best
}

/// Puts the items that `is_low` holds for first, and returns them and the rest.
fn partition<T>(items: &mut [T], is_low: impl Fn(&T) -> bool) -> (&mut [T], &mut [T]) {
    let mut lows = 0;
    for index in 0..items.len() {
        if is_low(&items[index]) {
            items.swap(lows, index);
            lows += 1;
        }
    }
    items.split_at_mut(lows)
}
