import numpy as np
import pandas as pd
import pytest

import dendrix


def test_the_report_goes_where_it_is_told(trained, tmp_path):
    page = trained.report(tmp_path / "page.html")
    assert page == tmp_path / "page.html"
    assert "persistence" in page.read_text()


def test_sensitivity_is_the_commands(cli, trained):
    expected = cli.json("sensitivity", trained.folder, "-n", 8, "-o", "indices.csv")
    result = trained.sensitivity(8)
    assert result == expected
    table = pd.read_csv(cli.folder / "indices.csv")
    pd.testing.assert_frame_equal(result.to_dataframe(), table, check_like=True, check_dtype=False)


def test_match_finds_the_point_of_an_array(trained):
    run = trained.load("test-00001")
    best = trained.match(np.asfortranarray(run.phi[-1]), candidates=1).to_dataframe().iloc[0]
    assert best.tau == pytest.approx(run.parameters["tau"], rel=0.1)
    assert best.overlap > 0.95


def test_match_refuses_a_bad_target(trained):
    with pytest.raises(ValueError, match="array given for phi"):
        trained.match(np.full((24, 32), np.nan))
    with pytest.raises(ValueError, match="solid_fraction"):
        trained.match(solid_fracton=0.2)


def test_reproduce_takes_settings_for_every_study(tmp_path, recwarn):
    settings = {"grid": (16, 16), "steps": 80, "test": 3, "surrogate": "persistence"}
    done = dendrix.reproduce("adaptive", tmp_path, quick=True, models="xgboost", **settings)
    assert {row["r2_fresh"] - row["r2_persistence"] for row in done.results} == {0}
    assert len(pd.read_csv(done.table)) == len(done.results)
    assert not [note for note in recwarn if "runs" in str(note.message)]  # progress is no warning
