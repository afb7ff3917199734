//! Two sides' chances, as one divided bar.

use super::Block;
use super::block::join;
use crate::markup::{escape, hundredths};

/// Two sides facing each other, the first [warm](super::Tone::Warm) and the second cool.
#[derive(Clone, Debug)]
#[must_use]
pub struct Duel(String);

impl Duel {
    /// Each side is its name, its figure and its share of the bar. What is left over is grey.
    pub fn new(sides: [(&str, &str, f64); 2]) -> Self {
        let [first, second] = sides.map(|(name, figure, _)| {
            format!("<span>{}</span> <b>{}</b>", escape(name), escape(figure))
        });
        let (left, right) = (hundredths(sides[0].2), hundredths(sides[1].2));
        let right_start = hundredths(1.0 - right / 100.0);
        Self(format!(
            "<span class=\"duel\"><span class=\"side warm\">{first}</span> \
             <svg aria-hidden=\"true\"><rect class=\"warm\" width=\"{left}%\" height=\"100%\"/>\
             <rect class=\"cool\" x=\"{right_start}%\" width=\"{right}%\" height=\"100%\"/></svg>\
             <span class=\"side cool\">{second}</span></span>"
        ))
    }

    /// As one row of a list, with a remark beside it. Pressing it shows `blocks`.
    pub fn opening(self, remark: &str, blocks: impl IntoIterator<Item = Block>) -> Block {
        Block(format!(
            "<details class=\"entry\"><summary>{} <span class=\"remark\">{}</span></summary>\n\
             <div>{}</div></details>",
            self.0,
            escape(remark),
            join(blocks)
        ))
    }
}

impl From<Duel> for Block {
    fn from(duel: Duel) -> Self {
        Self(format!(r#"<p class="headline">{}</p>"#, duel.0))
    }
}
