"""Trains the published network, unfolded and small, in PyTorch: python record_pytorch.py > pytorch.json"""

import json

import torch
from torch import nn

SIZE, HIDDEN, STEPS = 6, 4, 6
GRAPHS = [
    [[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [1, 3]],
    [[0, 3], [3, 1], [1, 5], [5, 2], [2, 4], [0, 1]],
    [[0, 1], [0, 2], [1, 2], [2, 3], [3, 4], [3, 5], [4, 5], [1, 4]],
    [[5, 0], [5, 1], [1, 2], [2, 4], [4, 3], [1, 4]],
]
LOSSES = {
    "l1": nn.functional.l1_loss,
    "l2": nn.functional.mse_loss,
    "sign-invariant-l1": lambda x, y: torch.minimum((x - y).abs().mean(1), (x + y).abs().mean(1)).mean(),
}
OPTIMIZERS = {"adagrad": torch.optim.Adagrad, "sgd": torch.optim.SGD, "adam": torch.optim.Adam}
ACTIVATIONS = {"tanh": nn.Tanh, "relu": nn.ReLU, "sigmoid": nn.Sigmoid}

laplacians = torch.zeros(len(GRAPHS), SIZE, SIZE)
for laplacian, edges in zip(laplacians, GRAPHS):
    for u, v in edges:
        laplacian[u, v] = laplacian[v, u] = -1
    laplacian -= laplacian.sum(1).diag()
targets = torch.linalg.eigh(laplacians).eigenvectors[:, :, 1]
targets = targets * (targets @ torch.arange(float(SIZE))).sign()[:, None]
degrees = laplacians.diagonal(dim1=1, dim2=2)
INPUTS = {
    "none": laplacians,
    "max-degree": laplacians / degrees.amax(1)[:, None, None],
    "normalized": laplacians / (degrees[:, :, None] * degrees[:, None, :]).sqrt(),
}


def numbers(tensor):
    return [float(f"{x:.9g}") for x in tensor.flatten().tolist()]


def parameters(model):
    """Each weight matrix has one row per input."""
    return {"Input": numbers(model[0].weight.T), "Bias": numbers(model[0].bias), "Output": numbers(model[2].weight.T)}


def network(activation):
    torch.manual_seed(1)
    return nn.Sequential(nn.Linear(SIZE * SIZE, HIDDEN), ACTIVATIONS[activation](), nn.Linear(HIDDEN, SIZE, bias=False))


def train(optimizer, rate, loss, activation, scaling):
    model, losses = network(activation), []
    rule = OPTIMIZERS[optimizer](model.parameters(), lr=rate)
    for _ in range(STEPS):
        rule.zero_grad()
        losses.append(LOSSES[loss](model(INPUTS[scaling].flatten(1)), targets))
        losses[-1].backward()
        rule.step()
    config = {"Size": SIZE, "Hidden": HIDDEN, "Epochs": STEPS, "Optimizer": optimizer, "LearningRate": rate,
              "Loss": loss, "Activation": activation, "Scaling": scaling}
    return {"Config": config, "Losses": numbers(torch.stack(losses)), "Final": parameters(model)}


print(json.dumps({
    "PyTorch": torch.__version__,
    "Graphs": GRAPHS,
    "Initial": parameters(network("tanh")),
    "Runs": [
        train("adagrad", 0.001, "l1", "tanh", "none"),
        train("sgd", 0.1, "l2", "relu", "max-degree"),
        train("adam", 0.01, "sign-invariant-l1", "sigmoid", "normalized"),
    ],
}))
