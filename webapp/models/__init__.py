"""The tables. All are imported here, because relationships and broadcasts refer to them by name."""

from webapp.models.account import Account
from webapp.models.alert import PendingAlert, SentAlert
from webapp.models.autosave import Autosave, PastedImage, PostFields
from webapp.models.base import db, now
from webapp.models.blog import Blog
from webapp.models.build import Build, BuildState
from webapp.models.checkup import Checkup, Finding, IgnoredFinding
from webapp.models.commit import Commit
from webapp.models.crosspost import Crosspost
from webapp.models.deleted_post import DeletedPost
from webapp.models.digest import DigestRule
from webapp.models.hero import HeroUpload
from webapp.models.job import Job, JobState
from webapp.models.known_post import KnownPost, LoginHistory
from webapp.models.left_out import LeftOutFile
from webapp.models.live_page import LivePage
from webapp.models.login import Login, LoginAttempt
from webapp.models.media import MediaFile
from webapp.models.outside_link import LinkWatch, OutsideLink
from webapp.models.post import Post, PostKey, PostTerm, PostText
from webapp.models.post_image import PostImages
from webapp.models.publication import Publication
from webapp.models.rule import Candidate, Rule
from webapp.models.setting import Setting
from webapp.models.site_visit import SiteFile, SiteVisit
from webapp.models.syndication import HandShare, LinkBack
from webapp.models.webhook import NewsWatch, PostNews, Webhook, WebhookDelivery

__all__ = [
    "Account",
    "Autosave",
    "Blog",
    "Build",
    "BuildState",
    "Candidate",
    "Checkup",
    "Commit",
    "Crosspost",
    "DeletedPost",
    "DigestRule",
    "Finding",
    "HandShare",
    "HeroUpload",
    "IgnoredFinding",
    "Job",
    "JobState",
    "KnownPost",
    "LeftOutFile",
    "LinkBack",
    "LinkWatch",
    "LivePage",
    "Login",
    "LoginAttempt",
    "LoginHistory",
    "MediaFile",
    "NewsWatch",
    "OutsideLink",
    "PastedImage",
    "PendingAlert",
    "Post",
    "PostFields",
    "PostImages",
    "PostKey",
    "PostNews",
    "PostTerm",
    "PostText",
    "Publication",
    "Rule",
    "SentAlert",
    "Setting",
    "SiteFile",
    "SiteVisit",
    "Webhook",
    "WebhookDelivery",
    "db",
    "now",
]
