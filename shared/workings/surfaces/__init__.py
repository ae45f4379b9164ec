"""This package has the ways in and out, such as HTTP, MCP, bulk and workbooks. Each derives from the catalog."""
