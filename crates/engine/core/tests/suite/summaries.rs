use proptest::prelude::*;
use worldfan_core::{Digest, Layout, OutcomeHasher, Summary, Table, WorldId, WorldRange};

fn layout() -> Layout {
    let teams = Table::new("teams", 2).integer("yards").integer_with_histogram("margin", -2..=2);
    Layout::new("id", [Table::new("games", 1).integer("plays"), teams]).unwrap()
}

fn summarise(worlds: &[(u64, [i32; 5])]) -> Summary {
    let mut summary = Summary::new("final", &layout());
    worlds.iter().for_each(|(world, values)| summary.add(WorldId::new(*world), values));
    summary
}

fn counts(summary: &Summary, team: usize) -> Vec<(i32, u64)> {
    summary.histogram("teams", team, "margin").unwrap().counts().collect()
}

#[test]
fn a_summary_has_exact_sums_and_histograms() {
    let margins = [(0, -9), (1, 0), (2, 1), (3, 1)];
    let summary = summarise(&margins.map(|(world, margin)| (world, [i32::MAX, 3, 2, 5, margin])));
    assert_eq!(summary.worlds(), 4);
    assert_eq!(summary.sum("games", 0, "plays"), Some(4 * i64::from(i32::MAX)));
    assert_eq!(summary.mean("teams", 1, "margin"), Some(-1.75));
    assert_eq!(summary.sum("teams", 2, "margin"), None);
    assert_eq!(summary.histogram("teams", 1, "yards"), None);
    assert_eq!(counts(&summary, 0), [(-2, 0), (-1, 0), (0, 0), (1, 0), (2, 4)]);
    assert_eq!(counts(&summary, 1), [(-2, 0), (-1, 0), (0, 1), (1, 2), (2, 0)]);

    let histogram = summary.histogram("teams", 1, "margin").unwrap();
    assert_eq!(histogram.count_where(|margin| margin >= 0), 3);
    let percentiles = [0, 25, 26, 50, 51, 100].map(|percent| histogram.percentile(percent));
    assert_eq!(percentiles, [None, None, Some(0), Some(0), Some(1), Some(1)]);
    assert_eq!(histogram.percentile(101), None);
}

#[test]
fn values_beyond_a_histogram_are_counted_apart_and_make_up_no_answer() {
    let of = |margins: &[i32]| {
        summarise(&margins.iter().map(|&it| (0, [0, 0, it, 0, 0])).collect::<Vec<_>>())
    };
    let mut summary = of(&[i32::MIN, 2, 499]);
    summary.merge(&of(&[3, 700]));
    let histogram = summary.histogram("teams", 0, "margin").unwrap();
    assert_eq!((histogram.below(), histogram.above()), (1, 3));
    assert_eq!([20, 21, 40, 50].map(|it| histogram.percentile(it)), [None, Some(2), Some(2), None]);
    let over = |line| histogram.checked_count_where(|it| it > line);
    assert_eq!([0, 2, 3, 699, 700].map(over), [Some(4), Some(3), None, None, Some(0)]);
    assert_eq!(histogram.count_where(|it| it == 2), 1);
    assert!(std::panic::catch_unwind(|| histogram.count_where(|it| it == 499)).is_err());
}

#[test]
fn a_summary_of_no_worlds_has_no_mean_or_percentile() {
    let summary = summarise(&[]);
    assert_eq!(summary.digest(), Digest::default());
    assert_eq!(summary.mean("games", 0, "plays"), None);
    assert_eq!(summary.histogram("teams", 0, "margin").unwrap().percentile(50), None);
}

#[test]
#[should_panic(expected = "different matchups")]
fn summaries_of_different_matchups_do_not_merge() {
    summarise(&[]).merge(&Summary::new("semifinal", &layout()));
}

#[test]
#[should_panic(expected = "different layouts")]
fn summaries_of_different_layouts_do_not_merge() {
    let other = Layout::new("id", [Table::new("games", 5).integer("plays")]).unwrap();
    summarise(&[]).merge(&Summary::new("final", &other));
}

#[test]
#[should_panic(expected = "does not fit")]
fn an_outcome_of_the_wrong_length_is_not_taken_in() {
    summarise(&[]).add(WorldId::new(0), &[0; 4]);
}

proptest! {
    #![proptest_config(crate::config())]

    #[test]
    fn worlds_combine_in_any_order_and_any_grouping(
        (worlds, shuffled) in prop::collection::vec((any::<u64>(), prop::array::uniform5(-4..4)), 0..30)
            .prop_flat_map(|worlds| (Just(worlds.clone()), Just(worlds).prop_shuffle())),
        group in 1..12_usize,
    ) {
        let (whole, mut merged) = (summarise(&worlds), summarise(&[]));
        shuffled.chunks(group).for_each(|part| merged.merge(&summarise(part)));
        prop_assert_eq!((merged.worlds(), merged.digest()), (whole.worlds(), whole.digest()));
        for team in 0..2 {
            prop_assert_eq!(merged.sum("teams", team, "yards"), whole.sum("teams", team, "yards"));
            prop_assert_eq!(counts(&merged, team), counts(&whole, team));
        }
        let hasher = OutcomeHasher::new("final", &layout());
        let each = shuffled.iter().map(|(id, values)| hasher.digest(WorldId::new(*id), values));
        prop_assert_eq!(each.sum::<Digest>(), whole.digest());
    }
}

/// Sums are kept in 32 bits for a while, so this sits on both sides of where they would overflow.
#[test]
fn sums_stay_exact_over_many_worlds_of_any_size() {
    let layout = Layout::new("case", [Table::new("cells", 1).integer("value")]).unwrap();
    for value in [(1 << 22) - 1, 1 << 22, -(1 << 22), -(1 << 22) - 1, i32::MAX, i32::MIN] {
        let (mut summary, mut expected) = (Summary::new("case", &layout), 0);
        for world in WorldRange::first(2100).iter() {
            let value = if world.get() % 700 == 699 { i32::MAX } else { value };
            summary.add(world, &[value]);
            expected += i64::from(value);
            assert_eq!(summary.sum("cells", 0, "value"), Some(expected));
        }
        summary.merge(&summary.clone());
        assert_eq!(summary.sum("cells", 0, "value"), Some(2 * expected));
    }
}
