"""This package writes the OpenAPI 3.1 document from the catalog."""
