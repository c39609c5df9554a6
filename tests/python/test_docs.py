"""The manual against the library."""

import re
import runpy

from interpreter import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def test_the_op_reference_is_up_to_date() -> None:
    generator = runpy.run_path(str(REPOSITORY / "docs" / "op_reference.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["text"]()


def test_every_c_name_in_the_manual_is_in_a_header() -> None:
    headers = "".join(path.read_text() for path in (REPOSITORY / "include" / "nd4j").glob("*.h"))
    targets = {"nd4j_jar", "nd4j_cuda_jar", "nd4j_maven"}
    declared = set(re.findall(r"nd4j_\w+", headers)) | targets
    named = {name for page in PAGES for name in re.findall(r"`(nd4j_\w+)[`(]", page.read_text())}
    assert len(named) > 50
    assert named - declared == set()


def test_every_link_reaches_a_file_and_a_heading() -> None:
    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "x", page.read_text(), flags=re.DOTALL)
        for link, path, anchor in re.findall(r"\]\((([^):#]*)#?([^):]*))\)", prose):
            target = page.parent / path if path else page
            headings = (
                re.findall(r"(?m)^#+ (.*)", target.read_text())
                if target.is_file() and anchor
                else []
            )
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            if not target.exists() or (anchor and anchor not in slugs):
                broken.append(f"{page.name}: {link}")
    assert broken == []
