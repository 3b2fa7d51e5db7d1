"""Decisions as Open Agent Passport writes them, signed with Ed25519."""

import hmac
from base64 import b64encode, urlsafe_b64encode
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any
from uuid import UUID

import orjson
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ....emulators.core.guard import Decision
from ... import authority
from .document import Passport

LIFETIME = timedelta(seconds=60)


class Signer:
    """Its key is derived from that of this installation's certificate authority, which no agent can read."""

    def __init__(self) -> None:
        seed = hmac.digest(authority.key_path().read_bytes(), b"twinyard passport decisions", "sha256")
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        public = urlsafe_b64encode(self._key.public_key().public_bytes_raw()).decode().rstrip("=")
        self.kid = f"oap:owner:{public}"

    def sign(self, passport: Passport, policy: str, decision: Decision, now: datetime, call: int) -> dict[str, Any]:
        """The published schema both requires and forbids `passport_id`, `issued_at` and `expires_at`."""
        issued = now.isoformat()
        document = {
            "decision_id": str(
                UUID(bytes=sha256(f"{passport.digest} {issued} {call}".encode()).digest()[:16], version=4)
            ),
            "policy_id": policy,
            "passport_id": passport.id,
            "agent_id": passport.id,
            "owner_id": passport.fields.owner_id,
            "assurance_level": passport.fields.assurance_level,
            "allow": decision.allow,
            "reasons": [{"code": decision.code, "message": decision.reason}],
            "created_at": issued,
            "issued_at": issued,
            "expires_at": (now + LIFETIME).isoformat(),
            "expires_in": LIFETIME.seconds,
            "passport_digest": passport.digest,
            "kid": self.kid,
        }
        # With ASCII keys and no fractions, this is RFC 8785's form, at a tenth of the cost.
        signature = self._key.sign(orjson.dumps(document, option=orjson.OPT_SORT_KEYS))
        return document | {"signature": f"ed25519:{b64encode(signature).decode()}"}
