"""Write reference.json: what other libraries make of a small, seeded input.

Needs scikit-learn, cvxpy, and Rscript with MASS.
"""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

import cvxpy
import numpy as np
from scipy.spatial.distance import pdist, squareform
from sklearn import decomposition, manifold, neighbors

K = 6
SAMMON = """
x <- dist(read.table(file("stdin")))
cat(format(MASS::sammon(x, niter = 10000, tol = 1e-9, trace = FALSE)$stress, digits = 12))
"""


def smacof_cost(x: np.ndarray, init: str) -> float:
    y = manifold.MDS(n_init=1, init=init, random_state=0).fit_transform(x)
    return float(((pdist(y) - pdist(x)) ** 2).sum() / (pdist(x) ** 2).sum())


def sammon_cost(x: np.ndarray) -> float:
    table = "\n".join(" ".join(map(str, row)) for row in x.tolist())
    return float(subprocess.check_output(["Rscript", "-e", SAMMON], input=table, text=True))


def unfolded_variance(x: np.ndarray) -> float:
    """Maximum variance unfolding, posed directly as a semidefinite programme."""
    i, j = neighbors.kneighbors_graph(x, K).nonzero()
    gram = cvxpy.Variable((len(x), len(x)), PSD=True)
    lengths = gram[i, i] + gram[j, j] - 2 * gram[i, j]
    limits = [cvxpy.sum(gram) == 0, lengths <= ((x[i] - x[j]) ** 2).sum(axis=1)]
    problem = cvxpy.Problem(cvxpy.Maximize(cvxpy.trace(gram)), limits)
    return float(problem.solve(solver="CLARABEL")) / (len(x) - 1)


def main() -> None:
    rng = np.random.default_rng(0)
    t = rng.uniform(0, 4.5, 60)
    clean = np.column_stack([2 * np.cos(t), 2 * np.sin(t), rng.uniform(0, 2, 60), np.sin(2 * t)])
    x = (clean + rng.normal(0, 0.1, clean.shape)).round(4)
    pca = decomposition.PCA(2).fit(x)
    flat, manhattan = pca.transform(x), squareform(pdist(x, "cityblock"))
    spectral = manifold.SpectralEmbedding(n_neighbors=K + 1, random_state=0)
    values = {
        "K": K,
        "Input": x,
        "PCA": flat,
        "Variances": pca.explained_variance_,
        "Retained": pca.explained_variance_ratio_.sum(),
        "ManhattanMDS": manifold.ClassicalMDS(metric="precomputed").fit_transform(manhattan),
        "Isomap": manifold.Isomap(n_neighbors=K).fit_transform(x),
        "RadiusIsomap": manifold.Isomap(n_neighbors=None, radius=1.5).fit_transform(x),
        "Eigenmaps": spectral.fit_transform(x),
        "Trustworthiness": manifold.trustworthiness(x, flat, n_neighbors=K),
        "Continuity": manifold.trustworthiness(flat, x, n_neighbors=K),
        "SMACOF": min(smacof_cost(x, init) for init in ("random", "classical_mds")),
        "Sammon": sammon_cost(x),
        "MVU": unfolded_variance(x),
    }
    lines = (f'"{name}": {json.dumps(np.round(v, 10).tolist())}' for name, v in values.items())
    Path(__file__).with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
