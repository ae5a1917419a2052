"""Hashnode's GraphQL API of 2026. Queries are checked against the part of its schema that a client needs."""

import copy
import re
import secrets
import time
from datetime import UTC, datetime
from functools import cache
from itertools import count

from tests.standins.server import Reply, StandIn, route

NO_PLAN = "Publication does not have an active Pro plan. Upgrade in your dashboard to access this via the API."
SHOWN = "canonicalUrl: String  tags: [Tag!]  seo: SEO"
GIVEN = "title: String  contentMarkdown: String  slug: String  originalArticleURL: String  tags: [PublishPostTagInput!]"
DRAFTED = (
    f"{GIVEN}  settings: CreateDraftSettingsInput  metaTags: MetaTagsInput  coverImageOptions: CoverImageOptionsInput"
)
PAGED = "(first: Int!, after: String)"
SCHEMA = f"""
scalar ObjectId
scalar DateTime
type Query {{ me: MyUser  post(id: ID!): Post  publication(id: ObjectId, host: String): Publication }}
type MyUser {{ publications{PAGED}: PublicationConnection! }}
type Publication {{
  id: ID!  url: String  followersCount: Int
  posts{PAGED}: PostConnection!  drafts{PAGED}: DraftConnection!  scheduledDrafts{PAGED}: DraftConnection!
}}
type Post {{
  id: ID!  title: String!  content: Content!  {SHOWN}  url: String!  publishedAt: DateTime!
  views: Int  reactionCount: Int!  responseCount: Int!  replyCount: Int!
}}
type Draft {{ id: ID!  title: String  content: Content  {SHOWN}  scheduledDate: DateTime }}
type Content {{ markdown: String! }}
type Tag {{ slug: String! }}
type SEO {{ description: String }}
type PageInfo {{ endCursor: String  hasNextPage: Boolean! }}
type Mutation {{
  createDraft(input: CreateDraftInput!): DraftPayload!
  updateDraft(input: UpdateDraftInput!): DraftPayload!
  publishDraft(input: PublishDraftInput!): PostPayload!
  updatePost(input: UpdatePostInput!): PostPayload!
}}
type DraftPayload {{ draft: Draft! }}
type PostPayload {{ post: Post! }}
input CreateDraftInput {{ publicationId: ObjectId!  {DRAFTED} }}
input UpdateDraftInput {{ draftId: ID!  {DRAFTED} }}
input PublishDraftInput {{ draftId: ID! }}
input UpdatePostInput {{ id: ID!  {GIVEN}  metaDescription: String  coverImage: String }}
input PublishPostTagInput {{ slug: String!  name: String }}
input CreateDraftSettingsInput {{ activateNewsletter: Boolean }}
input MetaTagsInput {{ description: String }}
input CoverImageOptionsInput {{ coverImageURL: String }}
""" + "".join(
    f"type {kind}Edge {{ node: {kind}! }}\n"
    f"type {kind}Connection {{ edges: [{kind}Edge!]!  pageInfo: PageInfo!  totalDocuments: Int }}\n"
    for kind in ("Publication", "Post", "Draft")
)


@cache
def schema():
    from graphql import build_schema

    return build_schema(SCHEMA)


class Refusal(Exception):
    def __init__(self, code, message):
        super().__init__(message)
        self.extensions = {"code": code}


def connection(items, most):
    def page(_, first, after=None):
        start = int(after or 0)
        end = start + min(first, most)
        return {
            "edges": [{"node": each} for each in items[start:end]],
            "pageInfo": {"endCursor": str(end), "hasNextPage": end < len(items)},
            "totalDocuments": len(items),
        }

    return page


class Hashnode(StandIn):
    def __init__(self):
        super().__init__()
        self.token = secrets.token_hex(8)
        self.hosts = ["potter.hashnode.dev"]  # Of the user's publications. Only the first has posts.
        self.is_pro = True
        self.role = "OWNER"
        self.stale_for = 0  # The real one's queries are up to 25 seconds behind.
        self.page_size = 50
        self.posts, self.drafts = {}, {}
        self._earlier = []  # When each mutation came, and the posts and drafts before it.
        self._ids = count(1)

    @property
    def settings(self):
        return {"token": self.token, "url": self.url}

    @property
    def copies(self):
        return [*self.posts.values(), *self.drafts.values()]

    @property
    def delivered(self):
        return list(self.posts.values())

    def revoke(self):
        self.token = secrets.token_hex(8)

    def add_draft(self, **given):
        draft = self._change({"id": f"{next(self._ids):024x}", "scheduledDate": None}, given)
        self.drafts[draft["id"]] = draft
        return draft

    def publish(self, draft_id):
        """Publish a draft, as its editor does too. The draft goes, and the post has another id."""
        post_id = f"{next(self._ids):024x}"
        figures = dict.fromkeys(("views", "reactionCount", "responseCount", "replyCount"), 0)
        url, moment = f"https://{self.hosts[0]}/post-{int(post_id, 16)}", datetime.now(UTC).isoformat()
        self.posts[post_id] = self.drafts.pop(draft_id) | figures | {"id": post_id, "url": url, "publishedAt": moment}
        return self.posts[post_id]

    def answer(self, call):
        """Log a query as "QUERY /", so that a fault which is meant for writes passes it over."""
        if call.method == "POST" and not call.json["query"].startswith("mutation"):
            call.method = "QUERY"
        return super().answer(call)

    @route("QUERY", "/")
    def query(self, call):
        return self.graphql(call)

    @route("POST", "/")
    def graphql(self, call):
        from graphql import graphql_sync

        if len(call.body) > 100 * 1024:
            return Reply(413, "request entity too large")
        assert call.headers.get("Content-Type") == "application/json"
        root = {
            "me": self._me,
            "post": self._post,
            "publication": self._publication,
            "createDraft": self._create_draft,
            "updateDraft": self._update_draft,
            "publishDraft": self._publish_draft,
            "updatePost": self._update_post,
        }
        is_known = call.headers.get("Authorization", "").removeprefix("Bearer ") == self.token
        result = graphql_sync(schema(), call.json["query"], root, is_known, call.json["variables"])
        is_invalid = result.errors and not result.errors[0].path
        return Reply(400 if is_invalid else 200, result.formatted)

    def _me(self, info):
        self._admit(info, needs_pro=False)
        return {"publications": connection([self._describe(host) for host in self.hosts], 100)}

    def _post(self, _, id):
        if id not in self._cached()[0]:
            raise Refusal("NOT_FOUND", "Post not found")
        return self._cached()[0][id]

    def _publication(self, _, id=None, host=None):
        known = [self._describe(each) for each in (*self.hosts, "stranger.hashnode.dev")]
        found = next((each for each in known if id == each["id"] or f"https://{host}" == each["url"]), None)
        if found is None:
            return None
        if not self.is_pro:
            raise Refusal("FORBIDDEN", NO_PLAN)
        posts, drafts = self._cached() if found is known[0] else ({}, {})

        def drafts_that_are(scheduled):
            def page(info, **paging):
                self._admit(info)
                if found is known[-1]:
                    raise Refusal("FORBIDDEN", "You are not a member of this publication.")
                chosen = [each for each in drafts.values() if bool(each["scheduledDate"]) == scheduled]
                return connection(chosen, self.page_size)(info, **paging)

            return page

        listed = [each for each in reversed(posts.values()) if not each.get("isDelisted")]
        return found | {
            "posts": connection(listed, self.page_size),
            "drafts": drafts_that_are(False),
            "scheduledDrafts": drafts_that_are(True),
        }

    def _create_draft(self, info, input):
        self._begin_mutation(info)
        assert input.pop("publicationId") == self._describe(self.hosts[0])["id"]
        return {"draft": self.add_draft(**input)}

    def _update_draft(self, info, input):
        self._begin_mutation(info)
        return {"draft": self._change(self._find(self.drafts, input["draftId"]), input)}

    def _publish_draft(self, info, input):
        self._begin_mutation(info)
        if self.role == "CONTRIBUTOR":
            raise Refusal("FORBIDDEN", "Contributors cannot publish directly.")
        return {"post": self.publish(self._find(self.drafts, input["draftId"])["id"])}

    def _update_post(self, info, input):
        self._begin_mutation(info)
        return {"post": self._change(self._find(self.posts, input["id"]), input)}

    def _change(self, entry, given):
        slugs = [tag["slug"] for tag in given.get("tags", ())]
        if len(slugs) > 15 or not all(re.fullmatch("[a-z0-9-]+", slug) for slug in slugs):
            raise Refusal("BAD_USER_INPUT", "Invalid tags.")
        given = given | given.get("metaTags", {}) | given.get("coverImageOptions", {}) | given.get("settings", {})
        for name, value in given.items():
            match name:
                case "title" | "tags" | "slug" | "activateNewsletter":
                    entry[name] = value
                case "contentMarkdown":
                    entry["content"] = {"markdown": value}
                case "originalArticleURL":
                    entry["canonicalUrl"] = value
                case "description" | "metaDescription":
                    entry["seo"] = {"description": value}
                case "coverImage" | "coverImageURL":
                    entry["cover"] = value
        return entry

    def _admit(self, info, needs_pro=True):
        if not info.context:
            raise Refusal("UNAUTHENTICATED", "You must be logged in.")
        if needs_pro and not self.is_pro:
            raise Refusal("FORBIDDEN", NO_PLAN)

    def _begin_mutation(self, info):
        self._admit(info)
        if self.stale_for:
            self._earlier.append((time.time(), copy.deepcopy((self.posts, self.drafts))))

    def _cached(self):
        """Return the posts and drafts as the oldest answer that the cache may hold has them."""
        recent = (before for at, before in self._earlier if at > time.time() - self.stale_for)
        return next(recent, (self.posts, self.drafts))

    def _describe(self, host):
        return {"id": host.encode().hex()[:24], "url": f"https://{host}", "followersCount": 12}

    def _find(self, entries, entry_id):
        if entry_id not in entries:
            raise Refusal("NOT_FOUND", "Not found")
        return entries[entry_id]


STANDIN = Hashnode
