"""Tests that start, stop and harm a service of their own."""

import signal
import stat
import subprocess
import time
from pathlib import Path

from tests.service.chaos import run_chaos
from tests.service.stack import (
    CLEAN_LOT,
    COMMAND,
    ENDLESS,
    Service,
    environment,
    eventually,
    is_alive,
    receiver,
    send,
)


def refusal(*arguments, **settings):
    ended = subprocess.run([*COMMAND, *arguments], env=environment(**settings), capture_output=True, text=True)
    assert ended.returncode == 1
    return ended.stderr


def test_bad_settings_stop_it_with_the_reason():
    assert "Set LOTWISE_API_KEYS" in refusal("serve", host="0.0.0.0")
    assert "LOTWISE_PORT: port must be a number" in refusal("serve", port="http")
    assert "LOTWISE_API_KEYS" in refusal("serve", api_keys="no-name")
    assert "Set LOTWISE_REDIS_URL" in refusal("worker")


def test_data_survives_a_stop_the_first_keys_and_their_rotation(tmp_path):
    with Service(tmp_path) as service:
        job, processes = service.analyse(), service.processes()
        long_job = service.submit("concepts", json=ENDLESS)
        service.reaches(long_job, "running")
        socket_folder = Path(service.redis_url.removeprefix("unix://")).parent
        assert stat.S_IMODE(socket_folder.stat().st_mode) == 0o700
        secret = subprocess.check_output([*COMMAND, "webhook-secret"], env=environment(**service.settings), text=True)
    assert service.process.returncode == 0
    assert not any(map(is_alive, processes))
    assert secret.startswith("whsec_")
    assert secret.strip() not in service.log.read_text()

    with Service(tmp_path, key="k1", api_keys="qa:k1,lab:k2") as service:
        assert service.get(job["urls"]["self"]).json() == job
        service.reaches(long_job, "running")
        assert service.metric("lotwise_events_total") == 0  # handed back, not counted as a crash
        service.request("DELETE", long_job["urls"]["self"])
        assert service.get("/v1/jobs", headers={"Authorization": "Bearer k3"}).status_code == 401
        service.key = None
        assert [service.get(path).status_code for path in ("/metrics", "/readyz", "/docs")] == [401, 200, 200]
        service.key = "k2"
        assert {service.get(url).status_code for url in job["urls"].values()} == {404}
        assert service.post(f"/v1/analyses/apply?model={job['id']}", data=CLEAN_LOT).status_code == 422
        lab_job = service.analyse()

    with Service(tmp_path, api_keys="lab:k4,qa:k5") as service:
        for service.key, own in (("k4", lab_job), ("k5", job)):
            assert [each["id"] for each in service.get("/v1/jobs").json()["items"]] == [own["id"]]


def test_accepted_jobs_and_their_webhooks_survive_a_kill_of_everything(tmp_path):
    settings = {"webhook_allow": "127.0.0.0/8", "lease_seconds": 2}
    with receiver() as plant:
        with Service(tmp_path, **settings) as service:
            send(service.processes("workers."), signal.SIGSTOP)
            jobs = [service.submit(params={"webhook": plant.url}) for _ in range(30)]
            send(service.processes("workers.worker"), signal.SIGCONT)
            service.ended(jobs[0])
            service.kill_all()
        with Service(tmp_path, **settings) as service:
            assert {service.ended(job)["result"]["verdict"] for job in jobs} == {"mixed"}
            eventually(lambda: len(plant.calls) == len(jobs))


def test_a_job_that_keeps_crashing_fails_and_a_full_queue_refuses(tmp_path):
    with Service(tmp_path, lease_seconds=1, max_queued=2) as service, service.redis() as redis:
        job = service.submit("concepts", json=ENDLESS)
        for attempt in (b"1", b"2", b"3"):
            eventually(lambda attempt=attempt: redis.hget(f"lotwise:job:{job['id']}", "attempt") == attempt)
            send(service.processes("workers.worker")[1:], signal.SIGKILL)
        assert service.ended(job)["error"]["code"] == "crashed"
        assert service.analyse()["result"]["verdict"] == "mixed"

        send(workers := service.processes("workers.worker"), signal.SIGSTOP)
        responses = [service.post("/v1/analyses/subgroups", data=CLEAN_LOT) for _ in range(3)]
        send(workers, signal.SIGCONT)
        assert [response.status_code for response in responses] == [202, 202, 429]
        assert responses[2].headers["Retry-After"]

        send(store := service.processes("redis.sock"), signal.SIGSTOP)
        away = [service.get(path) for path in ("/v1/jobs", "/healthz")]
        send(store, signal.SIGCONT)
        assert [response.status_code for response in away] == [503, 200]


def test_an_expired_job_leaves_its_record_and_a_greedy_job_fails(tmp_path):
    with Service(tmp_path, retention_days=1 / 86_400, job_memory_mb=1) as service:
        greedy = service.ended(service.submit("concepts", json=ENDLESS))
        assert greedy["error"]["code"] == "out_of_memory"
        job = eventually(lambda: (job := service.ended(service.submit()))["status"] == "succeeded" and job)
        time.sleep(1.1)
        assert service.get("/v1/jobs").json()["items"] == []
        assert [service.get(job["urls"][name]).status_code for name in ("self", "record", "model")] == [404, 200, 200]
        service.request("DELETE", job["urls"]["self"])
        assert service.get(job["urls"]["record"]).status_code == 404


def test_a_search_is_shared_among_workers_and_survives_the_loss_of_one(tmp_path):
    items = 30
    data = {"transactions": [[item for item in range(items) if item != row] for row in range(items)]}
    settings = {"concurrency": 1, "threads": 1, "lease_seconds": 1}
    with Service(tmp_path, **settings) as service, service.redis() as redis:
        with Service(tmp_path, "worker", redis_url=service.redis_url, **settings) as other:
            eventually(lambda: service.metric("lotwise_workers") == 2)
            job = service.submit("concepts", json=ENDLESS | {"data": data})
            eventually(lambda: len(redis.keys("lotwise:slots:*")) == 2 and redis.keys("lotwise:board:*:leases"))
            other.kill_all()
        assert service.ended(job)["result"]["count"] == 2**items - 1


def test_every_job_ends_once_amid_faults(tmp_path):
    report = run_chaos(tmp_path, 140)
    assert report["succeeded"] == report["right"] == report["webhooks"] == report["ended in all"] == 140
