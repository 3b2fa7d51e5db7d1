"""Security advisories and alerts."""

from ...core import Kind
from ..models import Advisory, Alert
from .fields import IN_REPOSITORY

_DISMISSAL = "dismissed_reason=reason dismissed_comment=comment"
_ALERTS = {
    "dependabot": f"{_DISMISSAL} ghsa_id=advisory_id severity",
    "code-scanning": f"{_DISMISSAL} rule message=text severity",
    "secret-scanning": "resolution=reason resolution_comment=comment secret_type=rule secret=text",
}

KINDS = [
    Kind(
        "advisories",
        Advisory,
        name="{ghsa_id}",
        fields=f"ghsa_id {IN_REPOSITORY} cve_id summary description severity state ecosystem package",
        parent="repository",
        public="repository.shared !published_in.private",
    ),
    *(
        Kind(
            f"{type.replace('-', '_')}_alerts",
            Alert,
            name="{repository.full_name} {type} alert {number}",
            fields=f"{IN_REPOSITORY} number state path {fields}",
            bookkeeping="closed_by=closed_by.login",
            parent="repository",
            only={"type": type},
            public="repository.shared",
        )
        for type, fields in _ALERTS.items()
    ),
]
