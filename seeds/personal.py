"""Personal data and secrets that are known by their form alone. Every repeat is bounded, or can't be retried."""

import re

_SECRETS = (
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{1,50}-----|\Z)",
    r"(?<![A-Za-z0-9])(?:gh[pousr]_|github_pat_|[sr]k_(?:live|test)_|whsec_|xox[a-z][.-]|xapp-|AT[AC]TT|glpat-|npm_"
    r"|sk-(?=[\w-]{20})|AKIA|ASIA(?=[A-Z0-9]{16})|AIza|SG\.|eyJ)[\w.=-]{7,}[\w=]",
    r"\b(?:pi|seti)_\w{1,60}_secret_\w+",
    r"(?<=hooks\.slack\.com/)[\w/]+",
    r"(?<=://)[^\s/:@]{0,200}:[^\s/@]{1,200}(?=@)",
)
_LABEL = (
    r"(?i:(?:password|passwd|passphrase|secret|token|api[_ -]?key|access[_-]key|signature)[\"'*]{0,2} ?[:=] ?[\"'`]?"
    r"|password is (?=\S{0,40}\d)|\b(?:Bearer|Basic) (?=[\w+/=.-]{16}))"
)
_STREETS = "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr|Court|Ct|Way|Place|Pl|Square|Terrace|Parkway"
_FORMS = {
    "secret": "|".join(_SECRETS),
    "labelled": rf"(?P<label>{_LABEL})[^\s\"'`&<>|]{{6,}}",
    "email": r"(?<![\w.+-])(?!git@)[\w.+-][\w.+'-]{0,63}(?:@|%40)(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}",
    # Ids and times that would pass for one of the forms below, or for a name.
    "id": r"\b(?:[A-Z][A-Z0-9]{1,9}-\d{1,9}\b(?![ .-]\d)|\d{10}\.\d{6}"
    r"|(?:\d{6}:)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})",
    "account": r"\b(?:[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?\d{1,3})?|\d{3}-\d\d-\d{4})\b",
    "card": r"(?<![\w./-])[3-6]\d{3}(?:[ -]?\d){10,12}(?![\w-])",
    "phone": r"(?<![\w+/.-])(?:\+\d(?:[ ().-]{0,2}\d){7,14}|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}"
    r"|0\d{2,4}[ /]\d{3,4} ?\d{3,4}|0\d(?:[ .]\d\d){4})(?![\w-])",
    "street": rf"\b\d{{1,5}}[A-Za-z]? (?:[A-Z0-9][\w'.]{{0,20}} ){{1,3}}(?:{_STREETS})\b"
    r"|\b[A-ZÄÖÜ][\w-]{2,30}(?:straße|strasse|str\.|weg|platz|gasse|allee) \d{1,4}[a-z]?\b",
}
FORMS = re.compile("|".join(f"(?P<{name}>{form})" for name, form in _FORMS.items()))

_RESERVED_DOMAIN = re.compile(r"(?i)([@.]example\.(com|net|org)|\.(example|test|invalid))$")

MENTION = re.compile(r"(?<![\w/.@])@([A-Za-z0-9][\w-]{0,38}+)(?![/(]|\.\w)")

_WHOSE = "first|last|full|given|family|real|display|user|customer|contact|author|buyer|owner|billing|shipping|holder"
_FIELDS = {
    "secret": re.compile(r"secret|passw|token|api_?key|credential|(^|_)(ssn|iban|dob|tax_?id|ip)($|_)|birth"),
    "phone": re.compile(r"phone|mobile|(^|_)(tel|fax)($|_)"),
    "postal_code": re.compile(r"(^|_)(zip|post(al)?)_?code$|(^|_)zip$"),
    "city": re.compile(r"(^|_)(city|town)$"),
    "street": re.compile(r"(^|_)(street|address|line_?[12]|address_?[12])$"),
    "name": re.compile(rf"(^|_)(({_WHOSE})_?(sub)?name|surname)$|^name$"),
}


def held_by(key: str) -> str | None:
    """The sort of personal data that a field of this name holds."""
    snake = re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", key).strip("_").lower()
    return next((sort for sort, form in _FIELDS.items() if form.search(snake)), None)


def is_card(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number) if digit.isdecimal()]
    return sum(sum(divmod(digit * (1 + n % 2), 10)) for n, digit in enumerate(digits)) % 10 == 0


def is_personal(text: str) -> bool:
    """Whether it holds someone's e-mail or street address, or the number of a phone, a card or an account."""
    return any(_is_someones(match.lastgroup, match[0]) for match in FORMS.finditer(text))


def _is_someones(form: str | None, text: str) -> bool:
    if form == "email":
        return not _RESERVED_DOMAIN.search(text)
    return is_card(text) if form == "card" else form in ("account", "phone", "street")
