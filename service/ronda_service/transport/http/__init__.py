"""The JSON gateway: Flask on granian."""
