"""Runs an agent module in step with audiosim. It knows no framework."""
