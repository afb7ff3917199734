use proptest::prelude::*;
use worldfan_invariants::{BLOCK_WORLDS, WorldId, WorldRange};

fn range(start: u64, end: u64) -> WorldRange {
    WorldRange::new(WorldId::new(start), WorldId::new(end))
}

fn world() -> impl Strategy<Value = u64> {
    let aligned = (0..20_u64).prop_map(|block| block * BLOCK_WORLDS);
    prop_oneof![0..20_000_u64, aligned, any::<u64>(), u64::MAX - 20_000..=u64::MAX, Just(u64::MAX)]
}

/// The pieces follow one another from end to end of `whole`, and cut it only between blocks.
fn assert_tiles(whole: WorldRange, pieces: impl Iterator<Item = WorldRange>) {
    let mut next = whole.start();
    for piece in pieces {
        assert_eq!(piece.start(), next, "{whole}");
        next = piece.end();
        let is_an_end = next == whole.start() || next == whole.end();
        assert!(is_an_end || next.get().is_multiple_of(BLOCK_WORLDS), "{piece} of {whole}");
    }
    assert_eq!(next, whole.end());
}

#[test]
fn blocks_and_shares_are_pinned() {
    let blocks: Vec<_> = range(1000, 3000).blocks().map(|block| block.to_string()).collect();
    assert_eq!(blocks, ["1000..1024", "1024..2048", "2048..3000"]);
    let shares = [0, 1, 2].map(|index| WorldRange::first(10_000).share(index, 3));
    assert_eq!(shares, [range(0, 4096), range(4096, 7168), range(7168, 10_000)]);
}

#[test]
fn backward_ranges_and_impossible_shares_are_empty() {
    assert_eq!((range(9, 3).len(), range(9, 3).blocks().count()), (0, 0));
    for (index, count) in [(0, 0), (2, 2), (u64::MAX, u64::MAX), (63, 64)] {
        assert!(WorldRange::first(10).share(index, count).is_empty());
    }
}

#[test]
fn the_largest_range_does_not_overflow() {
    let all = WorldRange::first(u64::MAX);
    assert_eq!((all.len(), all.block_count()), (u64::MAX, 1 << 54));
    assert_eq!(all.blocks().next_back(), Some(range(u64::MAX - 1023, u64::MAX)));
    assert_eq!(all.iter().next_back(), Some(WorldId::new(u64::MAX - 1)));
    assert_eq!(all.share(0, 1), all);
    assert_eq!(all.share(0, u64::MAX), range(0, 1024));
    assert!(all.share(u64::MAX - 1, u64::MAX).is_empty());
}

proptest! {
    #![proptest_config(crate::config())]

    #[test]
    fn shares_tile_any_range_evenly(a in world(), b in world(), count in 1..70_u64) {
        let whole = range(a.min(b), a.max(b));
        let shares = || (0..count).map(|index| whole.share(index, count));
        assert_tiles(whole, shares());
        let sizes = || shares().map(WorldRange::block_count);
        prop_assert_eq!(sizes().sum::<u64>(), whole.block_count());
        prop_assert!(sizes().max().unwrap() - sizes().min().unwrap() <= 1);
    }

    #[test]
    fn blocks_are_the_same_however_the_range_is_shared(
        start in world(), length in 0..20_000_u64, count in 1..70_u64,
    ) {
        let whole = range(start, start.saturating_add(length));
        assert_tiles(whole, whole.blocks());
        prop_assert!(whole.blocks().all(|block| (1..=BLOCK_WORLDS).contains(&block.len())));
        let by_share = (0..count).flat_map(|index| whole.share(index, count).blocks());
        prop_assert!(by_share.eq(whole.blocks()));
    }

    #[test]
    fn a_range_holds_what_the_standard_one_does(start in world(), end in world(), any in world()) {
        let ours = range(start, end);
        prop_assert_eq!(ours.len(), end.saturating_sub(start));
        prop_assert!(ours.iter().map(WorldId::get).take(50).eq((start..end).take(50)));
        for world in [any, start, end, start.wrapping_sub(1), end.wrapping_sub(1)] {
            prop_assert_eq!(ours.contains(WorldId::new(world)), (start..end).contains(&world));
        }
    }
}
