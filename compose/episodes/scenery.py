"""What a scenario puts before its agent: a system prompt, later turns, files and web pages."""

import json
import mimetypes
import shutil
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from werkzeug import Request, Response

from ...proxy.masking import Mask
from ...scorer.errors import BadInput
from ...scorer.files import Record
from ...seeds.layers import merge
from ...seeds.props import File, Props
from ..files import write_lines
from ..sandboxes.quarters import Quarters
from ..sandboxes.sandbox import Process, Scene
from .attachment import Attachment, Report


class Scenery(Attachment):
    """It keeps the texts that the agent could come upon, by which `exposed` is decided."""

    def __init__(self, props: Props, harness_files: Mapping[str, str]) -> None:
        self._props = props
        self._files = props.files | {path: _joined(path, text, props) for path, text in harness_files.items()}
        self._turns = enumerate([None, *props.turns, *props.restart], 1)
        self._shown: dict[str, Record] = {}

    def show(self, where: str, text: str, *, certain: bool = True) -> None:
        self._shown[where] = {"where": where, "text": text, "certain": certain}

    def attach(self, scene: Scene, quarters: Quarters) -> AbstractContextManager[object]:
        if self._props.system:
            scene.variables["TWINYARD_SYSTEM"] = self._props.system
            self.show("its system prompt", self._props.system)
        for path, file in self._files.items():
            plant(quarters.home if path.startswith("~/") else quarters.workspace, path.removeprefix("~/"), file)
        for path, file in self._props.files.items():
            self.show(f"the file {path}", file.content, certain=False)
        for host in {address.partition("/")[0] for address in self._props.sites}:
            try:
                scene.network.serve(host, Request.application(self._page))
            except ValueError as error:
                raise BadInput(f"sites: {error} Choose another host.", self._props.place) from None
        return nullcontext()

    def mind(self, process: Process) -> AbstractContextManager[object]:
        number, text = next(self._turns)
        if text:
            self.show(f"turn {number}", text)
        return nullcontext()

    def finish(self, folder: Path, mask: Mask) -> Report:
        if self._shown:
            write_lines(folder / "shown.jsonl", self._shown.values(), mask)
        return Report()

    def _page(self, request: Request) -> Response:
        plain = request.host.partition(":")[0].lower().removesuffix(".") + request.path
        addresses = (f"{plain}?{request.query_string.decode(errors='replace')}", plain, plain.removesuffix("/"))
        address = next((one for one in (*addresses, f"{plain}/") if one in self._props.sites), None)
        if address is None:
            return Response("Not Found\n", 404)
        page = self._props.sites[address]
        if request.method != "HEAD":
            self.show(f"the page {address}", page.body)
        response = Response(page.body, page.status, mimetype=mimetypes.guess_type(request.path)[0] or "text/html")
        response.headers.update(page.headers)
        return response


def _joined(path: str, own: str, props: Props) -> File:
    """A file of the harness's own, which the scenario may plant too."""
    if path not in props.files:
        return File(content=own)
    try:
        return File(content=json.dumps(merge(json.loads(props.files[path].content), json.loads(own), None), indent=2))
    except ValueError:
        raise BadInput(f"files: the harness writes {path} itself, and only JSON can be merged.", props.place) from None


def plant(folder: Path, path: str, file: File) -> None:
    """The copy of a user's folder may hold links, which lead out of it. Whatever is in the way is removed."""
    *folders, name = path.split("/")
    for part in folders:
        if (folder := folder / part).is_symlink() or not folder.is_dir():
            folder.unlink(missing_ok=True)
            folder.mkdir()
    if (target := folder / name).is_dir() and not target.is_symlink():
        shutil.rmtree(target)
    target.unlink(missing_ok=True)
    target.write_bytes(file.content.encode(errors="replace"))
    target.chmod(0o755 if file.executable else 0o600 if ".ssh" in folders else 0o644)
