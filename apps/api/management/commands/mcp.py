import asyncio
import os
from typing import Any

from django.db import close_old_connections

from apps.accounts import api_keys
from apps.accounts.models import ApiKey
from apps.common.commands import BardoCommand
from apps.common.errors import Refusal
from apps.common.migration_checks import require_migrated


class Command(BardoCommand):
    help = "Serve MCP on stdin and stdout, with the key in BARDO_API_KEY."

    def handle(self, *args: Any, **options: Any) -> None:
        from mcp.server.stdio import stdio_server

        from apps.api.mcp.server import server_for

        secret = os.environ.get("BARDO_API_KEY", "")
        if not secret:
            raise Refusal("set BARDO_API_KEY to a key, from Settings or `bardo api-key`")
        require_migrated()

        def admit() -> ApiKey:
            close_old_connections()  # the database may have restarted since the last request
            return api_keys.admit(secret)

        async def serve() -> None:
            server = server_for(admit)
            async with stdio_server() as (read, write):
                await server.run(read, write, server.create_initialization_options())

        admit()
        asyncio.run(serve())
