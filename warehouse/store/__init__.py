"""The record (manifests and Parquet) and the DuckDB releases that are built from it."""
