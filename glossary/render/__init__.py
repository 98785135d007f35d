"""A report for people to read: in a terminal, or as a page."""
