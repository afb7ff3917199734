//! Lineups and salaries as other programs lay them out.

use worldfan_nflverse::{Site, read_lineups, read_salaries};

use super::salaries;
use crate::{assert_refused, read};

/// Each lineup as `label: SLOT name, ...`, with a `?` for each empty slot.
fn lineups(content: &str) -> Vec<String> {
    let lineups = read(read_lineups, content).unwrap().into_iter().map(|lineup| {
        let slots = lineup.slots.into_iter();
        let slots = slots.map(|it| format!("{} {}", it.heading, it.id.or(it.name).unwrap()));
        let slots = slots.collect::<Vec<_>>().join(", ");
        format!("{}: {slots}{}", lineup.label, "?".repeat(lineup.empty_slots))
    });
    lineups.collect()
}

#[test]
fn a_heading_that_a_tool_renamed_is_still_a_slot() {
    for second in [
        "RB_duplicated_0",
        "RB.1",
        "RB...3",
        "RB (2)",
        "RB:1",
        "rb2",
        "RB_y",
        "RB2 Name",
        "Running Back 2",
    ] {
        assert_eq!(lineups(&format!("RB,{second}\nAl,Bo")), ["1: RB Al, RB Bo"], "{second}");
    }
    for first in ["SUPERSTAR", "CPT (1.5x)", "MVP...1.5X.Points", "Captain"] {
        assert_eq!(lineups(&format!("{first},W.R.T\nAl,Bo")), ["1: CPT Al, FLEX Bo"], "{first}");
    }
}

#[test]
fn a_cell_may_hold_a_whole_lineup_beside_a_table_of_players() {
    let standings = "Rank,EntryId,EntryName,Lineup,,Player,Roster Position,%Drafted\n\
        1,11,a,DST Jets  FLEX DK Back QB Al Passer,,Cy End,TE,5%\n\
        2,12.0,b,QB LOCKED RB Bo Back,,Di End,TE,4%\n\
        3,13,c,,,Ed End,TE,3%\n\
        ,,,,,Fy End,TE,2%";
    assert_eq!(
        lineups(standings),
        ["11: DST Jets, FLEX DK Back, QB Al Passer", "12: RB Bo Back?", "13: "]
    );
    assert_eq!(lineups("lineup,players\nx,Al (CPT); Bo"), ["x: CPT Al, player Bo"]);
    assert_eq!(lineups("lineup,QB,RB\nQB and RB stack,Al,"), ["QB and RB stack: QB Al?"]);
}

#[test]
fn a_row_may_hold_one_player() {
    let rows = "lineup,position,slot,player\nx,QB,CPT,Al\ny,QB,FLEX,Al\nx,RB,FLEX,Bo\nx,RB,BN,Cy";
    assert_eq!(lineups(rows), ["x: CPT Al, FLEX Bo", "y: FLEX Al"]);
    assert_eq!(lineups("Pos,Player\nQB,Al\nRB,Bo"), ["1: QB Al, RB Bo"]);
}

#[test]
fn what_could_change_a_lineup_is_refused() {
    for (content, words) in [
        ("player,multiplier\nAl,2", ", line 2: column multiplier may multiply"),
        ("player,isCaptain\nAl,1", ", line 2: column isCaptain may multiply"),
        ("CPT 2x,FLEX\nAl,Bo", ": its MVP's multiple is not 1.5"),
        ("CPT,MVP\nAl,Bo", ", line 2: lineup \"1\" has two captains"),
        ("QB,RB,,Player,Exposure\nAl,Bo,,Cy,5%", ": column 4 could be a slot or a table"),
        ("slot,player\nLB,Al", ", line 2: \"LB\" is not a slot"),
        ("lineup,player\nx,Al\n,Bo", ", line 3: the player has no lineup"),
        ("lineup,points\na,1", ", line 2, column lineup: expected players"),
    ] {
        assert_refused(read(read_lineups, content), words);
    }
}

#[test]
fn yahoos_export_and_ids_are_read() {
    let export = "ID,First Name,Last Name,Position,Team,Opponent,Game,Salary,Injury Status\n\
        nfl.p.1,Al,Passer,QB,KC,DEN,DEN@KC,33, ";
    let [row] = &salaries(export)[..] else { panic!() };
    assert_eq!((&*row.name, row.salary, row.site), ("Al Passer", 33, Some(Site::Yahoo)));
    assert_eq!(
        lineups("QB,RB,DEF\nnfl.p.1,nfl.p.2 - Bo Back,Jets (nfl.t.3)"),
        ["1: QB nfl.p.1, RB nfl.p.2, DST nfl.t.3"]
    );
}

#[test]
fn a_player_is_marked_out_under_any_heading() {
    let file = |heading: &str, cells: &str| {
        let rows: Vec<_> = cells.split(',').map(|cell| format!("A,QB,KC,500,{cell}")).collect();
        format!("name,position,team,salary,{heading}\n{}", rows.join("\n"))
    };
    for (heading, cells, expected) in [
        ("Status", "OUT,ir,Q,,Doubtful,active", "110010"),
        ("Injury Indicator", "O,IR,D,Q,NA,", "111010"),
        // R writes NA for every empty cell.
        ("Injury.Indicator", "O,NA,Q", "100"),
        ("Injury Status", "SUSP,PUP-R, ,P", "1100"),
        ("Injury", "Knee,O", "01"),
        ("Notes", "OUT,D,outside threat", "100"),
        ("is_active", "TRUE,FALSE", "01"),
        ("Starting", "No,Yes", "00"),
    ] {
        let rows = salaries(&file(heading, cells));
        let marks: String = rows.iter().map(|row| if row.is_out { '1' } else { '0' }).collect();
        assert_eq!(marks, expected, "{heading}");
    }
    assert_refused(read(read_salaries, file("Status", "benched")), ", line 2: \"benched\" under");
}
