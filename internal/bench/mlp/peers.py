"""The published network in PyTorch, and the other ways to bisect a small graph."""

import torch

SIZE, HIDDEN = 128, 512
samples = []
model = torch.nn.Sequential(torch.nn.Linear(SIZE * SIZE, HIDDEN), torch.nn.Tanh(), torch.nn.Linear(HIDDEN, SIZE, bias=False))


def keep(graph, fiedler):
    degrees = np.diff(graph.offsets)
    laplacian = np.diag(degrees.astype(float))
    laplacian[np.repeat(np.arange(graph.n), degrees), graph.neighbors] = -1
    target = np.array(fiedler)
    samples.append((graph, laplacian, -target if target @ np.arange(graph.n) < 0 else target))


def load(path):
    """Read one of our model files, and share each folded row between its two entries."""
    with open(path, "rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        body = bytearray(file.read())

    def tensor(name):
        start, end = header[name]["data_offsets"]
        return torch.frombuffer(body[start:end], dtype=torch.float32).reshape(header[name]["shape"])

    folded, full = tensor("hidden.weight"), torch.empty(SIZE, SIZE, HIDDEN)
    i, j = torch.triu_indices(SIZE, SIZE, 1)
    full[i, j] = full[j, i] = folded[SIZE:] / 2
    full[range(SIZE), range(SIZE)] = folded[:SIZE]
    model.load_state_dict({"0.weight": full.flatten(0, 1).T, "0.bias": tensor("hidden.bias"), "2.weight": tensor("output.weight").T})


def train(first, count, epochs, batch):
    """Train on count graphs from the first on, which are dense tensors before the clock starts."""
    inputs, targets = (torch.tensor(np.array([s[part].ravel() for s in samples[first:][:count]]), dtype=torch.float32) for part in (1, 2))
    optimizer, history = torch.optim.Adagrad(model.parameters(), lr=0.001, fused=True), []
    for _ in range(epochs):
        start, total = time.perf_counter(), 0
        for rows in torch.randperm(count).split(batch):
            optimizer.zero_grad()
            loss = torch.nn.functional.l1_loss(model(inputs[rows]), targets[rows])
            loss.backward()
            optimizer.step()
            total += loss.item() * len(rows)
        history.append({"Loss": total / count, "Seconds": time.perf_counter() - start})
    return history


def clock(function, argument):
    start = time.perf_counter()
    function(argument)
    return time.perf_counter() - start


def time_each(method):
    """Seconds per graph. The dense inputs are ready before the clock starts."""
    with torch.inference_mode():
        return [{
            "forward": lambda: clock(model, torch.tensor(laplacian.reshape(1, -1), dtype=torch.float32)),
            "eigh": lambda: clock(np.linalg.eigh, laplacian),
            "recursive": lambda: metis(graph, 2, recursive=True)[1],
            "kway": lambda: metis(graph, 2)[1],
        }[method]() for graph, laplacian, _ in samples]
