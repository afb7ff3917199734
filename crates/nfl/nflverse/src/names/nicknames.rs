//! The forms that one name takes.

use super::Name;

/// Two letters start too many names.
const SHORT_FORM_LETTERS_MIN: usize = 3;

/// Forms of one first name. Merely starting alike is not enough: Ken is not Kendre.
const FIRST_NAMES: &[&[&str]] = &[
    &["alexander", "alex"],
    &["andrew", "andy", "drew"],
    &["anthony", "tony"],
    &["benjamin", "ben", "benny"],
    &["bradley", "brad"],
    &["cameron", "cam"],
    &["cedrick", "cedric", "ced"],
    &["charles", "charlie", "chuck"],
    &["chigoziem", "chig"],
    &["christopher", "chris"],
    &["daniel", "dan", "danny"],
    &["david", "dave"],
    &["donald", "don", "donnie"],
    &["douglas", "doug"],
    &["edward", "eddie", "ed"],
    &["elijah", "eli"],
    &["frederick", "fred", "freddie"],
    &["gabriel", "gabe"],
    &["gregory", "greg"],
    &["irvin", "irv"],
    &["jacob", "jake"],
    &["james", "jim", "jimmy"],
    &["jeffrey", "jeffery", "jeff"],
    &["john", "johnny"],
    &["jonathan", "jonathon", "jon"],
    &["joseph", "joe", "joey"],
    &["joshua", "josh"],
    &["kenneth", "ken", "kenny"],
    &["matthew", "matt"],
    &["maxwell", "max"],
    &["michael", "mike", "mikey"],
    &["mitchell", "mitch"],
    &["nathan", "nathaniel", "nate"],
    &["nicholas", "nicolas", "nick"],
    &["olabisi", "bisi"],
    &["patrick", "pat"],
    &["phillip", "philip", "phil"],
    &["raymond", "ray"],
    &["richard", "richie", "rick", "ricky"],
    &["robert", "rob", "bob", "bobby", "robbie", "robby"],
    &["rodney", "rod"],
    &["ronald", "ron", "ronnie"],
    &["russell", "russ"],
    &["samuel", "sam", "sammy"],
    &["scott", "scotty"],
    &["stephen", "steven", "steve"],
    &["theodore", "theo"],
    &["thomas", "tom", "tommy"],
    &["timothy", "tim"],
    &["william", "will", "bill", "billy", "willie"],
    &["zachary", "zach", "zack", "zac"],
];

/// Players who go by a name that no rule would find.
const PLAYERS: &[&[&str]] = &[
    &["marquisebrown", "hollywoodbrown"],
    &["zonovanknight", "bamknight"],
    &["nathanieldell", "tankdell"],
    &["cartaviousbigsby", "tankbigsby"],
    &["jacorycroskeymerritt", "billcroskeymerritt"],
    &["robbyanderson", "robbieanderson", "robbiechosen", "chosenanderson"],
    &["deonteharris", "deonteharty"],
    &["phillipwalker", "pjwalker"],
    &["josephfortson", "joefortson", "jodyfortson"],
    &["dwayneeskridge", "deeeskridge"],
    &["jalenmorenocropper", "jalencropper"],
    &["ontariawilson", "pokeywilson"],
    &["johnsamuelshenker", "johnshenker"],
    &["demariodouglas", "popdouglas"],
    &["ezekielelliott", "zekeelliott"],
    &["andresborregales", "andyborregales"],
    &["christianfairbairn", "kaimifairbairn"],
];

/// Names that look like forms of one, and are different players' in nflverse's rosters.
const NAMESAKES: &[&[&str]] = &[
    &["anthonybrown", "tonybrown"],
    &["cameronsutton", "camsutton"],
    &["danieljackson", "danjackson"],
    &["johnjohnson", "johnnyjohnson"],
    &["joshuajohnson", "joshjohnson"],
    &["joshuawilliams", "joshwilliams"],
    &["michaeldavis", "mikedavis"],
    &["michaelthomas", "mikethomas"],
    &["williejohnson", "willjohnson"],
];

/// The letters of every name that this player is known to go by, if he is listed.
pub(super) fn of_player(name: &Name) -> &'static [&'static str] {
    PLAYERS.iter().find(|group| group.contains(&&*name.letters)).copied().unwrap_or_default()
}

/// Whether they are forms of one name, surely enough to go by in a whole league.
pub(super) fn are_one(one: &Name, other: &Name) -> bool {
    are_one_if(one, other, |_, _| false)
}

/// Whether they are one name within a team and a position, where any start of a first name may
/// stand for it.
pub(crate) fn are_one_in_a_team(one: &Name, other: &Name) -> bool {
    are_one_if(one, other, |short, long| {
        short.len() >= SHORT_FORM_LETTERS_MIN && long.starts_with(short)
    })
}

fn are_one_if(one: &Name, other: &Name, is_short_for: fn(&str, &str) -> bool) -> bool {
    if of_player(one).contains(&&*other.letters) || one.abbreviates(other) || other.abbreviates(one)
    {
        return true;
    }
    let ([ours, our_rest @ ..], [theirs, their_rest @ ..]) = (&one.words[..], &other.words[..])
    else {
        return false;
    };
    let is_first_name = is_short_for(ours, theirs)
        || is_short_for(theirs, ours)
        || are_listed(FIRST_NAMES, ours, theirs);
    is_first_name
        && !our_rest.is_empty()
        && our_rest.concat() == their_rest.concat()
        && !are_listed(NAMESAKES, &one.letters, &other.letters)
}

fn are_listed(groups: &[&[&str]], one: &str, other: &str) -> bool {
    groups.iter().any(|group| group.contains(&one) && group.contains(&other))
}
