"""Where file links lead."""

from ...core import Answer, Call
from ..declaration import api
from ..dialect import hosted
from ..domain.files import MEDIA_TYPES
from ..models import FileLink


@api.page("GET", "files.stripe.com/links/{id}", id="PageFileLink")
def download(call: Call, id: str) -> Answer:
    link = hosted.locate(call, FileLink, id)
    if link.expired(call.now):
        raise hosted.not_found()
    headers = {"Content-Type": MEDIA_TYPES[link.file.type], "X-Content-Type-Options": "nosniff"}
    return Answer(link.file.content, headers=headers)
