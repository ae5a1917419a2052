from tests.support.images import picture
from tests.support.repos import post

KILN = "content/posts/kiln/index.md"
SPANISH = "content/posts/kiln/index.es.md"
ASH = "content/posts/ash/index.md"
FLAT = "content/posts/flat.md"
HUGO = {
    "hugo.yaml": "baseURL: https://pots.example\nlanguages: {en: {}, es: {}}\n",
    ASH: post("Ash", "clay", "![Ash](ash.png) [Kiln](../kiln/index.md) [All](/posts/)", "cover:\n  image: ash.png\n"),
    "content/posts/ash/ash.png": picture("PNG", (800, 400)),
    KILN: post("Kiln", "clay, fire").replace("\n", "\r\n"),
    SPANISH: post("Horno"),
    FLAT: post("Flat"),
}
