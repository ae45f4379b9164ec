"""The inputs, arithmetic and advice of `case-review`."""
