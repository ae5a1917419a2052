"""Repositories: remotes, mirrors, commits and forges. Plain Python, with no Flask, database or Redis."""
