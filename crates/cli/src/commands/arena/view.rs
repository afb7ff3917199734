//! `worldfan arena view`.

use std::path::PathBuf;

use worldfan_arena::Arena;
use worldfan_nfl::destination::{Destination, FileKind};
use worldfan_replay::Replay;
use worldfan_report::is_replay_page;

use crate::arena::picture::Picture;
use crate::arena::replay_file::{self, Written};
use crate::error::Error;
use crate::progress::while_spinning;
use crate::terminal::Output;

const EXAMPLES: &str = "\
Examples:
  worldfan arena view marathon.replay --out marathon.html

Add #t=20 or #tick=1200 to the page's address to open it at that moment.";

const PAGE: FileKind = FileKind { name: "a page that plays a replay", starts_with: is_replay_page };

/// Write one self-contained HTML page that plays a replay
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct View {
    /// A replay of this simulation version
    file: PathBuf,

    /// The page to write; it may replace another such page, and nothing else
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,

    #[command(flatten)]
    output: Output,
}

impl View {
    pub(super) fn run(self) -> Result<(), Error> {
        let replay = replay_file::open(&self.file)?;
        let destination = Destination::check(&self.out, PAGE)?;
        let html = while_spinning("Drawing", |_| self.page(&replay))?;
        destination.save(html.as_bytes())?;
        self.output.print(&Written::new(&replay, html.as_bytes()), |page| page.text(&self.out))
    }

    /// The replay is verified as it plays, so a page never shows a game other than its digest's.
    fn page(&self, replay: &Replay) -> Result<String, Error> {
        let failed = replay_file::fault(&self.file);
        let arena: Arena = replay.model().map_err(&failed)?;
        let mut playback = replay.play(&arena).map_err(&failed)?;
        let mut picture = Picture::new(&arena, replay);
        loop {
            let added = picture.add(playback.context());
            added.map_err(|cause| {
                Error::bad_input(format!("{} is too large to view: {cause}", self.file.display()))
            })?;
            if !playback.advance().map_err(&failed)? {
                return Ok(picture.page.to_html());
            }
        }
    }
}
