//! The statistics of a query, on plain numbers. `tests/duckdb` holds them to DuckDB and to SciPy.

pub mod hypotheses;
pub mod summaries;
