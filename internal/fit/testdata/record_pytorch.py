"""Minimizes the sum of w⁴ with each of PyTorch's optimizers: python record_pytorch.py > pytorch.json"""

import json

import torch

runs = []
for name in "Adagrad", "SGD", "Adam", "AdamW":
    for decay, clip in (0, 0), (0.3, 2):
        w = torch.tensor([1, -0.5, 0.002, 0], requires_grad=True)
        optimizer = getattr(torch.optim, name)([w], lr=0.1, weight_decay=decay)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, 5)
        for _ in range(5):
            optimizer.zero_grad()
            (w**4).sum().backward()
            if clip:
                torch.nn.utils.clip_grad_norm_([w], clip)
            optimizer.step()
            schedule.step()
        runs.append({"Optimizer": name.lower(), "WeightDecay": decay, "ClipNorm": clip, "Final": w.tolist()})
print("[\n" + ",\n".join(map(json.dumps, runs)) + "\n]")
