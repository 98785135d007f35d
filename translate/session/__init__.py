"""Units in, translations out, through one rolling conversation for each lane. Knows no EPUB and no vendor."""
