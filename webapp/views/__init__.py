"""Blueprints. Each view parses the request, calls one feature, and renders."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from webapp.views import dashboard, formatting, security, sockets


def install(app: Flask) -> None:
    security.install(app)
    formatting.install(app)
    sockets.install(app)
    dashboard.install(app)
    for module in iter_modules(__path__):
        if blueprint := getattr(import_module(f"{__name__}.{module.name}"), "bp", None):
            app.register_blueprint(blueprint)
