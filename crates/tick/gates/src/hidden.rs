//! The search for state that `visit_state` does not show.
//!
//! Two states that it shows as equal must have the same future. Worlds never share their random
//! streams, so states that differ in those alone are made equal first.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::ptr;

use worldfan_core::{Model, Stream};
use worldfan_replay::{StateVisitor, TickModel, state_digest};

use crate::outcomes::cell_difference;
use crate::trial::{Size, Trial};

/// A trial after some number of ticks.
type Moment<'a> = (&'a Trial, usize);

/// Holds each trial's last state that was seen before, when the most has had time to differ
/// unseen, to the future of that earlier one.
pub(crate) fn check_nothing_hidden<M: TickModel>(
    model: &M,
    trials: &[Trial],
    size: &Size,
) -> Result<(), String> {
    let mut seen = HashMap::new();
    for trial in trials {
        trial.attempt(|| {
            let playing = trial.on(model);
            let (mut context, mut last) = (playing.start(), None);
            loop {
                let moment = (trial, context.ticks);
                let earlier = seen.insert(Shown::of(model, &context.game).hasher.finish(), moment);
                last = earlier.map(|earlier| [moment, earlier]).or(last);
                if playing.is_finished(&context) {
                    return last.map_or(Ok(()), |moments| compare_futures(model, moments, size));
                }
                playing.turn(&mut context);
            }
        })?;
    }
    Ok(())
}

fn compare_futures<M: TickModel>(
    model: &M,
    moments: [Moment; 2],
    size: &Size,
) -> Result<(), String> {
    let [mut ours, mut theirs] = moments.map(|(trial, ticks)| {
        let mut context = trial.on(model).start();
        (0..ticks).for_each(|_| trial.on(model).turn(&mut context));
        context.game
    });
    copy_streams(model, &ours, &mut theirs);
    let [(_, our_ticks), (other, their_ticks)] = moments;
    let fault = |difference: String| {
        Err(format!(
            "`visit_state` misses a field: it shows tick {our_ticks} as it does tick {their_ticks} \
             of {other}, but given the same random draws {difference}"
        ))
    };
    for ticks in 0..=2 * size.ticks {
        if state_digest(model, &ours) != state_digest(model, &theirs) {
            return fault(format!("they part after {ticks} more ticks"));
        }
        if model.is_finished(&ours) {
            let layout = model.layout().map_err(|error| error.to_string())?;
            let [ours, theirs] = [ours, theirs].map(|context| {
                let mut values = vec![0; layout.value_count()];
                model.outcome(&context, &mut values);
                values
            });
            let ours = layout.trim(&ours).map_err(|error| error.to_string())?;
            return cell_difference(&layout, ours, &theirs).map_or(Ok(()), |(cell, [a, b])| {
                fault(format!("{cell} ends as {a} in one and {b} in the other"))
            });
        }
        for context in [&mut ours, &mut theirs] {
            model.between_ticks(context);
            model.tick(context, model.scripted_input(context));
        }
    }
    Ok(())
}

/// Gives `target` the streams of `source`, which `TickModel` has no way to ask for.
fn copy_streams<M: TickModel>(model: &M, source: &M::Context, target: &mut M::Context) {
    let [from, to] = [source, target].map(|context| Shown::of(model, context).streams);
    for ((_, stream), (offset, _)) in from.into_iter().zip(to) {
        let place = ptr::from_mut(target).wrapping_byte_add(offset).cast::<Stream>();
        #[expect(unsafe_code, reason = "the context's type is opaque")]
        // SAFETY: `visit_state` has just lent a `Stream` at this offset within `*target`, which we
        // borrow exclusively and have changed since only by replacing such streams.
        unsafe {
            *place = stream;
        }
    }
}

/// What `visit_state` shows, with the streams that lie in the context's own bytes kept apart.
struct Shown {
    context: Range<usize>,
    hasher: DefaultHasher,
    /// Each with its offset in the context.
    streams: Vec<(usize, Stream)>,
}

impl Shown {
    fn of<M: TickModel>(model: &M, context: &M::Context) -> Self {
        let start = ptr::from_ref(context).addr();
        let bytes = start..start + size_of_val(context);
        let mut shown = Self { context: bytes, hasher: DefaultHasher::new(), streams: Vec::new() };
        model.visit_state(context, &mut shown);
        shown
    }
}

impl StateVisitor for Shown {
    fn entity(&mut self, group: &'static str, id: u64) {
        (group, id).hash(&mut self.hasher);
    }

    fn field(&mut self, name: &'static str, value: i64) {
        (name, value).hash(&mut self.hasher);
    }

    fn stream(&mut self, name: &'static str, stream: &Stream) {
        name.hash(&mut self.hasher);
        let address = ptr::from_ref(stream).addr();
        if self.context.contains(&address) {
            self.streams.push((address - self.context.start, stream.clone()));
        } else {
            stream.clone().bits().hash(&mut self.hasher);
        }
    }
}
