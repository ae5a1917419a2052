"""Signed webhooks: `noticing` finds what is news, `events` words it, and `delivering` takes it to each webhook."""
