"""Many rows of one calculator, for the HTTP route, the command line and the bulk function alike."""
