"""The HTTP API and the MCP server. Both call the functions that the pages call."""
