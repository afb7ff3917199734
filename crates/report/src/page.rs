//! Frames in, one HTML file out.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde::Serialize;

use crate::track::{Marks, Track, write_number};
use crate::{Frame, Gauge, Layer, Shape, Sprite};

pub(crate) const SIGNATURE: &str = "<!doctype html>\n<!-- worldfan-report -->\n";
const MARKUP: &str = include_str!("player/page.html");
const STYLE: &str = include_str!("player/page.css");
const SCRIPTS: [&str; 3] = [
    include_str!("player/decode.js"),
    include_str!("player/paint.js"),
    include_str!("player/controls.js"),
];

/// Positions are rounded to this fraction of the view, which is under a pixel on most screens.
const STEPS_PER_VIEW: f64 = 2048.0;
const STRENGTH_STEPS: f64 = 15.0;
/// The page unpacks one segment at a time, so seeking is quick and memory small.
const FRAMES_PER_SEGMENT: usize = 120;
/// What a browser is asked to hold once the frames are inflated.
const ANIMATION_BYTES_MAX: usize = 256 << 20;

/// Why a frame was refused. The page is as it was before.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PageError {
    /// Ticks must rise from frame to frame.
    #[error("the frame of tick {0} is not later than the one before it")]
    OutOfOrder(u32),
    /// A layer or gauge came from another page, or was added after the first frame.
    #[error("the frame of tick {0} uses a layer or gauge that the page did not start with")]
    Undeclared(u32),
    /// The frames have outgrown a browser's memory.
    #[error("the frames before tick {0} are already all that a page can hold")]
    Full(u32),
}

/// Whether a file that starts with these bytes was written by this crate. 64 bytes are enough.
pub fn is_page(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE.as_bytes())
}

/// Whether a file that starts with these bytes is a [`ReplayPage`]. 1,024 bytes are enough.
pub fn is_replay_page(start: &[u8]) -> bool {
    is_page_titled(start, |title| title == "Replay")
}

/// Whether a file that starts with these bytes is a [`Document`](crate::document::Document).
/// 1,024 bytes are enough.
pub fn is_document(start: &[u8]) -> bool {
    is_page_titled(start, |title| title != "Replay")
}

/// A replay's script sets its real title, and a document's always has two parts.
fn is_page_titled(start: &[u8], is_wanted: fn(&str) -> bool) -> bool {
    let head = String::from_utf8_lossy(&start[..start.len().min(1024)]);
    let title = head.split_once("<title>").and_then(|(_, rest)| rest.split('<').next());
    is_page(start) && title.is_some_and(is_wanted)
}

/// A page that plays frames. Declare its layers and gauges, and then push frames.
#[derive(Debug)]
pub struct ReplayPage {
    header: Header,
    view: f64,
    tracks: Vec<Track>,
    /// The latest frame's tick, camera and gauges. Empty before the first frame.
    row: Vec<i64>,
    /// Each frame's `row`, as its change from the one before.
    timeline: Vec<u8>,
    animation: Vec<u8>,
}

#[derive(Debug, Default, Serialize)]
struct Header {
    title: String,
    ticks_per_second: u32,
    facts: Vec<(String, String)>,
    layers: Vec<Look>,
    gauges: Vec<String>,
    frames: usize,
    /// Where each segment starts in the animation.
    segments: Vec<usize>,
}

#[derive(Debug, Serialize)]
struct Look {
    name: String,
    shape: Shape,
    colour: String,
}

#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    header: &'a Header,
    steps_per_view: f64,
    strength_steps: f64,
    frames_per_segment: usize,
    layer_count: usize,
    gauge_count: usize,
    timeline: String,
    animation: String,
}

/// A row of the timeline starts with the tick and the camera.
const GAUGES_START: usize = 3;

impl ReplayPage {
    /// `view` is how much of the world the canvas shows across its shorter side, before zooming.
    pub fn new(title: &str, ticks_per_second: u32, view: f64) -> Self {
        let ticks_per_second = ticks_per_second.max(1);
        let header = Header { title: title.into(), ticks_per_second, ..Header::default() };
        let (tracks, row, timeline, animation) = Default::default();
        Self { header, view, tracks, row, timeline, animation }
    }

    /// Adds a fact to the heading, such as the seed.
    pub fn fact(&mut self, name: &str, value: impl ToString) {
        self.header.facts.push((name.into(), value.to_string()));
    }

    /// Adds a layer above the earlier ones, with a colour written `0xRRGGBB`.
    pub fn layer(&mut self, name: &str, shape: Shape, colour: u32) -> Layer {
        let colour = format!("#{:06x}", colour & 0xff_ffff);
        self.header.layers.push(Look { name: name.into(), shape, colour });
        Layer(self.header.layers.len() - 1)
    }

    /// Adds a figure to the head-up display. The first is also charted behind the scrubber.
    pub fn gauge(&mut self, name: &str) -> Gauge {
        self.header.gauges.push(name.into());
        Gauge(self.header.gauges.len() - 1)
    }

    /// Adds the next frame. Ticks may be left out between frames.
    pub fn push(&mut self, mut frame: Frame) -> Result<(), PageError> {
        if self.header.frames == 0 {
            self.tracks.resize_with(self.header.layers.len(), Track::default);
            self.row.resize(GAUGES_START + self.header.gauges.len(), 0);
        }
        self.admit(&frame)?;
        if self.header.frames.is_multiple_of(FRAMES_PER_SEGMENT) {
            self.header.segments.push(self.animation.len());
            self.tracks.iter_mut().for_each(Track::forget);
        }
        self.header.frames += 1;
        self.write_row(&frame);
        frame.sprites.sort_by_key(|(layer, sprite)| (layer.0, sprite.id));
        let mut sprites = frame.sprites.iter().peekable();
        for layer in 0..self.tracks.len() {
            let own = std::iter::from_fn(|| sprites.next_if(|(other, _)| other.0 == layer));
            let marks: Vec<_> = own.map(|(_, sprite)| (sprite.id, self.marks(sprite))).collect();
            self.tracks[layer].write(&marks, &mut self.animation);
        }
        Ok(())
    }

    fn admit(&self, frame: &Frame) -> Result<(), PageError> {
        let is_declared = frame.sprites.iter().all(|(layer, _)| layer.0 < self.tracks.len())
            && frame.figures.iter().all(|(gauge, _)| GAUGES_START + gauge.0 < self.row.len());
        if !is_declared {
            Err(PageError::Undeclared(frame.tick))
        } else if self.header.frames > 0 && i64::from(frame.tick) <= self.row[0] {
            Err(PageError::OutOfOrder(frame.tick))
        } else if self.animation.len() + self.timeline.len() > ANIMATION_BYTES_MAX {
            Err(PageError::Full(frame.tick))
        } else {
            Ok(())
        }
    }

    fn write_row(&mut self, frame: &Frame) {
        let mut row = self.row.clone();
        let [x, y] = frame.camera.map(|length| self.steps(length));
        row[..GAUGES_START].copy_from_slice(&[frame.tick.into(), x, y]);
        for &(gauge, value) in &frame.figures {
            row[GAUGES_START + gauge.0] = value.into();
        }
        for (now, before) in row.iter().zip(&self.row) {
            write_number(now - before, &mut self.timeline);
        }
        self.row = row;
    }

    fn marks(&self, sprite: &Sprite) -> Marks {
        let strength = (sprite.strength.clamp(0.0, 1.0) * STRENGTH_STEPS).ceil() as i64;
        [self.steps(sprite.x), self.steps(sprite.y), self.steps(sprite.radius.abs()), strength]
    }

    /// A length in steps. It saturates, and is 0 for what is not a number.
    fn steps(&self, length: f64) -> i64 {
        ((length * STEPS_PER_VIEW / self.view).round() as i32).into()
    }

    /// The whole page. The same frames give the same bytes.
    pub fn to_html(&self) -> String {
        let data = Data {
            header: &self.header,
            steps_per_view: STEPS_PER_VIEW,
            strength_steps: STRENGTH_STEPS,
            frames_per_segment: FRAMES_PER_SEGMENT,
            layer_count: self.tracks.len(),
            gauge_count: self.row.len().saturating_sub(GAUGES_START),
            timeline: packed(&self.timeline),
            animation: packed(&self.animation),
        };
        // Without `<`, no text can end the script element that holds it.
        let data = serde_json::to_string(&data).expect("keys are strings").replace('<', "\\u003c");
        // The data goes in last, so that nothing in it is taken for a slot.
        let page = MARKUP
            .replacen("{{style}}", STYLE, 1)
            .replacen("{{script}}", &SCRIPTS.join("\n"), 1)
            .replacen("{{data}}", &data, 1);
        SIGNATURE.to_owned() + &page
    }
}

fn packed(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(deflated.expect("the bytes go to memory"))
}
