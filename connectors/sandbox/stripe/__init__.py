"""A local stand-in for the parts of Stripe's API that are read. See docs/stripe.md."""

from connectors.sandbox.stripe.account import StripeAccount
from connectors.sandbox.stripe.api import StripeApi, key_for

__all__ = ["StripeAccount", "StripeApi", "key_for"]
