"""Whatever can stand where the model does: a real one, none, the saboteur, or a model with no product around it."""
