"""A PDF with a text layer, reflowed into an EPUB."""
