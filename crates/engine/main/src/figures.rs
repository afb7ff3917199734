//! The figures of each cell, and their JSON.

use serde_json::{Value as Json, json};
use worldfan_core::{Column, ColumnKind, Estimate, RunSeed, Statistics, Summary, Table, Value};
use worldfan_run::{Results, Shard};

pub(crate) struct Report<'a> {
    /// Its name and simulation version.
    pub(crate) model: (&'a str, u32),
    pub(crate) seed: RunSeed,
    pub(crate) shard: Option<Shard>,
    pub(crate) inputs: &'a Json,
    pub(crate) results: Results,
    pub(crate) percents: &'a [f64],
}

/// One cell, or without a column the count of a varying table's rows.
pub(crate) struct Line<'a> {
    pub(crate) row: usize,
    pub(crate) column: Option<&'a Column>,
    pub(crate) statistics: Statistics<'a>,
    /// From its like in a sweep's first setting.
    pub(crate) difference: Option<Estimate>,
}

/// A table's cells that have statistics, column by column.
pub(crate) fn lines<'a>(summary: &'a Summary, table: &'a Table) -> Vec<Line<'a>> {
    let counts = (0..table.summary_rows()).map_while(|row| {
        let statistics = summary.row_counts(table.name(), row)?;
        Some(Line { row, column: None, statistics, difference: None })
    });
    let mut lines = Vec::from_iter(counts);
    let is_swept = table.columns()[0].is_parameter();
    for column in table.columns() {
        let first = lines.len();
        for row in 0..table.summary_rows() {
            let Some(statistics) = summary.statistics(table.name(), row, column.name()) else {
                continue;
            };
            let baseline = lines.get(first + table.baseline(row));
            let baseline = baseline.filter(|_| is_swept && column.kind() != ColumnKind::Text);
            let difference = baseline.and_then(|it| statistics.difference(&it.statistics));
            lines.push(Line { row, column: Some(column), statistics, difference });
        }
    }
    lines
}

/// What tells a row from the others: a sweep's parameters, and the labels.
pub(crate) fn keys(table: &Table, row: usize) -> Vec<(&str, Value<'_>)> {
    let parameters = table.columns().iter().take_while(|column| column.is_parameter());
    let parameters = parameters.filter_map(|it| Some((it.name(), it.read(table.parameters(row))?)));
    parameters
        .chain(table.labels().iter().map(|it| (it.name(), Value::Text(&it.texts()[row]))))
        .collect()
}

impl Line<'_> {
    /// The mean beyond a percentile, on the side away from the median.
    pub(crate) fn tail_mean(&self, percent: f64) -> Option<Estimate> {
        let mean = if percent < 50.0 { Statistics::mean_below } else { Statistics::mean_above };
        mean(&self.statistics, percent / 100.0)
    }

    /// How often each text of a text column came up.
    pub(crate) fn chances(&self) -> impl Iterator<Item = (&str, Estimate)> {
        let texts = self.column.into_iter().flat_map(Column::texts).zip((0..).map(f64::from));
        texts.map(|(text, position)| (&**text, self.statistics.chance(position..=position)))
    }

    pub(crate) fn is(&self, kind: ColumnKind) -> bool {
        self.column.is_some_and(|column| column.kind() == kind)
    }
}

impl Report<'_> {
    pub(crate) fn json(&self) -> Json {
        let mut cells = Vec::new();
        for summary in self.results.summaries() {
            for table in summary.layout().tables() {
                let lines = lines(summary, table);
                for line in &lines {
                    let keys =
                        keys(table, line.row).into_iter().map(|(name, it)| (name, json_of(it)));
                    let mut cell = self.figures(line, &lines);
                    (cell["matchup"], cell["table"]) =
                        (json!(summary.matchup()), json!(table.name()));
                    (cell["row"], cell["keys"]) = (json!(line.row), Json::from_iter(keys));
                    cell["column"] = json!(line.column.map(Column::name));
                    cells.push(cell);
                }
            }
        }
        json!({
            "model": self.model.0,
            "simulation_version": self.model.1,
            "seed": self.seed.get(),
            "shard": self.shard.map(|shard| shard.to_string()),
            "inputs": self.inputs,
            "worlds": self.worlds(),
            "digest": self.results.digest().to_string(),
            "statistics": cells,
        })
    }

    pub(crate) fn worlds(&self) -> u64 {
        self.results.summaries()[0].worlds()
    }

    fn figures(&self, line: &Line, table: &[Line]) -> Json {
        let own = &line.statistics;
        if line.is(ColumnKind::Text) {
            let chances = line.chances().map(|(text, chance)| (text, estimate(Some(chance))));
            return json!({ "count": own.count(), "chances": Json::from_iter(chances) });
        }
        let percentiles = self.percents.iter().map(|&percent| {
            let mut percentile = estimate(own.quantile(percent / 100.0));
            percentile["percent"] = json!(percent);
            percentile["tail_mean"] = estimate(line.tail_mean(percent));
            percentile
        });
        let is_beside =
            |it: &&Line| it.row == line.row && it.column != line.column && !it.is(ColumnKind::Text);
        let correlations = table
            .iter()
            .filter(is_beside)
            .filter_map(|other| Some((other.column?.name(), own.correlation(&other.statistics)?)));
        json!({
            "count": own.count(),
            "mean": estimate(Some(own.mean())),
            "variance": own.variance(),
            "standard_deviation": own.standard_deviation(),
            "least": own.least(),
            "greatest": own.greatest(),
            "percentiles": Json::from_iter(percentiles),
            "difference": estimate(line.difference),
            "correlations": Json::from_iter(correlations),
        })
    }
}

fn estimate(estimate: Option<Estimate>) -> Json {
    json!(estimate.map(|Estimate { value, standard_error, bucket_error, .. }| {
        json!({ "value": value, "standard_error": standard_error, "bucket_error": bucket_error })
    }))
}

pub(crate) fn json_of(value: Value) -> Json {
    match value {
        Value::Integer(number) => number.into(),
        Value::Float(number) => number.into(),
        Value::Boolean(truth) => truth.into(),
        Value::Text(text) => text.into(),
    }
}
