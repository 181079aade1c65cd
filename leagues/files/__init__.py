"""Rosters and results, in and out. See docs/files.md."""
