"""The dbt project and its runner."""
