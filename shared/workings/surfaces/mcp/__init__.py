"""Serves every calculator as an MCP tool, without the official SDK, which takes over a second to import."""
