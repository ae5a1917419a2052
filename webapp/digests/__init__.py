"""Making digests, by hand, by date or by a rule. `webapp.crossposting` sends them, as it does any mail."""
