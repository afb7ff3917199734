//! A pool behaves as a plain list does, whatever its size and past.

use proptest::collection::vec;
use proptest::prelude::*;
use worldfan_fixed::Vec2;
use worldfan_spatial::{Entities, EntityId, nearest_first};

use crate::{config, place, refusal};

/// Spawns each wave and then kills the multiples of its divisor, beside a plain list.
fn play(pool: &mut Entities<u8>, waves: &[(Vec<u8>, u8)]) {
    let (mut list, mut spawned) = (Vec::new(), 0);
    for (wave, divisor) in waves {
        pool.grow_to(pool.len() + wave.len()).unwrap();
        for &value in wave {
            assert_eq!(pool.spawn(value), Ok(EntityId::from_bits(spawned)));
            list.push((EntityId::from_bits(spawned), value));
            spawned += 1;
        }
        let mut visited = Vec::new();
        let left = pool.retain(|id, value| {
            visited.push((id, *value));
            *value % divisor != 0
        });
        assert_eq!(visited, list);
        list.retain(|(_, value)| value % divisor != 0);
        assert_eq!(left, visited.len() - list.len());
        assert!(pool.iter().map(|(id, value)| (id, *value)).eq(list.iter().copied()));
        for (id, value) in visited {
            assert_eq!(pool.get(id), (value % divisor != 0).then_some(&value));
        }
    }
}

fn waves() -> impl Strategy<Value = Vec<(Vec<u8>, u8)>> {
    vec((vec(any::<u8>(), 0..20), 1..6_u8), 0..6)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn size_and_earlier_use_change_nothing(size in 0..200_usize, past in waves(), now in waves()) {
        let (mut new, mut used) = (Entities::new(0), Entities::new(size));
        play(&mut used, &past);
        let mut copy = used.clone();
        used.reset();
        play(&mut new, &now);
        play(&mut used, &now);
        prop_assert_eq!(&new, &used);

        copy.grow_to(new.len() + 1).unwrap();
        copy.copy_from(&new).unwrap();
        prop_assert_eq!(&copy, &new);
        prop_assert_eq!(copy.spawn(0), Ok(new.next_id()));
    }

    #[test]
    fn despawning_by_slot_is_retaining_the_others(
        past in waves(),
        mut slots in vec(0..40_usize, 0..20),
        is_sorted in any::<bool>(),
    ) {
        let mut pool = Entities::new(0);
        play(&mut pool, &past);
        if is_sorted {
            slots.sort_unstable();
        }
        let mut leaving = Vec::new();
        for &id in slots.iter().filter_map(|&slot| pool.ids().get(slot)) {
            if leaving.last() < Some(&id) {
                leaving.push(id);
            }
        }
        let mut plain = pool.clone();
        prop_assert_eq!(pool.despawn_slots(&slots), plain.retain(|id, _| !leaving.contains(&id)));
        prop_assert_eq!(pool, plain);
    }

    #[test]
    fn order_is_by_distance_and_then_id(
        (center, here, there) in (place(), place(), place()),
        ids in any::<[u32; 2]>(),
    ) {
        let (first, second) = (EntityId::from_bits(ids[0]), EntityId::from_bits(ids[1]));
        let plain = |position: Vec2, id| (center.distance_squared(position), id);
        prop_assert_eq!(
            nearest_first(center, here, first).cmp(&nearest_first(center, there, second)),
            plain(here, first).cmp(&plain(there, second))
        );
    }
}

#[test]
fn a_full_pool_refuses_and_changes_nothing_until_it_is_grown() {
    let mut pool = Entities::new(1);
    pool.spawn('a').unwrap();
    let mut before = pool.clone();
    assert_eq!(refusal(pool.spawn('b')), Some((1, 2)));
    assert!(pool.grow_to(usize::MAX).is_err());
    assert_eq!((&pool, pool.capacity()), (&before, 1));
    pool.grow_to(2).unwrap();
    assert_eq!(pool.spawn('b'), Ok(EntityId::from_bits(1)));
    assert_eq!(refusal(before.copy_from(&pool)), Some((1, 2)));
    assert_eq!(before.values(), ['a']);
}
