//! State that a tick game's `visit_state` never names.
//!
//! Playing finds a hidden field only if two playings happen to differ in nothing else. The source
//! shows it regardless. Names stand in for types here, and an unclear case counts as sound.

use std::collections::BTreeSet;

use super::items::{Field, Function, Items, Struct};
use super::source::Finding;

/// The methods of `State` that show it.
const VISITS: [&str; 3] = ["visit", "visit_fields", "visit_groups"];

pub(super) fn unvisited(items: &Items) -> Vec<Finding> {
    let mut findings = Vec::new();
    for model in items.tick_models().chain(items.games.iter().copied()) {
        let mut game = Game::new(items, model);
        let (mut pending, mut seen) = (Vec::from_iter(items.context_of(model)), BTreeSet::new());
        while let Some(name) = pending.pop() {
            let Some(holder) = items.only_struct(name).filter(|_| seen.insert(name)) else {
                continue;
            };
            game.learn(items, holder);
            for field in &holder.fields {
                if game.shows(holder, field) {
                    pending.extend(&field.kind);
                } else if let Some(Access { function, at }) = game.read_as_state(holder, field) {
                    let (reader, name) = (function.name, format!("{name}::{}", field.name));
                    let cause = if game.is_derived(holder) {
                        "is marked as scratch"
                    } else {
                        "`visit_state` does not show"
                    };
                    let message = format!("`{reader}` reads `{name}`, which {cause}");
                    findings.push(function.source.finding(*at, message));
                }
            }
        }
    }
    findings
}

/// The words of a function and of all that it may call, without the fields that a pattern ignores.
fn names<'a>(items: &'a Items<'a>, owner: &str, root: &str) -> BTreeSet<&'a str> {
    let functions = items.reachable(owner, root).into_iter();
    let names = functions.flat_map(|Function { source, body, .. }| {
        let is_bound = |&at: &usize| !matches!(source.three(at), [_, ":", "_"]);
        body.clone().filter(is_bound).map(|at| source.text(at))
    });
    names.collect()
}

/// Code that names none of a struct's fields handles it whole, as `clone` and `Hash` do.
fn leaves_out(names: &BTreeSet<&str>, holder: &Struct, field: &Field) -> bool {
    !names.contains(field.name) && holder.fields.iter().any(|other| names.contains(other.name))
}

struct Game<'a> {
    visited: BTreeSet<&'a str>,
    copied: BTreeSet<&'a str>,
    in_outcome: Vec<Access<'a>>,
    /// In the order of a turn.
    in_turn: Vec<Access<'a>>,
}

/// A mention of a field.
struct Access<'a> {
    function: &'a Function<'a>,
    at: usize,
}

impl<'a> Game<'a> {
    fn new(items: &'a Items<'a>, model: &str) -> Self {
        let accesses = |roots: &[&str]| {
            let (mut accesses, mut seen) = (Vec::new(), BTreeSet::new());
            for root in roots.iter().flat_map(|root| items.methods(model, root)) {
                Access::collect(items, root, &mut seen, &mut accesses);
            }
            accesses
        };
        let mut visited = names(items, model, "visit_state");
        visited.extend(items.games.contains(&model).then_some("visit"));
        Self {
            visited,
            copied: names(items, model, "copy_state"),
            in_outcome: accesses(&["outcome"]),
            in_turn: accesses(&["is_finished", "scripted_input", "tick"]),
        }
    }

    /// Whether `#[derive(State)]` shows this struct.
    fn is_derived(&self, holder: &Struct) -> bool {
        holder.derives_state && VISITS.iter().any(|method| self.visited.contains(method))
    }

    /// Takes in the code that only a derive calls: a struct's own `State`, and its fields' visitors.
    fn learn(&mut self, items: &'a Items<'a>, holder: &Struct<'a>) {
        let own = VISITS.map(|method| (holder.name, method));
        let visitors = holder.fields.iter().filter_map(Field::visitor);
        let visitors = visitors.filter_map(|name| items.only_function(name));
        if VISITS.iter().any(|method| self.visited.contains(method)) {
            for (owner, root) in own.into_iter().chain(visitors.map(|it| (it.owner, it.name))) {
                self.visited.extend(names(items, owner, root));
            }
            self.copied.extend(names(items, holder.name, "copy_from"));
        }
    }

    fn shows(&self, holder: &Struct, field: &Field) -> bool {
        if self.is_derived(holder) {
            !field.is_scratch()
        } else {
            !leaves_out(&self.visited, holder, field)
        }
    }

    /// Where a field is read with a value that an earlier tick left in it.
    fn read_as_state(&self, holder: &Struct, field: &Field) -> Option<&Access<'a>> {
        let is_ours = |access: &&Access| access.is_of(holder, field.name);
        let in_turn: Vec<_> = self.in_turn.iter().filter(is_ours).collect();
        // A collection that no tick touches may be a table, the same in every world.
        let in_outcome = self.in_outcome.iter().find(is_ours);
        if in_outcome.is_some() && (field.is_scalar() || !in_turn.is_empty()) {
            return in_outcome;
        }
        let first = in_turn.first()?;
        // Every digest holds whether the world is over.
        let is_end_flag = field.kind == ["bool"] && first.function.name == "is_finished";
        // Scratch is declared to be no state, so any write that comes first is believed.
        let outlives_its_tick = if self.is_derived(holder) {
            !first.overwrites()
        } else {
            !is_end_flag && !leaves_out(&self.copied, holder, field) && !first.always_overwrites()
        };
        let is_carried = field.is_scalar()
            && outlives_its_tick
            && (field.kind == ["Stream"] || in_turn.iter().any(|access| access.is_write()));
        in_turn.into_iter().find(|access| is_carried && access.is_read())
    }
}

impl<'a> Access<'a> {
    /// The accesses of `function` and, each in its place, of what it is certain to call.
    fn collect(
        items: &'a Items<'a>,
        function: &'a Function<'a>,
        seen: &mut BTreeSet<(&'a str, &'a str)>,
        accesses: &mut Vec<Self>,
    ) {
        if !seen.insert((function.owner, function.name)) {
            return;
        }
        let source = function.source;
        for at in function.body.clone().filter(|&at| source.is_name(at)) {
            if source.text(at + 1) == "(" {
                if let Some(callee) = items.callee(source, at) {
                    Self::collect(items, callee, seen, accesses);
                }
            } else {
                accesses.push(Self { function, at });
            }
        }
    }

    fn is_of(&self, holder: &Struct, field: &str) -> bool {
        let (Function { source, owner, .. }, at) = (self.function, self.at);
        let is_pattern = |open| {
            let name = source.before(open, 1);
            (name == holder.name || name == "Self" && *owner == holder.name)
                && source.text(source.next(open)) == "="
                && source.text(at + 2) != "_"
        };
        source.text(at) == field
            && match [source.before(at, 2), source.before(at, 1)] {
                ["self", "."] => *owner == holder.name,
                [_, "."] => true,
                _ => source.parents(at).next().is_some_and(is_pattern),
            }
    }

    fn is_write(&self) -> bool {
        is_assignment(self.function.source.text(self.at + 1))
    }

    /// Whether the value goes anywhere but back into the field, as a tally's does.
    fn is_read(&self) -> bool {
        let (source, at) = (self.function.source, self.at);
        let statement =
            (0..=at).rev().take_while(|&at| !matches!(source.text(at), ";" | "{" | "}"));
        let mut targets = statement.filter(|&at| is_assignment(source.text(at + 1)));
        !targets.any(|target| source.text(target) == source.text(at))
    }

    fn always_overwrites(&self) -> bool {
        let Function { source, body, .. } = self.function;
        self.overwrites() && source.parents(self.at).next() == Some(body.start - 1)
    }

    fn overwrites(&self) -> bool {
        let (source, at) = (self.function.source, self.at);
        source.text(at + 1) == "="
            && !source.item(at).skip(1).any(|later| {
                source.text(later) == source.text(at) && source.before(later, 1) == "."
            })
    }
}

fn is_assignment(sign: &str) -> bool {
    sign.ends_with('=') && !matches!(sign, "==" | "!=" | "<=" | ">=")
}
