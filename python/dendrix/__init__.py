"""Phase-field simulations of dendrites, and surrogates that learn from them.

    import dendrix
    crystal = dendrix.simulate(tau=3e-4, j=6, steps=1000)
    study = dendrix.Study("study", tau=(2e-4, 5e-4), budget=40)
    study.run()
    study.predict(tau=4e-4).plot()

Each call runs the same code as the `dendrix` command of that name. Bad input raises `ValueError`
or `TypeError`, and work that fails raises `dendrix.Error`.
"""

from typing import TYPE_CHECKING, Any

from dendrix import quantum
from dendrix._analysis import Match, Sensitivity
from dendrix._call import Error, Note
from dendrix._fields import Fields
from dendrix._jobs import design, info, reproduce
from dendrix._outputs import Prediction, Simulation
from dendrix._results import Summary, Table
from dendrix._simulate import simulate
from dendrix._study import Study

if TYPE_CHECKING:
    from dendrix._circuit import CircuitRegressor as CircuitRegressor

__version__: str = info()["version"]
__all__ = [
    "Error",
    "Fields",
    "Match",
    "Note",
    "Prediction",
    "Sensitivity",
    "Simulation",
    "Study",
    "Summary",
    "Table",
    "design",
    "info",
    "quantum",
    "reproduce",
    "simulate",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name != "CircuitRegressor":
            raise AttributeError(f"module 'dendrix' has no attribute {name!r}")
        from dendrix._circuit import CircuitRegressor  # scikit-learn is optional, and slow to load

        return CircuitRegressor
