from workings.surfaces.mcp.http import mcp_handler

handler = mcp_handler()
