"""The referee as a service: gRPC and JSON over one api."""
