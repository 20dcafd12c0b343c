"""What an earlier release stored must still open. Each file in tests/stored/ is the whole store of one format.

`python -m tests.service.test_stored_formats` writes the sample for a new format. Never rewrite a released one.
"""

import signal
import tempfile

import msgspec
import pytest
import zstandard

from tests.service.stack import ROOT, Service, send
from workers.registry import ANALYSES
from workers.store.connection import FORMAT

SAMPLES = ROOT / "tests/stored"
READS = {b"string": ["GET"], b"hash": ["HGETALL"], b"zset": ["ZRANGE", 0, -1, "WITHSCORES"]}


def write_sample():
    with tempfile.TemporaryDirectory() as folder, Service(folder, retention_days=0) as service:
        lot = (ROOT / "examples/labelled-lot.csv").read_bytes()
        dataset = service.post("/v1/datasets?label=result", data=lot).json()
        body, jobs = {"data": {"dataset": dataset["id"]}}, {}
        for kind in ANALYSES:
            options = {"score": {"intents": [["VTH>=2.9"]]}, "concepts": {"top_k": 20, "lattice": True}}.get(kind, {})
            options = {"model": jobs["subgroups"]["id"]} if kind == "apply" else options
            jobs[kind] = service.analyse(kind, json=body | {"options": options})
        lists = {
            job["urls"][name]: service.get(job["urls"][name] + "?page_size=5").json()
            for kind, job in jobs.items()
            for name in ANALYSES[kind].lists.keys() & job["urls"].keys()
        }
        send(workers := service.processes("workers."), signal.SIGSTOP)
        queued, keys = service.submit(), []
        with service.redis() as redis:
            for name in set(redis.keys("lotwise:*")) - {b"lotwise:workers"}:
                if redis.ttl(name) < 0:
                    command, *arguments = READS[kind := redis.type(name)]
                    value = redis.execute_command(command, name, *arguments, withscores=True, score_cast_func=float)
                    keys.append([name, kind, value])
        send(workers, signal.SIGCONT)
    sample = {"keys": keys, "jobs": jobs, "lists": lists, "dataset": dataset, "queued": queued}
    (SAMPLES / f"format-{FORMAT}.msgpack.zst").write_bytes(zstandard.compress(msgspec.msgpack.encode(sample), 19))


def test_the_current_format_has_a_sample():
    assert (SAMPLES / f"format-{FORMAT}.msgpack.zst").exists()


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.zst")), ids=lambda path: path.name)
def test_a_stored_sample_opens_whole(tmp_path, path):
    sample = msgspec.msgpack.decode(zstandard.decompress(path.read_bytes()))
    with Service(tmp_path, retention_days=0) as service, service.redis() as redis:
        restore = redis.pipeline()
        for name, kind, value in sample["keys"]:
            if kind == b"hash":
                restore.hset(name, mapping=value)
            elif kind == b"zset":
                restore.zadd(name, dict(value))
            else:
                restore.set(name, value)
        restore.execute()

        for job in sample["jobs"].values():
            assert service.get(job["urls"]["self"]).json() == job
            assert {service.get(url).status_code for url in job["urls"].values()} == {200}
        for url, page in sample["lists"].items():
            assert service.get(url + "?page_size=5").json() == page
        assert service.get(f"/v1/datasets/{sample['dataset']['id']}").json() == sample["dataset"]
        for kind in ("subgroups", "classifier"):
            body = {"data": {"dataset": sample["dataset"]["id"]}, "options": {"model": sample["jobs"][kind]["id"]}}
            assert len(service.items(service.analyse("apply", json=body), "parts")) == sample["dataset"]["rows"]
        assert service.ended(sample["queued"])["result"]["verdict"] == "mixed"


if __name__ == "__main__":
    write_sample()
