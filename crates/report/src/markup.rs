//! Texts and numbers as they go into markup. Every part escapes a text as it takes it.

/// Text that is safe between tags and in a double-quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    // These would turn the figures beside a name back to front.
    let is_bidi_control =
        |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(is_bidi_control, "\u{fffd}").replace(char::is_control, " ");
    html_escape::encode_double_quoted_attribute(&text).into()
}

/// The `class` attribute with its leading space, or nothing if there are no names.
pub(crate) fn class(names: &[&str]) -> String {
    if names.is_empty() { String::new() } else { format!(r#" class="{}""#, names.join(" ")) }
}

/// From 0 to 1, and 0 for what is not a number.
pub(crate) fn bounded(share: f64) -> f64 {
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}

/// A share in hundredths, to a place finer than a pixel.
pub(crate) fn hundredths(share: f64) -> f64 {
    (bounded(share) * 1000.0).round() / 10.0
}

/// A label under a chart, at a share of its width.
pub(crate) fn label_below(share: f64, text: &str) -> String {
    format!(r#"<text x="{}%" y="100%" dy="16">{text}</text>"#, hundredths(share))
}

/// A label left of a chart, at a share of its height from the top.
pub(crate) fn label_beside(share: f64, text: &str) -> String {
    format!(r#"<text class="end" x="-6" y="{}%" dy="4">{text}</text>"#, hundredths(share))
}

/// Shapes in their own units, stretched over a chart. Words stay outside, and so keep their size.
pub(crate) fn stretched(width: usize, height: usize, shapes: &str) -> String {
    format!(r#"<svg viewBox="0 0 {width} {height}" preserveAspectRatio="none">{shapes}</svg>"#)
}

/// The outline of an upright bar in a chart that is 100 high, to be stroked as wide as the bar.
pub(crate) fn upright(place: usize, share: f64) -> String {
    format!("M{place}.5 100v-{}", hundredths(share))
}
