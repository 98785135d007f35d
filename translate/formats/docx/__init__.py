"""Word documents. An edition is the source archive with only the translated paragraphs rewritten."""
