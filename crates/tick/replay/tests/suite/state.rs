//! A derived state shows and copies every field but scratch, in place.

use std::collections::{BTreeSet, VecDeque};
use std::marker::PhantomData;
use std::num::Wrapping;

use worldfan_core::{Probability, Stream};
use worldfan_probe::{Allocations, measure};
use worldfan_replay::{Game, Input, State, StateVisitor, Trace};

use crate::toy::seed;

struct Text(Vec<String>);

impl StateVisitor for Text {
    fn entity(&mut self, group: &'static str, id: u64) {
        self.0.push(format!("[{group} {id}]"));
    }

    fn field(&mut self, name: &'static str, value: i64) {
        self.0.push(format!("{name}={value}"));
    }

    fn stream(&mut self, name: &'static str, _: &Stream) {
        self.0.push(format!("{name}~"));
    }
}

fn shown(state: &impl State) -> String {
    let mut text = Text(Vec::new());
    state.visit("top", 0, &mut text);
    text.0[1..].join(" ")
}

#[derive(Default, State)]
struct Holder<T> {
    f: T,
}

#[derive(Clone, Debug, PartialEq, State)]
struct Point {
    x: i8,
    r#y: i8,
}

#[derive(State)]
struct Metres(u8);

#[derive(Clone, Debug, PartialEq, State)]
enum Order {
    Wait,
    Go(Point, u8),
    Follow {
        path: Vec<u8>,
        #[state(scratch)]
        tried: usize,
    },
}

/// `value` shows as `expected`, and so does `other` once it has copied it.
#[track_caller]
fn check<T: State>(other: T, value: T, expected: &str) {
    let (mut other, value) = (Holder { f: other }, Holder { f: value });
    assert_eq!(shown(&value), expected);
    assert_ne!(shown(&other), expected);
    other.copy_from(&value);
    assert_eq!(shown(&other), expected);
}

#[test]
fn numbers_show_all_their_bits() {
    check(false, true, "f=1");
    check(0, i8::MIN, "f=-128");
    check(0, u32::MAX, "f=4294967295");
    check(0, u64::MAX, "f=-1");
    check('a', '\u{e9}', "f=233");
    check(0, -(3_i128 << 64) + 5, "f_high=-3 f_low=5");
    check(0.0, -1.0_f32, "f=3212836864");
    check(1.0, -0.0_f32, "f=0");
    check(1.0, -0.0_f64, "f=0");
    check(1.0, f64::from_bits(7), "f=7");
    check(0.0, -f32::NAN, "f=-1");
    check(0.0, f64::NAN, "f=-1");
    check(Probability::ONE, Probability::from_ratio(1, 4), "f=1073741824");
    check((Wrapping(0), PhantomData::<str>), (Wrapping(7_u8), PhantomData), "f_0=7");
    let world = seed(9);
    let matchup = world.matchup().get().cast_signed();
    check(seed(1), world, &format!("f_run=3 f_matchup={matchup} f_world=9"));
}

#[test]
fn containers_show_their_shape_and_contents() {
    let point = |x, y| Point { x, y };
    check(Metres(0), Metres(4), "f=4");
    check((0, point(0, 0)), (1_u8, point(2, 3)), "f_0=1 f_1_x=2 f_1_y=3");
    check([0; 2], [4_u8, 5], "f=4 f=5");
    check(Some(0_u8), None, "f_is_some=0");
    check(Some(None), Some(Some(6_u8)), "f_is_some=1 f_is_some=1 f=6");
    check(vec![point(0, 0); 3], vec![point(1, 2)], "f_len=1 f_x=1 f_y=2");
    check(vec![vec![9]], vec![vec![], vec![1_u8]], "f_len=2 f_len=0 f_len=1 f=1");
    check(vec![vec![9]; 3], vec![vec![1_u8]], "f_len=1 f_len=1 f=1");
    check(VecDeque::from([9; 5]), VecDeque::from([1_u8, 2]), "f_len=2 f=1 f=2");
    check::<Box<[u8]>>([0; 3].into(), [7].into(), "f_len=1 f=7");
    check(Box::new(0), Box::new(8_u8), "f=8");
    check("long".to_owned(), "a".to_owned(), "f_len=1 f=97");
    assert_eq!(shown(&(Stream::default(), 3_u8)), "0~ 1=3");
    assert_eq!(shown(&Metres(3)), "value=3");
}

#[test]
fn an_enum_shows_its_variant_and_data() {
    let (go, follow) =
        (Order::Go(Point { x: 1, y: 2 }, 3), |path| Order::Follow { path, tried: 0 });
    check(go.clone(), Order::Wait, "f=0");
    check(Order::Wait, go.clone(), "f=1 f_0_x=1 f_0_y=2 f_1=3");
    check(go, follow(vec![4]), "f=2 f_path_len=1 f_path=4");
    check(follow(vec![]), follow(vec![4]), "f=2 f_path_len=1 f_path=4");
}

#[derive(Clone, State)]
struct Squad {
    #[state(entity)]
    leader: u8,
}

#[derive(State)]
struct Marked<T> {
    #[state(entity, group = "hero")]
    player: Point,
    #[state(flatten)]
    camera: Point,
    #[state(name = "old")]
    new: u8,
    #[state(entities)]
    shots: Vec<Point>,
    #[state(visit = visit_set)]
    keys: BTreeSet<u8>,
    red: Squad,
    reserves: [Squad; 2],
    #[state(scratch)]
    spare: T,
}

fn visit_set(set: &BTreeSet<u8>, visitor: &mut impl StateVisitor) {
    set.iter().for_each(|&key| visitor.field("key", key.into()));
}

#[test]
fn attributes_place_and_name_fields_and_leave_scratch_alone() {
    let marked = |n: u8| Marked {
        player: Point { x: 1, y: n as i8 },
        camera: Point { x: 2, y: n as i8 },
        new: n,
        shots: vec![Point { x: 3, y: 4 }; n.into()],
        keys: [n].into(),
        red: Squad { leader: n },
        reserves: [5, n].map(|leader| Squad { leader }),
        spare: usize::from(n),
    };
    let mut copy = marked(0);
    copy.copy_from(&marked(2));
    assert_eq!(
        shown(&copy),
        "x=2 y=2 old=2 key=2 [hero 0] x=1 y=2 [shots 0] x=3 y=4 [shots 1] x=3 y=4 [red_leader 0] \
         value=2 [reserves 0] [leader 0] value=5 [reserves 1] [leader 0] value=2"
    );
    assert_eq!(copy.spare, 0);
}

#[test]
fn a_copy_allocates_only_to_match_the_capacity_of_its_source() {
    let state = |room: usize, len: u8| {
        let list = || {
            let mut list = Vec::with_capacity(room);
            list.extend(0..len);
            list
        };
        let mut text = String::with_capacity(room);
        text.extend((0..len).map(char::from));
        let order = Order::Follow { path: list(), tried: 0 };
        (vec![list(), list()], Some(list()), order, VecDeque::from(list()), text, Box::new(list()))
    };
    let (mut snapshot, sources) = (state(0, 0), [1, 50, 0, 7].map(|len| state(50, len)));
    assert_ne!(measure(|| snapshot.copy_from(&sources[0])).unwrap().1, Allocations::NONE);
    for source in &sources {
        assert_eq!(measure(|| snapshot.copy_from(source)).unwrap().1, Allocations::NONE);
        assert_eq!(&snapshot, source);
    }
}

impl<T: State + Default + Send + Sync> Game for Holder<T> {
    const NAME: &'static str = "holder";

    fn tick(&mut self, _: Input) {}

    fn is_finished(&self) -> bool {
        true
    }
}

#[test]
fn a_difference_among_options_or_enums_is_placed_by_its_element() {
    fn field<T: State + Default + Send + Sync>(left: T, right: T) -> String {
        let trace = |f| Trace::record(&Holder::model(), [(0, &Holder { f })]).unwrap();
        let mismatch = trace(left).diff(&trace(right)).unwrap().unwrap();
        mismatch.difference().unwrap().field().into()
    }
    let slots = |last: Option<u8>| [None, Some(1), None, last];
    assert_eq!(field(slots(Some(5)), slots(Some(6))), "f after f_is_some[3]");
    assert_eq!(field(slots(Some(5)), slots(None)), "f_is_some[3]");
    assert_eq!(field([Some(1_u8), Some(2)], [Some(1), Some(3)]), "f after f_is_some[1]");
    assert_eq!(field([None, Some([1_u8, 2])], [None, Some([1, 3])]), "f[1] after f_is_some[1]");
    assert_eq!(field(Some([1_u8, 2]), Some([1, 3])), "f[1]");
    let orders = |y| vec![Order::Wait, Order::Wait, Order::Go(Point { x: 1, y }, 3)];
    assert_eq!(field(orders(1), orders(2)), "f_0_y after f[2]");
}
