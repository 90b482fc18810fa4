"""Words, marks, tags and negation: how a text is taken apart and put together."""
