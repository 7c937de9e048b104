"""An appointment agent on LiveKit Agents for Python: the twin of the one in src/."""
