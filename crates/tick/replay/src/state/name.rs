//! Names that are joined at compile time, since a visitor takes `&'static str`.

use std::marker::PhantomData;

use crate::error::Limit;

const BYTES_MAX: usize = Limit::NAME.most() as usize;

/// The name under which a [`State`](crate::State) is shown. Only an implementation of that trait
/// by hand needs it: `visitor.field(N::TEXT, value)`.
pub trait Name {
    /// The name of a field or group.
    const TEXT: &'static str;

    /// What the names of its parts start with.
    const PREFIX: &'static str = Self::TEXT;
}

/// The name of a whole entity. Its parts have their own names, and a bare number is `value`.
pub struct Unnamed;

impl Name for Unnamed {
    const TEXT: &'static str = "value";
    const PREFIX: &'static str = "";
}

/// The name of a part: `Outer` and `Inner`, with an underscore between them if neither is empty.
pub struct Nested<Outer, Inner>(PhantomData<(Outer, Inner)>);

impl<Outer: Name, Inner: Name> Nested<Outer, Inner> {
    const BYTES: &'static [u8; BYTES_MAX] = &join(Outer::PREFIX, Inner::PREFIX);
}

impl<Outer: Name, Inner: Name> Name for Nested<Outer, Inner> {
    const TEXT: &'static str = if Self::PREFIX.is_empty() { Unnamed::TEXT } else { Self::PREFIX };
    const PREFIX: &'static str = match (Outer::PREFIX.len(), Inner::PREFIX.len()) {
        (0, _) => Inner::PREFIX,
        (_, 0) => Outer::PREFIX,
        (outer, inner) => match str::from_utf8(Self::BYTES.split_at(outer + 1 + inner).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        },
    };
}

const fn join(outer: &str, inner: &str) -> [u8; BYTES_MAX] {
    assert!(outer.len() + inner.len() < BYTES_MAX, "a nested field's name is over 256 bytes long");
    let mut bytes = [b'_'; BYTES_MAX];
    let (head, tail) = bytes.split_at_mut(outer.len());
    head.copy_from_slice(outer.as_bytes());
    tail.split_at_mut(1).1.split_at_mut(inner.len()).0.copy_from_slice(inner.as_bytes());
    bytes
}

/// Shows `$value` as the part `$name` of what is named `$outer`.
macro_rules! visit_part {
    ($visitor:expr, $outer:ty, $name:expr, $value:expr) => {
        visit_part!($visitor, $outer, $name, $value, visit_fields)
    };
    ($visitor:expr, $outer:ty, $name:expr, $value:expr, $method:ident) => {{
        struct Part;
        impl $crate::Name for Part {
            const TEXT: &'static str = $name;
        }
        $value.$method::<$crate::Nested<$outer, Part>, _>($visitor);
    }};
}

pub(super) use visit_part;
