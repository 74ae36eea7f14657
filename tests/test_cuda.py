import os


def test_study_without_a_gpu_is_refused_before_it_writes(cli):
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    message = cli.refused("run", "-o", "study", set={"simulation.device": "cuda"}, env=hidden)
    assert "simulation.device" in message
    assert "CUDA" in message
    assert any(cause in message for cause in ("driver", "no CUDA-capable device", "build lacks"))
