"""The variational quantum circuit as a scikit-learn regressor."""

import numbers
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dendrix._call import call, core, optional

_base = optional("sklearn.base", "CircuitRegressor")
_validation = optional("sklearn.utils.validation", "CircuitRegressor")


class CircuitRegressor(_base.RegressorMixin, _base.BaseEstimator):  # type: ignore[misc,name-defined]
    """A simulated variational quantum circuit with one qubit for each feature.

    It scales the features and the target itself. A classical network of the same size learns from
    the same batches, to judge it by: see `predict_classical`.

    Args:
        layers, observable, start, input_scales, loss, batch, iterations, learning_rate, decay,
            restarts, shots: The keys of the `vqc` surrogate. None is that key's default.
        random_state: A whole number gives the same circuit each time.
        n_jobs: How many threads to use; None or -1 is every core. No result depends on it.
        verbose: Show on standard error how training goes.

    Attributes:
        model_: The fitted circuit, as plain data.
    """

    def __init__(
        self,
        *,
        layers: int | None = None,
        observable: str | None = None,
        start: str | None = None,
        input_scales: bool | None = None,
        loss: str | None = None,
        batch: int | None = None,
        iterations: int | None = None,
        learning_rate: float | None = None,
        decay: bool | None = None,
        restarts: int | None = None,
        shots: int | None = None,
        random_state: int | np.random.RandomState | None = 1,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.layers = layers
        self.observable = observable
        self.start = start
        self.input_scales = input_scales
        self.loss = loss
        self.batch = batch
        self.iterations = iterations
        self.learning_rate = learning_rate
        self.decay = decay
        self.restarts = restarts
        self.shots = shots
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Trains on rows of features, `[sample, feature]`, and their targets."""
        rows, targets = _validation.validate_data(
            self, X, y, dtype=np.float64, order="C", y_numeric=True, ensure_min_samples=2
        )
        options = {
            name: value
            for name, value in self.get_params().items()
            if value is not None and name not in ("random_state", "n_jobs", "verbose")
        }
        names = getattr(self, "feature_names_in_", [f"x{index}" for index in range(rows.shape[1])])
        seed: Any = self.random_state
        if not isinstance(seed, numbers.Integral):
            seed = _validation.check_random_state(seed).randint(2**31 - 1)
        targets = np.ascontiguousarray(targets, np.float64)
        self.model_ = self._call(
            core.fit_circuit, options=options, names=names, rows=rows, targets=targets, seed=seed
        )
        return self

    def predict(self, X: ArrayLike, return_std: bool = False) -> Any:
        """The circuit's estimates; with `return_std`, those and their standard deviations."""
        means, spreads = self._predict(X, classical=False)
        return (means, spreads) if return_std else means

    def predict_classical(self, X: ArrayLike) -> NDArray[np.float64]:
        """The estimates of the classical network."""
        return np.asarray(self._predict(X, classical=True))

    def to_qasm(self, angles: bool = False) -> str:
        """OpenQASM 3. With `angles` its inputs are the gates' angles, as Qiskit needs."""
        _validation.check_is_fitted(self, "model_")
        return str(self._call(core.circuit_qasm, model=self.model_, angles=angles))

    def _predict(self, X: ArrayLike, classical: bool) -> Any:
        _validation.check_is_fitted(self, "model_")
        rows = _validation.validate_data(self, X, dtype=np.float64, order="C", reset=False)
        return self._call(core.predict_circuit, model=self.model_, rows=rows, classical=classical)

    def _call(self, job: Any, **arguments: Any) -> Any:
        threads = None if self.n_jobs == -1 else self.n_jobs
        return call(job, self.verbose, threads=threads, **arguments)
