"""One module a suite. Its `measure(bench)` yields tables, and its first line says what they show."""
