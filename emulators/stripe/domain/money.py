"""Currencies, the limits on amounts, and Stripe's fee. Every amount is in its currency's minor unit."""

from fractions import Fraction

from ..errors import InvalidRequest

MAX_AMOUNT = 99_999_999

_ZERO_DECIMAL = "bif clp djf gnf jpy kmf krw mga pyg rwf ugx vnd vuv xaf xof xpf"
_TWO_DECIMAL = """
    usd aed afn all amd ang aoa ars aud awg azn bam bbd bdt bgn bmd bnd bob brl bsd bwp byn bzd cad cdf chf cny cop crc
    cve czk dkk dop dzd egp etb eur fjd fkp gbp gel gip gmd gtq gyd hkd hnl htg huf idr ils inr isk jmd kes kgs khr kyd
    kzt lak lbp lkr lrd lsl mad mdl mkd mmk mnt mop mur mvr mwk mxn myr mzn nad ngn nio nok npr nzd pab pen pgk php pkr
    pln qar ron rsd rub sar sbd scr sek sgd shp sle sos srd std szl thb tjs top try ttd twd tzs uah uyu uzs wst xcd xcg
    yer zar zmw
"""
_THREE_DECIMAL = "bhd jod kwd omr tnd"
_DECIMALS = {
    code: decimals
    for decimals, codes in ((2, _TWO_DECIMAL), (0, _ZERO_DECIMAL), (3, _THREE_DECIMAL))
    for code in codes.split()
}
_SYMBOLS = {"usd": "$", "aud": "$", "cad": "$", "nzd": "$", "eur": "€", "gbp": "£", "jpy": "¥", "krw": "₩", "inr": "₹"}
_MINIMUMS = {
    "aed": 200,
    "bgn": 100,
    "czk": 1500,
    "dkk": 250,
    "gbp": 30,
    "hkd": 400,
    "huf": 17500,
    "mxn": 1000,
    "myr": 200,
    "nok": 300,
    "pln": 200,
    "ron": 200,
    "sek": 300,
    "thb": 1000,
}


def spell(amount: int, currency: str) -> str:
    """`$1,200.50`, or `¥500`."""
    decimals = _DECIMALS[currency]
    whole, part = divmod(amount, 10**decimals)
    return f"{_SYMBOLS.get(currency, '')}{whole:,}" + (f".{part:0{decimals}}" if decimals else "")


def check_currency(currency: str, param: str = "currency") -> None:
    if currency not in _DECIMALS:
        message = f"Invalid currency: {currency}. Stripe currently supports these currencies: {', '.join(_DECIMALS)}"
        raise InvalidRequest(message, param=param)


def check_maximum(amount: int, currency: str, param: str = "amount") -> None:
    check_currency(currency)
    if amount > MAX_AMOUNT:
        message = f"Amount must be no more than {spell(MAX_AMOUNT, currency)} {currency}"
        raise InvalidRequest(message, code="amount_too_large", param=param)


def check_chargeable(amount: int, currency: str) -> None:
    check_maximum(amount, currency)
    if amount < 1:
        raise InvalidRequest(
            "The amount must be greater than or equal to the minimum charge amount allowed for your account and the"
            " currency set (https://docs.stripe.com/currencies#minimum-and-maximum-charge-amounts).  If you want to"
            " save a Payment Method for future use without an immediate payment, use a Setup Intent instead:"
            " https://docs.stripe.com/payments/setup-intents",
            code="parameter_invalid_integer",
            param="amount",
        )
    if amount < minimum(currency):
        message = f"Amount must be at least {spell(minimum(currency), currency)} {currency}"
        raise InvalidRequest(message, code="amount_too_small", param="amount")


def fee(amount: int, currency: str, *, international: bool) -> int:
    """2.9% and 30 cents, and 1.5% more for a card from abroad.

    With no exchange rates, the 30 cents are the same share of each currency's minimum charge as of the dollar's.
    """
    return share(amount, 44 if international else 29, 1000) + minimum(currency) * 30 // 50


def rounded(value: Fraction) -> int:
    """To the nearest minor unit, and a half away from zero."""
    whole = int(abs(value) + Fraction(1, 2))
    return -whole if value < 0 else whole


def share(amount: int, part: int, whole: int) -> int:
    return rounded(Fraction(amount * part, whole))


def dispute_fee(currency: str) -> int:
    """$15, scaled as the 30 cents are."""
    return minimum(currency) * 30


def minimum(currency: str) -> int:
    return _MINIMUMS.get(currency, 50)
