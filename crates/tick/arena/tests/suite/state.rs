//! The engine's fixed-point, pool and spatial types as derived state. They all meet in this crate.

use worldfan_fixed::{Fixed, Fixed64, Vec2, Wide};
use worldfan_pool::HandlePool;
use worldfan_probe::{Allocations, measure};
use worldfan_replay::{State, StateVisitor};
use worldfan_spatial::{Cell, Entities, EntityId, FlowField};

#[derive(State)]
struct Parts {
    far: Fixed64,
    area: Wide,
    target: Option<EntityId>,
    handles: HandlePool<u8>,
    units: Entities<Vec2>,
    flow: FlowField,
}

impl Parts {
    fn new(room: usize) -> Self {
        Self {
            far: Fixed64::from_bits(1 << 40),
            area: Wide::from_bits(5),
            target: None,
            handles: HandlePool::new(room),
            units: Entities::new(room),
            flow: FlowField::new(room as u32, 4, Fixed::ONE, Vec2::ZERO).unwrap(),
        }
    }

    fn shown(&self) -> String {
        let mut text = Text(String::new());
        self.visit("parts", 0, &mut text);
        text.0
    }
}

struct Text(String);

impl StateVisitor for Text {
    fn entity(&mut self, group: &'static str, id: u64) {
        self.0 += &format!("[{group} {id}] ");
    }

    fn field(&mut self, name: &'static str, value: i64) {
        self.0 += &format!("{name}={value} ");
    }
}

#[test]
fn a_smaller_snapshot_grows_once_and_then_copies_in_place() {
    let (mut parts, mut snapshot) = (Parts::new(6), Parts::new(1));
    snapshot.copy_from(&parts);
    parts.handles.reset(2).unwrap();
    parts.handles[1] = 9;
    for x in 0..3 {
        parts.target = parts.units.spawn(Vec2::from_ints(x, 0)).ok();
    }
    parts.units.despawn_slots(&[0, 1]);
    parts.flow.compute(Vec2::ZERO);
    assert_eq!(measure(|| snapshot.copy_from(&parts)).unwrap().1, Allocations::NONE);
    let expected = format!(
        "[parts 0] far=1099511627776 area_high=0 area_low=5 target_is_some=1 target=2 \
         handles_len=2 handles=0 handles=9 next_units=3 flow_origin_x=-3 flow_origin_y=-2 \
         flow_width=6 flow_height=4 flow_cell_size=65536 flow_cells={} [units 2] x=131072 y=0 ",
        parts.flow.fingerprint().cast_signed()
    );
    assert_eq!(snapshot.shown(), expected);
}

#[test]
fn an_obstacle_or_a_route_changes_what_a_flow_field_shows() {
    let mut parts = Parts::new(6);
    let open = parts.shown();
    parts.flow.block(Cell::new(2, 1));
    let blocked = parts.shown();
    parts.flow.compute(Vec2::ZERO);
    assert!(open != blocked && blocked != parts.shown());
}
