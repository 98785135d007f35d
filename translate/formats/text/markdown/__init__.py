"""Markdown, written as Markdown or as an EPUB."""
