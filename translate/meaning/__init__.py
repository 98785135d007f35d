"""The second reader: a small local model that compares each translation with its source."""
