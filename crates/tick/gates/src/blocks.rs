//! The gate for a model that plays a block's worlds side by side.

use worldfan_core::{Layout, Model, NoRecorder, OutcomeHasher, WorldRange};

use crate::Verdict;
use crate::outcomes::checked;
use crate::reuse::check_reuse;
use crate::seed::seed_of;

/// Passes if [`Model::play_block`] reports each of the first `worlds` worlds once, with the outcome
/// that the world has when it is played alone, step by step.
///
/// `forms` are one matchup, set up in each way that it can play a block, each with a name.
pub fn blocks_agree<M: Model>(forms: &[(String, M)], worlds: u64) -> Verdict {
    let forms: Vec<_> = forms.iter().map(|(name, form)| (name.as_str(), form)).collect();
    let names = Vec::from_iter(forms.iter().map(|&(name, _)| name)).join(", ");
    let check = || {
        let (model, layout, mut alone) = compare(&forms, worlds)?;
        // Both sides may have carried the same leftovers from world to world.
        check_reuse(model, &layout, &mut alone, worlds)
    };
    check().map(|()| Verdict::Passed(held(worlds, &names))).into()
}

/// Passes if [`Model::play_block`] reports each of the first `worlds` worlds once, with the outcome
/// that [`Model::step`] gives it. [`context_reuse`](crate::context_reuse) finds what both carry from
/// world to world.
pub fn blocks_match_steps<M: Model>(model: &M, worlds: u64) -> Verdict {
    let name = "`play_block`";
    compare(&[(name, model)], worlds).map(|_| Verdict::Passed(held(worlds, name))).into()
}

fn held(worlds: u64, names: &str) -> String {
    format!("{worlds} worlds are the same alone and by {names}")
}

/// Returns the first form, its layout, and the context in which it played the worlds alone.
fn compare<'a, M: Model>(
    forms: &[(&str, &'a M)],
    worlds: u64,
) -> Result<(&'a M, Layout, M::Context), String> {
    let &(_, model) = forms.first().filter(|_| worlds > 0).ok_or("there is nothing to compare")?;
    let layout = model.layout().map_err(|error| error.to_string())?;
    let hasher = OutcomeHasher::new(model.matchup(), &layout);
    let digest = |world, values: &[i32]| {
        checked(&layout, world, values).map(|values| (world, hasher.digest(world, values)))
    };
    let seed = seed_of(model);
    let (mut alone, mut values) = (model.new_context(), vec![0; layout.value_count()]);
    let mut contexts: Vec<_> = forms.iter().map(|(_, form)| form.new_context()).collect();
    for block in WorldRange::first(worlds).blocks() {
        let expected = (block.iter())
            .map(|world| {
                model.reset(&mut alone, seed.world(world));
                while !model.is_finished(&alone) {
                    model.step(&mut alone, &mut NoRecorder);
                }
                model.outcome(&alone, &mut values);
                digest(world, &values)
            })
            .collect::<Result<Vec<_>, _>>()?;
        for ((name, form), context) in forms.iter().zip(&mut contexts) {
            let mut found = Vec::with_capacity(expected.len());
            form.play_block(context, seed, block, &mut values, &mut |world, outcome| {
                found.push(digest(world, outcome));
            });
            let mut found = found.into_iter().collect::<Result<Vec<_>, _>>()?;
            found.sort_by_key(|(world, _)| world.get());
            let worlds = |all: &[(_, _)]| all.iter().map(|&(world, _)| world).collect::<Vec<_>>();
            if worlds(&found) != worlds(&expected) {
                return Err(format!("{name} did not report each of worlds {block} once"));
            }
            if let Some(((world, _), _)) =
                expected.iter().zip(&found).find(|(ours, theirs)| ours != theirs)
            {
                return Err(format!("world {world} of {} differs by {name}", model.matchup()));
            }
        }
    }
    Ok((model, layout, alone))
}
