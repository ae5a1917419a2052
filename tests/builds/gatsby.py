from tests.builds.sites import ORIGIN, Site, image, text

NODE = """const { createFilePath } = require(`gatsby-source-filesystem`)

exports.onCreateNode = ({ node, getNode, actions }) => {
  if (node.internal.type !== `MarkdownRemark`) return
  const value = createFilePath({ node, getNode })
  actions.createNodeField({ node, value, name: `slug` })
}

exports.createPages = async ({ graphql, actions }) => {
  const { data } = await graphql(`{ posts: allMarkdownRemark%s { nodes { id fields { slug } } } }`)
  const component = require.resolve(`./src/post.js`)
  for (const post of data.posts.nodes) {
    actions.createPage({ path: post.fields.slug, component, context: { id: post.id } })
  }
}
"""
TEMPLATE = """import * as React from "react"
import { graphql } from "gatsby"

export const query = graphql`query ($id: String) {
  site { siteMetadata { siteUrl } }
  post: markdownRemark(id: { eq: $id }) { html frontmatter { title featuredImage { publicURL } } }
}`

export const Head = ({ location, data: { site, post: { frontmatter } } }) => {
  const whole = path => new URL(path, site.siteMetadata.siteUrl).href
  return <>
    <title>{`${frontmatter.title} | Pots`}</title>
    <link rel="canonical" href={whole(location.pathname)} />
    {frontmatter.featuredImage && <meta property="og:image" content={whole(frontmatter.featuredImage.publicURL)} />}
  </>
}

export default function Post({ data: { post } }) {
  return <main><article className="post">
    <h1>{post.frontmatter.title}</h1>
    <div className="body" dangerouslySetInnerHTML={{ __html: post.html }} />
  </article></main>
}
"""
HOME = """import * as React from "react"
import { graphql, Link } from "gatsby"

export const query = graphql`{ pages: allSitePage { nodes { path } } }`

export default function Home({ data: { pages } }) {
  return <main>{pages.nodes.map(({ path }) => <Link key={path} to={path}>{path}</Link>)}</main>
}
"""
# Without an adapter, Gatsby downloads the list of those that it might choose from.
CONFIG = """module.exports = {
  adapter: { name: `none`, adapt() {} },
  siteMetadata: { siteUrl: `%s/` },
  %s
  plugins: [
    { resolve: `gatsby-source-filesystem`, options: { %s } },
    {
      resolve: `gatsby-transformer-remark`,
      options: { plugins: [{ resolve: `gatsby-remark-copy-linked-files`, options: { ignoreFileExtensions: [] } }] },
    },
  ],
}
"""
SHARED = {
    "package.json": '{"name": "pots", "dependencies": {"gatsby": "^5"}}',
    "src/post.js": TEMPLATE,
    "src/pages/index.js": HOME,
}

STARTER = Site(
    "gatsby",
    "starter",
    "gatsby build --no-uglify",
    SHARED
    | {
        "gatsby-config.js": CONFIG % (ORIGIN, "", "name: `blog`, path: `${__dirname}/content/blog`"),
        "gatsby-node.js": NODE % "",
        "static/pot.png": image("red"),
        "content/blog/kiln/index.md": text(
            "title: Kiln\ndate: '2021-05-04T10:00:00.000Z'\nfeaturedImage: ./cover.png",
            "![red](/pot.png) ![green](./shelf.png)",
            "See [glazes](/glaze/#ash) and [the trip](../2021-07-01-trip/).",
        ),
        "content/blog/kiln/cover.png": image("orange"),
        "content/blog/kiln/shelf.png": image("green"),
        "content/blog/kiln/notes.md": text("title: Notes\ndate: 2021-05-05"),
        "content/blog/glaze.md": text("title: Glaze\ndate: 2021-06-01\nslug: unread", "## Ash", "[Kilns](../kiln/)"),
        "content/blog/2021-07-01-trip/index.md": text("title: Trip\ndate: 2021-07-01"),
        "content/blog/lids/README.md": text("title: Lids\ndate: 2021-06-05"),
        "content/blog/fr/four.md": text("title: Four\ndate: 2021-08-02"),
        "content/blog/glaze.de.md": text("title: Glasur\ndate: 2021-08-03"),
        "content/blog/kiln/index.de.md": text("title: Ofen\ndate: 2021-08-04"),
    },
    {ORIGIN: "public"},
    posts=8,
    covers={"content/blog/kiln/index.md": "orange"},
)

BELOW_A_PATH = Site(
    "gatsby",
    "below-a-path",
    "gatsby build --no-uglify --prefix-paths",
    SHARED
    | {
        "gatsby-config.js": CONFIG
        % (
            ORIGIN,
            "pathPrefix: `/studio`, trailingSlash: `never`,",
            "path: `${__dirname}/content`, ignore: [`**/private/*`, `**/*.old.md`]",
        ),
        "gatsby-node.js": NODE % "(filter: { frontmatter: { draft: { ne: true } } })",
        "static/pot.png": image("red"),
        "content/posts/Wood Firing/index.md": text(
            "title: Wood firing\ndate: 2021-05-04\nfeaturedImage: ../../images/cover.png",
            "![red](/studio/pot.png) ![green](shelf.png) ![blue](../../images/jug.png)",
            "See [glazes](/posts/Grüße#ash) and take [the chart](chart.txt).",
        ),
        "content/posts/Wood Firing/shelf.png": image("green"),
        "content/posts/Wood Firing/chart.txt": "Cone 6",
        "content/images/cover.png": image("orange"),
        "content/images/jug.png": image("blue"),
        "content/posts/Grüße.md": text("title: Grüße\ndate: 2021-06-01", "## Ash", "[Cones](2021/cone-6.5)"),
        "content/posts/益子.markdown": text("title: 益子の旅\ndate: 2021-07-01"),
        "content/posts/2021/cone-6.5.md": text("title: Cones\ndate: 2021-08-01"),
        "content/posts/draft.md": text("title: Draft\ndate: 2021-09-01\ndraft: true"),
        "content/posts/kiln.old.md": text("title: Old\ndate: 2021-09-02"),
        "content/posts/private/diary.md": text("title: Diary\ndate: 2021-09-03"),
        "content/posts/private/2020/diary.md": text("title: Earlier\ndate: 2020-09-03"),
    },
    {f"{ORIGIN}/studio": "public"},
    posts=4,
    covers={"content/posts/Wood Firing/index.md": "orange"},
    unknown_links=("the chart",),
)

SITES = [STARTER, BELOW_A_PATH]
