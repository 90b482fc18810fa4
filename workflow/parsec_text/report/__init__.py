"""A study's page, and the commands that keep committed figures honest."""
