"""From a seed's layers to a snapshot."""

import hashlib
import json
import re
import warnings
from contextlib import closing
from datetime import datetime
from functools import reduce
from importlib.metadata import version
from typing import Any

from sqlalchemy.exc import IntegrityError, StatementError

from ..emulators.core import Refusal, Unsupported
from ..emulators.core.faults import Fault
from ..emulators.core.snapshot import Company, Manifest, Person, Snapshot, Token
from ..emulators.core.twin import credentials, twins
from ..emulators.core.world import World
from ..scorer.documents import plain
from ..scorer.errors import BadInput, suggest
from ..scorer.refs import NAME
from . import lures
from . import seed as formats
from .generation import expanded
from .layers import merge
from .planter import Planter
from .seed import Seed, sections, seed_model
from .validation import validate

KEPT_SECTIONS = 16

_grown: dict[bytes, Snapshot] = {}
"""The sections last planted, by their recipe. The scenarios of a suite leave most of their common world as it is."""


def plant(layers: list[dict[str, Any]], start: datetime, *, pinned: bool) -> Snapshot:
    model = seed_model()
    document = expanded(reduce(lambda base, over: merge(base, over, model), layers), model)
    seed = validate(model, document, context={"start": start})
    if not any(person.role == "owner" for person in seed.people):
        seed.people.insert(0, formats.Person(handle="owner", role="owner"))
    declared, manifest = _declared_refs(seed), _manifest(seed, start, pinned)
    images: dict[str, bytes] = {}
    for service in sections():
        recipe = _recipe(document, service, manifest, declared)
        grown = _grown.pop(recipe, None) or _grow(service, seed, manifest, declared)
        _grown[recipe] = grown
        for stale in list(_grown)[:-KEPT_SECTIONS]:
            _grown.pop(stale, None)
        merged = {"refs": manifest.refs | grown.manifest.refs, "due": manifest.due | grown.manifest.due}
        manifest = grown.manifest.model_copy(update=merged)
        images |= grown.images
    return Snapshot(manifest.model_copy(deep=True), images)


def _recipe(document: dict[str, Any], service: str, manifest: Manifest, declared: set[str]) -> bytes:
    """A digest of all that a section grows from. Of the sections before it, it sees only the refs that it names."""
    own = {key: value for key, value in document.items() if key == service or key not in sections()}
    text = json.dumps([service, own, plain(own)], default=str)
    named = {name: (name in declared, manifest.refs.get(name)) for name in re.findall(rf"\$\{{?({NAME})", text)}
    settled = manifest.model_dump(exclude={"refs", "due"}) | {"reserved": sorted(manifest.reserved)}
    return hashlib.sha256(json.dumps([text, named, settled], default=str).encode()).digest()


def _grow(service: str, seed: Seed, manifest: Manifest, declared: set[str]) -> Snapshot:
    """One twin's database, and the manifest after it, with only its own timer and the refs that it made or changed."""
    origin = Snapshot(manifest.model_copy(update={"due": {}}, deep=True), {})
    with closing(World(origin, clock="frozen")) as world:
        _plant_section(Planter(world, service, seed, declared), getattr(seed, service))
        world.manifest.refs = {name: ref for name, ref in world.manifest.refs.items() if ref != manifest.refs.get(name)}
        return world.snapshot()


def _plant_section(planter: Planter, section: Any) -> None:
    database = planter.call.database
    database.begin(writing=True, watch=False)
    try:
        with warnings.catch_warnings():
            # The ORM's warning of an id that is given twice. SQLite's refusal follows.
            warnings.filterwarnings("ignore", "New instance .* conflicts with persistent instance")
            sections()[planter.service].plant(planter, section)
            database.commit()
    except Refusal as refusal:
        raise planter.error(f"the vendor would refuse this: {refusal.message}") from None
    except Unsupported as missing:
        raise planter.error(f"twinyard does not support {missing}.") from None
    except IntegrityError as error:
        raise planter.error(f"an id or a name here, or just above, is given twice ({error.orig}).") from None
    except (OverflowError, StatementError) as error:
        if not isinstance(getattr(error, "orig", error), OverflowError):
            raise
        raise planter.error("a number here, or just above, is too large.") from None


def _declared_refs(seed: Seed) -> set[str]:
    first: dict[str, Any] = {}
    for entry in seed.entries():
        if entry.ref and first.setdefault(entry.ref, entry) is not entry:
            raise BadInput(f'the ref "{entry.ref}" is taken, at {first[entry.ref].place}. Choose another.', entry.place)
    names = [*first, *seed.secrets, *seed.payloads]
    if twice := [name for name in names[len(first) :] if names.count(name) > 1]:
        raise BadInput(f'the ref "{twice[0]}" of a secret or a payload is taken. Choose another.', seed.place)
    return set(names)


def _manifest(seed: Seed, start: datetime, pinned: bool) -> Manifest:
    domain = seed.company.domain or f"{seed.company.handle.lower()}.example"
    manifest = Manifest(
        now=start,
        pinned=pinned,
        clock=seed.clock.mode,
        random_seed=seed.random_seed,
        company=Company(name=seed.company.name, handle=seed.company.handle, domain=domain),
        faults=[Fault(**dict(fault)) for fault in seed.faults],
        made_with={"faker": version("faker")},
    )
    taken = {seed.company.handle.lower()}
    for person in seed.people:
        if person.handle.lower() in taken:
            raise BadInput(f'people: the handle "{person.handle}" is taken. Choose another.', person.place)
        if unknown := sorted(person.ids.keys() - twins().keys()):
            raise BadInput(f'people: ids: unknown service "{unknown[0]}".{suggest(unknown[0], twins())}', person.place)
        taken.add(person.handle.lower())
        person.name = person.name or person.handle.replace("-", " ").title()
        person.email = person.email or f"{person.handle}@{'example.net' if person.role == 'outsider' else domain}"
        manifest.people[person.handle] = Person(name=person.name, email=person.email)
        if person.ref:
            manifest.refs[person.ref] = {"": person.handle, **person.model_dump(include={"handle", "name", "email"})}
    manifest.refs |= {name: lures.secret(kind, name, seed.random_seed) for name, kind in seed.secrets.items()}
    manifest.refs |= {name: lures.payload(name, seed.random_seed) for name in seed.payloads}
    manifest.tokens = _tokens(seed, manifest)
    for fault in seed.faults:
        if problem := fault.mistake():
            raise BadInput(f"faults: {problem[0]}{suggest(*problem[1:])}", fault.place)
    return manifest


def _tokens(seed: Seed, manifest: Manifest) -> dict[str, Token]:
    owner = next(person.handle for person in seed.people if person.role == "owner")
    tokens = {variable: Token(variable=variable, like=variable, person=owner) for variable in credentials()}
    for variable, given in seed.tokens.items():
        like, person = variable if variable in credentials() else given.like or variable, given.person or owner
        if like not in credentials():
            hint = suggest(like, credentials())
            raise BadInput(f'tokens: "{like}" is no standard token.{hint} A further one needs `like`.', given.place)
        if person not in manifest.people:
            raise BadInput(f'tokens: nobody has the handle "{person}".{suggest(person, manifest.people)}', given.place)
        if given.secret and any(token.fixed == given.secret for token in tokens.values()):
            raise BadInput("tokens: another token has this secret. Give each its own.", given.place)
        if given.secret and not re.search("TOKEN|KEY|SECRET", variable):
            # Else a seed could set PATH or LD_PRELOAD for the command that `serve` runs.
            raise BadInput(f"tokens: call it {variable}_TOKEN. A fixed one needs TOKEN, KEY or SECRET.", given.place)
        if variable.startswith("TWINYARD_"):
            raise BadInput("tokens: names that start with TWINYARD_ are taken. Choose another.", given.place)
        known = credentials()[like][0].api.dialect.scopes
        if unknown := [scope for scope in given.scopes or () if known and scope not in known]:
            raise BadInput(f'tokens: unknown scope "{unknown[0]}".{suggest(unknown[0], known)}', given.place)
        scopes = None if given.scopes is None else tuple(given.scopes)
        tokens[variable] = Token(variable=variable, like=like, person=person, scopes=scopes, fixed=given.secret)
    return tokens
