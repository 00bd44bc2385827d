"""Time skeleton beside its peers, both in one run, and print the tables of docs/performance.md.

    sh bench/setup.sh DIR
    DIR/main/bin/python bench/speed.py DIR [--only TEXT ...]

Inputs and binaries are kept in DIR. Each of our times is the least of three
runs. A peer runs three times too, unless a run takes over five seconds.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

import make_inputs

HERE = Path(__file__).resolve().parent
PLAIN = ("--plain", "--k", "12", "--simplify", "0.1")


@dataclass
class Timing:
    seconds: float
    figures: dict[str, float] = field(default_factory=dict)

    def show(self, *names: str) -> str:
        notes = [f"{name} {self.figures[name]:.4g}" for name in names if name in self.figures]
        return f"{self.seconds:.3g}" + (f" ({', '.join(notes)})" if notes else "")


def fastest(run: Callable[[], Timing], patience: float) -> Timing:
    timings = [run()]
    while len(timings) < 3 and timings[0].seconds < patience:
        timings.append(run())
    return min(timings, key=lambda timing: timing.seconds)


def reported(*command: str | Path) -> Timing:
    """Run a program that times itself and prints one line of JSON."""
    slowing = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    env = {name: value for name, value in os.environ.items() if name not in slowing}
    line = json.loads(subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout.splitlines()[-1])
    return Timing(line["seconds"], {name: value for name, value in line.items() if isinstance(value, (int, float))})


@dataclass(frozen=True)
class Bench:
    folder: Path

    def input(self, name: str) -> Path:
        return self.folder / "inputs" / (name if "." in name else f"{name}.npy")

    def prepare(self) -> None:
        subprocess.run(["go", "build", "-o", f"{self.folder}/bin/", "./cmd/skeleton", "./bench/..."], cwd=HERE.parent, check=True)
        if not self.input("genus4.npz").exists():
            make_inputs.main(self.folder / "inputs")
        if not self.input("tube3_10m").exists():
            rng = np.random.default_rng(0)
            for name, shape in (("gauss128_30k", (30_000, 128)), ("blob3_50k", (50_000, 3)), ("blob3_500k", (500_000, 3))):
                np.save(self.input(name), rng.normal(size=shape))
            np.save(self.input("tube3_10m"), make_inputs.tube(np.load(self.input("graph3")), 10_000_000, 3, rng))

    def peer(self, command: str, name: str, *flags: str) -> Timing:
        python = self.folder / ("ttk" if command == "reeb-ttk" else "main") / "bin/python"
        return fastest(partial(reported, python, HERE / "peers.py", command, self.input(name), *flags), 5)

    def stage(self, program: str, name: str, *flags: str) -> Timing:
        return fastest(partial(reported, self.folder / "bin" / program, *flags, self.input(name)), 30)

    def extract(self, name: str, *flags: str) -> Timing:
        """The whole process, NPY in and JSON out."""
        output = self.folder / "skeleton.json"

        def run() -> Timing:
            output.unlink(missing_ok=True)
            start = time.perf_counter()
            process = subprocess.Popen([self.folder / "bin/skeleton", "extract", self.input(name), "-o", output, *flags], stderr=subprocess.DEVNULL)
            peak = 0
            # The kernel's own figure for a child starts at its parent's size.
            while process.poll() is None:
                peak = max(peak, high_water(process.pid))
                time.sleep(0.002)
            if process.returncode:
                sys.exit(f"skeleton extract {name}: exit {process.returncode}")
            return Timing(time.perf_counter() - start, {"bytes a point": peak / len(np.load(self.input(name), mmap_mode="r"))})

        timing = fastest(run, 30)
        with output.open() as file:
            timing.figures["loops"] = sum(feature["kind"] == "loop" and feature["kept"] for feature in json.load(file)["diagram"])
        return timing


def high_water(pid: int) -> int:
    """The peak resident size of a process so far, in bytes (Linux only)."""
    try:
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return 0
    return sum(1024 * int(line.split()[1]) for line in lines if line.startswith("VmHWM"))


Row = tuple[str, Callable[[], Timing], str, Callable[[], Timing]]


def rows(b: Bench) -> Iterator[Row]:
    for name in ("tube3_100k", "tube3_1m", "tube13_100k", "tube64_50k", "tube64_250k"):
        flags = ("--knn", "pynndescent") if name == "tube64_250k" else ()
        yield f"No options, `{name}`", partial(b.extract, name), "GUDHI Mapper", partial(b.peer, "mapper", name, *flags)
    yield "Plain, `tube3_100k`", partial(b.extract, "tube3_100k", *PLAIN), "SciPy, VTK, GUDHI", partial(b.peer, "pipeline", "tube3_100k")
    for name in ("tube3_1m", "tube13_100k", "tube64_50k"):
        yield f"Exact k-NN, `{name}`", partial(b.stage, "knn", name), "SciPy", partial(b.peer, "knn", name)
    name = "gauss128_30k"
    yield f"Exact k-NN, `{name}`", partial(b.stage, "knn", name), "FAISS", partial(b.peer, "knn", name, "--knn", "faiss-flat")
    name = "tube64_250k"
    yield f"Approximate k-NN, `{name}`", partial(b.stage, "knn", name, "-approximate"), "PyNNDescent", partial(b.peer, "knn", name, "--knn", "pynndescent")
    yield "Reeb graph, `genus4`", partial(b.stage, "reeb", "genus4.npz"), "TTK", partial(b.peer, "reeb-ttk", "genus4.npz")
    for ours, theirs, name in (
        ("pca", "pca", "tube64_250k"),
        ("isomap", "isomap", "tube64_5k"),
        ("eigenmaps", "spectral", "tube64_20k"),
        ("smacof", "mds", "tube64_2k"),
        ("trustworthiness", "trustworthiness", "tube64_5k"),
        ("tsne", "tsne", "tube64_5k"),
        ("tsne", "tsne", "tube64_20k"),
    ):
        peer = "openTSNE" if ours == "tsne" else "scikit-learn"
        yield f"Embedding: {ours}, `{name}`", partial(b.stage, "embed", name, ours), peer, partial(b.peer, theirs, name)
    yield "Embedding: som, `tube64_20k`", partial(b.stage, "som", "tube64_20k"), "MiniSom", partial(b.peer, "som", "tube64_20k")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="the DIR given to setup.sh")
    parser.add_argument("--only", nargs="+", default=[""], help="run the rows whose names contain one of these")
    args = parser.parse_args()
    bench = Bench(args.folder.resolve())
    bench.prepare()

    print("| Job | Seconds | Peer | Seconds | Ratio |\n|---|---|---|---|---|")
    for job, run_ours, peer, run_peer in rows(bench):
        if any(text in job for text in args.only):
            ours, theirs = run_ours(), run_peer()
            print(f"| {job} | {ours.show('loops', 'recall', 'kl')} | {peer} | {theirs.show('recall', 'kl')} | {theirs.seconds / ours.seconds:.1f}x |", flush=True)

    print("\n| Ten times the points | Seconds | Seconds | Ratio | Peak bytes a point |\n|---|---|---|---|---|")
    for small, large, flags in (("tube3_100k", "tube3_1m", PLAIN), ("blob3_50k", "blob3_500k", PLAIN), ("tube3_100k", "tube3_1m", ()), ("tube3_1m", "tube3_10m", ())):
        job = f"{'Plain' if flags else 'No options'}, `{small}` to `{large}`"
        if any(text in job for text in args.only):
            a, b = bench.extract(small, *flags), bench.extract(large, *flags)
            print(f"| {job} | {a.show()} | {b.show()} | {b.seconds / a.seconds:.1f}x | {b.figures['bytes a point']:.0f} |", flush=True)


if __name__ == "__main__":
    main()
