"""How a call arrives: the gRPC and HTTP servers, and the one pipeline behind both."""
