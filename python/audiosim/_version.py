"""The same as package.json's. The two sides compare theirs whenever they meet."""

VERSION = "0.1.0"
