"""What a front end sees of a book and its store. `translate/__init__.py` exports it."""
