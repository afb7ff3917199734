"""The Python package as it is installed, beside the command."""
