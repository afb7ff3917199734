//! What can be copied in place and shown to a visitor.

mod collections;
mod engine;
mod floats;
mod name;
mod scalars;

pub use name::{Name, Nested, Unnamed};

use crate::StateVisitor;

/// A game's state, or a part of it. Derive it, and every field is in snapshots and in digests.
///
/// ```
/// use worldfan_replay::{State, StateVisitor};
///
/// #[derive(Default, State)]
/// struct Duel {
///     tick: u32,
///     ball: (i32, i32),
///     #[state(entities)]
///     paddles: [Paddle; 2],
///     #[state(scratch)]
///     contacts: Vec<usize>,
/// }
///
/// #[derive(Default, State)]
/// struct Paddle { y: i16 }
///
/// struct Text(String);
///
/// impl StateVisitor for Text {
///     fn entity(&mut self, group: &'static str, id: u64) { self.0 += &format!("[{group} {id}] "); }
///     fn field(&mut self, name: &'static str, value: i64) { self.0 += &format!("{name}={value} "); }
/// }
///
/// let (mut snapshot, mut text) = (Duel::default(), Text(String::new()));
/// snapshot.copy_from(&Duel { tick: 9, ..Duel::default() });
/// snapshot.visit("duel", 0, &mut text);
/// assert_eq!(text.0, "[duel 0] tick=9 ball_0=0 ball_1=0 [paddles 0] y=0 [paddles 1] y=0 ");
/// ```
///
/// # What can be state
///
/// | The field `f` is | It shows |
/// |---|---|
/// | An integer of up to 64 bits, a `bool`, a `char` | `f` |
/// | `i128`, `u128` | `f_high`, `f_low` |
/// | `f32`, `f64` | `f`, as its bits. Every NaN shows as -1 and either zero as 0, since builds and processors differ in those |
/// | A derived struct, a tuple of two to six | `f_x` for its field `x`, and `f_0` for its first. A tuple struct of one field shows as that field |
/// | A derived enum | `f`, as the variant's position from 0, and then its fields as a struct's |
/// | `Option` | `f_is_some`, and then the value |
/// | An array | Each element, under the same names |
/// | `Vec`, `VecDeque`, `Box<[T]>`, `String` | `f_len`, and then each element or byte |
/// | `Box`, `Wrapping` | Its contents |
/// | `PhantomData` | Nothing |
/// | `Probability` | `f`, in steps of 2⁻³² |
/// | `Stream`, `WorldSeed` | `f`; `f_run`, `f_matchup` and `f_world` |
/// | With the feature `fixed`: `Fixed`, `Fixed64`, `Wide`, `Vec2` | Their bits; `f_x` and `f_y` |
/// | With the feature `pool`: `HandlePool` | The handles in use, as a `Vec` |
/// | With the feature `spatial`: `Entities` | `next_f`, and a group `f` with each entity under its id |
/// | With the feature `spatial`: `EntityId`, `Cell`, `FlowField` | Their numbers; a field's window, and one fingerprint of its cells |
///
/// What a `Vec`, `VecDeque`, `Box<[T]>`, `Option` or enum holds must also be `Clone`. A type that
/// holds itself, such as a tree, is not supported: keep its nodes in a `Vec`, linked by ids.
///
/// Any other type is a compile error. Among them are `usize`, whose width differs between
/// processors, and maps, references and `Rc`, which cannot be restored in place:
///
/// ```compile_fail,E0277
/// #[derive(worldfan_replay::State)]
/// struct Aim { target: usize }
/// ```
///
/// # Attributes of a field
///
/// | `#[state(..)]` | The field |
/// |---|---|
/// | `scratch` | Is neither copied nor shown. A tick must write it before it reads it |
/// | `entity` | Is an entity of its own, with id 0, in a group of the field's name |
/// | `entities` | Is such a group, with each element an entity under its index |
/// | `flatten` | Adds nothing to the names of its parts: `x`, not `position_x` |
/// | `name = "old"`, `group = "old"` | Has this name in fields, or as a group. Names are hashed, so this keeps a digest |
/// | `visit = function` | Is shown by `function(&field, visitor)` and copied by `clone_from`, for a type that is not `State` |
///
/// An entity's fields are shown in the order of their declaration, and then its groups.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a game's state",
    label = "this cannot be copied in place and digested",
    note = "derive `State` for a type of your own, and mark a field that no later tick reads \
            `#[state(scratch)]`",
    note = "`usize` differs between processors, so use `u32`; in place of a map or a reference, \
            use a `Vec` or an id",
    note = "the types of worldfan-fixed, -pool and -spatial need worldfan-replay's features \
            `fixed`, `pool` and `spatial`"
)]
pub trait State {
    /// Whether [`visit_groups`](Self::visit_groups) can show anything.
    const HAS_GROUPS: bool = false;

    /// Takes the state of `source` in place: a snapshot, or a restore.
    ///
    /// It allocates only where `source` has memory that `self` lacks: a collection of greater
    /// capacity, or one in an element or variant that `self` does not hold.
    fn copy_from(&mut self, source: &Self);

    /// Shows its fields as part of the current entity, under the name `N`.
    fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V);

    /// Shows the entities that it holds, under the name `N`.
    #[inline]
    fn visit_groups<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
        let _ = visitor;
    }

    /// Shows all of it: as the entity `id` of `group`, and then the entities that it holds.
    #[inline]
    fn visit<V: StateVisitor>(&self, group: &'static str, id: u64, visitor: &mut V) {
        visitor.entity(group, id);
        self.visit_fields::<Unnamed, V>(visitor);
        self.visit_groups::<Unnamed, V>(visitor);
    }
}
