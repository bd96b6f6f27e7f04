import psutil


def test_the_demo_fails_at_its_planted_fault_then_passes_and_leaves_no_process(cli):
    first = cli("demo", "--fault", "--json", status=1, WAYLINE_PORT="0")
    assert "The proof has judged 3 scenarios" in first.stderr
    failed = first.json
    assert [step["text"] for step in failed["steps"] if step["status"] == "failed"] == ["I am charged $16.90"]
    assert failed["incident"].items() >= {"monitor": "order-price", "kind": "down", "status": "open"}.items()
    assert (
        "[demo] order-price is down" in failed["incident"]["message"]
        and "is charged $" in failed["incident"]["message"]
    )
    assert list(cli.cwd.parent.glob("home/demo/user-journey-tests/reports/*.png"))
    passed = cli("demo", WAYLINE_PORT="0")
    assert "✓ And I am charged $16.90" in passed.stdout and "/status/demo" in passed.stderr
    homes = [(process.info["environ"] or {}).get("WAYLINE_HOME") for process in psutil.process_iter(["environ"])]
    assert cli.settings["WAYLINE_HOME"] not in homes
