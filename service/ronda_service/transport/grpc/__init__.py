"""The gRPC server, on grpc.aio."""
