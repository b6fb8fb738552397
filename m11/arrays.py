"""Le type des tableaux de nombres, commun à tout le paquet."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
