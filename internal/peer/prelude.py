"""What every suite's script can use: graphs, METIS, and the loop that serves Go."""

import collections
import ctypes
import functools
import json
import os
import sys
import time

import numpy as np

Graph = collections.namedtuple("Graph", "n offsets neighbors")  # the pattern, as int32 CSR


@functools.cache
def libmetis():
    return ctypes.CDLL(os.path.join(sys.prefix, "lib", "libmetis" + (".dylib" if sys.platform == "darwin" else ".so")))


def metis(graph, k, seed=0, recursive=False, ufactor=None):
    """Partition with METIS. ufactor is 1000 times the imbalance; None is the mode's default.

    Returns the cut, the seconds inside the library, and the labels.
    """
    options = np.full(40, -1, np.int32)
    options[8] = seed
    if ufactor is not None:
        options[16] = ufactor
    labels, cut = np.zeros(graph.n, np.int32), ctypes.c_int32()
    number = lambda value: ctypes.byref(ctypes.c_int32(value))
    array = lambda values: values.ctypes.data_as(ctypes.c_void_p)
    arguments = (number(graph.n), number(1), array(graph.offsets), array(graph.neighbors), None, None, None,
                 number(k), None, None, array(options), ctypes.byref(cut), array(labels))
    call = libmetis().METIS_PartGraphRecursive if recursive else libmetis().METIS_PartGraphKway
    start = time.perf_counter()
    status = call(*arguments)
    seconds = time.perf_counter() - start
    if status != 1:
        raise RuntimeError(f"METIS failed with status {status}")
    return cut.value, seconds, labels


def ready():
    return True


def serve():
    """Answer each line [function, arguments...] with one line of JSON."""
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a peer prints must not mix with the replies

    def read_graph(value):
        if "__graph__" not in value:
            return value
        n, entries = value["__graph__"]
        read = lambda count: np.frombuffer(sys.stdin.buffer.read(4 * count), "<i4").copy()
        return Graph(n, read(n + 1), read(entries))

    while line := sys.stdin.buffer.readline():
        function, *arguments = json.loads(line, object_hook=read_graph)
        print(json.dumps(globals()[function](*arguments), default=lambda x: x.tolist()), file=replies, flush=True)
