import csv
import hashlib
import io
import json

import pandas as pd
import pytest

from tests.service.stack import CLEAN_LOT, ROOT

INPUTS = ROOT / "tests/inputs"
FRAME = pd.read_csv(io.BytesIO(CLEAN_LOT), dtype={"serial": str})
RECORDS = FRAME.to_dict("records")
FORMS = {
    "body": {"data": CLEAN_LOT, "params": {"id_column": "serial"}},
    "multipart": {"files": {"file": ("lot.csv", CLEAN_LOT)}, "data": {"options": '{"id_column": "serial"}'}},
    "records": {"json": {"data": RECORDS, "options": {"id_column": "serial"}}},
    "rows": {"json": {"data": {"columns": list(FRAME), "rows": FRAME.to_numpy().tolist()}}},
    "json file": {"json": RECORDS},
}


def selected_by(rule):
    text = " or ".join(" and ".join(f"{c['column']} {c['op']} {c['value']}" for c in each) for each in rule)
    return set(FRAME.query(text).serial)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_two_batches_and_rules_that_select_them(service, form):
    job = service.analyse(**FORMS[form])
    parts = service.items(job, "parts")
    batches = pd.read_csv(INPUTS / "batches.csv", dtype=str).groupby("batch").serial.agg(set)
    assert job["result"]["verdict"] == "mixed"
    assert [group["size"] for group in job["result"]["groups"]] == [73, 47]
    for group, batch in zip(job["result"]["groups"], batches, strict=True):
        assert selected_by(group["rule"]) == {part["id"] for part in parts if part["group"] == group["name"]} == batch


@pytest.mark.parametrize("name", ["spreadsheet-de.csv", "limit-rows.csv", "prober.txt", "long-with-retest.csv"])
def test_the_lot_gives_the_same_groups_however_it_was_saved(service, lot_job, name):
    def groups(job):
        return {part["id"]: part["group"] for part in service.items(job, "parts") if part["status"] == "grouped"}

    assert groups(service.analyse(data=(INPUTS / name).read_bytes())) == groups(lot_job)


def test_a_submission_is_accepted_and_then_polled(service):
    response = service.post("/v1/analyses/subgroups", data=CLEAN_LOT, params={"metadata": '{"lot": "L27"}'})
    assert (response.status_code, response.json()["status"]) == (202, "queued")
    job = service.get(response.headers["Location"], headers={"Prefer": "wait=60"}).json()
    assert (job["status"], job["progress"], job["metadata"]) == ("succeeded", 1, {"lot": "L27"})
    assert job["expires_at"] > job["completed_at"]
    assert service.get(job["urls"]["result"]).json() == job["result"]


def test_pages_ndjson_and_csv_hold_the_same_items(service, lot_job):
    url, paged, token = lot_job["urls"]["parts"], [], ""
    while token is not None:
        page = service.get(url, params={"page_size": 50, "page_token": token}).json()
        paged, token = paged + page["items"], page["next_page_token"]
    rows = list(csv.DictReader(io.StringIO(service.get(url, headers={"Accept": "text/csv"}).text)))
    assert paged == service.items(lot_job, "parts")
    assert [row["id"] for row in rows] == [part["id"] for part in paged] == list(FRAME.serial)


def test_a_page_may_span_stored_chunks(service):
    job = service.analyse("concepts", json={"transactions": [[i for i in range(17) if i != row] for row in range(17)]})
    page = service.get(job["urls"]["concepts"], params={"page_size": 9999, "page_token": 30_000}).json()
    assert page["total"] == 2**17 - 1
    assert page["items"] == service.items(job, "concepts")[30_000:39_999]


def test_the_record_says_what_was_analysed_and_how(service, lot_job):
    record = service.get(lot_job["urls"]["record"]).json()
    assert record["input"]["files"][0]["sha256"] == hashlib.sha256(CLEAN_LOT).hexdigest()
    assert [column["role"] for column in record["columns"]] == ["id", "context", "test", "test", "test", "test"]
    assert (record["seed"], record["options"]["time_limit"], record["result"]) == (0, 3600, lot_job["result"])
    assert record["completed_at"] == lot_job["completed_at"]


def test_a_model_places_new_parts_by_job_id_or_as_exported(service, lot_job):
    for model in (lot_job["id"], service.get(lot_job["urls"]["model"]).json()):
        job = service.analyse("apply", json={"data": RECORDS[:9], "options": {"model": model}})
        groups = [part["group"] for part in service.items(job, "parts")]
        assert groups == [part["group"] for part in service.items(lot_job, "parts")[:9]]


def test_a_dataset_serves_jobs_with_their_own_column_options(service):
    created = service.post("/v1/datasets", data=(INPUTS / "limit-rows.csv").read_bytes())
    dataset = created.json()
    rdson = next(column for column in dataset["columns"] if column["name"] == "RDSON")
    assert (created.status_code, dataset["rows"], rdson["lower"], rdson["upper"]) == (201, 120, None, 0.05)
    assert service.get(created.headers["Location"]).json() == dataset
    job = service.analyse(json={"data": {"dataset": dataset["id"]}, "options": {"ignore": ["VTH"]}})
    assert all("VTH" not in json.dumps(group["rule"]) for group in job["result"]["groups"])
    assert service.get(created.headers["Location"]).json()["expires_at"] >= job["expires_at"]
    assert service.request("DELETE", created.headers["Location"]).status_code == 204
    assert service.get(created.headers["Location"]).status_code == 404


def test_files_are_stacked_and_take_a_table_of_limits(service):
    header, *lines = CLEAN_LOT.splitlines(keepends=True)
    files = [("file", (f"{i}.csv", b"".join([header, *lines[i::2]]))) for i in range(2)]
    dataset = service.post(
        "/v1/datasets", files=[*files, ("limits", ("l.csv", b"test,lower,upper\nVTH,2,3.5\n"))]
    ).json()
    columns = {column["name"]: column for column in dataset["columns"]}
    assert (dataset["rows"], columns["source"]["role"], columns["VTH"]["upper"]) == (120, "context", 3.5)


@pytest.mark.parametrize("use", ["label", "ignore"])
@pytest.mark.parametrize(
    ("name", "label"), [("wine", "cultivar"), ("wdbc", "diagnosis"), ("secom_431", "label"), ("genes_golub", "label")]
)
def test_every_part_of_a_real_table_is_accounted_for(service, reference_data, name, label, use):
    data = (reference_data / "tables" / f"{name}.csv").read_bytes()
    job = service.analyse(data=data, params={use: label})
    parts = service.items(job, "parts")
    assert len(parts) == len(data.splitlines()) - 1
    assert sum(group["size"] for group in job["result"]["groups"]) == sum(p["status"] == "grouped" for p in parts)
