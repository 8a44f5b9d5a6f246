"""Estimators: arrays in, results out."""
