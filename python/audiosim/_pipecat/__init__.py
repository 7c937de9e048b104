"""Pipecat on the line."""
