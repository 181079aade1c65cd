"""Keeps the stored figures equal to what the results say. docs/statistics.md explains how."""

from stats.derived.replay import catch_up, differences, rebuild

__all__ = ["catch_up", "differences", "rebuild"]
