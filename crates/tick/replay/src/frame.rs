//! A whole state written out, and the first difference between two of them.

use std::ops::Range;

use crate::model::visit_world;
use crate::{Difference, StateVisitor, TickModel};

/// Every entity and field of one tick. `names` and `values` run in parallel.
#[derive(Debug, Default)]
pub(crate) struct Frame<'a> {
    pub(crate) entities: Vec<Entity<'a>>,
    pub(crate) names: Vec<&'a str>,
    pub(crate) values: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entity<'a> {
    pub(crate) key: (&'a str, u64),
    pub(crate) fields: Range<usize>,
}

impl<'a> Frame<'a> {
    pub(crate) fn of<M: TickModel>(model: &M, context: &M::Context) -> Self {
        let mut frame = Self::default();
        frame.capture(model, context);
        frame
    }

    /// Replaces the frame with the state of `context`.
    pub(crate) fn capture<M: TickModel>(&mut self, model: &M, context: &M::Context) {
        self.clear();
        visit_world(model, context, self);
    }

    pub(crate) fn clear(&mut self) {
        self.entities.clear();
        self.names.clear();
        self.values.clear();
    }

    pub(crate) fn push_entity(&mut self, key: (&'a str, u64)) {
        self.entities.push(Entity { key, fields: self.values.len()..self.values.len() });
    }

    pub(crate) fn push_field(&mut self, name: &'a str, value: i64) {
        if self.entities.is_empty() {
            self.push_entity(("", 0));
        }
        self.names.push(name);
        self.values.push(value);
        if let Some(entity) = self.entities.last_mut() {
            entity.fields.end += 1;
        }
    }

    /// Whether the game showed a field. Every frame has one of its own, `finished`.
    pub(crate) fn has_state(&self) -> bool {
        self.values.len() > 1
    }

    /// How many entities and fields there are.
    pub(crate) fn items(&self) -> u64 {
        (self.entities.len() + self.values.len()) as u64
    }

    pub(crate) fn names_of(&self, entity: &Entity<'_>) -> &[&'a str] {
        &self.names[entity.fields.clone()]
    }

    pub(crate) fn first_difference(&self, right: &Frame<'_>) -> Option<Difference> {
        (0..self.entities.len().max(right.entities.len())).find_map(|position| {
            match (self.entities.get(position), right.entities.get(position)) {
                (Some(ours), Some(theirs)) if same_key(ours.key, theirs.key) => {
                    field_difference([(self, ours), (right, theirs)])
                }
                _ => position_difference([self, right], position),
            }
        })
    }
}

impl StateVisitor for Frame<'_> {
    fn entity(&mut self, group: &'static str, id: u64) {
        self.push_entity((group, id));
    }

    fn field(&mut self, name: &'static str, value: i64) {
        self.push_field(name, value);
    }
}

/// Equal names nearly always share an address, which spares comparing their bytes.
fn same_name(left: &str, right: &str) -> bool {
    std::ptr::eq(left, right) || left == right
}

pub(crate) fn same_key(left: (&str, u64), right: (&str, u64)) -> bool {
    left.1 == right.1 && same_name(left.0, right.0)
}

pub(crate) fn same_names(left: &[&str], right: &[&str]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same_name(left, right))
}

/// The frames have different entities at `position`. One that the other side lacks explains
/// that better than one which has merely moved.
fn position_difference(frames: [&Frame<'_>; 2], position: usize) -> Option<Difference> {
    let candidates = frames.iter().filter_map(|frame| frame.entities.get(position));
    let differences = candidates.map(|&Entity { key, .. }| Difference {
        group: key.0.to_owned(),
        entity: key.1,
        field: Difference::POSITION.to_owned(),
        values: frames.map(|frame| {
            let later = frame.entities.iter().skip(position).position(|other| other.key == key);
            later.map(|offset| (position + offset) as i64)
        }),
    });
    differences.min_by_key(|difference| !difference.values.contains(&None))
}

fn field_difference(sides: [(&Frame<'_>, &Entity<'_>); 2]) -> Option<Difference> {
    let names = sides.map(|(frame, entity)| frame.names_of(entity));
    let values = sides.map(|(frame, entity)| &frame.values[entity.fields.clone()]);
    if values[0] == values[1] && same_names(names[0], names[1]) {
        return None;
    }
    let field = |side: usize, index: usize| names[side].get(index).zip(values[side].get(index));
    let index = (0..).find(|&index| field(0, index) != field(1, index))?;
    // Where the names differ, the side with more fields is the one that has an extra.
    let name = *names[usize::from(names[1].len() > names[0].len())].get(index)?;
    let (group, entity) = sides[0].1.key;
    Some(Difference {
        group: group.to_owned(),
        entity,
        field: place_of(name, index, names),
        values: [0, 1].map(|side| {
            field(side, index).filter(|&(&found, _)| found == name).map(|(_, &value)| value)
        }),
    })
}

/// Tells the field at `index` from others of its name. The two sides' names agree before it.
fn place_of(name: &str, index: usize, names: [&[&str]; 2]) -> String {
    let count = |names: &[&str], name: &str| names.iter().filter(|&&other| other == name).count();
    let repeats = |name| names.iter().any(|names| count(names, name) > 1);
    // Among options or enums, only some elements have the field. All have a tag, which comes first.
    let is_tag = |other: &str| {
        let rest = name.strip_prefix(other.strip_suffix("_is_some").unwrap_or(other));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
    };
    let before = &names[0][..index];
    match before.iter().find(|&&other| is_tag(other) && repeats(other)) {
        Some(&tag) if tag != name => {
            let element = before.rsplit(|&other| other == tag).next().unwrap_or_default();
            let name = match count(element, name) {
                0 => name.to_owned(),
                within => format!("{name}[{within}]"),
            };
            format!("{name} after {tag}[{}]", count(before, tag) - 1)
        }
        _ if repeats(name) => format!("{name}[{}]", count(before, name)),
        _ => name.to_owned(),
    }
}
