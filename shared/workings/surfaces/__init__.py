"""The ways in: HTTP, MCP, OpenAPI and bulk, each derived from the catalog."""
