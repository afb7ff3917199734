//! From a run and a user's files to the points of each entry.

use std::io::BufWriter;
use std::path::{Path, PathBuf};

use worldfan_analysis::FootballRun;
use worldfan_analysis::fantasy::{Pool, Projected, Projection, Scoring};
use worldfan_nflverse::{LineupRow, Salary, read_lineups, read_salaries};
use worldfan_run::RunError;

use super::entries::Entries;
use super::offers::Offers;
use super::players::Players;
use super::report::{self, FantasyReport};
use super::{files, games, scoring};
use crate::destination::Destination;
use crate::error::{FileError, InputError, job_error, refusal};
use crate::{Control, Receipt, Source};

/// What to score, and how. A player who is in several of the games scores their sum.
#[derive(Clone, Debug, Default)]
pub struct FantasyRequest {
    /// A built-in scoring's name, or a TOML file. By default it is that of the site of `salaries` or
    /// `lineups`, or else `draftkings`.
    pub scoring: Option<PathBuf>,
    /// A site's export or upload template. Only its players are scored.
    pub salaries: Option<Source>,
    /// Lineups to score instead of players.
    pub lineups: Option<Source>,
    /// Only the games from the first of these weeks to the second.
    pub week: Option<[u8; 2]>,
    /// Only the games with these ids, if there are any.
    pub game: Vec<String>,
    /// The percentiles to give, if not the usual [`PERCENTILES`](Self::PERCENTILES).
    pub percentiles: Option<Vec<u8>>,
    /// A CSV file to write, with the correlation of every two rows.
    pub correlations: Option<PathBuf>,
    /// A Parquet file to write, with each row's points in every world.
    pub matrix: Option<PathBuf>,
}

job_error! {
    /// Why a run cannot be scored.
    FantasyError {
        Input(InputError),
        Scoring(worldfan_analysis::fantasy::FantasyError),
        File(FileError),
        Run(RunError),
    }
}

impl FantasyRequest {
    /// The percentiles that are given by default.
    pub const PERCENTILES: &[u8] = &[5, 10, 25, 50, 75, 90, 95, 99];

    /// Scores every world.
    pub fn run(&self, run: &FootballRun, control: Control) -> Result<FantasyReport, FantasyError> {
        let (mut pool, mut notices) = (Pool::new(run)?, Vec::new());
        let destinations = files::check(self.matrix.as_deref(), self.correlations.as_deref())?;
        let (salaries, lineups) = self.read()?;
        let site =
            salaries.first().and_then(|it| it.site).or(lineups.first().and_then(|it| it.site));
        let (scoring_name, scoring) = scoring::open(self.scoring.as_deref(), site, &mut notices)?;
        games::choose(&mut pool, self.week, &self.game)?;
        games::follow_salaries(&mut pool, &salaries, &mut notices)?;
        let are_games_chosen = self.week.is_some() || !self.game.is_empty();
        games::check_opponents(&pool, &salaries, are_games_chosen, &mut notices)?;
        games::follow_lineups(&mut pool, &lineups)?;

        let mut everyone =
            Players::new(run, &pool, self.salaries.is_some() || self.lineups.is_some())?;
        notices.extend(everyone.rule_out(&salaries));
        let offers = self.salaries.as_deref().map(|path| Offers::new(&everyone, &salaries, path));
        let offers = offers.transpose()?;
        let entries = match (&self.lineups, &offers) {
            (Some(path), _) => {
                Entries::of_lineups(&everyone, offers.as_ref(), &lineups, path, &mut notices)?
            }
            (None, Some(offers)) => Entries::of_salaries(offers),
            (None, None) => Entries::of_pool(&everyone),
        };
        notices.extend(offers.iter().flat_map(Offers::notices));

        let projected =
            control.install(|| self.project(&pool, &scoring, &entries, destinations))??;
        let percents = self.percentiles.as_deref().unwrap_or(Self::PERCENTILES);
        let (players, lineups) = report::rows(entries, &projected, percents, pool.has_active());
        Ok(FantasyReport {
            receipt: Receipt::of(run.stored()),
            scoring: scoring_name,
            game_ids: pool.games().iter().map(|game| game.game_id.clone()).collect(),
            players,
            lineups,
            unmatched: offers.as_ref().map(report::unmatched),
            notices,
        })
    }

    fn read(&self) -> Result<(Vec<Salary>, Vec<LineupRow>), InputError> {
        if [&self.salaries, &self.lineups].iter().all(|it| it.as_deref() == Some(Path::new("-"))) {
            return Err(refusal("only one of --salaries and --lineups can be -"));
        }
        let salaries = self.salaries.as_ref().map(read_salaries).transpose()?;
        let lineups = self.lineups.as_ref().map(read_lineups).transpose()?;
        Ok((salaries.unwrap_or_default(), lineups.unwrap_or_default()))
    }

    fn project(
        &self,
        pool: &Pool,
        scoring: &Scoring,
        entries: &Entries,
        [matrix, correlations]: [Option<Destination>; 2],
    ) -> Result<Projected, FantasyError> {
        let projection = Projection::new(pool, scoring, &entries.lineups)
            .correlations(correlations.is_some())
            .contest(self.lineups.is_some());
        let projected = match matrix {
            None => projection.run()?,
            Some(matrix) => matrix.save_with(|file| {
                let projected = projection.run_with_matrix(&entries.names, BufWriter::new(file));
                projected.map_err(FantasyError::from)
            })?,
        };
        if let Some(destination) = correlations {
            destination.save(&files::correlations_csv(&entries.names, &projected))?;
        }
        Ok(projected)
    }
}
