"""The real program on a real socket: in-process clients miss what uvicorn does with Java's upgrade headers."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

JAVA_HEADERS = {
    "Connection": "Upgrade, HTTP2-Settings",
    "Upgrade": "h2c",
    "HTTP2-Settings": "AAEAAEAAAAIAAAABAAMAAABkAAQBAAAAAAUAAEAA",
    "User-Agent": "Java-http-client/21",
    "Content-Type": "application/json",
}
FINNOTATE = [sys.executable, "-m", "service.cli.main"]


@dataclass
class Service:
    url: str
    process: subprocess.Popen
    data_dir: Path
    log_file: Path
    client: httpx.Client

    def post(self, path, body):
        """As INCEpTION does."""
        content = {"content": body} if isinstance(body, bytes | str) else {"json": body}
        return self.client.post(path, headers=JAVA_HEADERS, **content)

    @property
    def log(self):
        return self.log_file.read_text()

    def wait_until_ready(self, seconds=900):
        deadline = time.monotonic() + seconds  # The first start on a machine downloads the models.
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                health = self.client.get("/health")
                if health.status_code == 200 or "still loading" not in health.text:
                    return health
            except httpx.TransportError:
                pass
            time.sleep(0.1)
        raise AssertionError(f"The service did not start:\n{self.log}")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(data_dir, **variables):
    """Without the settings of whoever runs the tests, apart from where their models are."""
    kept = ("FINNOTATE_CACHE_DIR", "FINNOTATE_SPACY_MODEL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FINNOTATE_") or name in kept}
    own = {name if name.isupper() else f"FINNOTATE_{name.upper()}": str(value) for name, value in variables.items()}
    return inherited | {"FINNOTATE_DATA_DIR": str(data_dir)} | own


@contextmanager
def running_service(data_dir, *, port=None, wait=True, **variables):
    """Variables go by their full name, or by that of the setting: `token="secret"`."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}"
    data_dir = Path(data_dir)
    data_dir.mkdir(parents=True, exist_ok=True)
    log_file = data_dir.with_name(f"{data_dir.name}-{port}.log")
    with log_file.open("w") as log, httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        command = [*FINNOTATE, "serve", "--port", str(port)]
        process = subprocess.Popen(command, env=environment(data_dir, **variables), stdout=log, stderr=log)
        try:
            service = Service(url, process, data_dir, log_file, client)
            if wait:
                service.wait_until_ready()
            yield service
        finally:
            process.terminate()
            process.wait(30)
