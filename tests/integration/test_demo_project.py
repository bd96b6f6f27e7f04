import pytest

from wayline.service.demo.faults import DEFAULT_FAULT, Fault
from wayline.service.demo.project_files import DemoStep, demo_journeys
from wayline.workers.browser.chromium import Browser
from wayline.workers.testing import local
from wayline.workers.testing.executor import execute

MAIN, *OTHERS = demo_journeys()


@pytest.fixture(scope="module")
async def warm_browser():
    async with Browser() as browser:
        yield browser


@pytest.fixture
def run(demo_shop, warm_browser):
    """Runs scenarios in order on one page, with no reset."""
    root = demo_shop.folder
    [batch] = local.read_batches(root, [root / "features"], "")
    pickles = {DemoStep(pickle.path, pickle.name): pickle for pickle in batch.pickles}
    target = local.choose_target(root, None, None).model_copy(update={"reset": None})

    async def run(steps, **options):
        chosen = [pickles[step] for step in steps]
        return (await execute(warm_browser, chosen, local.read_scripts(root), target, journey=True, **options)).result

    return run


def failed_steps(result):
    return [step.text for scenario in result.scenarios for step in scenario.steps if step.status == "failed"]


def test_every_scenario_passes_alone(cli, demo_shop):
    report = cli.json("test", "features", cwd=demo_shop.folder)
    assert [scenario["status"] for scenario in report["scenarios"]] == ["passed"] * 29


async def test_the_main_journey_passes_again_and_again_until_the_default_fault_is_planted(run, demo_shop):
    for _ in range(2):
        result = await run(MAIN.steps)
        assert result.result == "passed", result.error
    demo_shop.plant(DEFAULT_FAULT)
    result = await run(MAIN.steps)
    assert (result.result, failed_steps(result)) == ("failed", ["I am charged $16.90"])
    assert "$21.80" in result.error.message


@pytest.mark.parametrize("journey", OTHERS, ids=lambda journey: journey.name)
async def test_the_other_journeys_pass(run, journey):
    result = await run(journey.steps)
    assert result.result == "passed", result.error


@pytest.mark.parametrize(
    ("fault", "feature", "scenario", "step"),
    [
        (Fault.EMPTY_SEARCH, "visitor/finding_products", "Search by name", "I am offered only"),
        (Fault.LOST_ORDER, "customer/order_history", "Find an order in the history", "the order is listed"),
        (Fault.STOCK_DRIFT, "manager/orders", "An order takes its items out of stock", "customers see 13"),
    ],
)
async def test_each_other_fault_is_caught_by_a_then(run, demo_shop, fault, feature, scenario, step):
    demo_shop.plant(fault)
    result = await run([DemoStep(f"features/{feature}.feature", scenario)], wait_timeout=2)
    [failed] = failed_steps(result)
    assert failed.startswith(step)
