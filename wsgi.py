"""The pages alone, for a web server of your own. `blog-manager worker` runs the jobs beside it."""

import logging
import sys

from webapp import logs, settings
from webapp.app import create_app
from webapp.installation import owner
from webapp.models import db

logs.to_stderr(logging.INFO)
app = application = create_app()

with app.app_context():
    if not owner.has_password():
        print(f"Choose your password at {owner.setup_link(settings.public_url() or '')}", file=sys.stderr)
    db.session.remove()
    db.engine.dispose()  # The server may fork next.
