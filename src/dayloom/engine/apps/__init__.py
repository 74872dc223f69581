"""Other chat apps, which reach a character through an OpenAI-compatible endpoint."""
