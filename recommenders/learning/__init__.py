"""One learner for every layer: a small head on an encoder, with the prior as evidence."""
