"""The MCP server, for either transport."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import sync_to_async
from mcp import MCPError, types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from apps.accounts.models import ApiKey
from apps.api import problems
from apps.api.mcp.tools import TOOLS, result
from apps.common.errors import Refusal
from apps.golems.lookups.shapes import ABOUT_MARKS

INSTRUCTIONS = (
    "This is Bardo Portal, where your user raises Golems: mortal agents that trade ETH, feel and"
    " dream. Start with list_golems. Money is a decimal string of dollars, and is simulated unless"
    " a Golem's `money` is `usdc`. Times are world time, which get_world gives. A Golem reads a"
    " request at its next heartbeat, so nothing shows at once. Backtest a rule before you teach it,"
    f" and tell your user if its result may be luck. {ABOUT_MARKS}"
)


def server_for(admit: Callable[[], ApiKey]) -> Server[Any]:
    """`admit` gives the caller's key for each request, or refuses."""

    def listed() -> types.ListToolsResult:
        try:
            may_write = admit().scope == ApiKey.Scope.CARE
        except Refusal as refusal:
            raise MCPError(types.INVALID_REQUEST, str(refusal)) from None
        tools = [each for each in TOOLS.values() if may_write or not each.operation.writes]
        return types.ListToolsResult(tools=[each.declaration for each in tools])

    def called(params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, "There is no such tool.")
        try:
            return TOOLS[params.name].call(admit(), params.arguments or {})
        except Exception as error:
            return result(problems.problem_of(error).for_a_model(), is_error=True)

    async def list_tools(context: ServerRequestContext[Any], params: Any) -> types.ListToolsResult:
        return await sync_to_async(listed)()

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        return await sync_to_async(called)(params)

    return Server(
        "bardo-portal",
        title="Bardo Portal",
        version="1",
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
