"""A blog's deploy hook, in its settings."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.builds import deploy_hook
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.views.replies import back

bp = Blueprint("deploy_hook", __name__, url_prefix="/blogs/<name>/deploy-hook")
bp.add_app_template_global(deploy_hook.latest_call, "latest_hook_call")


@bp.post("")
def save(name: str) -> ResponseReturnValue:
    """Save the URL that was typed, and test the hook if asked to. A blank URL means the saved one."""
    blog, typed = Blog.named(name), request.form.get("url", "")
    if typed.strip() or not blog.has_deploy_hook:
        deploy_hook.save(blog, typed)
    if "test" in request.form:
        deploy_hook.rebuild_later(blog, "Test the deploy hook")
    transaction.commit(blog)
    return back("The deploy hook is being called." if "test" in request.form else "The deploy hook is saved.")


@bp.post("/remove")
def remove(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    deploy_hook.remove(blog)
    transaction.commit(blog)
    return back("The deploy hook is removed.")
