//! Where things are, which way they should go, and who comes first, for fixed-tick games.
//!
//! [`Entities`], [`SpatialIndex`] and [`FlowField`] can each be used alone. They take their
//! memory when they are made, use integers only, and answer [`Full`] rather than grow.
//!
//! ```
//! use worldfan_fixed::{Vec2, fixed};
//! use worldfan_spatial::{Entities, FlowField, Neighbors, SpatialIndex};
//!
//! let mut enemies = Entities::new(100);
//! let mut index = SpatialIndex::new(fixed!(4), 100)?;
//! let mut field = FlowField::new(32, 32, fixed!(1), Vec2::ZERO)?;
//! let mut found = Neighbors::new(8);
//! let east = enemies.spawn(Vec2::from_ints(5, 0))?;
//! let north = enemies.spawn(Vec2::from_ints(0, 5))?;
//!
//! // A tick: walk toward the player, then hit the nearest enemy.
//! field.compute(Vec2::ZERO);
//! for position in enemies.values_mut() {
//!     *position += field.direction_at(*position).unwrap_or(Vec2::ZERO);
//! }
//! index.rebuild(enemies.iter().map(|(id, position)| (id, *position)))?;
//! index.nearest(Vec2::ZERO, fixed!(10), 1, &mut found)?;
//! enemies.retain(|id, _| id != found[0].id);
//!
//! // They were equally far away, so the older one was hit.
//! assert_eq!(enemies.get(east), None);
//! assert_eq!(enemies.get(north), Some(&Vec2::from_ints(0, 4)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![deny(clippy::float_arithmetic)]

extern crate alloc;

mod entities;
mod error;
mod flow;
mod index;
mod neighbors;
mod order;
mod prefilter;
mod shape;
mod wavefront;

pub use entities::Entities;
pub use error::{Full, ShapeError};
pub use flow::{Cell, FlowField};
pub use index::SpatialIndex;
pub use neighbors::{Neighbor, Neighbors};
pub use order::{EntityId, nearest_first};
