"""The route to a ChatGPT plan, through Codex."""
