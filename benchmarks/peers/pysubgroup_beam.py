"""pysubgroup's beam search. Arguments: a CSV file, its label, the positive class, its selectors, columns to skip."""

import json
import sys
import time

import pandas as pd
import pysubgroup as ps

path, label, positive, selectors, *ignored = sys.argv[1:]
data = pd.read_csv(path, dtype={label: str}).drop(columns=ignored)
start = time.perf_counter()
space = ps.create_selectors(data, intervals_only=selectors == "intervals", ignore=[label])
target = ps.BinaryTarget(label, positive)
task = ps.SubgroupDiscoveryTask(data, target, space, result_set_size=5, depth=3, qf=ps.StandardQF(0.5))
found = ps.BeamSearch().execute(task)
print(json.dumps({"seconds": time.perf_counter() - start, "quality": float(found.to_descriptions()[0][0])}))
