import json

import numpy as np
import pytest

from dendrix import quantum


@pytest.mark.parametrize(("precision", "tolerance"), [("double", 1e-9), ("single", 1e-4)])
def test_the_simulator_matches_pennylane(shared, precision, tolerance):
    cases = json.loads((shared / "data" / "circuit_values.json").read_text())
    assert cases
    for case in cases:
        inputs = case["weights"], [case["features"]]
        options = {"observable": case["observable"], "precision": precision}
        expectation, gradient = quantum.expectations, quantum.gradient
        assert expectation(*inputs, **options)[0] == pytest.approx(
            case["expectation"], abs=tolerance
        )
        np.testing.assert_allclose(gradient(*inputs, **options), case["gradient"], 0, tolerance)
