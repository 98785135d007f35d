"""What a run has cost, and what one will."""
