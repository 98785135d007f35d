"""The web app: words and screens, on the public library alone."""
