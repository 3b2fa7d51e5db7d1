"""The site itself."""

from typing import Any

from ...core import Call
from ..declaration import REST, api
from ..dialect import cloud_id
from ..scopes import KNOWN
from ..times import stamp


@api.get(f"{REST}/serverInfo", id="getServerInfo")
def get_server_info(call: Call) -> dict[str, Any]:
    urls = (
        "baseUrl",
        "displayUrl",
        "displayUrlServicedeskHelpCenter",
        "displayUrlConfluence",
        "displayUrlCSMHelpSeeker",
    )
    return dict.fromkeys(urls, call.base_url) | {
        "version": "1001.0.0-SNAPSHOT",
        "versionNumbers": [1001, 0, 0],
        "deploymentType": "Cloud",
        "buildNumber": 100290,
        "buildDate": "2025-12-01T09:00:00.000+0000",
        "serverTime": stamp(call.now),
        "scmInfo": "5c1d0e7a9b3f42d6a8e0c4b7f19d2e6a3b8c7f50",
        "serverTitle": "Jira",
        "defaultLocale": {"locale": "en_US"},
        "serverTimeZone": "Etc/UTC",
    }


@api.get("/_edge/tenant_info", id="getTenantInfo")
def get_tenant(call: Call) -> dict[str, Any]:
    return {"cloudId": cloud_id(call)}


@api.get("/oauth/token/accessible-resources", id="getAccessibleResources")
def list_sites(call: Call) -> list[dict[str, Any]]:
    """At the gateway, which has let the token in."""
    held = call.token.scopes if call.token else None
    url, name = call.world.real_url("jira"), call.world.manifest.company.handle
    return [{"id": cloud_id(call), "url": url, "name": name, "scopes": sorted(KNOWN if held is None else held)}]
