//! Words that choose no statistic, but can change what one means. Each is heeded or refused.

use worldfan_league::Formula;
use worldfan_league::Statistic::{
    Attempts, Carries, Completions, PassingLong, PassingYards, ReceivingLong, ReceivingYards,
    RushingLong, RushingYards, Sacks,
};

use super::formulas::is_event;
use super::leg::Subject;
use super::measure::Question;
use super::syntax::{Comparison, Condition};
use super::vocabulary::Metric::{self, *};
use super::{LegError, Line};

/// No game has this many touchdowns or field goals, so such a line is a length.
const SCORES_MAX: Line = Line::whole(20);

impl Question<'_, '_> {
    pub(super) fn says(&self, words: &[&str]) -> bool {
        self.words.iter().any(|word| words.contains(&word.as_str()))
    }

    /// Lets the subject and the small words settle which statistic is meant.
    pub(super) fn refine(&mut self) -> Result<(), LegError> {
        let is_range = matches!(self.condition, Some(Condition::Words(Comparison::UpTo(_), _)));
        let is_part = self.period.is_some_and(|it| ["OT", "regulation"].contains(&it.name));
        self.statistic = match self.statistic {
            Unsaid if self.says(&["score", "scores", "scored"]) && !is_range => Points,
            // To win in regulation loses if the game is level then, and in overtime if there is none.
            Wins | Loses if is_part && self.says(&["in"]) && self.condition.is_none() => {
                self.condition = Some(Condition::Words(Comparison::AtLeast, Line::whole(1)));
                if self.statistic == Wins { WinsBy } else { LosesBy }
            }
            statistic => self.one_play().map_or_else(|| self.by_position(statistic), Ok)?,
        };
        Ok(())
    }

    /// A `20+ yard reception` is one catch, and not receiving yards.
    fn one_play(&self) -> Option<Metric<'static>> {
        let [.., unit, play] = &self.words[..] else { return None };
        let column = match (self.statistic, play.as_str()) {
            (Column(ReceivingYards), "reception" | "catch") => ReceivingLong,
            (Column(RushingYards), "rush" | "run") => RushingLong,
            (Column(PassingYards), "pass") => PassingLong,
            _ => return None,
        };
        ["yard", "yd"].contains(&unit.as_str()).then_some(Column(column))
    }

    /// A quarterback's words mean something else of other players.
    fn by_position<'a>(&self, statistic: Metric<'a>) -> Result<Metric<'a>, LegError> {
        let Subject::Player(player) = self.subject else { return Ok(statistic) };
        let is_passing = self.says(&["pass", "passes", "passing", "thrown"]);
        let choices = match (statistic, player.position.as_str()) {
            (Derived(it), "QB") if *it == Formula::TOUCHDOWNS_SCORED && self.says(&["total"]) => {
                "anytime td, passing tds, or pass + rush tds"
            }
            (EitherSide(Sacks, _), "QB") if self.says(&["player"]) => {
                "sacks taken; a run does not store defenders' sacks"
            }
            (_, "QB") => return Ok(statistic),
            _ if is_passing => return Ok(statistic),
            (Column(Attempts), "RB") => return Ok(Column(Carries)),
            (Column(Attempts), "K") => "field goal attempts or pat_att",
            (Column(Attempts), _) => "rushing attempts, targets or passing attempts",
            (Column(Completions | PassingLong), _) => "of his receptions, or of his passing",
            (EitherSide(own, _), _) => {
                let cause = format!(
                    "a run does not store defenders' plays; for his own, write {}",
                    own.column()
                );
                return Err(LegError::new(cause));
            }
            _ => return Ok(statistic),
        };
        Err(LegError::new(format!("for a {}, say which: {choices}", player.position)))
    }

    /// `counted` is its statistic, if that is of the box score.
    pub(super) fn check_words(
        &self,
        counted: Option<&Formula>,
        is_about_season: bool,
    ) -> Result<(), LegError> {
        let name = counted.map_or("", |it| it.name);
        let is_event = counted.is_some_and(is_event);
        let is_unit = name.starts_with("dst_") || name.starts_with("defence_");
        let is_first = name.ends_with("first_td");
        let is_nobody = self.subject == Subject::Nobody;
        let is_team = matches!(self.subject, Subject::Team(_) | Subject::Side(_));
        let is_none = self.condition == Some(Condition::Sign(Comparison::Equal, Line::ZERO));
        let is_length =
            matches!(self.condition, Some(Condition::Words(_, line)) if line >= SCORES_MAX);
        let is_scorer = name == "touchdowns" && self.says(&["anytime", "scorer", "atd", "attd"]);
        let is_any = self.says(&["any", "anytime"]);
        let is_score = matches!(self.statistic, Unsaid | Points | Total);
        Err(LegError::new(if self.says(&["team"]) && is_first && (!is_team || is_unit) {
            "a run stores the game's first touchdown, and not each team's"
        } else if self.says(&["team"]) && !is_team {
            "it says `team`, so name one team and no player"
        } else if is_nobody && !is_none && (is_scorer || name == "first_td") {
            "say who scores: it names no player or team"
        } else if self.says(&["player"]) && (is_team || is_nobody) && !is_unit && !is_none {
            "it says `player`, so name one"
        } else if is_any
            && (!is_event || is_about_season || is_nobody && !is_none && self.condition.is_some())
        {
            "a run cannot price `any` here: name the player, team or game"
        } else if self.says(&["field"]) && !name.starts_with("fg_") {
            "`the field` is not a bet that a run can price; name each player or team"
        } else if self.says(&["game"]) && is_about_season && !matches!(self.statistic, Feat(_)) {
            "it says `game`, so name one, as in `week 3`"
        } else if self.says(&["game"])
            && is_team
            && is_score
            && self.condition.is_some_and(Condition::is_comparison)
        {
            "a game's total names no team, as in `KC at BUF over 47.5`; a team's is `KC team total`"
        } else if is_length && !is_about_season && (name == "fg_made" || is_event) {
            "that line is a length, and this is a count; write `longest field goal 50+`, or the like"
        } else {
            return Ok(());
        }))
    }
}
