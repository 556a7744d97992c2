"""Books that tie to Stripe. See docs/stripe.md."""
