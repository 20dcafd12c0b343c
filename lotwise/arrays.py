"""Names for the array types that the library passes around."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Indices = NDArray[np.int32]
Ints = NDArray[np.int64]
Words = NDArray[np.uint64]
