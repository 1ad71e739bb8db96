"""Takes the place of classifiers.py. With no torch to start, tests of the plumbing are quick."""

import hashlib
import os
import random
import time

GRUClassifier = None  # the notebook replaces it


class Model(str):
    def parameters(self):
        return []

    def modules(self):
        return [self]

    def children(self):
        return []


def train_one(cfg, train, vocab, seed, *, watch, order_seed=None, mask_seed=None):
    with open(f"{os.getpid()}.log", "a") as log:
        if order_seed != seed + 123:  # a worker may or may not get to demo 4's other order
            log.write(f"{cfg['dropout']} {seed}\n")
    if cfg["hidden"] == 13:
        raise RuntimeError("a slip in the model")
    for _ in range({98: 10, 99: 5000}.get(cfg["hidden"], 0)):
        time.sleep(0.02)
    seeds = [seed if x is None else x for x in (seed, order_seed, mask_seed)]
    name = hashlib.sha256(repr((cfg, train, seeds)).encode()).hexdigest()
    for epoch in range(cfg["epochs"] + 1):
        watch(Model(f"{name}{epoch}"))
    return Model(name)


def predictions(model, test, vocab):
    rng, skill = random.Random(model), 0.85
    return [int(rng.random() < skill) for _ in test]


def fingerprint(model):
    return str(model)
