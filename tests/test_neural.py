import json
import os
import shutil
import subprocess
import sys
import time

import h5py
import numpy as np
import pytest
from conftest import BUILD, Command

TINY = {
    "simulation.grid": [21, 16],
    "simulation.steps": 80,
    "simulation.refine": 1,
    "sampling.design": "random",
    "sampling.initial": 4,
    "sampling.budget": 4,
    "sampling.test": 2,
    "surrogate.epochs": 2,
    "surrogate.folds": 2,
}
UNET = TINY | {
    "surrogate.model": "unet",
    "surrogate.width": 8,
    "surrogate.snapshots": [20],
    "surrogate.epochs": 30,
    "surrogate.batch": 2,
    "surrogate.learning_rate": 0.01,
}


def predicted(cli, study, *words):
    cli("predict", study, *words, "-o", "out.h5")
    with h5py.File(cli.folder / "out.h5") as file:
        return file["phi"][:], file["spread"][:]


@pytest.fixture(scope="module")
def unet(tmp_path_factory):
    cli = Command(tmp_path_factory.mktemp("unet"))
    cli("run", "-o", "study", "--threads=1", set=UNET)
    return cli.folder / "study"


def test_pretrained_cnn_samples_adaptively(cli):
    keys = {"surrogate.model": "cnn-pretrained", "surrogate.passes": 3, "sampling.budget": 5}
    summary = cli.json("run", "-o", "study", set=TINY | keys)
    assert (summary["runs"], summary["details"]["epochs"]) == (5, 2)
    phi, spread = predicted(cli, "study")
    assert phi.shape == (16, 21)
    assert 0 <= phi.min() <= phi.max() <= 1
    assert spread.max() > 0


def test_unet_predicts_a_crystal_that_grows(cli, unet):
    early, _ = predicted(cli, unet, "--step", 25)
    late, _ = predicted(cli, unet)
    assert early.sum() < late.sum()
    assert "81" in cli.refused("predict", unet, "--step", 81, "-o", "late.h5")


def test_killed_training_ends_with_the_same_model(cli, unet):
    words = cli.words("run", "-o", "study", set=UNET)
    with subprocess.Popen(words, cwd=cli.folder, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not any(cli.folder.glob("study/*/*/*/unet.h5")):
            time.sleep(0.01)
        process.kill()
    assert any(cli.folder.glob("study/*/*/*/unet.h5"))
    cli("run", "-o", "study", set=UNET)
    np.testing.assert_array_equal(predicted(cli, "study"), predicted(cli, unet))


def test_divergence_keeps_the_last_good_model(cli, unet):
    study = shutil.copytree(unet, cli.folder / "study")
    before = (study / "model.h5").read_bytes()
    done = cli("run", "-o", study, set=UNET | {"surrogate.learning_rate": 1e30}, status=1)
    assert "surrogate.learning_rate" in done.stderr
    assert (study / "model.h5").read_bytes() == before


def test_damaged_weights_are_named(cli, unet):
    study = shutil.copytree(unet, cli.folder / "study")
    with h5py.File(study / "model.h5", "r+") as file:
        file["surrogate/weights/stem.bias"][0] = np.nan
    assert "checksum" in cli("predict", study, "-o", "out.h5", status=1).stderr
    with (study / "model.h5").open("r+b") as file:
        file.write(bytes(512))  # as 0.1 wrote it, with no checksum of the whole
    done = cli("predict", study, "-o", "out.h5", status=1)
    assert "stem.bias" in done.stderr
    assert not (cli.folder / "out.h5").exists()


def test_cuda_without_a_gpu_is_refused(cli):
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    message = cli.refused("run", "-o", "study", set=UNET | {"surrogate.device": "cuda"}, env=hidden)
    assert "surrogate.device" in message


def test_libtorch_loads_only_for_a_network(cli, unet):
    traced = os.environ | {"LD_DEBUG": "files"}
    assert "libtorch" not in cli("info", env=traced).stderr
    assert "libtorch" in cli("predict", unet, "-o", "out.h5", env=traced).stderr


def test_a_build_without_libtorch_says_so(cli):
    # Modules are sought beside the core library, and this copy of it has none.
    lone = shutil.copy(BUILD / "lib" / "libdendrix_core.so", cli.folder)
    without = os.environ | {"LD_PRELOAD": lone}
    assert "LibTorch" in cli.refused("run", "-o", "study", set=UNET, env=without)


INSIDE_PYTORCH = """
import json, sys
import dendrix, numpy, torch

torch.set_num_threads(3)
torch.set_default_dtype(torch.float64)
random_state = torch.get_rng_state()
with torch.inference_mode(), torch.autocast("cpu"):
    study = dendrix.Study("study", **json.loads(sys.argv[1]))
    study.run()
    numpy.save("phi.npy", study.predict().phi)
    assert torch.is_inference_mode_enabled() and torch.is_autocast_enabled("cpu")
    assert not torch.is_grad_enabled()
assert torch.get_num_threads() == 3
assert torch.equal(torch.get_rng_state(), random_state)
"""


def test_pytorch_settings_neither_matter_nor_change(cli, unet):
    command = [sys.executable, "-c", INSIDE_PYTORCH, json.dumps(UNET)]
    subprocess.run(command, cwd=cli.folder, check=True)
    np.testing.assert_array_equal(np.load(cli.folder / "phi.npy"), predicted(cli, unet)[0])
