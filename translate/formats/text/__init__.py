"""Formats that are text files. An edition is the source with only the translated stretches replaced."""
