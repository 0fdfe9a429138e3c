"""Times scikit-learn's k-means on points that are in memory already. It starts from the first k of them."""

import json
import sys
import time

import numpy as np
import sklearn
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

path, (dimensions, k, rounds, threads) = sys.argv[1], map(int, sys.argv[2:])
points = np.fromfile(path).reshape(-1, dimensions)
with threadpool_limits(threads):
    started = time.perf_counter()
    # It moves the centres max_iter times, and then measures them in one more round.
    model = KMeans(k, init=points[:k], max_iter=rounds - 1, tol=0, algorithm="lloyd").fit(points)
    milliseconds = 1000 * (time.perf_counter() - started)
print(json.dumps({"milliseconds": milliseconds, "inertia": model.inertia_, "version": sklearn.__version__}))
