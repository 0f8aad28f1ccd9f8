"""Online training with MiniSom: one shuffled pass over the rows.

usage: som_minisom.py TABLE.npy COLUMNSxROWS SIGMA
Prints JSON: seconds of training (start included, loading not) and the final mean squared distance.
"""
import json
import sys
import time

import numpy as np
from minisom import MiniSom

table = np.load(sys.argv[1]).astype("f8")
columns, rows = map(int, sys.argv[2].split("x"))
began = time.perf_counter()
som = MiniSom(columns, rows, table.shape[1], sigma=float(sys.argv[3]), sigma_decay_function="linear_decay_to_one", random_seed=1)
som.pca_weights_init(table)
som.train(table, len(table), random_order=True)
seconds = time.perf_counter() - began
chunks = np.array_split(table, len(table) // 1000 + 1)
error = sum(((chunk - som.quantization(chunk)) ** 2).sum() for chunk in chunks) / len(table)
print(json.dumps({"seconds": seconds, "meanSquaredDistance": error}))
