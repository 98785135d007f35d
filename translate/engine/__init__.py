"""Drives lanes against a model: threads, waits, money and events. Knows no book format and no store."""
