"""Whether an automation is worth its cost."""
