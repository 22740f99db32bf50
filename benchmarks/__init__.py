"""Measurements, each reported as ratios or counts from one run."""
