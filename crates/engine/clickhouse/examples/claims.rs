//! Keeps a model with floats and varying tables in ClickHouse, and prints its id and digest:
//! `cargo run -p worldfan-clickhouse --example claims URL [SHARD]`.

use std::env;
use std::error::Error;

use worldfan_clickhouse::Server;
use worldfan_core::{FnModel, Outcome, Rows, Stream};
use worldfan_run::Runner;

#[derive(Outcome)]
enum Peril {
    Fire,
    Flood,
}

#[derive(Outcome)]
struct Claim {
    peril: Peril,
    amount: f64,
    is_paid: bool,
    day: i32,
}

#[derive(Outcome)]
struct Year {
    total: f64,
    policy: i64,
    claims: Rows<Claim, 8>,
}

fn year(stream: &mut Stream, claims_max: u32) -> Year {
    let claims = Rows::from_iter((0..stream.below(claims_max + 1)).map(|_| Claim {
        peril: if stream.below(3) == 0 { Peril::Fire } else { Peril::Flood },
        amount: f64::from(stream.below(1_000_000)) / 7.0,
        is_paid: stream.below(4) > 0,
        day: stream.between(1, 365),
    }));
    Year { total: claims.iter().map(|it| it.amount).sum(), policy: stream.bits() as i64, claims }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let mut server = Server::new(&arguments.next().ok_or("give the server's URL")?)?;
    if let Ok(user) = env::var("CLICKHOUSE_USER") {
        server = server.credentials(&user, &env::var("CLICKHOUSE_PASSWORD").unwrap_or_default());
    }
    let sink = server.sink();
    let mut runner = Runner::new().worlds(5000).sink(&sink);
    if let Some(shard) = arguments.next() {
        runner = runner.shard(shard.parse()?);
    }
    let books = [("home", 8), ("closed", 0)];
    let books = books.map(|(name, most)| FnModel::new(move |it| year(it, most)).named(name));
    let digest = runner.run(&books)?.digest();
    println!("{} {digest}", sink.run_id().ok_or("the run has no id")?);
    Ok(())
}
