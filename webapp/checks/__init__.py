"""Faults that can be found before readers see them, from the index and the list of the repository's files."""
