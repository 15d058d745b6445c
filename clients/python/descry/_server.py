"""The `descry serve` process, which gives every verdict."""

from __future__ import annotations

import http.client
import json
import os
import subprocess
import time
from typing import Any, Self


class Error(Exception):
    """The server, the model or a replay failed, or the input was bad."""


class Server:
    """A `descry serve` that ends with close(), or with this process at the latest.

    The flags are that command's. It also reads the DESCRY_ variables.
    """

    def __init__(self, *flags: str) -> None:
        binary = os.environ.get("DESCRY_BIN") or "descry"
        try:
            self._process = subprocess.Popen(
                [binary, "serve", "--until-eof", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "DESCRY_TOKEN": ""},
            )
        except OSError as error:
            raise Error(f"descry: cannot run {binary}; put it on PATH or set DESCRY_BIN") from error
        assert self._process.stdout
        line = self._process.stdout.readline()
        if not line:
            self.close()
            raise Error(f"descry: the server ended with status {self._process.returncode}; its message is on standard error")
        hello = json.loads(line)
        self._host: str = hello["url"].removeprefix("http://")
        self._token: str = hello["token"]
        self._setup = self._call("setup")

    def _call(self, route: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        for _ in range(30):
            # Unlike urllib, this never goes through a proxy.
            connection = http.client.HTTPConnection(self._host)
            try:
                data = json.dumps(body) if body else None
                connection.request("POST" if body else "GET", f"/v1/{route}", data, {"Authorization": f"Bearer {self._token}"})
                response = connection.getresponse()
                answer: dict[str, Any] = json.load(response)
            except OSError as error:
                raise Error("descry: the server has gone; was it closed?") from error
            finally:
                connection.close()
            if response.status == 200:
                return answer
            if response.status != 429:
                break
            time.sleep(1)
        raise Error(answer["message"])

    def close(self) -> None:
        """Stop the server. It is safe to call twice."""
        if self._process.returncode is None:
            self._process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
