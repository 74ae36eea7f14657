"""`cnn` beside the same network written plainly in eager PyTorch: 100×100, four snapshots."""

import time
from collections.abc import Callable, Iterator

import torch
from _common import PROGRAMS, measure, print_table
from torch import Tensor, nn
from torch.nn import functional

IMAGES, SIDE, PARAMETERS, BATCH, PASSES = 8, 100, 7, 5, 100
LAYOUTS = {"default": torch.contiguous_format, "channels-last": torch.channels_last}


class PlainCnn(nn.Module):
    """Section 2.3.2 of Garate-Perez et al. (arXiv 2603.00093), layer by layer."""

    def __init__(self) -> None:
        super().__init__()
        self.branches = nn.ModuleList(
            nn.Sequential(
                nn.Conv2d(1, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2), nn.Dropout(0.1)
            )
            for _ in range(IMAGES)
        )
        self.merge = nn.Conv2d(32 * IMAGES, 64, 3, padding=1)
        self.dense = nn.Sequential(
            nn.Linear(PARAMETERS, 32), nn.ReLU(), nn.Linear(32, 16), nn.ReLU()
        )
        self.head = nn.Sequential(
            nn.Conv2d(64 + 16, 32, 1),
            nn.ReLU(),
            nn.Dropout(0.1),
            nn.ConvTranspose2d(32, 1, 3, padding=1),
            nn.Sigmoid(),
        )

    def forward(self, images: list[Tensor], parameters: Tensor) -> Tensor:
        pooled = [branch(image) for branch, image in zip(self.branches, images, strict=True)]
        merged = functional.interpolate(self.merge(torch.cat(pooled, 1)).relu(), scale_factor=2)
        tiled = self.dense(parameters)[:, :, None, None].expand(-1, -1, SIDE, SIDE)
        output: Tensor = self.head(torch.cat([merged, tiled], 1))
        return output


def quickest(action: Callable[[], object], repeats: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def time_plain(layout: torch.memory_format) -> tuple[float, float]:
    """Seconds for a training step, and for the passes at their best batch size."""
    network = PlainCnn().to(memory_format=layout)  # type: ignore[call-overload]
    optimizer = torch.optim.Adam(network.parameters())
    images = [torch.rand(BATCH, 1, SIDE, SIDE).to(memory_format=layout) for _ in range(IMAGES)]
    parameters = torch.rand(BATCH, PARAMETERS)

    def step() -> None:
        optimizer.zero_grad()
        torch.autograd.backward(functional.l1_loss(network(images, parameters), images[0]))
        optimizer.step()

    @torch.no_grad()
    def passes(batch: int) -> float:
        some = [image[:batch] for image in images]
        return PASSES / batch * quickest(lambda: network(some, parameters[:batch]), repeats=3)

    return quickest(step, repeats=4), min(passes(1), passes(BATCH))


def rows() -> Iterator[list[object]]:
    for threads in (1, 2):
        torch.set_num_threads(threads)
        plain = [time_plain(layout) for layout in LAYOUTS.values()]
        ours = map(float, measure(PROGRAMS / "cnn", threads).output.split())
        tasks = (f"Training step, {BATCH} runs", f"{PASSES} dropout passes, a run")
        for task, own, *theirs in zip(tasks, ours, *plain, strict=True):
            times = [round(1000 * seconds) for seconds in (own, *theirs)]
            yield [task, threads, *times, min(theirs) / own]


if __name__ == "__main__":
    peers = [f"PyTorch, {layout}, ms" for layout in LAYOUTS]
    print_table(["Task", "Threads", "dendrix, ms", *peers, "Faster than the better by"], rows())
