"""Runs each page's `console` blocks in a scratch folder, and compares the output."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


root = Path(sys.argv[1])
count = 0
for page in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
    text = page.read_text()
    for link, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / link if link else page
        assert linked.exists(), f"{page.name}: no {link}"
        assert not anchor or anchor in anchors(linked), f"{page.name}: no {link}#{anchor}"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for shared in ("examples", "utils"):
            (folder / shared).symlink_to(root / shared)
        for language, block in re.findall(r"```(c|console)\n(.*?)```", text, re.DOTALL):
            if language == "c":
                (folder / "example.c").write_text(block)
                continue
            for command, shown in re.findall(
                r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", block, re.M
            ):
                shell = ["bash", "-eo", "pipefail", "-c", command.replace("\n> ", "\n")]
                printed = subprocess.check_output(shell, cwd=folder, text=True)
                assert printed == shown, f"{page.name}: {command}printed:\n{printed}"
                count += 1
print(count, "commands")
