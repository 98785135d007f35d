"""Undoing what typesetting and converters did to the text, to give whole words and sentences."""
