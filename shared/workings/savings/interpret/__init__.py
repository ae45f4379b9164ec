"""This stage decides what the lines mean: whose they are, which way they went, and how each counts."""
