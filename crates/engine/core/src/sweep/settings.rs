//! A sweep's settings as columns, and the joining of their outcomes into one.

use std::collections::BTreeSet;

use crate::error::VALUES_MAX;
use crate::{Layout, LayoutError, Outcome, OutcomeError, Table, UNWRITTEN};

#[derive(Debug)]
pub(super) struct Settings {
    /// One setting's.
    inner: Layout,
    pub(super) layout: Layout,
    /// Setting after setting, each `width` long.
    values: Vec<i32>,
    width: usize,
}

impl Settings {
    pub(super) fn new<P: Outcome>(settings: &[P], inner: Layout) -> Result<Self, LayoutError> {
        if settings.is_empty() || P::HAS_ROWS || P::WIDTH == 0 {
            return Err(LayoutError::Sweep("at least one setting, which has no `Rows`"));
        }
        if settings.len().saturating_mul(inner.value_count()) > VALUES_MAX {
            return Err(LayoutError::TooLarge);
        }
        let mut values = vec![0; settings.len() * P::WIDTH];
        settings.iter().zip(values.chunks_mut(P::WIDTH)).for_each(|(it, row)| it.write(row));
        // A bare number or a newtype would be `value`, as a bare outcome is.
        let named = |name| P::columns(name, Table::new(P::NAME, 1));
        let parameters = match P::NAME {
            bool::NAME => named("setting"),
            own if named(own).column_named(own).is_some() => named(own),
            _ => named(""),
        };
        let own = Layout::new(inner.matchup_column(), [parameters.clone()])?;
        if !values.chunks(P::WIDTH).all(|setting| own.check(setting).is_ok()) {
            return Err(LayoutError::Sweep("finite settings: for no limit, use `f64::MAX`"));
        }
        if BTreeSet::from_iter(values.chunks(P::WIDTH)).len() < settings.len() {
            return Err(LayoutError::Sweep("settings that differ from each other"));
        }
        let tables = inner.tables().iter().map(|table| table.swept(&parameters, &values));
        let layout = Layout::new(inner.matchup_column(), tables)?;
        Ok(Self { inner, layout, values, width: P::WIDTH })
    }

    #[inline]
    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = &[i32]> {
        self.values.chunks(self.width)
    }

    /// Room for every setting's own values.
    pub(super) fn new_parts(&self) -> Vec<i32> {
        vec![UNWRITTEN; self.values().len() * self.inner.value_count()]
    }

    /// Has `write` put each setting's outcome in `parts`, and makes one table of each of theirs.
    pub(super) fn join(
        &self,
        parts: &mut [i32],
        values: &mut [i32],
        write: impl Fn(usize, &mut [i32]),
    ) {
        let length = self.inner.value_count();
        for (setting, part) in parts.chunks_mut(length).enumerate() {
            // The caller's mark is passed on, so that a value that is left out still shows. The
            // usual one is already beyond what the last world used.
            let used = self.inner.trim(part).ok().filter(|_| values[0] == UNWRITTEN);
            let marked = used.map_or(length, <[i32]>::len);
            part[..marked].fill(values[0]);
            write(setting, part);
        }
        let mut end = 0;
        for (index, table) in self.inner.tables().iter().enumerate() {
            let (start, mut count) = (end, 0);
            end += usize::from(table.is_varying());
            for (setting, part) in self.values().zip(parts.chunks(length)) {
                let Some((_, rows)) = self.inner.split(part).nth(index) else {
                    values[start] = match self.inner.trim(part) {
                        Err(OutcomeError::TooManyRows { rows, .. }) => !(rows as i32),
                        _ => UNWRITTEN,
                    };
                    return;
                };
                for row in rows.chunks(table.width()) {
                    for piece in [setting, row] {
                        values[end..][..piece.len()].copy_from_slice(piece);
                        end += piece.len();
                    }
                    count += 1;
                }
            }
            if table.is_varying() {
                values[start] = count;
            }
        }
    }
}
