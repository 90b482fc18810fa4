"""Delete most of a review's words and keep its sentiment."""
