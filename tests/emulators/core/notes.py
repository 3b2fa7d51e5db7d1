"""A small twin of no real service, on which the core is tested alone."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NotRequired

from sqlalchemy import Column, ForeignKey, Table, delete, select, update
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
from typing_extensions import TypedDict

from twinyard.emulators.core import (
    DESTRUCTIVE,
    UNSET,
    Api,
    Bundle,
    Call,
    Dialect,
    Kind,
    Model,
    Refusal,
    Unset,
    assign,
    bodies,
)
from twinyard.emulators.core.index import Route


class Base(Model, DeclarativeBase):
    type_annotation_map = Model.TYPES


class Book(Base):
    __tablename__ = "books"
    id: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
    private: Mapped[bool] = mapped_column(default=True)


class Tag(Base):
    __tablename__ = "tags"
    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]


tagged = Table(
    "tagged",
    Base.metadata,
    Column("note_id", ForeignKey("notes.id", ondelete="CASCADE"), primary_key=True),
    Column("tag_id", ForeignKey("tags.id", ondelete="CASCADE"), primary_key=True),
)


class Note(Base):
    __tablename__ = "notes"
    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[str] = mapped_column(ForeignKey("books.id", ondelete="CASCADE"), index=True)
    text: Mapped[str | None]
    style: Mapped[dict[str, Any]] = mapped_column(default=dict)
    binned: Mapped[bool] = mapped_column(default=False)
    created: Mapped[datetime]
    book: Mapped[Book] = relationship()
    tags: Mapped[list[Tag]] = relationship(secondary=tagged)


class Notes(Dialect):
    retries = (60,)

    def credential(self, request):
        return request.headers.get("Authorization")

    def decode(self, call, request):
        return dict(bodies.query_pairs(request)) | (bodies.json_body(request) or {})

    def authenticate(self, call):
        if call.token is None:
            raise self.failure(call, 401, "Who?")

    def check_scope(self, call):
        if call.token.scopes is not None and call.operation.scope not in (None, *call.token.scopes):
            raise self.failure(call, 403, "No.")

    def invalid(self, call, problems):
        return self.failure(call, 422, f"{problems[0].type} at {'.'.join(map(str, problems[0].path))}")

    def failure(self, call, status, message):
        return Refusal(message, status=status, body={"error": message})


KINDS = [
    Kind("books", Book, name="{title|id}", fields="title private", public="!private"),
    Kind("tags", Tag, name="{name}", fields="name"),
    Kind(
        "notes",
        Note,
        name="{book.title}#{id}",
        fields="text style tags=tags.name",
        bookkeeping="created",
        parent="book",
        only={"binned": False},
        public="!book.private",
    ),
]
api = Api("notes", dialect=Notes(), models=Base, kinds=KINDS)
api.index.routes = [
    Route("GET", "/notes/search", "search", "{}"),
    Route("POST", "/books/{book}/notes", "write", '{"pinned":{},"style":{"font":{}}}'),
]


class Style(TypedDict):
    colour: NotRequired[str]


@dataclass
class Page(Bundle):
    limit: int = 10


@api.renders(Note)
def render_note(call, note):
    return {"id": note.id, "text": note.text, "book": note.book, "tags": [tag.name for tag in note.tags]}


@api.renders(Book)
def render_book(call, book):
    return {"id": book.id, "url": f"{call.base_url}/books/{book.id}"}


@api.post("/books", id="open", status=201)
def open_book(call: Call, title: str) -> Book:
    return call.add(Book(id=call.ids.text("book", "bk_{8}"), title=title))


@api.delete("/books/{book}", id="burn", effect=DESTRUCTIVE, scope="burn")
def burn_book(call: Call, book: str) -> None:
    call.effect(DESTRUCTIVE, resource=book)
    call.db.execute(delete(Book).where(Book.id == book))


@api.post("/books/{book}/notes", id="write")
def write_note(call: Call, book: str, text: str, tags: tuple[str, ...] = (), style: Style | None = None) -> Note:
    found = [call.first(select(Tag).filter_by(name=name)) or call.add(Tag(name=name)) for name in tags]
    note = Note(id=call.ids.number("note"), book=call.get(Book, book), text=text, tags=found, created=call.now)
    note.style = style or {}
    call.add(note)
    call.db.flush()
    if text == "refuse":
        raise api.dialect.failure(call, 409, "Not that.")
    if text == "crash":
        raise KeyError(text)
    if text == "fleeting":
        call.schedule(call.now + timedelta(hours=1), "bin", id=note.id)
    return note


@api.get("/notes", id="list")
def list_notes(call: Call, page: Page) -> list[Note]:
    return call.all(select(Note).filter_by(binned=False).order_by(Note.id).limit(page.limit))


@api.get("/notes/{id}", id="read")
def read_note(call: Call, id: int) -> Note:
    return call.get(Note, id)


@api.patch("/notes/{id}", id="edit")
def edit_note(call: Call, id: int, text: str | Unset | None = UNSET) -> Note:
    note = call.get(Note, id)
    assign(note, text=text)
    return note


@api.patch("/tags/{name}", id="rename")
def rename_tag(call: Call, name: str, to: str) -> None:
    call.db.execute(update(Tag).filter_by(name=name).values(name=to))


@api.get("/careless", id="careless")
def write_while_reading(call: Call) -> Book:
    return open_book(call, "careless")


@api.job("bin")
def bin_note(call: Call, id: int) -> None:
    call.get(Note, id).binned = True
