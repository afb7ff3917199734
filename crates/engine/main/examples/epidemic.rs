//! An outbreak among 200 people, with a row for each infection:
//! `cargo run --release --example epidemic -- --world 0`.
//!
//! Each case meets a Poisson number of people at random, once, which is Reed and Frost's model.

use std::process::ExitCode;

use worldfan_core::{FnModel, Outcome, Rows};
use worldfan_distributions::{DistributionError, Poisson};
use worldfan_pool::HandlePool;

pub(crate) const PEOPLE: usize = 200;
pub(crate) const CONTACTS: f64 = 1.5;

#[derive(Clone, Copy, Default)]
pub(crate) struct Person {
    is_infected: bool,
}

#[derive(Clone, Copy, Outcome)]
pub(crate) struct Infection {
    pub(crate) generation: u16,
    pub(crate) source: u16,
    pub(crate) person: u16,
}

#[derive(Outcome)]
pub(crate) struct Outbreak {
    pub(crate) cases: u16,
    is_major: bool,
    pub(crate) infections: Rows<Infection, PEOPLE>,
}

pub(crate) fn model() -> Result<FnModel<'static, Outbreak, HandlePool<Person>>, DistributionError> {
    let contacts = Poisson::new(CONTACTS)?;
    let new_people = || HandlePool::<Person>::new(PEOPLE);
    Ok(FnModel::with_scratch(new_people, move |stream, people| {
        people.reset(PEOPLE).expect("the pool holds everyone");
        people[0].is_infected = true;
        // The list is also the queue of cases that have yet to meet anyone.
        let mut infections = Rows::from_iter([Infection { generation: 0, source: 0, person: 0 }]);
        let mut cases = 0;
        while let Some(&case) = infections.get(usize::from(cases)) {
            cases += 1;
            for _ in 0..contacts.sample(stream) {
                let person = stream.below(PEOPLE as u32) as u16;
                if !std::mem::replace(&mut people[usize::from(person)].is_infected, true) {
                    let (generation, source) = (case.generation + 1, case.person);
                    infections.push(Infection { generation, source, person });
                }
            }
        }
        Outbreak { cases, is_major: cases >= 40, infections }
    }))
}

fn main() -> Result<ExitCode, DistributionError> {
    Ok(worldfan_main::run(&[model()?]))
}
