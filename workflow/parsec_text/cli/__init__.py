"""The parsec-text command."""
