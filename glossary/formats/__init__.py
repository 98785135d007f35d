"""Glossary files, in the forms that people already have."""

from glossary.formats.entries import Glossary, Problem
from glossary.formats.reading import read_glossary
from glossary.formats.writing import write_glossary

__all__ = ["Glossary", "Problem", "read_glossary", "write_glossary"]
