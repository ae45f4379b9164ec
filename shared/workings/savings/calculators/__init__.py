"""One module for each calculator. The catalog finds them by name."""
