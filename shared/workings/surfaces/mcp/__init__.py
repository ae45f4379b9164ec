"""Every calculator as an MCP tool. The official SDK is left out: its server takes over a second to import."""
