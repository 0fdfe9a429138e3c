"""Fits scikit-learn's models, and prints the records and what the models make of them, as JSON.

With no argument it uses data sets that come with scikit-learn; with a folder, the files in that.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn import datasets, metrics
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.svm import LinearSVC

found = {"data": {}, "results": {}}


def data(name, x, y, kinds=None):
    """Every fifth record is for testing."""
    records = [{"x": list(map(float, one)), "y": label} for one, label in zip(x, np.asarray(y).tolist())]
    for record, kind in zip(records, kinds or []):
        record["kind"] = kind
    is_test = np.arange(len(y)) % 5 == 0
    found["data"][name] = {"train": [r for i, r in enumerate(records) if i % 5], "test": records[::5]}
    x = np.array([[*one, kind] for one, kind in zip(x, kinds)], dtype=object) if kinds else np.asarray(x, dtype=float)
    return x[~is_test], np.asarray(y)[~is_test], x[is_test], np.asarray(y)[is_test]


def fit(name, split, *steps):
    x, y, test_x, test_y = split
    model = make_pipeline(*steps).fit(x, y)
    method = next(m for m in ["predict_proba", "decision_function", "predict", "transform"] if hasattr(model, m))
    output = getattr(model, method)(test_x)
    result = found["results"][name] = {"output": output.tolist()}
    if method == "predict":
        result["metrics"] = {
            "meanAbsoluteError": metrics.mean_absolute_error(test_y, output),
            "rootMeanSquaredError": metrics.root_mean_squared_error(test_y, output),
            "r2": metrics.r2_score(test_y, output),
        }
    elif method != "transform":
        predicted = model.predict(test_x)
        scores = zip(*metrics.precision_recall_fscore_support(test_y, predicted, zero_division=0))
        result["metrics"] = {
            "accuracy": metrics.accuracy_score(test_y, predicted),
            "classes": [dict(zip(["precision", "recall", "f1", "count"], map(float, one))) for one in scores],
            "confusion": metrics.confusion_matrix(test_y, predicted).tolist(),
        }
        if method == "predict_proba" and output.shape[1] == 2:
            result["areaUnderRoc"] = metrics.roc_auc_score(test_y, output[:, 1])


def cluster(name, split, k):
    x = split[0]
    given = KMeans(k, init=x[:k], tol=0, max_iter=1000).fit(x)
    best = KMeans(k, n_init=10, random_state=0).fit(x)
    found["results"][name] = {"centres": given.cluster_centers_.tolist(), "inertia": given.inertia_, "best": best.inertia_}


def logistic():
    return LogisticRegression(solver="newton-cholesky", tol=1e-12, max_iter=1000)


def svm():
    # LinearSVC penalises its intercept too. A large scaling of it leaves next to nothing of that.
    return LinearSVC(tol=1e-12, max_iter=100_000, intercept_scaling=1000, dual=False)


def with_kind(width, *steps):
    kinds = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_column_transformer((make_pipeline(*steps), list(range(width))), (kinds, [width]))


def lines(name):
    return [json.loads(line) for line in Path(sys.argv[1], name).read_text().splitlines()]


if len(sys.argv) == 1:
    cancer = data("cancer", *datasets.load_breast_cancer(return_X_y=True))
    wine = data("wine", *datasets.load_wine(return_X_y=True))
    digits = data("digits", *datasets.load_digits(return_X_y=True))
    diabetes = data("diabetes", *datasets.load_diabetes(return_X_y=True, scaled=False))
    fit("wine: features", wine, MinMaxScaler(), PolynomialFeatures(3, include_bias=False), StandardScaler())
    fit("diabetes: least squares", diabetes, LinearRegression())
    fit("diabetes: ridge", diabetes, PolynomialFeatures(2, include_bias=False), Ridge(10, solver="svd"))
    fit("diabetes: neighbours", diabetes, StandardScaler(), KNeighborsRegressor())
    fit("cancer: logistic", cancer, logistic())
    fit("cancer: SVM", cancer, StandardScaler(), svm())
    fit("cancer: neighbours", cancer, KNeighborsClassifier())
    fit("wine: logistic", wine, logistic())
    fit("wine: SVM", wine, StandardScaler(), svm())
    fit("digits: logistic", digits, logistic())
    cluster("digits", digits, 10)
else:
    flights, quakes, airports = lines("flights.jsonl"), lines("quakes.jsonl"), lines("airports.jsonl")
    x, origins = [[int(f["date"][11:13]), f["distance"]] for f in flights], [f["origin"] for f in flights]
    delays = data("delays", x, [f["delay"] for f in flights], origins)
    late = data("late", x, [f["delay"] > 15 for f in flights], origins)
    x = [[q["time"], q["lon"], q["lat"], q["depth"]] for q in quakes]
    fit("quakes: least squares", data("quakes", x, [q["mag"] for q in quakes]), StandardScaler(), LinearRegression())
    fit("delays: ridge", delays, with_kind(2, "passthrough"), Ridge(1))
    fit("late: logistic", late, with_kind(2, StandardScaler(), PolynomialFeatures(2, include_bias=False)), logistic())
    cluster("airports", data("airports", [[a["latitude"], a["longitude"]] for a in airports], [0] * len(airports)), 12)

print(json.dumps(found))
