"""Steers Schemathesis toward things that exist, and keeps every path that it makes up inside one folder."""

import collections
import itertools
import json
import os
from urllib.parse import quote

import schemathesis

KNOWN = json.loads(os.environ["KNOWN_IDS"])
FOLDER = os.environ["FUZZING_FOLDER"]
PATH_FIELDS = {"target-directory", "targetDirectory", "savepoint-path", "savepointPath", "cwd", "scriptUri"}
PATH_FIELDS.add("execution.state-recovery.path")
SQL_BODIES = {
    "configure-session": {"statement": "RESET"},
    "statements": {"statement": "SHOW TABLES"},
    "scripts": {"script": "SELECT 1"},
}
calls = collections.defaultdict(itertools.count)


def confined(value, is_path=False):
    if isinstance(value, dict):
        return {key: confined(part, key in PATH_FIELDS) for key, part in value.items()}
    if isinstance(value, list):
        return [confined(part, is_path) for part in value]
    if is_path and isinstance(value, str) and value:
        return os.path.join(FOLDER, "at-" + quote(value, safe="", errors="replace"))
    return value


@schemathesis.hook
def before_call(context, case, **kwargs):
    case.body = confined(case.body)
    case.query = confined(case.query)
    parameters = case.path_parameters or {}
    # A made-up id gives 404 before the rest of the request is looked at, so few calls keep theirs.
    call = next(calls[case.operation.label])
    if call % 5 < 4:
        known = KNOWN | KNOWN.get(case.path, {})
        parameters.update({name: known[name] for name in parameters})
        if "step" in parameters:
            case.query = {"key": "1"} | (case.query or {})
    # Generated settings nearly always name a savepoint that is not there, so some runs go without any.
    if case.method == "POST" and "jarId" in parameters and call % 50 == 1:
        case.body, case.query = {}, {}
    # Nor is generated text ever SQL.
    if "sessionHandle" in parameters and call % 5 == 1:
        case.body = SQL_BODIES.get(case.path.rsplit("/", 1)[1], case.body)
    # Following a running job's output never ends.
    if "follow" in (case.query or {}) and parameters.get("jobId") == KNOWN["jobId"]:
        parameters["jobId"] = KNOWN["endedJobId"]


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code < 300:
        with open(os.path.join(FOLDER, "succeeded.txt"), "a") as file:
            print(case.operation.label, file=file)
