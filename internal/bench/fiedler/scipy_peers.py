"""SciPy's two ways to a Fiedler vector. Each is told the answer's value, to set its tolerance by."""

import signal
import warnings

import pyamg
import scipy.sparse
import scipy.sparse.linalg


def lobpcg(laplacian, residual):
    n = laplacian.shape[0]
    # The shift keeps the coarsest level of the multigrid cycle regular.
    cycle = pyamg.smoothed_aggregation_solver(laplacian + 1e-10 * scipy.sparse.eye(n)).aspreconditioner()
    start = np.random.default_rng(0).standard_normal((n, 1))
    _, vectors = scipy.sparse.linalg.lobpcg(laplacian, start, M=cycle, Y=np.ones((n, 1)), tol=residual, largest=False, maxiter=2000)
    return vectors[:, 0]


def eigsh(laplacian, tolerance):
    start = np.random.default_rng(0).standard_normal(laplacian.shape[0])
    values, vectors = scipy.sparse.linalg.eigsh(laplacian.T, k=2, sigma=-1e-8, tol=tolerance, v0=start)
    return vectors[:, np.argmax(values)]


def attempt(solve, laplacian, cap):
    """Return the best time, the value and the residual, or None past cap seconds.

    It runs in a child process, as nothing else interrupts a factorization.
    """
    source, sink = os.pipe()
    if not (child := os.fork()):
        try:
            warnings.simplefilter("ignore")
            times = []
            while len(times) < 3 and sum(times) < 0.5:
                signal.setitimer(signal.ITIMER_REAL, cap if not times else 0)
                start = time.perf_counter()
                x = solve()
                times.append(time.perf_counter() - start)
            signal.setitimer(signal.ITIMER_REAL, 0)
            x /= np.linalg.norm(x)
            value = x @ (laplacian @ x)
            reply = {"Seconds": min(times), "Value": value, "Residual": np.linalg.norm(laplacian @ x - value * x)}
            os.write(sink, json.dumps(reply).encode())
        except Exception as error:
            print(error, file=sys.stderr)
        finally:
            os._exit(0)
    os.close(sink)
    with os.fdopen(source) as replies:
        reply = replies.read()
    if os.waitpid(child, 0)[1] == 0 and not reply:
        raise RuntimeError("the peer failed")
    return json.loads(reply) if reply else None


def fiedler(graph, method, value, tolerance, cap):
    adjacency = scipy.sparse.csr_matrix((np.ones(len(graph.neighbors)), graph.neighbors, graph.offsets), shape=(graph.n, graph.n))
    laplacian = (scipy.sparse.diags(np.diff(graph.offsets).astype(float)) - adjacency).tocsr()
    if method == "lobpcg":
        return attempt(lambda: lobpcg(laplacian, tolerance * value), laplacian, cap)
    return attempt(lambda: eigsh(laplacian, tolerance), laplacian, cap)
