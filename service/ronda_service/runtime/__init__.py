"""The processes of a replica, and the queues between them."""
