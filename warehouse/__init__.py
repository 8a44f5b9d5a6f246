"""Sources, raw copies, Parquet tables, versions and publishing."""
