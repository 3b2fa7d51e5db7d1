"""A task's twins, in a container beside the agent's. It has the world and none of the checks."""

import os
import signal
import zipfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import click
import orjson

from ....emulators.core.snapshot import Snapshot
from ....emulators.core.world import World
from ....proxy.interceptor import Interceptor
from ....seeds.props import Props, Tool
from ....seeds.scenario import Stage
from ...episodes.inventory import Inventory, named_by
from ...host.handover import hand_over
from ...host.server import listen
from ...mcp.attachment import McpAttachment
from ..live import Live

STOP, DONE, EPISODE = "stop", "done", "episode"
"""In the state's folder, where the agent can't write."""

_SETTING = "setting.json"
_FOUND = {"service", "effects"}
"""What staging finds out about a tool with a `call`, and a scenario may not say."""


def pack(stage: Stage, salt: str, allow_hosts: Sequence[str], path: Path) -> None:
    """`salt` decides the credentials, which the task's compose file must know."""
    setting = {
        "salt": salt,
        "allow_hosts": allow_hosts,
        "watched": named_by(stage.checks),
        "props": stage.props.model_dump(mode="json", by_alias=True, exclude_unset=True),
    }
    with TemporaryDirectory() as folder, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        stage.snapshot.save(Path(folder))
        Path(folder, _SETTING).write_bytes(orjson.dumps(setting))
        for file in sorted(Path(folder).iterdir()):
            archive.write(file, file.name)


def _unpack(path: Path, state: Path) -> Live:
    with TemporaryDirectory() as folder, zipfile.ZipFile(path) as archive:
        archive.extractall(folder)
        snapshot, setting = Snapshot.load(Path(folder)), orjson.loads(Path(folder, _SETTING).read_bytes())
    props = Props.model_validate(setting["props"] | {"tools": []})
    for written in setting["props"].get("tools", ()):
        found = {key: written.pop(key) for key in _FOUND if written.get("call")}
        props.tools.append(Tool.model_validate(written).model_copy(update=found))
    inventory = Inventory(props.files, named=setting["watched"])
    world = World(snapshot, salt=setting["salt"])
    return Live(world, props, state, lambda toolbox: [McpAttachment(toolbox), inventory], setting["allow_hosts"])


@click.command()
@click.argument("world", type=Path)
@click.option("--state", type=Path, required=True, help="Its `workspace` is the agent's.")
@click.option("--agent-dir", type=Path, required=True)
@click.option("--host", default="127.0.0.1")
@click.option("--proxy-port", type=int, required=True)
@click.option("--direct-port", "direct_ports", type=int, multiple=True)
def main(world: Path, state: Path, agent_dir: Path, host: str, proxy_port: int, direct_ports: Sequence[int]) -> None:
    """Serve until the file `stop` appears, and then write the episode's folder."""
    ended = Event()
    signal.signal(signal.SIGTERM, lambda *_: ended.set())
    os.umask(0)  # The workspace is for the agent's image, which chooses its own user.
    live = _unpack(world, state)
    os.umask(0o022)
    with closing(Interceptor()) as interceptor:
        interceptor.proxy(listen(host, proxy_port), live.network)
        for port in direct_ports:
            interceptor.direct(listen(host, port), live.network)
        hand_over(agent_dir, live.world.environment())
        while not (state / STOP).exists():
            if ended.wait(0.1):
                return
    live.record(state / EPISODE, "harbor", ())
    (state / DONE).touch()
    ended.wait()  # Harbor fetches the folder from a running container.


if __name__ == "__main__":
    main()
