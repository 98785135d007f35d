"""Build each story's EPUB from its Markdown, the same bytes every time: `python -m samples.build`."""

import re
from html import escape
from pathlib import Path

from tests.epubs import make_epub

SAMPLES = Path(__file__).parent


def build(story: Path, folder: Path) -> Path:
    """The story opens with `# Title`, and each `## Heading` starts a chapter."""
    heading, text = story.read_text(encoding="utf-8").split("\n\n", 1)
    title = heading.removeprefix("# ")
    chapters = re.split(r"\n\n(?=## )", text.strip())
    bodies = ["\n".join(map(_block, chapter.split("\n\n"))) for chapter in chapters]
    bodies[0] = f"<h1>{escape(title)}</h1>\n{bodies[0]}"
    pages = {f"chapter{number}.xhtml": body for number, body in enumerate(bodies, 1)}
    css = (SAMPLES / "style.css").read_text(encoding="utf-8")
    return make_epub(folder / f"{story.stem}.epub", pages, title=title, css=css)


def _block(markdown: str) -> str:
    if markdown == "* * *":
        return "<hr/>"
    text = re.sub(r"\*(.+?)\*", r"<em>\1</em>", escape(markdown))
    return f"<h2>{text.removeprefix('## ')}</h2>" if text.startswith("## ") else f"<p>{text}</p>"


if __name__ == "__main__":
    for story in sorted(SAMPLES.glob("*.md")):
        print(build(story, SAMPLES))
