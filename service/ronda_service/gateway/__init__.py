"""The JSON door: Flask, with requests checked by marshmallow."""
