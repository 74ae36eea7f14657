import csv

TINY = {"simulation.grid": "[16, 16]", "sampling.test": 3}


def test_adaptive_gives_each_budget_a_row_and_resumes(cli):
    words = ["reproduce", "adaptive", "--quick", "--model=xgboost", "-o", "paper"]
    # Persistence stands in for the trees, which are tested elsewhere.
    settings = {**TINY, "simulation.steps": 80, "surrogate.model": "persistence"}
    rows = cli.json(*words, set=settings)["results"]
    budgets = [(row["sampler"], row["runs"]) for row in rows]
    assert budgets == [("plain", 20), ("plain", 26), *(("adaptive", n) for n in (20, 23, 26))]
    assert all(row["r2_fresh"] == row["r2_persistence"] for row in rows)
    assert rows[-1]["simulation_cpu_seconds"] > rows[-2]["simulation_cpu_seconds"]
    assert "0.899" in (cli.folder / "paper/report.html").read_text()
    assert cli.json(*words, set=settings)["results"] == rows  # the same costs: nothing ran again
    assert "another reproduction" in cli.refused(*words)


def test_quantum_sets_our_figures_beside_the_papers(cli):
    cli(
        "reproduce",
        "quantum",
        "--quick",
        "--model=vqc",
        "-o",
        "paper",
        set={**TINY, "surrogate.iterations": 5},
    )
    with (cli.folder / "paper/results.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [(row["validation"], row["paper_r2_test"]) for row in rows] == [
        ("runs", "0.615"),
        ("pairs", "0.628"),
    ]
    assert "data:image/png" in (cli.folder / "paper/report.html").read_text()
    assert "quantum" in cli.refused("reproduce", "quantom", "-o", "other")
