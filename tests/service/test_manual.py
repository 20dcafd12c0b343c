"""The commands and examples in the docs, run as they are written."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from service.stack.roles import free_port
from tests.service.stack import COMMAND, ROOT, SECRET, environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def shell_blocks(page):
    """Those that use the API. The others install or start things."""
    return [block for block in blocks(page, "sh") if "localhost:8000" in block]


@pytest.fixture
def workplace(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if shell_blocks(page)], ids=lambda page: page.name)
def test_shell_examples_work(service, workplace, page):
    strict = 'set -eo pipefail; curl() { command curl --noproxy "*" -sS --fail-with-body "$@"; }\n'
    script = strict + "".join(shell_blocks(page)).replace("localhost:8000", service.url.removeprefix("http://"))
    variables = environment()
    variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
    ended = subprocess.run(["bash", "-c", script], cwd=workplace, env=variables, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout[-2000:] + ended.stderr
    assert not re.search(r'"status": ?"failed"', ended.stdout)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_examples_work(workplace, page):
    script = "".join(blocks(page, "python"))
    assert subprocess.run([sys.executable, "-c", script], cwd=workplace, env=environment()).returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def lotwise_run(*arguments):
    return subprocess.run([*COMMAND, "run", *arguments], cwd=ROOT, env=environment(), capture_output=True, text=True)


def test_run_starts_a_service_of_its_own():
    ended = lotwise_run("subgroups", "tests/inputs/clean.csv", "--id-column", "serial", "--json")
    assert [group["size"] for group in json.loads(ended.stdout)["groups"]] == [73, 47]


def test_run_saves_a_model_that_it_can_apply(service, tmp_path):
    ended = lotwise_run("subgroups", "tests/inputs/clean.csv", "--url", service.url, "--save", tmp_path)
    assert "verdict: mixed" in ended.stdout
    assert {"report.html", "parts.csv", "lattice.svg"} <= {path.name for path in tmp_path.iterdir()}
    ended = lotwise_run(
        "apply", "tests/inputs/clean.csv", "--url", service.url, "--model-file", tmp_path / "model.json"
    )
    assert "73" in ended.stdout


def test_run_passes_on_the_cause_of_a_refusal(service):
    ended = lotwise_run("subgroups", "tests/inputs/clean.csv", "--url", service.url, "--label=batch")
    assert ended.returncode == 1
    assert "'batch'" in ended.stderr


@pytest.mark.parametrize(("mix", "decision"), [("AB", "HOLD"), ("A", "RELEASE")])
def test_the_plant_example_holds_a_mixed_lot_and_releases_a_pure_one(service, tmp_path, mix, decision):
    header, *lines = (ROOT / "tests/inputs/clean.csv").read_text().splitlines()
    batches = (ROOT / "tests/inputs/batches.csv").read_text().splitlines()[1:]
    kept = [line for line, batch in zip(lines, batches, strict=True) if batch[-1] in mix]
    (tmp_path / "L27.csv").write_text("\n".join([header, *kept]))
    variables = environment(url=service.url, webhook_secret=SECRET)
    command = [sys.executable, ROOT / "examples/plant.py", tmp_path / "L27.csv", f"127.0.0.1:{free_port()}"]
    assert subprocess.run(command, env=variables, capture_output=True, text=True).stdout.startswith(f"{decision} L27")
