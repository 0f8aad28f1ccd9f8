"""Prints, as JSON, the name of the kernel that NumPy's BLAS uses on this processor and in this environment."""
import json

import numpy  # noqa: F401 (loads the library)
from threadpoolctl import threadpool_info

print(json.dumps(next(pool.get("architecture", pool["internal_api"]) for pool in threadpool_info() if pool["user_api"] == "blas")))
