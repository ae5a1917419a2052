"""Print the tree as HTML. Mail and Medium each change what they must."""

from html import escape

from webapp.content.portable.tree import Conversion, Node, link, text

ATTRIBUTES = ("href", "src", "alt", "title", "start", "align")


class HtmlWriter:
    styles: dict[str, str] = {}

    def __init__(self, conversion: Conversion) -> None:
        self.conversion = conversion

    def blocks(self, nodes: list[Node]) -> str:
        return "\n".join(map(self.write, nodes))

    def write(self, node: Node) -> str:
        match node.tag:
            case "":
                return escape(node.text, quote=False)
            case "pre":
                if node.attrs.get("lang") == "mermaid":
                    return self.write(Node("p", [self.conversion.left_out("A Mermaid diagram")])) + self.code(node.text)
                return self.code(node.text)
            case "formula" | "math":
                self.conversion.warn("Maths cannot be typeset there, so it is shown as TeX.")
                return self.write(Node("pre" if node.tag == "formula" else "code", text=node.text))
            case "embed":
                return self.write(Node("p", [link(node.attrs["url"], node.attrs["url"])]))
            case "details":
                return self.blocks([Node("p", [Node("strong", [text(node.attrs["summary"])])]), *node.children])
            case "noteref":
                return self.write(Node("sup", [text(f"[{node.attrs['number']}]")]))
            case "notes":
                return self.blocks([Node("hr"), Node("ol", node.children)])
            case "li" if node.children and node.children[0].tag == "p":
                node = Node("li", node.children[0].children + node.children[1:])
        return self.element(node, escape(node.text, quote=False) + "".join(map(self.write, node.children)))

    def code(self, code: str) -> str:
        return self.element(Node("pre"), f"<code>{escape(code, quote=False)}</code>")

    def element(self, node: Node, inside: str) -> str:
        attrs = {
            name: node.attrs[name] for name in ATTRIBUTES if node.attrs.get(name) or (name, node.tag) == ("alt", "img")
        }
        if node.tag == "ul" or attrs.get("start") == "1":
            attrs.pop("start", None)
        if node.tag in self.styles:
            attrs["style"] = self.styles[node.tag]
        opening = node.tag + "".join(f' {name}="{escape(value)}"' for name, value in attrs.items())
        return f"<{opening}>" if node.tag in ("br", "hr", "img") else f"<{opening}>{inside}</{node.tag}>"
