"""Prints, as JSON, where astropy's reading of each original differs from its reading of the copies that we wrote.

usage: formats_judge.py JOBS.json    a list of {"original": PATH, "copies": {FORMAT: PATH}}
"""
import json
import sys
import warnings

import numpy as np
import pyarrow.parquet
from astropy.table import Table

warnings.simplefilter("ignore")
FORMATS = {"csv": "ascii.csv", "tsv": "ascii.tab", "ecsv": "ascii.ecsv", "fits": "fits", "votable": "votable"}
MISSING = {"", "--", "-", "NA", "NA.0", "nan", "None"}


def read_original(path):
    if path.endswith("mrt.dat"):
        return Table.read(path, format="ascii.mrt")
    if path.endswith((".dat", ".txt", ".csv")):
        first = next(line for line in open(path) if line.strip() and line[0] not in "#!")
        named = any(letter.isalpha() and letter not in "eE" for letter in first)
        delimiter = "," if path.endswith(".csv") else " "
        lines = [line.replace("\t", " ") for line in open(path)]
        return Table.read(lines, format="ascii.basic" if named else "ascii.no_header", delimiter=delimiter, guess=False)
    if path.endswith(".ecsv"):
        return Table.read(path, format="ascii.basic", guess=False)
    return Table.read(path, format="votable" if path.endswith(".xml") else "fits")


def read_copy(path, form):
    if form == "parquet":
        return Table(pyarrow.parquet.read_table(path).to_pydict())
    return Table.read(path, format=FORMATS[form])


def flat_columns(table):
    for column in table.itercols():
        values = np.ma.asarray(column)
        yield from (values.T if values.ndim > 1 else [values])


def cell(value):
    text = (value.decode() if isinstance(value, bytes) else str(value)).strip().lstrip("'")
    if text in MISSING:
        return np.nan
    try:
        return float({"True": 1, "False": 0}.get(text, text))
    except ValueError:
        return text if text.isascii() else "not ASCII"


def same(original, copy):
    if len(original) != len(copy):
        return False
    if original.dtype.kind in "fiub" and copy.dtype.kind in "fiu":
        kind = "f4" if original.dtype.kind == "f" and original.dtype.itemsize == 4 else "f8"
        return np.array_equal(*(values.astype(kind).filled(np.nan) for values in (original, copy)), equal_nan=True)
    pairs = zip(map(cell, original.tolist()), map(cell, copy.tolist()))
    return all(a == b or (a != a and b != b) or (a == "not ASCII" and "\\u" in b) for a, b in pairs)


def differences(job):
    table = read_original(job["original"])
    original = list(flat_columns(table))
    for form, path in job["copies"].items():
        copy = read_copy(path, form)
        if len(copy.columns) != len(original):
            yield f"{job['original']} as {form}: {len(copy.columns)} columns, not {len(original)}"
            continue
        for name, ours, theirs in zip(copy.colnames, flat_columns(copy), original):
            if not same(theirs, ours):
                yield f"{job['original']} as {form}: column {name}"


if __name__ == "__main__":
    print(json.dumps([line for job in json.load(open(sys.argv[1])) for line in differences(job)]))
