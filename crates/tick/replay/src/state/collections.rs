//! The standard library's containers as state.

use std::collections::VecDeque;
use std::mem::needs_drop;

use super::name::visit_part;
use crate::{Name, State, StateVisitor, Unnamed};

/// Implements the visits of a sequence. One whose length can change shows that first.
macro_rules! visit_elements {
    (has_len: $has_len:literal) => {
        const HAS_GROUPS: bool = T::HAS_GROUPS;

        #[inline]
        fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
            if $has_len {
                visit_part!(visitor, N, "len", self.len() as u64);
            }
            self.iter().for_each(|element| element.visit_fields::<N, V>(visitor));
        }

        #[inline]
        fn visit_groups<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
            $crate::state::collections::visit_groups_of::<N, T, V>(self.iter(), visitor);
        }
    };
}

#[cfg(feature = "pool")]
pub(super) use visit_elements;

/// An entity without fields marks where each element's groups start.
#[inline]
pub(super) fn visit_groups_of<'a, N: Name, T: State + 'a, V: StateVisitor>(
    elements: impl Iterator<Item = &'a T>,
    visitor: &mut V,
) {
    if T::HAS_GROUPS {
        for (index, element) in (0..).zip(elements) {
            visitor.entity(N::TEXT, index);
            element.visit_groups::<Unnamed, V>(visitor);
        }
    }
}

#[inline]
fn copy_each<'a, T: State + 'a>(
    targets: impl Iterator<Item = &'a mut T>,
    sources: impl Iterator<Item = &'a T>,
) {
    targets.zip(sources).for_each(|(target, source)| target.copy_from(source));
}

impl<T: State, const LEN: usize> State for [T; LEN] {
    visit_elements!(has_len: false);

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        copy_each(self.iter_mut(), source.iter());
    }
}

impl<T: State + Clone> State for Box<[T]> {
    visit_elements!(has_len: true);

    fn copy_from(&mut self, source: &Self) {
        if self.len() != source.len() {
            self.clone_from(source);
        }
        copy_each(self.iter_mut(), source.iter());
    }
}

macro_rules! growing_state {
    ($($sequence:ident),+) => {$(
        impl<T: State + Clone> State for $sequence<T> {
            visit_elements!(has_len: true);

            fn copy_from(&mut self, source: &Self) {
                // Elements that own memory are kept, and the others are copied in one piece.
                self.truncate(if needs_drop::<T>() { source.len() } else { 0 });
                // The source's spare room too, or a later tick would allocate here and not there.
                self.reserve_exact(source.capacity().saturating_sub(self.len()));
                if needs_drop::<T>() {
                    self.extend(source.iter().skip(self.len()).cloned());
                    copy_each(self.iter_mut(), source.iter());
                } else {
                    self.clone_from(source);
                }
            }
        }
    )+};
}

growing_state!(Vec, VecDeque);

impl State for String {
    fn copy_from(&mut self, source: &Self) {
        self.clear();
        self.reserve_exact(source.capacity());
        self.push_str(source);
    }

    fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
        visit_part!(visitor, N, "len", self.len() as u64);
        self.bytes().for_each(|byte| byte.visit_fields::<N, V>(visitor));
    }
}

impl<T: State> State for Box<T> {
    const HAS_GROUPS: bool = T::HAS_GROUPS;

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        T::copy_from(self, source);
    }

    #[inline]
    fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
        T::visit_fields::<N, V>(self, visitor);
    }

    #[inline]
    fn visit_groups<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
        T::visit_groups::<N, V>(self, visitor);
    }
}

impl<T: State + Clone> State for Option<T> {
    const HAS_GROUPS: bool = T::HAS_GROUPS;

    #[inline]
    fn copy_from(&mut self, source: &Self) {
        match (self, source) {
            (Some(target), Some(source)) => target.copy_from(source),
            (target, source) => target.clone_from(source),
        }
    }

    #[inline]
    fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
        visit_part!(visitor, N, "is_some", self.is_some());
        self.iter().for_each(|value| value.visit_fields::<N, V>(visitor));
    }

    #[inline]
    fn visit_groups<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
        self.iter().for_each(|value| value.visit_groups::<N, V>(visitor));
    }
}

macro_rules! tuple_state {
    ($($type:ident $index:tt),+) => {
        impl<$($type: State),+> State for ($($type,)+) {
            const HAS_GROUPS: bool = $($type::HAS_GROUPS)||+;

            #[inline]
            fn copy_from(&mut self, source: &Self) {
                $(self.$index.copy_from(&source.$index);)+
            }

            #[inline]
            fn visit_fields<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
                $(visit_part!(visitor, N, stringify!($index), self.$index);)+
            }

            #[inline]
            fn visit_groups<N: Name, V: StateVisitor>(&self, visitor: &mut V) {
                $(visit_part!(visitor, N, stringify!($index), self.$index, visit_groups);)+
            }
        }
    };
}

tuple_state!(A 0, B 1);
tuple_state!(A 0, B 1, C 2);
tuple_state!(A 0, B 1, C 2, D 3);
tuple_state!(A 0, B 1, C 2, D 3, E 4);
tuple_state!(A 0, B 1, C 2, D 3, E 4, F 5);
