"""Importing these modules subscribes them to the events and chores in `webapp.events`."""

import webapp.automation.listeners
import webapp.blogs.chores
import webapp.editing.listeners
import webapp.syndication.listeners  # noqa: F401
