//! The types of worldfan's other crates as state.

use worldfan_core::{Probability, Stream, WorldSeed};

use super::name::visit_part;
use super::scalars::copied_state;
use crate::{Name, State, StateVisitor};

copied_state!(WorldSeed => |seed| {
    "run": seed.run().get(), "matchup": seed.matchup().get(), "world": seed.world().get()
});

copied_state!(Probability => |chance| chance.to_bits().cast_signed());

impl State for Stream {
    #[inline]
    fn copy_from(&mut self, source: &Self) {
        self.clone_from(source);
    }

    #[inline]
    fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
        visitor.stream(N::TEXT, self);
    }
}

#[cfg(feature = "fixed")]
mod fixed {
    use worldfan_fixed::{Fixed, Fixed64, Vec2, Wide};

    use super::{Name, State, StateVisitor, copied_state, visit_part};

    copied_state!(Fixed => |number| number.to_bits().into());
    copied_state!(Fixed64, Wide => |number| { "": number.to_bits() });
    copied_state!(Vec2 => |vector| { "x": vector.x, "y": vector.y });
}

#[cfg(feature = "pool")]
mod pool {
    use worldfan_pool::HandlePool;

    use super::{Name, State, StateVisitor, visit_part};
    use crate::state::collections::visit_elements;

    impl<T: State + Copy + Default> State for HandlePool<T> {
        visit_elements!(has_len: true);

        fn copy_from(&mut self, source: &Self) {
            if self.capacity() < source.capacity() {
                *self = Self::new(source.capacity());
            }
            self.reset(source.len()).expect("it has the capacity of the source");
            self.copy_from_slice(source);
        }
    }
}

#[cfg(feature = "spatial")]
mod spatial {
    use std::mem::needs_drop;

    use worldfan_spatial::{Cell, Entities, EntityId, FlowField};

    use super::{Name, State, StateVisitor, copied_state, visit_part};
    use crate::Nested;

    copied_state!(EntityId => |id| id.to_bits().into());
    copied_state!(Cell => |cell| { "x": cell.x, "y": cell.y });

    struct Next;

    impl Name for Next {
        const TEXT: &'static str = "next";
    }

    impl<T: State + Clone> State for Entities<T> {
        const HAS_GROUPS: bool = true;

        #[inline]
        fn copy_from(&mut self, source: &Self) {
            const { assert!(!needs_drop::<T>(), "an entity that owns memory allocates in a restore") };
            self.clone_from(source);
        }

        #[inline]
        fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
            self.next_id().visit_fields::<Nested<Next, N>, V>(visitor);
        }

        #[inline]
        fn visit_groups<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
            for (id, entity) in self.iter() {
                entity.visit(N::TEXT, id.to_bits().into(), visitor);
            }
        }
    }

    impl State for FlowField {
        fn copy_from(&mut self, source: &Self) {
            self.clone_from(source);
        }

        /// The cells go in as one number, or they would be most of a detailed recording.
        fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
            visit_part!(visitor, N, "origin", self.origin());
            visit_part!(visitor, N, "width", self.width());
            visit_part!(visitor, N, "height", self.height());
            visit_part!(visitor, N, "cell_size", self.cell_size());
            visit_part!(visitor, N, "cells", self.fingerprint());
        }
    }
}
