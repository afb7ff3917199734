//! The evidence of where two runs part.

use std::fmt;

/// What to call the left and the right run in a message.
pub(crate) type Sides = [&'static str; 2];

/// The first place where two runs differ, as exactly as it is known.
///
/// The left run is the replay, the first argument or the first playing; the right is the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mismatch {
    second: u32,
    exact: Option<(u32, Difference)>,
    is_first: bool,
    sides: Sides,
}

/// The first field, in entity order, in which two states differ.
///
/// An entity that one side lacks, or that the sides order differently, differs in the field
/// `(position)`: its place among all entities, from 0. A world that is over on one side only
/// differs in the field `finished` of the group `(world)`. Worlds that differ only in their
/// outcomes differ in the group `(outcome)`, with a row as the entity and `table.column` as the field.
/// A float's value is its bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    pub(crate) group: String,
    pub(crate) entity: u64,
    pub(crate) field: String,
    pub(crate) values: [Option<i64>; 2],
}

impl Mismatch {
    /// The runs agree on every whole second before that of `tick`.
    pub(crate) fn by_tick(tick: u32, ticks_per_second: u32, sides: Sides) -> Self {
        Self { second: tick.div_ceil(ticks_per_second.max(1)), exact: None, is_first: true, sides }
    }

    /// The runs agree before `tick`, where they have this difference.
    pub(crate) fn at(tick: u32, rate: u32, sides: Sides, difference: Difference) -> Self {
        Self { exact: Some((tick, difference)), ..Self::by_tick(tick, rate, sides) }
    }

    pub(crate) fn first_if(self, is_first: bool) -> Self {
        Self { is_first, ..self }
    }

    /// Whether the runs are known to agree just before this. It is false for two
    /// [traces](crate::Trace) that do not both hold the tick before, and after a
    /// [rewind](crate::check_rewind) of several ticks: the runs may have parted earlier.
    pub fn is_first(&self) -> bool {
        self.is_first
    }

    /// The first simulated second that differs, from 1. It is 0 if the runs differ at tick 0.
    pub fn second(&self) -> u32 {
        self.second
    }

    /// The first tick that differs, if every tick of both runs is known.
    pub fn tick(&self) -> Option<u32> {
        self.exact.as_ref().map(|&(tick, _)| tick)
    }

    /// What differs at that tick, if every tick of both runs is known.
    pub fn difference(&self) -> Option<&Difference> {
        self.exact.as_ref().map(|(_, difference)| difference)
    }
}

impl Difference {
    pub(crate) const POSITION: &str = "(position)";

    /// The entity's group.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The entity's id.
    pub fn entity(&self) -> u64 {
        self.entity
    }

    /// The field's name. One that repeats within the entity is numbered, as in `cells[17]`.
    /// Among options or enums it is placed by its element's tag: `slots after slots_is_some[3]`.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// The left run's value, if it has the entity and the field.
    pub fn left(&self) -> Option<i64> {
        self.values[0]
    }

    /// The right run's value, if it has the entity and the field.
    pub fn right(&self) -> Option<i64> {
        self.values[1]
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { second, sides: [left, right], .. } = self;
        let Some((tick, Difference { group, entity, field, values })) = &self.exact else {
            return write!(
                formatter,
                "first difference in second {second}, between {left} and {right}; a detailed \
                 recording would name the tick, entity and field"
            );
        };
        // Names may come from a file, and must not reach a terminal as control codes.
        let (group, name) = (group.escape_debug(), field.escape_debug());
        let at = if self.is_first { "at" } else { "at or before" };
        write!(formatter, "first difference {at} tick {tick} (second {second}): {group} {entity}")?;
        let show = |value: Option<i64>| value.map_or("absent".into(), |value| value.to_string());
        match *values {
            [Some(_), None] if field == Difference::POSITION => {
                write!(formatter, " is in {left} but not in {right}")
            }
            [None, Some(_)] if field == Difference::POSITION => {
                write!(formatter, " is in {right} but not in {left}")
            }
            [ours, theirs] => {
                let (ours, theirs) = (show(ours), show(theirs));
                write!(formatter, ", field {name}: {ours} in {left}, {theirs} in {right}")
            }
        }
    }
}

impl std::error::Error for Mismatch {}
