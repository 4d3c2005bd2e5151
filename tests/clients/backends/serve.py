"""Wraps the guide's backend.py. A connection makes one call, as a line of JSON."""

import asyncio
import importlib
import json
import os
import random
from types import SimpleNamespace

import asyncpg

from ronda_client import AsyncClient


async def nudge(match):
    print(match, flush=True)
    if random.random() < float(os.environ["FAILING_NUDGES"]):
        raise OSError("the push failed")


async def main():
    backend = importlib.import_module("backend")  # The test writes it beside a copy of this file.
    app = SimpleNamespace(
        referee=AsyncClient(os.environ["REFEREE_TARGET"], api_key=os.environ["REFEREE_API_KEY"]),
        db=await asyncpg.create_pool(os.environ["DATABASE_URL"], min_size=1),
        nudge=nudge,
    )

    async def feed(*arguments):
        return json.loads(await app.db.fetchval("SELECT feed($1, $2, $3)", *arguments))

    calls = {
        "start": lambda *given: backend.start(app, *given[:4], **given[4]),
        "advance": lambda *given: backend.advance(app, *given),
        "sweep": lambda seconds: backend.keep_sweeping(app, seconds),
        "feed": feed,
    }

    async def answer(reader, writer):
        name, *arguments = json.loads(await reader.readline())
        try:
            outcome = {"reply": await calls[name](*arguments)}
        except Exception as error:
            outcome = {"reason": getattr(error, "reason", str(error))}
        writer.write(json.dumps(outcome).encode())
        writer.close()

    server = await asyncio.start_server(answer, "127.0.0.1", int(os.environ["PORT"]))
    await (backend.keep_sweeping(app) if os.environ["SWEEPING"] else server.serve_forever())


if __name__ == "__main__":
    asyncio.run(main())
