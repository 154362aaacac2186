"""The training loop, checkpoints, devices and model files."""
