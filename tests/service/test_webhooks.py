import threading

import pytest
from standardwebhooks import Webhook

from lotwise.errors import InputError
from tests.service.stack import ENDLESS, SECRET, eventually, receiver
from workers.webhooks.addresses import is_allowed, parse_webhook
from workers.webhooks.courier import RETRY_SECONDS


def delivery(service, job, status):
    return eventually(lambda: (now := service.get(job["urls"]["self"]).json()["webhook"])["status"] == status and now)


def test_a_webhook_is_signed_and_carries_the_job(service):
    with receiver() as plant:
        job = service.submit(params={"webhook": plant.url, "metadata": '{"lot": "Los 27 µ"}'})
        assert delivery(service, job, "delivered")["attempts"] == 1
    ((headers, body),) = plant.calls
    event = Webhook(SECRET).verify(body, headers)
    assert (event["type"], event["data"]["id"]) == ("job.succeeded", job["id"])
    assert event["data"]["metadata"] == {"lot": "Los 27 µ"}


def test_retries_and_redelivery_keep_the_id_and_follow_no_redirect(service):
    with receiver(lambda count: 307 if count == 1 else 200) as plant:
        job = service.submit(params={"webhook": plant.url})
        assert delivery(service, job, "delivered")["attempts"] == 2
        assert service.post(job["urls"]["self"] + "/redeliver").status_code == 202
        delivery(service, job, "delivered")
    assert [headers["webhook-id"] for headers, _ in plant.calls] == [f"msg_{job['id']}"] * 3


def test_a_canceled_job_sends_its_webhook_too(service):
    with receiver() as plant:
        job = service.submit("concepts", json=ENDLESS | {"webhook": plant.url})
        assert service.post(job["urls"]["self"] + "/redeliver").status_code == 409
        service.post(job["urls"]["self"] + "/cancel")
        delivery(service, job, "delivered")
    assert b'"job.canceled"' in plant.calls[0][1]


def test_a_receiver_that_hangs_delays_no_other(service):
    released = threading.Event()
    with receiver(lambda _: released.wait() and 200) as hanging, receiver() as plant:
        stuck = [service.analyse(params={"webhook": hanging.url}) for _ in range(12)]
        delivery(service, service.submit(params={"webhook": plant.url}), "delivered")
        assert service.get(stuck[-1]["urls"]["self"]).json()["webhook"]["attempts"] == 0
        released.set()
        for job in stuck:
            delivery(service, job, "delivered")


def test_retries_go_on_for_about_a_day():
    assert 20 < sum(RETRY_SECONDS) / 3600 < 30


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fec0::1", "fd00::1", "ff0e::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_an_address_that_is_not_public_needs_listing(address):
    assert not is_allowed("mes01", address, ["mes02", "203.0.113.0/24"])
    assert is_allowed("mes01", address, ["MES01"])


def test_public_addresses_and_listed_networks_are_allowed():
    assert is_allowed("a", "93.184.216.34", [])
    assert is_allowed("a", "2606:2800::1", [])
    assert is_allowed("a", "::ffff:10.1.2.3", ["10.1.0.0/16"])
    assert not is_allowed("a", "10.2.0.1", ["10.1.0.0/16"])


@pytest.mark.parametrize("url", ["", "ftp://a/", "http://", "http://u:p@a/", "http://a/\r\nX: y", "http://a:99999/"])
def test_a_webhook_is_a_plain_http_url(url):
    with pytest.raises(InputError, match="webhook must"):
        parse_webhook(url)
