"""Classify handwritten digits by their nearest neighbours, and compare with scikit-learn.

Usage: nearest_neighbours.py [--neighbours K] [--metric NAME]

The 1,797 images of 8 x 8 are those that scikit-learn ships: the test set of "Optical Recognition
of Handwritten Digits" by E. Alpaydin and C. Kaynak (1998), from the UCI Machine Learning
Repository. Every third one is held out.
"""

import argparse
import sys

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier

import nd4j

DIGITS = 10


def classify(
    known: nd4j.Array, labels: nd4j.Array, queries: nd4j.Array, neighbours: int, metric: str
) -> tuple[nd4j.Array, nd4j.Array]:
    """Return each query's digit, and the distances to the neighbours that voted for it.

    A tied vote goes to the lower digit, as in scikit-learn.
    """
    pairs = nd4j.cdist(queries, known, metric)
    distances, nearest = nd4j.top_k(pairs, neighbours, mode="smallest")
    ballots = nd4j.take(labels, nearest)[:, :, None] == nd4j.arange(DIGITS)
    return nd4j.argmax(nd4j.sum(ballots, axis=1), axis=1), distances


def main(arguments: list[str]) -> int:
    """Return 0 if scikit-learn finds the same distances and the same digits."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--neighbours", type=int, default=5, metavar="K")
    parser.add_argument(
        "--metric", choices=["euclidean", "manhattan", "cosine"], default="euclidean"
    )
    options = parser.parse_args(arguments)
    k = options.neighbours

    images, digits = load_digits(return_X_y=True)
    held_out = np.arange(len(images)) % 3 == 0
    known, labels, queries = images[~held_out], digits[~held_out], images[held_out]
    if not 0 < k < len(known):
        parser.error(f"--neighbours is {k}, outside 1 to {len(known) - 1}")

    found, distances = classify(
        nd4j.asarray(known), nd4j.asarray(labels), nd4j.asarray(queries), k, options.metric
    )
    right = int(nd4j.sum(found == nd4j.asarray(digits[held_out])))
    print(f"nd4j reads {right} of {len(queries)} held-out digits right: {right / len(queries):.1%}")

    peer = KNeighborsClassifier(k, algorithm="brute", metric=options.metric).fit(known, labels)
    differs = found.numpy() != peer.predict(queries)
    print(f"scikit-learn gives the same digit for {np.sum(~differs)} of {len(queries)}")

    # Where two images tie for the last place, either may vote.
    nearest, _ = peer.kneighbors(queries, k + 1)
    tied = np.isclose(nearest[:, -2], nearest[:, -1], rtol=1e-12, atol=0)
    if differs.any():
        print(f"{np.sum(differs & tied)} of the others have a tie for the last neighbour")
    same_distances = np.allclose(distances.numpy(), nearest[:, :-1], rtol=1e-9, atol=0)
    print("the distances", "agree" if same_distances else "DIFFER")
    return 0 if same_distances and not np.any(differs & ~tied) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
