"""How the backend says no."""


class Refused(Exception):
    """A request that changes nothing, with the HTTP status to answer."""

    def __init__(self, status: int, reason: str, detail: str, message: str = "") -> None:
        super().__init__(detail)
        self.status, self.reason, self.detail = status, reason, detail
        self.message = message
        """The referee's sentence for the player, if it gave one."""


def malformed(detail: str) -> Refused:
    return Refused(400, "MALFORMED_REQUEST", detail)
