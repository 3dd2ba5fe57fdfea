"""The pages, and the files that they ask for."""

import gzip
import html
import re
import sys
from importlib.resources import files
from pathlib import Path
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest

import tablier

from support.serving import serving

MARKUP = "<img src=x onerror=alert(1)>"
SPOILED = """
import mimetypes, runpy
for ending in (".js", ".css", ".svg", ".html", ".json"):
    mimetypes.add_type("text/plain", ending)
runpy.run_module("tablier", run_name="__main__")
"""


def crawl(server, start, follows):
    """Return the answer for a page, all that it loads, and the pages that it links to."""
    found, paths = {}, [start]
    for path in paths:
        if path not in found:
            answer = found[path] = server.get(path)
            assert answer.status == 200, path
            links = re.findall(r'(?:href|src|data-steps)="(/[^"#]*)', answer.text)
            paths += filter(follows, map(html.unescape, links))
            modules = re.findall(r'(?:from|import) "(\.[\w./-]+\.js)"', answer.text)
            paths += [urljoin(path, module) for module in modules]
    return found


@pytest.mark.parametrize("name", tablier.names())
def test_every_page_and_diagram_of_a_game_loads(server, name):
    found = crawl(server, f"/new/{name}", lambda path: name in path or "/static/" in path)
    assert {f"/rules/{name}", f"/pictures/{name}/print.svg"} <= found.keys()
    for path, answer in found.items():
        if path.endswith(".svg"):
            assert ElementTree.fromstring(answer.body).tag == "{http://www.w3.org/2000/svg}svg"
        elif path.endswith(".json"):
            assert len(answer.json["steps"]) > 1


def test_the_first_page_weighs_under_300_kb(server):
    paths = crawl(server, "/", lambda path: path.startswith(("/static/", "/pictures/")))
    answers = [server.get(path, **{"Accept-Encoding": "gzip"}) for path in paths]
    assert b"Tablier" in gzip.decompress(answers[0].body)
    assert len(answers) > len(tablier.names())
    assert sum(len(answer.body) for answer in answers) < 300_000


def test_names_and_comments_stay_text(server):
    cookie = server.cookie()
    record = f'[Game "ticgotac"]\n[Seat0 "{MARKUP}"]\n\n{{{MARKUP}}}'
    (match,) = server.imported(record, cookie)
    for path in ("/", "/matches"):
        page = server.get(path, Cookie=cookie).text
        assert html.escape(MARKUP) in page
        assert MARKUP not in page
    frame = match.frame(0)
    assert frame["log"][0]["lines"] == [MARKUP]
    assert "onerror" not in str([frame["table"], frame["pieces"], frame["marks"]])
    assert "onerror" not in server.get(f"{match.path}/picture.svg").text


def test_types_do_not_come_from_the_system(tmp_path):
    types = {
        "/": "text/html",
        "/static/pages/match.js": "text/javascript",
        "/static/css/base.css": "text/css",
        "/static/icon.svg": "image/svg+xml",
        "/pictures/tricala/cover.svg": "image/svg+xml",
    }
    with serving(tmp_path, [sys.executable, "-c", SPOILED]) as server:
        assert {path: server.get(path).headers.get_content_type() for path in types} == types


def test_an_unchanged_file_is_not_sent_again(server):
    tag = server.get("/static/pages/match.js").headers["ETag"]
    assert server.get("/static/pages/match.js", **{"If-None-Match": tag}).status == 304


@pytest.mark.parametrize("package", ["tablier.app", "tablier.server", "tablier.web"])
def test_no_file_names_a_game(package):
    found = Path(str(files(package))).rglob("*")
    sources = [path for path in found if path.is_file() and path.suffix != ".pyc"]
    assert len(sources) > 10
    names = re.compile("|".join(tablier.names()), re.IGNORECASE)
    assert [path.name for path in sources if names.search(path.read_text("utf-8"))] == []
