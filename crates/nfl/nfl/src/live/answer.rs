//! Each row's chances.
#![expect(
    missing_docs,
    reason = "the fields are the columns of the CSV, which the manual describes"
)]

use serde::Serialize;
use worldfan_football::{Choice, Side};
use worldfan_nflverse::StateRow;

use super::tally::Wins;
use crate::csv_out::csv;
use crate::run::provenance::Provenance;

/// An answer for each row, in order.
#[derive(Debug, Serialize)]
pub struct LiveReport {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub states: Vec<Answer>,
    #[serde(skip)]
    pub notices: Vec<String>,
}

/// One row's chances. A tie is half a win. The choices' chances are those of the team with the ball.
#[derive(Debug, Default, Serialize)]
pub struct Answer {
    pub game_id: Option<String>,
    pub play_id: Option<PlayId>,
    pub home_wp: Option<f64>,
    pub go_wp: Option<f64>,
    pub fg_wp: Option<f64>,
    pub punt_wp: Option<f64>,
    pub home_wp_se: Option<f64>,
    pub pat_wp: Option<f64>,
    pub two_wp: Option<f64>,
    pub best_choice: Option<&'static str>,
    /// Its lead over the second best.
    pub best_lead: Option<f64>,
    pub best_lead_se: Option<f64>,
}

/// A play's id: a number, as in nflfastR, wherever that loses nothing.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum PlayId {
    Number(u32),
    Text(String),
}

impl Answer {
    pub(super) fn new(row: &StateRow, tally: Option<Wins>) -> Self {
        let play_id = row.play_id.clone().map(|text| match text.parse::<u32>() {
            Ok(number) if number.to_string() == text => PlayId::Number(number),
            _ => PlayId::Text(text),
        });
        let mut answer = Self { game_id: row.game_id.clone(), play_id, ..Self::default() };
        let Some((start, tally)) = row.start.as_ref().zip(tally) else { return answer };
        if start.is_down() {
            let chance = tally.chance(0);
            let home = if start.posteam() == Side::Home { chance.mean } else { 1.0 - chance.mean };
            (answer.home_wp, answer.home_wp_se) = (Some(rounded(home)), chance.error.map(rounded));
        }
        let mut ways = Vec::new();
        for (way, choice) in (1..).zip(start.choices()) {
            let (name, field) = match choice {
                Choice::Go => ("go", &mut answer.go_wp),
                Choice::FieldGoal => ("fg", &mut answer.fg_wp),
                Choice::Punt => ("punt", &mut answer.punt_wp),
                Choice::ExtraPoint => ("pat", &mut answer.pat_wp),
                Choice::TwoPoint => ("two", &mut answer.two_wp),
                _ => continue,
            };
            let chance = tally.chance(way).mean;
            *field = Some(rounded(chance));
            ways.push((chance, way, name));
        }
        ways.sort_by(|one, other| other.0.total_cmp(&one.0));
        if let [(_, best, name), (_, second, _), ..] = ways[..] {
            let lead = tally.lead(best, second);
            answer.best_choice = (lead.mean > 0.0).then_some(name);
            (answer.best_lead, answer.best_lead_se) =
                (Some(rounded(lead.mean)), lead.error.map(rounded));
        }
        answer
    }
}

/// Five decimals are as many as a billion worlds can settle.
fn rounded(chance: f64) -> f64 {
    (chance * 1e5).round() / 1e5
}

impl LiveReport {
    /// The answers as CSV.
    pub fn csv(&self) -> Vec<u8> {
        if !self.states.is_empty() {
            return csv(&self.states);
        }
        // The header comes with the first row, so a blank one stands in.
        let blank = csv([Answer::default()]);
        blank.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().into()
    }
}
