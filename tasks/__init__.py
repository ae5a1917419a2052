"""The RQ side: which work each kind of job does, what its errors mean, and the processes that run it."""
