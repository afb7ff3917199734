//! Pieces of text that several results use.

pub(super) fn clock(seconds: i32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Two blocks of text side by side.
pub(super) fn beside(left: &str, right: &str) -> String {
    let width = left.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let height = left.lines().count().max(right.lines().count());
    let (mut left, mut right) = (left.lines(), right.lines());
    let lines = (0..height).map(|_| {
        let line =
            format!("{:<width$}     {}", left.next().unwrap_or(""), right.next().unwrap_or(""));
        line.trim_end().to_owned()
    });
    lines.collect::<Vec<_>>().join("\n")
}
