"""What a line of a reply must pass before it is stored. Each kind of flaw has a file."""
