//! Putting values in statements, so that any name stays text.

/// A string literal. Every byte but the plainest is escaped, so nothing depends on knowing which
/// ones matter.
pub(crate) fn text(value: &str) -> String {
    let escape = |byte: u8| match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b' ' => char::from(byte).to_string(),
        _ => format!("\\x{byte:02x}"),
    };
    format!("'{}'", value.bytes().map(escape).collect::<String>())
}

/// A table's, column's or database's name.
pub(crate) fn name(value: &str) -> String {
    text(value).replace('\'', "`")
}

pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_ends_a_literal_or_a_name_early() {
        assert_eq!(text("a'); DROP\\\né"), r"'a\x27\x29\x3b DROP\x5c\x0a\xc3\xa9'");
        assert_eq!(name("a`'b"), r"`a\x60\x27b`");
    }
}
