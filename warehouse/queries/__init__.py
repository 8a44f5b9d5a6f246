"""Reading a published release. These import only DuckDB, so commands start quickly."""
