"""Making the Flask app."""

from pathlib import Path

from flask import Flask

from webapp import settings
from webapp.installation import seal
from webapp.models import schema

TOP = Path(__file__).resolve().parent.parent


def create_core() -> Flask:
    """Return an app with the database and nothing else, which is all that commands and workers need."""
    app = Flask(__name__, template_folder=TOP / "templates", static_folder=TOP / "static")
    app.config["SECRET_KEY"] = settings.secret_key()
    schema.connect(app, before_migrating=_back_up)
    with app.app_context():
        if seal.is_broken():
            from webapp.automation import restored  # It is slow to import, and seldom needed.

            restored.check_and_reseal()
    return app


def create_app() -> Flask:
    """Return the app with its pages."""
    from webapp import views  # Commands start faster without them.

    app = create_core()
    views.install(app)
    return app


def _back_up(version: str) -> None:
    from webapp.installation import kept_backups  # Seldom needed.

    kept_backups.take_before_upgrade(version)
