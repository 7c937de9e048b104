"""LiveKit Agents on the line."""
