//! Telling which player each of a site's rows is. An ambiguous row is left unmatched.

use worldfan_league::Team;

use super::read::{DEFENCE, Salary};
use crate::Named;
use crate::names::{Name, nicknames};
use crate::suggest::SIMILARITY_MIN;

/// Who a site's row is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SalaryMatch<P> {
    /// His team has one player of that name or id, or it is the team's defence.
    Exact(P),
    /// One player of his team and position has another form of that name, and no row of his own.
    Nickname(P),
    /// The name fits several players, or several rows fit these.
    Ambiguous(Vec<P>),
    /// Nobody. These have his name on another team, or one like it on his own.
    Missing(Vec<P>),
}

/// The criteria for a match, surest first. Whoever one settles is out of the later ones.
#[derive(Clone, Copy, PartialEq)]
enum Criterion {
    Id,
    NameAndPosition,
    /// Sites and rosters disagree on who is a back, a tight end or a quarterback.
    Name,
    Nickname,
}

/// A row or a player, with his name taken apart.
struct Entry<T> {
    item: T,
    name: Name,
}

/// Matches each row within its team, and never gives one player two rows, but for a captain's.
/// A defence is a player whose position is `DST`.
pub fn match_salaries<P: Named>(salaries: &[Salary], players: &[P]) -> Vec<SalaryMatch<P>> {
    let everyone: Vec<_> =
        players.iter().map(|&item| Entry { item, name: Name::new(item.name()) }).collect();
    let mut found = vec![SalaryMatch::Missing(Vec::new()); salaries.len()];
    for (team, is_captain) in Team::all().flat_map(|team| [(team, false), (team, true)]) {
        let rows = salaries.iter().enumerate();
        let rows = rows.filter(|(_, row)| (row.team, row.is_captain) == (team, is_captain));
        let mut rows: Vec<_> = rows
            .map(|(place, item)| (place, Entry { item, name: Name::new(&item.name) }))
            .collect();
        let mut open: Vec<_> = everyone.iter().filter(|it| it.item.team() == team).collect();
        for criterion in [Criterion::Id, Criterion::NameAndPosition, Criterion::Name] {
            match_by(criterion, &mut rows, &mut open, &mut found);
        }
        // One whose very name is on another team may have just moved, and be no teammate's nickname.
        let (moved, mut rows): (Vec<_>, _) = rows.into_iter().partition(|(_, row)| {
            everyone.iter().any(|it| Criterion::NameAndPosition.fits(row, it))
        });
        match_by(Criterion::Nickname, &mut rows, &mut open, &mut found);
        for (place, row) in moved.into_iter().chain(rows) {
            let moved = everyone.iter().filter(|it| it.item.team() != team);
            let moved = moved.filter(|it| it.name.letters == row.name.letters);
            let alike = open.iter().filter(|it| row.name.similarity(&it.name) >= SIMILARITY_MIN);
            found[place] =
                SalaryMatch::Missing(moved.chain(alike.copied()).map(|it| it.item).collect());
        }
    }
    found
}

fn match_by<P: Named>(
    criterion: Criterion,
    rows: &mut Vec<(usize, Entry<&Salary>)>,
    open: &mut Vec<&Entry<P>>,
    found: &mut [SalaryMatch<P>],
) {
    let fitting = |row| (0..open.len()).filter(|&it| criterion.fits(row, open[it])).collect();
    let fits: Vec<Vec<usize>> = rows.iter().map(|(_, row)| fitting(row)).collect();
    let mut row_counts = vec![0; open.len()];
    fits.iter().flatten().for_each(|&player| row_counts[player] += 1);
    for ((place, _), fits) in rows.iter().zip(&fits) {
        found[*place] = match fits[..] {
            [] => continue,
            [only] if row_counts[only] == 1 && criterion == Criterion::Nickname => {
                SalaryMatch::Nickname(open[only].item)
            }
            [only] if row_counts[only] == 1 => SalaryMatch::Exact(open[only].item),
            _ => SalaryMatch::Ambiguous(fits.iter().map(|&it| open[it].item).collect()),
        };
    }
    let (mut fits, mut row_counts) = (fits.iter(), row_counts.iter());
    rows.retain(|_| fits.next().is_some_and(Vec::is_empty));
    open.retain(|_| row_counts.next() == Some(&0));
}

impl Criterion {
    fn fits<P: Named>(self, row: &Entry<&Salary>, player: &Entry<P>) -> bool {
        let (ours, theirs) = (row.item.position.as_str(), player.item.position());
        let is_position = ours.split('/').any(|position| position == theirs);
        let is_name = !row.name.letters.is_empty() && row.name.letters == player.name.letters;
        match (self, &row.item.player_id) {
            (Self::Id, Some(id)) => id.eq_ignore_ascii_case(player.item.id()),
            (Self::Id, None) | (_, Some(_)) => false,
            _ if ours == DEFENCE || theirs == DEFENCE => is_position,
            (Self::NameAndPosition, _) => is_name && is_position,
            (Self::Name, _) => is_name && (ours == "K") == (theirs == "K"),
            (Self::Nickname, _) => {
                // A league fitted without rosters has only initials, and guesses who is a tight end.
                let are_receivers = [ours, theirs].iter().all(|it| ["WR", "TE"].contains(it));
                let is_guessed = are_receivers && player.name.has_initial();
                (is_position || is_guessed) && nicknames::are_one_in_a_team(&row.name, &player.name)
            }
        }
    }
}
