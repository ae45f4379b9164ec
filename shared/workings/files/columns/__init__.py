"""The column finder reads any table of rows, given a vocabulary that names its columns."""
