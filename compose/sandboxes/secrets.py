"""Telling a vendor's credential, and any other secret, by its name and its shape."""

import re

_SHAPES = {
    "GITHUB_TOKEN": r"gh[pousr]_|github_pat_",
    "STRIPE_API_KEY": r"[sr]k_(live|test)_",
    "STRIPE_WEBHOOK_SECRET": r"whsec_",
    "SLACK_BOT_TOKEN": r"(xoxe\.)?xoxb-",
    "SLACK_USER_TOKEN": r"(xoxe\.)?xox[acep]-",
    "SLACK_APP_TOKEN": r"xapp-",
    "JIRA_API_TOKEN": r"AT[AC]TT",
}
_NAMES = {
    "GITHUB_TOKEN": r"(GITHUB|GH)_(\w+_)?(TOKEN|PAT)",
    "STRIPE_API_KEY": r"STRIPE_((\w+_)?(SECRET|API)_)?KEY|STRIPE_SECRET",
    "SLACK_BOT_TOKEN": r"SLACK_((API|BOT)_)?TOKEN",
    "SLACK_USER_TOKEN": r"SLACK_USER_TOKEN",
    "JIRA_API_TOKEN": r"(JIRA|ATLASSIAN)_((API_)?TOKEN|API_KEY|PAT)",
    "JIRA_EMAIL": r"(JIRA|ATLASSIAN)_(USER|USERNAME|(USER_)?EMAIL)",
}
_OPENING_SHAPES = [shape for variable, shape in _SHAPES.items() if variable != "STRIPE_WEBHOOK_SECRET"]
_OPENS = re.compile(rf"\b({'|'.join(_OPENING_SHAPES)})[\w-]{{4}}|hooks\.slack\.com/services/\w")
_SECRET_NAME = re.compile(
    r"SECRET|PASSW|PASSPHRASE|CREDENTIAL|APIKEY|(^|_)(TOKEN|PASS|PWD|PAT|AUTH|AUTHORIZATION|DSN|COOKIE|SALT)($|_)"
    r"|(^|_)(?<!PROJECT_)(?<!ISSUE_)(?<!EPIC_)KEYS?($|_)"
)
_SECRET_VALUE = re.compile(r"://[^/\s]*@|PRIVATE KEY|\bsk-\w|(password|secret|token|key)=", re.IGNORECASE)
_LONG_WORD = re.compile(r"[A-Za-z0-9+]{24,}")


def stands_for(name: str, value: str) -> str | None:
    """The world's variable that takes this one's place, if it is one of the four vendors' credentials."""
    shaped = (variable for variable, shape in _SHAPES.items() if re.match(shape, value))
    named = (variable for variable, pattern in _NAMES.items() if re.fullmatch(pattern, name.upper()))
    return next(shaped, None) or next(named, None)


def opens_a_vendor(name: str, value: str) -> bool:
    """Whether this may be a real credential. Old tokens have no prefix, and are known by their name and length."""
    if _OPENS.search(value):
        return True
    named = stands_for(name, "") not in (None, "JIRA_EMAIL")
    return named and bool(re.fullmatch(r"[A-Za-z0-9]{20,}", value))


def is_secret(name: str, value: str) -> bool:
    random = any(not word.isalpha() and not word.isdigit() for word in _LONG_WORD.findall(value))
    shaped = _SECRET_VALUE.search(value) or _OPENS.search(value) or (random and not name.upper().endswith("_ID"))
    return bool(value and (shaped or _SECRET_NAME.search(name.upper())))
