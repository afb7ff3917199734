//! The columns that a reader takes, and finding them among a file's headings.

use std::ops::Range;
use std::path::Path;

use crate::Error;
use crate::words::letters;

/// A season of daily depth charts has about 600,000 rows.
pub(super) const ROWS_MAX: usize = 3_000_000;

/// A place among the names of a reader's [`Columns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Column(pub(crate) usize);

/// What a reader asks of a file.
pub(crate) struct Columns<'a> {
    /// A name that is listed several times may head as many columns.
    pub(crate) names: &'a [&'static str],
    /// The places of the names that a file must have.
    pub(crate) required: Range<usize>,
    /// Optional columns, of which one in each group is needed.
    pub(crate) groups: &'a [&'a [Column]],
    /// The name that a heading of another spelling stands for.
    pub(crate) alias: fn(&str) -> Option<&'static str>,
    pub(crate) others: OtherColumns,
    /// The most rows that a file may have, and what a message calls them.
    pub(crate) limit: (usize, &'static str),
}

/// What becomes of the columns that a reader does not name.
#[derive(PartialEq)]
pub(crate) enum OtherColumns {
    Ignored,
    /// The reader judges them, with `Row::text_at`.
    Read,
    /// They are read, unless they are of another table of a fantasy site's upload template, where
    /// lineups lie to the left, and instructions and then players to the right.
    InTemplate,
}

/// Declares `COLUMNS`, and a module `col` of constants that are spelt as the file's columns are.
macro_rules! columns {
    (required: $($required:ident)*; optional: $($optional:ident)*;) => {
        $crate::table::columns!(<[&str]>::len(&[$(stringify!($required),)*]); $($required)* $($optional)*);
    };
    ($required_count:expr; $($name:ident)*) => {
        const COLUMNS: $crate::table::Columns =
            $crate::table::Columns::new(&[$(stringify!($name),)*], $required_count);

        #[allow(non_camel_case_types, non_upper_case_globals)]
        mod col {
            use $crate::table::Column;
            enum Place { $($name,)* }
            $(pub(super) const $name: Column = Column(Place::$name as usize);)*
        }
    };
}
pub(crate) use columns;

/// A table's header.
pub(super) struct Header {
    /// Every heading as written, without padding.
    pub(super) headings: Vec<String>,
    /// For each [`Column`], its place among `headings`.
    pub(super) places: Vec<Option<usize>>,
}

impl<'a> Columns<'a> {
    pub(crate) const fn new(names: &'a [&'static str], required_count: usize) -> Self {
        let (required, others) = (0..required_count, OtherColumns::Ignored);
        Self { names, required, groups: &[], alias: |_| None, others, limit: (ROWS_MAX, "rows") }
    }

    /// The column that a heading names, whatever its case, spaces and punctuation.
    pub(super) fn column_of(&self, heading: &str) -> Option<usize> {
        let heading = (self.alias)(heading).unwrap_or(heading);
        self.names.iter().position(|name| letters(name).eq(letters(heading)))
    }

    /// Finds each column among `headings`.
    pub(super) fn locate<'h>(
        &self,
        path: &Path,
        headings: impl Iterator<Item = &'h str>,
    ) -> Result<Header, Error> {
        let headings: Vec<String> = headings.map(|it| it.trim().into()).collect();
        let mut places = vec![None; self.names.len()];
        for (place, heading) in headings.iter().enumerate() {
            let Some(column) = self.column_of(heading) else { continue };
            let is_free =
                |&it: &usize| self.names[it] == self.names[column] && places[it].is_none();
            let column = (column..places.len()).find(is_free).unwrap_or(column);
            if let Some(first) = places[column].replace(place) {
                let (name, first, second) = (self.names[column], first + 1, place + 1);
                let cause = format!("columns {first} and {second} are both {name}; keep one");
                return Err(Error::file(path, cause));
            }
        }
        if let Some(group) =
            self.groups.iter().find(|it| it.iter().all(|&it| places[it.0].is_none()))
        {
            let names: Vec<_> = group.iter().map(|column| self.names[column.0]).collect();
            return Err(Error::file(path, format!("needs a column {}", names.join(" or "))));
        }
        let absent = self.required.clone().filter(|&column| places[column].is_none());
        Error::if_missing(path, absent.map(|column| self.names[column]).collect())?;
        Ok(Header { headings, places })
    }
}
