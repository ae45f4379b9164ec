"""Options made of dated lines: their flows, their chances and the amounts at which another would win."""
