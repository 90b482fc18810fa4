"""Users' files: `opening.open_reviews` reads and rewrites one, `labelled` adds its labels."""
