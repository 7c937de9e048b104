"""Drives audiosim from Python: the command, `run_scenario` and the pytest plugin."""
