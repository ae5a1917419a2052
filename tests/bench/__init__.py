"""`make bench`: the product through its running server, beside a script, a peer and git's own floor."""
