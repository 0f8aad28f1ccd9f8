"""Reads a run folder with the standard library alone: python3 read_results.py RUN

With pandas, keep identifiers as text: pandas.read_csv(path, dtype={"id": str, "obs_id": str}).
"""
import csv
import json
import sys
from collections import Counter
from pathlib import Path

run = Path(sys.argv[1])
info = json.loads((run / "run.json").read_text(encoding="utf-8"))
with open(run / "candidates.csv", newline="", encoding="utf-8") as file:
    rows = [row for row in csv.DictReader(file) if row["vetoed"] == "0"]

print(f"flarescope {info['version']}, seed {info['seed']}: {dict(Counter(row['class'] for row in rows))}")
for row in rows:
    if row["class"] == "qpe" and row["recurrence_s"]:
        print(f"{row['id']}: {row['eruptions']} eruptions, every {float(row['recurrence_s']) / 3600:.1f} h")
