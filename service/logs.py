"""Logging, the same in every process."""

import logging
import os


def set_up_logging() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    for name in ("service", "recommenders", "uvicorn"):
        logging.getLogger(name).setLevel(logging.INFO)
