"""What counts as a URL, wherever a vendor takes one."""

from urllib.parse import urlsplit


def is_url(text: str) -> bool:
    """With any scheme, since an app may have its own."""
    try:
        parts = urlsplit(text)
        return bool(parts.scheme) and parts.port != 0 and text.isprintable() and " " not in text
    except ValueError:
        return False


def is_web_url(text: str) -> bool:
    """One that a webhook can be sent to."""
    return is_url(text) and urlsplit(text).scheme in ("http", "https") and bool(urlsplit(text).hostname)
