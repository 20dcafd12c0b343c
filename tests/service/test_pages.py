"""Pages in a real browser."""

import hashlib
import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.service.stack import ROOT
from workers.registry import ANALYSES

MARKUP = "<b class='leak'>$x$ & {{7}}</b>"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


def visit(browser, url):
    page, requested, errors = browser.new_page(), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(url)
    return page, requested, errors


def test_the_docs_page_lists_every_analysis_without_the_internet(service, browser):
    page, requested, errors = visit(browser, service.url)
    for kind in ANALYSES:
        page.wait_for_selector(f'[data-path="/v1/analyses/{kind}"]')
    assert all(url.startswith((service.url, "data:")) for url in requested)
    assert errors == []


@pytest.mark.parametrize("kind", ANALYSES)
def test_a_report_is_one_file_and_shows_users_text_as_text(service, browser, kind):
    data = (ROOT / "examples/labelled-lot.csv").read_text().replace("VTH", MARKUP).replace("fail", MARKUP).encode()
    options = {"label": "result"}
    if kind == "apply":
        options["model"] = service.analyse("classifier", data=data, params=options)["id"]
    if kind == "score":
        options["intents"] = f'[["{MARKUP}>=2.9"]]'
    job = service.analyse(kind, data=data, params=options | {"metadata": json.dumps({"lot": MARKUP})})
    url = service.url + job["urls"]["report"]
    page, requested, errors = visit(browser, url)
    assert page.inner_text("h1")
    assert page.inner_text("p").startswith(f"lot: {MARKUP} · data (SHA-256 {hashlib.sha256(data).hexdigest()[:12]}")
    assert page.locator(".leak").count() == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert ([each for each in requested if not each.startswith("data:")], errors) == ([url], [])
