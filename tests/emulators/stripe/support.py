import pytest
from stripe import StripeError


def refusal(status, action, *arguments, **options):
    """The error object with which the SDK's call is refused."""
    with pytest.raises(StripeError) as raised:
        action(*arguments, **options)
    assert raised.value.http_status == status, raised.value
    return raised.value.error
