"""The pages alone, for a web server of your own. `blog-manager worker` runs the jobs beside it."""

import logging
import sys

from webapp import logs, settings
from webapp.app import create_app
from webapp.errors import Failure
from webapp.installation import owner
from webapp.models import db

APP_FAILED_TO_LOAD = 4  # At this exit code gunicorn stops, rather than trying again.

logs.to_stderr(logging.INFO)
try:
    app = application = create_app()
except Failure as error:
    print(error, file=sys.stderr)
    sys.exit(APP_FAILED_TO_LOAD)

with app.app_context():
    if not owner.has_password():
        print(f"Choose your password at {owner.setup_link(settings.public_url() or '')}", file=sys.stderr)
    db.session.remove()
    db.engine.dispose()  # The server may fork next.
