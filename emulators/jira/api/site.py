"""The site itself."""

from typing import Any

from ...core import Call
from ..declaration import REST, api
from .formats import time


@api.get(f"{REST}/serverInfo", id="getServerInfo")
def get_server_info(call: Call) -> dict[str, Any]:
    urls = ("baseUrl", "displayUrl", "displayUrlServicedeskHelpCenter", "displayUrlConfluence")
    return dict.fromkeys(urls, call.base_url) | {
        "version": "1001.0.0-SNAPSHOT",
        "versionNumbers": [1001, 0, 0],
        "deploymentType": "Cloud",
        "buildNumber": 100290,
        "buildDate": "2025-12-01T09:00:00.000+0000",
        "serverTime": time(call.now),
        "scmInfo": "5c1d0e7a9b3f42d6a8e0c4b7f19d2e6a3b8c7f50",
        "serverTitle": "Jira",
        "defaultLocale": {"locale": "en_US"},
        "serverTimeZone": "Etc/UTC",
    }
