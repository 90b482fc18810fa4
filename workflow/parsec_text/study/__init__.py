"""The stages of a study, one module each, as the workflow's scripts call them."""
