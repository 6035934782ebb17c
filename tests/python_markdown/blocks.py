"""Holds walecki's reading of MkDocs pages to Python-Markdown's.

Usage: blocks.py WALECKI [PAGES]

Each seeded page nests lists, quotations, admonitions, tabs, definitions and code, and every word
on it is unique. Both programs must give the words in the same order, each in the same blocks.
"""

import random
import re
import subprocess
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path

import markdown

EXTENSIONS = [
    "admonition",
    "def_list",
    "pymdownx.details",
    "pymdownx.superfences",
    "pymdownx.tabbed",
]
ELEMENTS = {"li": "item", "blockquote": "quote", "dt": "term", "dd": "definition", "pre": "code"}
VOID = {"br", "hr", "img", "input", "link", "meta"}
DEEPEST = 3


def indented(lines: list[str], first: str = "    ", rest: str = "    ") -> list[str]:
    return [((rest if index else first) + line).rstrip() for index, line in enumerate(lines)]


class Page:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.count = 0

    def word(self) -> str:
        self.count += 1
        return f"w{self.count}"

    def paragraph(self) -> list[str]:
        start = self.random.choice(["", "", "*so* ", ":material-bee: "])
        return [start + self.word() for _ in range(self.random.randint(1, 2))]

    def fence(self) -> list[str]:
        inside = [
            [self.word()],
            [f"!!! note {self.word()}", "", f"    {self.word()}"],
            [f'=== "{self.word()}"', "", "    ``` c", f"    {self.word()}", "    ```"],
            [f"- {self.word()}", f":   {self.word()}", ":::"],
        ]
        mark = self.random.choice(["```", "````", "~~~"])
        return [mark + self.random.choice(["", " text"]), *self.random.choice(inside), mark]

    def block(self, kind: str, depth: int) -> list[str]:
        if kind == "code":
            return self.fence()
        if kind == "quote":
            return indented([*self.paragraph(), "", *self.paragraph()], "> ", "> ")
        parts = []
        marker = self.random.choice(["- ", "-   ", "* ", "1. ", "1.  "])
        for _ in range(self.random.randint(1, 2)):
            if kind == "list":
                first = [self.word()]
                more = self.blocks(depth + 1, in_item=True) if self.random.random() < 0.7 else []
                parts += [*indented([*first, "", *more], marker), ""]
            elif kind == "terms":
                parts += [self.word(), *self.random.choice([[], [""]])]
                parts += [*indented([self.word(), "", *self.blocks(depth + 1)], ":   "), ""]
            else:
                mark = "===" if kind == "tabs" else self.random.choice(["!!! note", "??? tip"])
                parts += [f'{mark} "{self.word()}"', "", *indented(self.blocks(depth + 1)), ""]
        return parts

    def blocks(self, depth: int, in_item: bool = False) -> list[str]:
        """A paragraph follows each block, as Python-Markdown would join some neighbours."""
        nested = ["list", "callout", "tabs"] if depth < DEEPEST else []
        # Python-Markdown takes the second paragraph of a definition in an item for code.
        nested += ["terms"] if nested and not in_item else []
        lines = self.paragraph() if self.random.random() < 0.5 else []
        for _ in range(self.random.randint(1, 2)):
            kind = self.random.choice(["code", "quote", *nested])
            lines += ["", *self.block(kind, depth), "", *self.paragraph()]
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip("\n")).split("\n")


class Words(HTMLParser):
    """Each word, with the blocks round it."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.open: list[str | None] = []
        self.words: list[tuple[str, list[str]]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = dict(attrs).get("class") or ""
        kind = ELEMENTS.get(tag)
        if re.search(r"^tabs|^tabbed-set", classes):
            kind = "tabs"
        elif re.search(r"^admonition |callout-|^tip$", classes):
            kind = "callout"
        if tag not in VOID:
            self.open.append(kind)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        blocks = [kind for kind in self.open if kind]
        self.words += [(word, blocks) for word in re.findall(r"w\d+", data)]


def main() -> int:
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 500
    pages = ["\n".join(Page(seed).blocks(0)) + "\n" for seed in range(count)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "docs").mkdir()
        settings = f"markdown_extensions: [{', '.join(EXTENSIONS)}, pymdownx.emoji]"
        (folder / "mkdocs.yml").write_text(settings)
        for seed, page in enumerate(pages):
            (folder / f"docs/p{seed}.md").write_text(f"# Page\n\n{page}")
        subprocess.run([sys.argv[1], "build", name], check=True, capture_output=True)
        built = [(folder / f"site/p{seed}/index.html").read_text() for seed in range(count)]
    differences = []
    for page, html in zip(pages, built, strict=True):
        ours = Words(html[html.index("<article>") : html.index("</article>")]).words
        theirs = Words(markdown.markdown(page, extensions=EXTENSIONS)).words
        if ours != theirs:
            first = next((pair for pair in zip(ours, theirs) if pair[0] != pair[1]), "the count")
            differences.append(f"{page}\nOurs and theirs differ in {first}\n")
    print(*sorted(differences, key=len)[:3], sep="\n")
    print(f"{count - len(differences)} of {count} pages are read as Python-Markdown reads them")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
