//! Each moment's chances.
#![expect(
    missing_docs,
    reason = "the fields are the columns of the CSV, which the manual describes"
)]

use serde::Serialize;
use worldfan_football::Side;

use super::question::Question;
use super::rounds::{Call, rank};
use super::tally::Wins;
use crate::csv_out::csv;
use crate::run::provenance::Provenance;

/// An answer for each row, in order.
#[derive(Debug, Serialize)]
pub struct LiveReport {
    #[serde(flatten)]
    pub provenance: Provenance,
    pub states: Vec<Answer>,
    /// The page of win chances and decisions, if the rows are of one game.
    #[serde(skip)]
    pub page: Option<String>,
    #[serde(skip)]
    pub notices: Vec<String>,
}

/// One moment's chances. A tie is half a win. The choices' chances are those of the team that chooses.
#[derive(Clone, Debug, Default, Serialize)]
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
    /// Only where the call is clear.
    pub best_choice: Option<&'static str>,
    /// The lead of the first of `choices` over the second.
    pub best_lead: Option<f64>,
    pub best_lead_se: Option<f64>,
    pub onside_wp: Option<f64>,
    pub deep_wp: Option<f64>,
    pub call: Option<Call>,
    pub worlds: Option<u64>,
    /// What was really chosen.
    pub choice: Option<&'static str>,
    /// How far that is behind the best.
    pub choice_cost: Option<f64>,
    /// The best first. CSV leaves them out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<PricedChoice>,
}

/// One of a moment's choices.
#[derive(Clone, Debug, Serialize)]
pub struct PricedChoice {
    pub choice: &'static str,
    pub wp: f64,
    pub wp_se: Option<f64>,
    /// How far it is behind the best.
    pub cost: f64,
    /// Whether that is clear. The best has none.
    pub call: Option<Call>,
    /// How often it comes off, unless a foul has it played again.
    pub success: Option<f64>,
    pub wp_if_success: Option<f64>,
    pub wp_if_failure: Option<f64>,
    /// The `success` that would make it as good as the best other choice. It can be below 0, or
    /// above 1.
    pub break_even: Option<f64>,
}

/// A play's id: a number, as in nflfastR, wherever that loses nothing.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum PlayId {
    Number(u32),
    Text(String),
}

impl From<String> for PlayId {
    fn from(text: String) -> Self {
        match text.parse::<u32>() {
            Ok(number) if number.to_string() == text => Self::Number(number),
            _ => Self::Text(text),
        }
    }
}

impl Answer {
    /// It has the home team's chance if `has_home_wp`, and the coach's way was played.
    pub(super) fn new(question: &Question, wins: &Wins, has_home_wp: bool) -> Self {
        let (ways, call) = rank(question, wins);
        let choices =
            Vec::from_iter(ways.iter().map(|&way| PricedChoice::new(question, wins, way, &ways)));
        let wp = |name| choices.iter().find(|it| it.choice == name).map(|it| it.wp);
        let lead = ways.get(1).map(|&second| wins.lead(ways[0], second));
        let own = Some(wins.chance(0)).filter(|_| has_home_wp && question.ways[0].0.is_none());
        Self {
            home_wp: own.map(|it| {
                rounded(if question.chooser == Side::Home { it.mean } else { 1.0 - it.mean })
            }),
            home_wp_se: own.and_then(|it| it.error).map(rounded),
            go_wp: wp("go"),
            fg_wp: wp("fg"),
            punt_wp: wp("punt"),
            pat_wp: wp("pat"),
            two_wp: wp("two"),
            onside_wp: wp("onside"),
            deep_wp: wp("deep"),
            best_choice: choices.first().filter(|_| call == Some(Call::Clear)).map(|it| it.choice),
            best_lead: lead.map(|it| rounded(it.mean)),
            best_lead_se: lead.and_then(|it| it.error).map(rounded),
            call,
            worlds: Some(wins.worlds),
            choices,
            ..Self::default()
        }
    }

    /// The choices that the worlds do not put clearly behind the best, which is the first.
    pub fn contenders(&self) -> impl Iterator<Item = &PricedChoice> + Clone {
        self.choices.iter().filter(|it| it.call != Some(Call::Clear))
    }
}

impl PricedChoice {
    fn new(question: &Question, wins: &Wins, way: usize, ranked: &[usize]) -> Self {
        let (chance, [(hits, if_so), (misses, if_not)]) = (wins.chance(way), wins.branches(way));
        let success = (hits + misses > 0.0).then(|| hits / (hits + misses));
        let lead = wins.lead(way, ranked[usize::from(way == ranked[0])]).mean;
        let stake = if_so.zip(if_not).map(|(if_so, if_not)| (if_so - if_not) * (hits + misses));
        let break_even = success
            .zip(stake.filter(|&it| it > 0.0))
            .map(|(success, stake)| success - lead / stake);
        Self {
            choice: question.ways[way].0.unwrap_or_default(),
            wp: rounded(chance.mean),
            wp_se: chance.error.map(rounded),
            cost: rounded(wins.lead(ranked[0], way).mean),
            call: (way != ranked[0]).then(|| Call::between(wins, ranked[0], way)),
            success: success.map(rounded),
            wp_if_success: if_so.map(rounded),
            wp_if_failure: if_not.map(rounded),
            break_even: break_even.map(rounded),
        }
    }

    /// Such as `Go for it`.
    pub fn label(&self) -> &'static str {
        match self.choice {
            "go" => "Go for it",
            "fg" => "Field goal",
            "punt" => "Punt",
            "pat" => "Extra point",
            "two" => "Go for two",
            "onside" => "Onside kick",
            "deep" => "Kick deep",
            "accept" => "Accept",
            _ => "Decline",
        }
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
            return csv(self.states.iter().map(|it| Answer { choices: Vec::new(), ..it.clone() }));
        }
        // The header comes with the first row, so a blank one stands in.
        let blank = csv([Answer::default()]);
        blank.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default().into()
    }
}
