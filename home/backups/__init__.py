"""Backing the site up and restoring it. docs/hosting.md describes the file."""
