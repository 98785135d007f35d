"""Facts about scripts and languages: words, cases, endings and sounds."""
