"""The arithmetic that the calculators do on a sheet."""
