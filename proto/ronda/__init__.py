"""The contract: generated protobuf and gRPC code."""
