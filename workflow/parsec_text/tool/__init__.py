"""Compress, train and evaluate on a user's own texts."""
