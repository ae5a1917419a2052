"""Blueprints. Each view parses the request, calls one feature, and renders."""

from flask import Flask

from webapp.views import (
    accounts,
    activity,
    alerts,
    auth,
    backups,
    blogs,
    bulk,
    calendar,
    checks,
    crosspost_images,
    crossposts,
    dashboard,
    deploy_hook,
    digests,
    editor,
    files,
    folders,
    formatting,
    heroes,
    home,
    keys,
    mail,
    media,
    navigation,
    palette,
    post_actions,
    posts,
    publications,
    publish,
    published,
    replace,
    replies,
    rules,
    schedule,
    security,
    sockets,
    syndication,
    tags,
    url_moves,
    webhooks,
    writing,
)

BLUEPRINTS = [
    accounts.bp,
    activity.bp,
    alerts.bp,
    auth.bp,
    backups.bp,
    blogs.bp,
    bulk.bp,
    calendar.bp,
    deploy_hook.bp,
    checks.bp,
    crossposts.bp,
    crosspost_images.bp,
    editor.bp,
    files.bp,
    folders.bp,
    heroes.bp,
    home.bp,
    keys.bp,
    mail.bp,
    media.bp,
    palette.bp,
    post_actions.bp,
    posts.bp,
    publications.bp,
    publish.bp,
    published.bp,
    replace.bp,
    replies.bp,
    rules.bp,
    digests.bp,
    schedule.bp,
    syndication.bp,
    tags.bp,
    webhooks.bp,
    writing.bp,
    url_moves.bp,
]


def install(app: Flask) -> None:
    security.install(app)
    formatting.install(app)
    navigation.install(app)
    sockets.install(app)
    dashboard.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
