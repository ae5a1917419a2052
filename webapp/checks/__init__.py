"""Faults that can be found before readers see them, and the fixes for those that are in links."""
