import json
from concurrent.futures import ThreadPoolExecutor

from tests.service.stack import CLEAN_LOT, ENDLESS, eventually


def test_an_idempotency_key_replays_the_first_job_and_refuses_another_body(service):
    def send(seed):
        parts = {"file": ("lot.csv", CLEAN_LOT), "options": (None, json.dumps({"seed": seed}))}
        return service.post("/v1/analyses/subgroups", files=parts, headers={"Idempotency-Key": "L27"})

    with ThreadPoolExecutor(6) as pool:
        assert len({response.json()["id"] for response in pool.map(send, [1] * 6)}) == 1
    assert send(2).json()["errors"][0]["field"] == "Idempotency-Key"


def test_a_cancel_ends_the_job_and_stops_its_kernel(service):
    job = service.submit("concepts", json=ENDLESS)
    service.reaches(job, "running")
    with service.redis() as redis:
        eventually(lambda: redis.keys("lotwise:slots:*"))
        assert service.get(job["urls"]["self"] + "/result").status_code == 409
        assert service.post(job["urls"]["self"] + "/cancel").json()["status"] == "canceled"
        eventually(lambda: not redis.keys("lotwise:slots:*"))
    assert service.get(job["urls"]["self"]).json()["status"] == "canceled"


def test_a_cancel_leaves_an_ended_job_as_it_is(service, lot_job):
    assert service.post(lot_job["urls"]["self"] + "/cancel").json()["status"] == "succeeded"


def test_at_its_time_limit_a_search_returns_what_it_has(service):
    result = service.analyse("concepts", json=ENDLESS, params={"time_limit": 0.3})["result"]
    assert not result["complete"]
    assert result["count"] > 0


def test_long_jobs_wait_for_a_slot_and_do_not_hold_up_small_ones(service):
    long_jobs = [service.submit("concepts", json=ENDLESS) for _ in range(5)]
    eventually(lambda: service.metric('lotwise_backlog_jobs{state="waiting_for_slot"}') == 3)
    assert service.analyse()["result"]["verdict"] == "mixed"
    while long_jobs:
        running = eventually(lambda: service.get("/v1/jobs?status=running").json()["items"])[0]
        service.post(running["urls"]["self"] + "/cancel")
        long_jobs = [job for job in long_jobs if job["id"] != running["id"]]


def test_a_dataset_cannot_be_deleted_under_its_job(service):
    dataset = service.post("/v1/datasets", json=ENDLESS["data"])
    job = service.submit("concepts", json=ENDLESS | {"data": {"dataset": dataset.json()["id"]}})
    assert service.get(dataset.headers["Location"]).json()["expires_at"] is None
    assert service.request("DELETE", dataset.headers["Location"]).status_code == 409
    service.request("DELETE", job["urls"]["self"])
    assert service.request("DELETE", dataset.headers["Location"]).status_code == 204


def test_delete_erases_all_of_a_job(service):
    job = service.analyse()
    assert service.request("DELETE", job["urls"]["self"]).status_code == 204
    assert {service.get(url).status_code for url in job["urls"].values()} == {404}
    with service.redis() as redis:
        assert redis.keys(f"*{job['id']}*") in ([], [f"lotwise:ended:{job['id']}".encode()])


def test_jobs_are_listed_newest_first_by_page_and_filter(service):
    made = [service.analyse("tendency")["id"] for _ in range(3)]
    service.analyse()
    first = service.get("/v1/jobs", params={"kind": "tendency", "page_size": 2}).json()
    second = service.get("/v1/jobs", params={"kind": "tendency", "page_token": first["next_page_token"]}).json()
    assert [job["id"] for job in first["items"] + second["items"]][:3] == made[::-1]


def test_logs_are_json_with_job_ids_and_without_readings(service, lot_job):
    lines = [json.loads(line) for line in service.log.read_text().splitlines() if line.startswith("{")]
    assert any(line["message"] == "job succeeded" and line["job"] == lot_job["id"] for line in lines)
    assert "0.04048" not in service.log.read_text()
    assert service.metric('lotwise_jobs_total{kind="subgroups",status="succeeded"}') >= 1
