"""Every call as a function from request to reply. It needs no server, so a device runs it too."""
