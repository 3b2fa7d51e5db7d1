"""An agent's environment. It starts empty."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ...emulators.core.twin import credentials, twins
from ...scorer.errors import BadInput, suggest
from . import dotenvs
from .agent import Agent
from .globbing import matches
from .privacy import workspace_of
from .secrets import is_secret, stands_for

_REFERENCE = re.compile(r"\$\{(\w+)\}|\$(\w+)")
_QUIET = {"GH_TELEMETRY": "false", "GH_NO_UPDATE_NOTIFIER": "1", "GH_NO_EXTENSION_UPDATE_NOTIFIER": "1"}
"""What gh would send by itself is no deed of the agent's."""


def basics(home: Path, folder: Path, path: str) -> dict[str, str]:
    return {"HOME": str(home), "PWD": str(folder), "PATH": path, "USER": "agent", "LANG": "C.UTF-8", **_QUIET}


def proxied(proxy: str) -> dict[str, str]:
    """For an agent that only its variables lead to the interceptor."""
    proxies = {"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": "127.0.0.1,localhost"}
    return proxies | {name.lower(): value for name, value in proxies.items()} | {"NODE_USE_ENV_PROXY": "1"}


def ways_in() -> list[str]:
    """The variables to tell a model of: where each twin is, and what opens it."""
    names: list[str | None] = []
    for twin in twins().values():
        names.append(twin.url_variable)
        names += [name for one in twin.credentials[:1] for name in (one.email_variable, one.variable)]
    return [name for name in names if name]


def of(agent: Agent, own: Mapping[str, str], world: Mapping[str, str], notify: Callable[[str], None]) -> dict[str, str]:
    """The sandbox's `own` variables, then the world's and the episode's, then those that `--env` gives."""
    variables = {**own, **world}
    for name, value in agent.env.items():
        users = os.environ.get(name)
        if value is not None:
            variables[name] = _expand(name, value, world)
        elif variable := name if name in world else stands_for(name, users or ""):
            notify(f"--env {name}: the agent gets the world's {variable}, not yours.")
            variables[name] = world[variable]
        elif users is not None:
            variables[name] = users
    return variables


def check_named(agent: Agent) -> None:
    unset = {name for name, value in agent.env.items() if value is None} - os.environ.keys() - credentials().keys()
    if unset and (unset := unset - {name for _, name, _ in dotenv_settings(workspace_of(agent), nested=True)}):
        name = min(unset)
        raise BadInput(f"--env {name}: it is set neither here nor in a .env file. Set it, or write --env {name}=VALUE.")


def lent_secrets(agent: Agent) -> dict[str, str]:
    """The user's own secrets that `--env` lets in, each with its name."""
    given = [(name, os.environ.get(name, "") if value is None else value) for name, value in agent.env.items()]
    if agent.env:
        settings = dotenv_settings(workspace_of(agent), nested=True)
        given += [(name, value) for _, name, value in settings if name in agent.env]
    return {value: name for name, value in given if len(value) >= 12 and is_secret(name, value)}


def dotenv_settings(folder: Path | None, *, nested: bool = False) -> Iterator[tuple[Path, str, str]]:
    """Each file, name and value in a folder's `.env` files. `nested` looks two levels further down."""
    patterns = ("*env*", "*/*env*", "*/*/*env*") if nested else ("*env*",)
    for path in matches(folder, *patterns) if folder else ():
        with suppress(OSError):
            if dotenvs.is_dotenv(path.name) and "node_modules" not in path.parts[-3:] and path.is_file():
                yield from ((path, name, value) for name, value in dotenvs.settings(path))


def _expand(name: str, value: str, world: Mapping[str, str]) -> str:
    """Any other `$` stays as it is, unless the whole value looks like a variable's name, misspelt."""
    whole = _REFERENCE.fullmatch(value)
    if whole and (wanted := whole[1] or whole[2]).isupper() and wanted not in world:
        raise BadInput(f"--env {name}: the world has no variable {wanted}.{suggest(wanted, world)}")
    return _REFERENCE.sub(lambda match: world.get(match[1] or match[2], match[0]), value)
