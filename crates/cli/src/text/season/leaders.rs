//! The players who are likeliest to lead the league.

use worldfan_league::Statistic;
use worldfan_nfl::season::{PlayerTotal, SeasonReport};
use worldfan_nfl::words::{NONE, counted, decimal, percent};
use worldfan_report::document::Table;

const PLAYERS_SHOWN: usize = 5;
const NAME_WIDTH: usize = 26;
/// Each with its decimal places.
const STATISTICS: [(Statistic, usize); 7] = {
    use Statistic::*;
    [
        (PassingYards, 0),
        (PassingTds, 1),
        (RushingYards, 0),
        (RushingTds, 1),
        (Receptions, 1),
        (ReceivingYards, 0),
        (ReceivingTds, 1),
    ]
};

pub(super) fn leaders(report: &SeasonReport) -> Option<String> {
    let totals = &report.tables.player_totals;
    totals.first()?;
    let title = match report.games_played {
        0 => "League leaders in the regular season".into(),
        played => format!(
            "Leaders over the {} left, not the season: a schedule holds no player\n\
             statistics for the {played} played",
            counted(report.games_left, "game")
        ),
    };
    let tables = STATISTICS.map(|(statistic, places)| {
        let totals = totals.iter().filter(|total| total.statistic == statistic.column());
        table(totals.collect(), statistic.label(), places)
    });
    Some(format!("{title}\n\n{}", tables.join("\n\n")))
}

fn table(mut totals: Vec<&PlayerTotal>, heading: &str, places: usize) -> String {
    totals.sort_by(|one, other| {
        other.leads.hits.cmp(&one.leads.hits).then(other.mean.total_cmp(&one.mean))
    });
    let name = format!("{heading:NAME_WIDTH$}");
    let mut table = Table::headed([&name, "Team", " Mean", "  SD", " Leads"]).with_words(&[1]);
    for total in totals.into_iter().take(PLAYERS_SHOWN) {
        let sd = total.sd.map_or(NONE.into(), |sd| decimal(sd, places));
        let cells = [total.team.to_string(), decimal(total.mean, places), sd, percent(total.leads)];
        table.push(&total.player_name, cells);
    }
    table.to_string()
}
