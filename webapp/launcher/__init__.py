"""Starts, watches and stops Valkey, gunicorn and the workers."""
