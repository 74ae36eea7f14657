import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.utils.estimator_checks import check_estimator

from dendrix import CircuitRegressor

X = np.random.default_rng(1).uniform(-1, 1, (200, 2))
Y = 10 + np.sin(2 * X[:, 0]) + X[:, 1] ** 2


def test_follows_scikit_learns_rules():
    check_estimator(CircuitRegressor(layers=4, iterations=100, batch=16), on_skip=None)


def test_learns_a_smooth_function():
    assert cross_val_score(CircuitRegressor(layers=3, iterations=400), X, Y, cv=2).min() > 0.95


def test_survives_pickling_and_names_its_features():
    table = pd.DataFrame(X, columns=["width", "speed"])
    model = CircuitRegressor(layers=2, iterations=100).fit(table, Y)
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(copy.predict(table, True), model.predict(table, True))
    assert np.corrcoef(copy.predict_classical(table), Y)[0, 1] > 0.8
    assert "OPENQASM 3" in copy.to_qasm() and "speed" in copy.to_qasm()


def test_refuses_a_bad_option_by_name():
    with pytest.raises(ValueError, match="layers = 0"):
        CircuitRegressor(layers=0).fit(X, Y)
