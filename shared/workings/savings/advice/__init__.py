"""This stage says what was assumed and what is open, and writes the fixes."""
