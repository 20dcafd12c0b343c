"""pysubgroup's beam search on a CSV file: arguments are the file, its label, the positive class, and columns to skip."""

import json
import sys
import time

import pandas as pd
import pysubgroup as ps

path, label, positive, *ignored = sys.argv[1:]
data = pd.read_csv(path, dtype={label: str}).drop(columns=ignored)
start = time.perf_counter()
selectors = ps.create_selectors(data, ignore=[label])
task = ps.SubgroupDiscoveryTask(
    data, ps.BinaryTarget(label, positive), selectors, result_set_size=5, depth=3, qf=ps.StandardQF(0.5)
)
found = ps.BeamSearch().execute(task)
print(json.dumps({"seconds": time.perf_counter() - start, "quality": float(found.to_descriptions()[0][0])}))
