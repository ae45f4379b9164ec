"""This package turns API Gateway's events into replies."""
