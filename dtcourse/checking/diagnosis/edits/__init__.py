"""The small changes that the search tries. Each function yields those of one kind for a scene."""
