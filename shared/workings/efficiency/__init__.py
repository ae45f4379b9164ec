"""How hard a business works its assets and working capital."""
