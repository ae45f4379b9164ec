"""This package holds the inputs, arithmetic and advice of `case-review`."""
