"""This package has the command line, and a stand-in for API Gateway that calls the same handlers."""
