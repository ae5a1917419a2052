"""The queue's side of things: how jobs are run, and one thin module for each."""
