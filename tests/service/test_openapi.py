import importlib
import subprocess
import sys
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.service.stack import CLEAN_LOT, ROOT
from workers.registry import ANALYSES

SCHEMA = schemathesis.openapi.from_path(ROOT / "openapi.yaml")
OPERATIONS = {result.ok().label: result.ok() for result in SCHEMA.get_all_operations()}
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("label", OPERATIONS)
def test_generated_requests_get_documented_answers(service, lot_job, label):
    @given(OPERATIONS[label].as_strategy() | OPERATIONS[label].as_strategy(generation_mode=GenerationMode.NEGATIVE))
    @settings(max_examples=8, suppress_health_check=list(HealthCheck))
    def check(case):
        for part in (case.query, case.body):
            if isinstance(part, dict):
                part.pop("webhook", None)  # the service must not call addresses that the fuzzer invents
        case.call_and_validate(base_url=service.url, checks=CHECKS)

    check()


@pytest.mark.parametrize("kind", ANALYSES)
def test_real_results_are_as_documented(service, lot_job, kind):
    options = {"apply": {"model": lot_job["id"]}, "score": {"intents": '[["VTH>=2.9"]]'}}.get(kind, {})
    data = (ROOT / "examples/labelled-lot.csv").read_bytes()
    response = service.post(
        f"/v1/analyses/{kind}", data=data, params={"label": "result"} | options, headers={"Prefer": "wait=60"}
    )
    OPERATIONS[f"POST /v1/analyses/{kind}"].validate_response(response)
    assert response.json()["status"] == "succeeded"
    for url in response.json()["urls"].values():
        answer = service.get(url)
        assert answer.status_code == 200
        if "/files/" not in url:
            OPERATIONS[f"GET {url.replace(response.json()['id'], '{job_id}')}"].validate_response(answer)


def test_a_generated_client_uploads_analyses_polls_and_pages(service, tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    generator = [Path(sys.executable).with_name("openapi-python-client"), "generate", "--fail-on-warning"]
    options = ["--meta=none", "--config=config.yaml", "--output-path=made", f"--path={ROOT / 'openapi.yaml'}"]
    subprocess.run([*generator, *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    made, models = importlib.import_module("made"), importlib.import_module("made.models")

    with made.Client(service.url, raise_on_unexpected_status=True) as client:

        def call(operation, *path, **arguments):
            return importlib.import_module(f"made.api.{operation}").sync(*path, client=client, **arguments)

        dataset = call("datasets.create_dataset", body=made.types.File(CLEAN_LOT))
        body = models.SubmitSubgroupsJsonBody(data=models.DataReference(dataset.id))
        job = call("jobs.get_job", call("analyses.submit_subgroups", body=body).id, prefer="wait=60")
        assert [group.size for group in job.result.groups] == [73, 47]
        first = call("results.list_parts", job.id)
        second = call("results.list_parts", job.id, page_token=first.next_page_token)
        assert [part.row for part in first.items + second.items] == list(range(120))
