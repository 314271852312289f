"""METIS and NumPy's eigh on many small graphs, one pass at a time."""

graphs = []


def keep(graph):
    graphs.append(graph)


def bisect_all(recursive):
    """Recursive bisection aims at equal halves, and k-way allows its default 3%."""
    results = []
    for graph in graphs:
        cut, seconds, labels = metis(graph, 2, recursive=recursive)
        results.append({"Cut": cut, "Seconds": seconds, "Heavier": int(np.bincount(labels).max())})
    return results


def eigh_all():
    results = []
    for graph in graphs:
        degrees = np.diff(graph.offsets)
        laplacian = np.diag(degrees.astype(float))
        laplacian[np.repeat(np.arange(graph.n), degrees), graph.neighbors] = -1
        start = time.perf_counter()
        np.linalg.eigh(laplacian)
        results.append({"Seconds": time.perf_counter() - start})
    return results
