import random

import pytest

from tests.service.stack import CLEAN_LOT

LOT = {"data": CLEAN_LOT}
ROWS = {"columns": ["a"], "rows": [[1], [2]]}
JSON = {"Content-Type": "application/json"}
REFUSALS = {
    "unknown option": (LOT | {"params": {"sed": 1}}, {"field": "sed"}),
    "option out of range": (LOT | {"params": {"time_limit": 0}}, {"field": "time_limit"}),
    "option of the wrong type": ({"json": {"data": ROWS, "options": {"seed": 1.5}}}, {"field": "seed"}),
    "nested option": ({"json": {"data": ROWS, "options": {"sample": {"size": "x"}}}}, {"field": "sample.size"}),
    "option given twice": ({"json": {"data": ROWS, "options": {"seed": 1}}, "params": {"seed": 2}}, {"field": "seed"}),
    "no such column": (LOT | {"params": {"label": "batch"}}, {"field": "label"}),
    "no data": ({"json": {"options": {}}}, {"field": "data"}),
    "unknown member": ({"json": {"data": ROWS, "option": {}}}, {"field": "option"}),
    "no such dataset": ({"json": {"data": {"dataset": "x"}}}, {"field": "data.dataset"}),
    "unknown part": ({"files": {"upload": ("lot.csv", CLEAN_LOT)}}, {"field": "upload"}),
    "options not JSON": ({"files": {"file": CLEAN_LOT}, "data": {"options": "seed=1"}}, {"field": "options"}),
    "long row": ({"data": b"a,b\n1,2\n3,4,5\n6,7\n"}, {"line": 3}),
    "NaN in JSON": ({"data": b'{"data":\n[{"a": NaN}]}', "headers": JSON}, {"line": 2}),
    "empty file": ({"data": b""}, {}),
    "arbitrary bytes": ({"data": random.Random(0).randbytes(5000)}, {}),
    "webhook that is no URL": (LOT | {"params": {"webhook": "mes01"}}, {"field": "webhook"}),
    "webhook that is not listed": (LOT | {"params": {"webhook": "http://127.0.0.2/"}}, {"field": "webhook"}),
}


def newest_job(service):
    return [job["id"] for job in service.get("/v1/jobs?page_size=1").json()["items"]]


@pytest.mark.parametrize("case", REFUSALS)
def test_a_bad_submission_is_named_and_makes_no_job(service, case):
    arguments, cause = REFUSALS[case]
    before = newest_job(service)
    response = service.post("/v1/analyses/subgroups", **arguments)
    assert (response.status_code, response.headers["Content-Type"]) == (422, "application/problem+json")
    assert response.json()["errors"][0].items() >= cause.items()
    assert newest_job(service) == before


def test_an_upload_past_the_limit_is_refused_even_without_a_length(service):
    response = service.post("/v1/datasets", data=iter([b"1,2\n" * 2**18] * 16 + [b"1,2\n"]))
    assert response.status_code == 413
    assert "16,777,216 bytes" in response.json()["detail"]


@pytest.mark.parametrize("path", ["/v1/jobs/x", "/v1/jobs/x/record", "/v1/datasets/x", "/v1/analyses/x"])
def test_what_does_not_exist_is_a_problem_too(service, path):
    assert service.get(path).json().items() >= {"status": 404, "title": "Not Found"}.items()


@pytest.mark.parametrize("headers", [{"Host": "shop.example"}, {"Origin": "https://shop.example"}, {"Origin": "null"}])
def test_without_keys_a_web_page_cannot_drive_the_service(service, headers):
    assert service.post("/v1/analyses/subgroups", data=CLEAN_LOT, headers=headers).status_code == 403


def test_the_services_own_page_can(service):
    assert service.get("/v1/jobs", headers={"Origin": service.url}).status_code == 200
