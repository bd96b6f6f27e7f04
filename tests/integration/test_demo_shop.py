import httpx
import pytest

from wayline.service.core.errors import BadFiles, Broken
from wayline.service.core.project.project_file import read_project_file
from wayline.service.demo.project_files import PROJECT, copy_project


@pytest.fixture
def browser(demo_shop):
    with httpx.Client(base_url=demo_shop.url, follow_redirects=True, trust_env=False) as client:
        yield client


def sign_in(browser, email, **fields):
    return browser.post("/sign-in", data={"email": email, "password": "demo-password", **fields})


def test_a_fault_planted_on_its_page_outlives_a_reset(browser):
    assert "The fault lost-order is planted" in browser.post("/faults", data={"name": "lost-order"}).text
    browser.post("/reset")
    assert browser.get("/api/fault").json() == {"name": "lost-order"}
    assert "No fault is planted" in browser.post("/faults").text


def test_an_unknown_fault_is_refused(demo_shop):
    with pytest.raises(Broken, match="refused the fault gremlins"):
        demo_shop.plant("gremlins")


def test_a_reset_restores_stock_and_forgets_orders(browser):
    before = browser.get("/api/products").json()
    browser.post("/api/orders", json={"email": "buyer@shop.test", "product": "Enamel Mug"})
    assert browser.get("/api/products").json() != before
    browser.post("/reset")
    assert browser.get("/api/products").json() == before
    assert browser.get("/api/orders").json() == []


def test_the_admin_side_is_for_managers(browser):
    assert browser.get("/admin/orders").url.path == "/sign-in"
    assert sign_in(browser, "buyer@shop.test", next="/admin/orders").status_code == 403
    assert sign_in(browser, "manager@shop.test", next="/admin/orders").status_code == 200


def test_an_order_is_shown_only_to_its_customer(browser):
    order = browser.post("/api/orders", json={"email": "manager@shop.test", "product": "Enamel Mug"}).json()
    sign_in(browser, "buyer@shop.test")
    assert browser.get(f"/orders/{order['number']}").status_code == 404


def test_what_a_visitor_types_stays_text(browser):
    page = browser.get("/", params={"q": '"><b>mug'}).text
    assert "<b>" not in page
    assert "&lt;b&gt;mug" in page


@pytest.mark.parametrize("body", ["[1]", "{", '{"Enamel Mug": -1}', '{"Piano": 1}', '{"Enamel Mug": 999}'])
def test_the_seeding_api_says_why_it_refuses(browser, body):
    response = browser.put("/api/cart", content=body)
    assert (response.status_code, list(response.json())) == (422, ["error"])


def test_copying_the_project_again_keeps_edits_and_aims_it_at_the_new_shop(tmp_path):
    feature = copy_project(tmp_path, "http://127.0.0.1:1") / "features/customer/cart.feature"
    feature.write_text("Feature: Mine")
    copy_project(tmp_path, "http://127.0.0.1:2")
    project = read_project_file((tmp_path / "wayline.toml").read_bytes())
    assert (project.project, project.target.base_url) == (PROJECT, "http://127.0.0.1:2/")
    assert feature.read_text() == "Feature: Mine"


def test_a_project_file_edited_into_bad_toml_is_reported_at_its_line(tmp_path):
    (tmp_path / "wayline.toml").write_text('project = "demo"\n[target')
    with pytest.raises(BadFiles, match=r"wayline.toml:2: this is not valid TOML"):
        copy_project(tmp_path, "http://127.0.0.1:1")
