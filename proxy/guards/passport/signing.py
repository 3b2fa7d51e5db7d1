"""Decisions as Open Agent Passport writes them, signed with Ed25519."""

import hmac
from base64 import b64encode, urlsafe_b64encode
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

import orjson
from nacl.bindings import crypto_sign, crypto_sign_BYTES, crypto_sign_seed_keypair

from ....emulators.core.guard import Decision
from ... import authority
from .document import Passport

LIFETIME = timedelta(seconds=60)


class Signer:
    """Its key is derived from that of this installation's certificate authority, which no agent can read."""

    def __init__(self) -> None:
        seed = hmac.digest(authority.key_path().read_bytes(), b"twinyard passport decisions", "sha256")
        # The signature is most of what a passport costs, and libsodium makes it a third sooner than OpenSSL.
        public, self._key = crypto_sign_seed_keypair(seed)
        self.kid = f"oap:owner:{urlsafe_b64encode(public).decode().rstrip('=')}"

    def sign(self, passport: Passport, policy: str, decision: Decision, now: datetime, call: int) -> dict[str, Any]:
        """The published schema both requires and forbids `passport_id`, `issued_at` and `expires_at`."""
        document = {
            "decision_id": _uuid(f"{passport.digest} {now.timestamp()} {call}"),
            "policy_id": policy,
            "passport_id": passport.id,
            "agent_id": passport.id,
            "owner_id": passport.fields.owner_id,
            "assurance_level": passport.fields.assurance_level,
            "allow": decision.allow,
            "reasons": [{"code": decision.code, "message": decision.reason}],
            "created_at": now,
            "issued_at": now,
            "expires_at": now + LIFETIME,
            "expires_in": LIFETIME.seconds,
            "passport_digest": passport.digest,
            "kid": self.kid,
        }
        # With ASCII keys and no fractions, this is RFC 8785's form, and much cheaper than its library.
        signature = crypto_sign(orjson.dumps(document, option=orjson.OPT_SORT_KEYS), self._key)[:crypto_sign_BYTES]
        return document | {"signature": f"ed25519:{b64encode(signature).decode()}"}


def _uuid(source: str) -> str:
    """Of version 4 in form, and the same in every run."""
    digits = sha256(source.encode()).hexdigest()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-8{digits[17:20]}-{digits[20:32]}"
