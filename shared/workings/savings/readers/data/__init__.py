"""The headings, layouts and wording of banks' files, by language."""
