"""EPUB 2 and 3, zipped or unpacked."""
