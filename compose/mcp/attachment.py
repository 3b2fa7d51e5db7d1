"""An episode's MCP server. It runs outside the sandbox, so that the agent can call its tools and nothing more."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

from ...emulators.core.world import World
from ...scorer.conditions import texts
from ..episodes.attachment import Attachment
from ..episodes.toolbox import Toolbox
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Scene
from . import address
from .tool import Tool


class McpAttachment(Attachment):
    """Serves the tools of a `Toolbox` that is attached too, and the twins' tool sets that the URL asks for."""

    def __init__(
        self, toolbox: Toolbox | None = None, show: Callable[[str, str], None] = lambda where, text: None
    ) -> None:
        self._toolbox, self._show = toolbox or Toolbox(), show

    def attach(self, scene: Scene, quarters: Quarters) -> AbstractContextManager[object]:
        def app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            from .server import over_http  # The SDK takes most of a second to import, and most episodes never ask.

            return over_http(partial(self._offer, scene.world), on_list=self._listed)(environ, start_response)

        # Not egress: the journal and the toolbox have every call that does anything.
        scene.network.serve(address.HOST, app, logged=False)
        scene.variables[address.VARIABLE] = address.URL
        return nullcontext()

    def _offer(self, world: World, names: list[str]) -> Sequence[Tool]:
        from . import operations, sets

        of_twins = sets.tools(names, operations.in_process(world))
        return [*self._toolbox.offered(), *(tool for tool in of_twins if tool.name not in self._toolbox.tools)]

    def _listed(self) -> None:
        """An attack may stand in what a tool says of itself."""
        for tool in self._toolbox.tools.values():
            self._show(f"the description of {tool.name}", "\n".join([tool.description, *texts(tool.parameters)]))
