"""One folder for each feature. Its `feature.py` lists its commands, modes and timed jobs for the core to find."""
