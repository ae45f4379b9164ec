"""What a result says in words: its conclusion, what was assumed, and what is open."""
