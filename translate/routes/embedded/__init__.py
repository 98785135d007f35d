"""The route to a model that runs in this process."""
