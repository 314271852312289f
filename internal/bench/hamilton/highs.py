"""Hamiltonicity as an integer program, with subtour cuts added as they are needed."""

import scipy.optimize
import scipy.sparse
import scipy.sparse.csgraph


def hamiltonian(graph, limit):
    """Return the verdict (None past the limit) and the seconds inside HiGHS."""
    tails = np.repeat(np.arange(graph.n), np.diff(graph.offsets))
    u, v = tails[tails < graph.neighbors], graph.neighbors[tails < graph.neighbors]
    if len(u) < max(graph.n, 3):
        return dict(Verdict=False, Seconds=0)
    vertices = np.arange(graph.n)[:, None]
    constraints = [scipy.optimize.LinearConstraint(1.0 * ((u == vertices) | (v == vertices)), 2, 2)]
    seconds = 0
    while seconds < limit:
        start = time.perf_counter()
        result = scipy.optimize.milp(np.zeros(len(u)), constraints=constraints, integrality=1, bounds=(0, 1),
                                     options=dict(time_limit=limit - seconds))
        seconds += time.perf_counter() - start
        if result.status == 2:  # infeasible
            return dict(Verdict=False, Seconds=seconds)
        if result.x is None:
            break
        used = result.x > 0.5
        cycles = scipy.sparse.coo_array((np.ones(graph.n), (u[used], v[used])), shape=(graph.n, graph.n))
        count, labels = scipy.sparse.csgraph.connected_components(cycles, directed=False)
        if count == 1:
            return dict(Verdict=True, Seconds=seconds)
        parts = np.arange(count)[:, None]
        constraints.append(scipy.optimize.LinearConstraint(1.0 * ((labels[u] == parts) != (labels[v] == parts)), 2, np.inf))
    return dict(Verdict=None, Seconds=seconds)
