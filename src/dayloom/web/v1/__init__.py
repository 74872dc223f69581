"""The OpenAI-compatible endpoint at `/v1`, for other chat apps."""
