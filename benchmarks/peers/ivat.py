"""A peer's best seconds for the iVAT matrix. Arguments: the peer, and a NumPy file of points."""

import sys
import timeit

import numpy as np

peer, points = sys.argv[1], np.load(sys.argv[2])
if peer == "pyclustertend":
    from pyclustertend import compute_ivat_ordered_dissimilarity_matrix as ivat
else:
    from tribbleclustering.pcvat import compute_ivat_c, pairwise_distances_c

    def ivat(points):
        return compute_ivat_c(pairwise_distances_c(points))


print(min(timeit.repeat(lambda: ivat(points), number=1, repeat=2 if peer == "pyclustertend" else 7)))
