"""Time scikit-mine's SLIM on FIMI files. Prints the seconds for each, as JSON."""

import json
import sys
import time
from pathlib import Path

from skmine.itemsets import SLIM

seconds = []
for name in sys.argv[1:]:
    rows = [line.split() for line in Path(name).read_text().splitlines()]
    start = time.perf_counter()
    SLIM(pruning=True).fit(rows)
    seconds.append(time.perf_counter() - start)
print(json.dumps(seconds))
