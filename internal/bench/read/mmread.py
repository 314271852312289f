"""SciPy's Matrix Market reader, which parses on every core."""

import scipy.io


def mmread(path):
    """Return the seconds to read a file into CSR form."""
    start = time.perf_counter()
    matrix = scipy.io.mmread(path, spmatrix=False)
    if scipy.sparse.issparse(matrix):
        matrix.tocsr()
    else:
        scipy.sparse.csr_array(matrix)
    return time.perf_counter() - start
