"""The peers' orderings. Each returns the seconds inside the library and the order."""

import scipy.sparse
import scipy.sparse.csgraph


def pointer(values):
    return values.ctypes.data_as(ctypes.c_void_p)


def timed(call, *arguments):
    start = time.perf_counter()
    result = call(*arguments)
    return time.perf_counter() - start, result


def rcm(graph):
    matrix = scipy.sparse.csr_array((np.ones(len(graph.neighbors), np.int8), graph.neighbors, graph.offsets), (graph.n, graph.n))
    seconds, order = timed(scipy.sparse.csgraph.reverse_cuthill_mckee, matrix, True)
    return {"Seconds": seconds, "Order": order}


def amd(graph):
    library = ctypes.CDLL(os.path.join(sys.prefix, "lib", "libamd" + (".dylib" if sys.platform == "darwin" else ".so")))
    order = np.zeros(graph.n, np.int32)
    seconds, status = timed(library.amd_order, graph.n, pointer(graph.offsets), pointer(graph.neighbors), pointer(order), None, None)
    if status != 0:
        raise RuntimeError(f"AMD failed with status {status}")
    return {"Seconds": seconds, "Order": order}


def nd(graph):
    order, inverse = np.zeros(graph.n, np.int32), np.zeros(graph.n, np.int32)
    seconds, status = timed(libmetis().METIS_NodeND, ctypes.byref(ctypes.c_int32(graph.n)), pointer(graph.offsets),
                            pointer(graph.neighbors), None, None, pointer(order), pointer(inverse))
    if status != 1:
        raise RuntimeError(f"METIS failed with status {status}")
    return {"Seconds": seconds, "Order": order}
