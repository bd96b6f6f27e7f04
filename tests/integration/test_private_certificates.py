"""One authority and one client certificate serve pages, requests and resets alike."""

import ssl
import subprocess

import pytest

from tests.fixtures.web_pages import serve_pages
from wayline.service.core.project.project_file import Target
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.script_run import run_script
from wayline.workers.testing.reset import reset_target


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    """A folder with `ca.pem`, and the `site.pem` and `client.pem` that it signed, each with its key."""
    folder = tmp_path_factory.mktemp("certificates")
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes"
    for name in ("ca", "site", "client"):
        signed = "" if name == "ca" else "-CA ca.pem -CAkey ca.pem -addext subjectAltName=IP:127.0.0.1"
        command = f"{make} -subj /CN={name} {signed} -keyout {name}.pem -out {name}.pem"
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def site(issued):
    with serve_pages(certificate=issued / "site.pem") as server:
        server.url = server.url.replace("http:", "https:")
        yield server


@pytest.fixture
def errors(warm_browser):
    """What a page, a request and a reset each say of an address. None means that it worked."""

    async def errors_at(url):
        page = await run_script(warm_browser, Site(url), 'app.waitFor("h1")', evidence="none")
        request = await run_script(None, Site(url), 'app.assert(app.request("GET", "/").ok)')
        found = [run.result.error and run.result.error.message for run in (page, request)]
        try:
            await reset_target(Target(base_url=url, reset={"method": "POST", "path": "/"}))
        except Failure as failure:
            return [*found, failure.message]
        return [*found, None]

    return errors_at


async def test_a_private_authority_is_trusted_by_one_setting_and_names_are_still_checked(
    site, issued, errors, monkeypatch
):
    assert ["WAYLINE_CA_FILE" in error for error in await errors(site.url)] == [True] * 3
    monkeypatch.setenv("WAYLINE_CA_FILE", str(issued / "ca.pem"))
    assert await errors(site.url) == [None] * 3
    assert ["mismatch" in error for error in await errors(site.url.replace("127.0.0.1", "localhost"))] == [True] * 3


async def test_a_client_certificate_is_shown_to_its_hosts_only(site, issued, errors, monkeypatch):
    site.socket.context.verify_mode = ssl.CERT_REQUIRED
    site.socket.context.load_verify_locations(issued / "ca.pem")
    monkeypatch.setenv("WAYLINE_CA_FILE", str(issued / "ca.pem"))
    monkeypatch.setenv("WAYLINE_CLIENT_CERT", str(issued / "client.pem"))
    assert await errors(site.url) == [None] * 3
    monkeypatch.setenv("WAYLINE_CLIENT_CERT_HOSTS", "shop.test")
    visits = len(site.visits)
    assert (all(await errors(site.url)), len(site.visits)) == (True, visits)


async def test_a_file_that_cannot_be_read_is_the_runners_fault(site, warm_browser, monkeypatch, tmp_path):
    monkeypatch.setenv("WAYLINE_CA_FILE", str(tmp_path / "none.pem"))
    result = (await run_script(warm_browser, Site(site.url), "", evidence="none")).result
    assert (result.result, "WAYLINE_CA_FILE must name a PEM file" in result.error.message) == ("error", True)
