"""Prefect flows and the steps they order."""
