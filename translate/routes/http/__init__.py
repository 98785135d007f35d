"""The route to an HTTP endpoint, in OpenAI's dialect or Anthropic's."""
