//! Parameters that a tick game's `settings` never name.
//!
//! Playing cannot find one that the gated game leaves at the value which `from_settings` assumes.

use super::items::{Field, Function, Items};
use super::source::Finding;

const SIMULATION: [&str; 5] = ["reset", "is_finished", "scripted_input", "tick", "outcome"];

pub(super) fn omitted(items: &Items) -> Vec<Finding> {
    let mut findings = Vec::new();
    for model in items.tick_models().filter_map(|model| items.only_struct(model)) {
        let settings = items.reachable(model.name, "settings");
        // Without a `.` after it, `self` is handed over whole, as to a serialiser.
        let is_named = |name| {
            mentions(&settings, name).next().is_some()
                || mentions(&settings, "self").any(|(by, at)| by.source.text(at + 1) != ".")
        };
        let simulation = SIMULATION.iter().flat_map(|root| items.reachable(model.name, root));
        let simulation: Vec<_> = simulation.filter(|found| found.owner == model.name).collect();
        for field in model.fields.iter().filter(|field| field.is_scalar() && !is_named(field.name))
        {
            let read = mentions(&simulation, field.name)
                .find(|&(by, at)| matches!(by.source.three(at - 2), ["self", ".", _]));
            let Some((Function { name: reader, source, .. }, at)) = read else { continue };
            if can_be_set(items, model.name, field) && !is_derived(items, model.name, field.name) {
                let parameter = format!("{}::{}", model.name, field.name);
                let message = format!("`{reader}` reads `{parameter}`, which `settings` omit");
                findings.push(source.finding(at, message));
            }
        }
    }
    findings
}

fn mentions<'a>(
    functions: &'a [&'a Function<'a>],
    name: &'a str,
) -> impl Iterator<Item = (&'a Function<'a>, usize)> {
    let tokens = functions.iter().flat_map(|&by| by.body.clone().map(move |at| (by, at)));
    tokens.filter(move |(by, at)| by.source.text(*at) == name)
}

/// Whether the field is public, or a public method takes or assigns it.
fn can_be_set(items: &Items, model: &str, field: &Field) -> bool {
    let sets = |&Function { source, start, ref body, .. }: &Function| {
        let takes = |at| source.three(at)[..2] == [field.name, ":"];
        let assigns = |at| source.three(at) == [".", field.name, "="];
        [1, 2].iter().any(|&back| source.before(start, back) == "pub")
            && ((start..body.start).any(takes) || body.clone().any(assigns))
    };
    field.is_public || items.functions.iter().filter(|method| method.owner == model).any(sets)
}

/// Whether `from_settings` works the field out from other settings, or picks it from presets.
fn is_derived(items: &Items, model: &str, field: &str) -> bool {
    let builders = items.reachable(model, "from_settings");
    let values: Vec<_> = mentions(&builders, field)
        .filter(|(by, at)| matches!(by.source.text(at + 1), ":" | "="))
        .map(|(by, at)| (by.source, by.source.item(at + 2)))
        .collect();
    let is_variable =
        |word: &str| word.starts_with(char::is_lowercase) && !matches!(word, "true" | "false");
    values.len() > 1
        || values.iter().any(|(source, value)| {
            value.clone().any(|at| is_variable(source.text(at)))
                && !value.clone().any(|at| source.string(at) == Some(field))
        })
}
