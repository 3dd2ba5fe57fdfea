"""A pool of workers on a Dask cluster. Dask is imported only when one is asked for."""

import logging
import re
import uuid
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any

from tablier.core.errors import TablierError, named, quoted
from tablier.core.language import _
from tablier.lab.jobs.batches import Finished, TaskBatch, failure, fatal, work
from tablier.lab.jobs.edition import edition

CONNECT_SECONDS = 10.0
LOOK_SECONDS = 1  # between looks at whether the scheduler is still there


class Cluster:
    """A `Pool`. Dask itself hands a dead worker's batches to the others."""

    def __init__(self, address: str) -> None:
        """Connect to a scheduler, or raise TablierError."""
        if not re.fullmatch(r"\S+:[0-9]{1,5}", address):  # Dask would guess what is missing
            sentence = _("A cluster's address is a host and a port, such as {example}.")
            raise TablierError(sentence.format(example="tcp://127.0.0.1:8786"))
        try:
            import distributed
        except ImportError:
            sentence = _("A cluster needs Dask. In Tablier's folder, run: {command}")
            raise TablierError(sentence.format(command="pip install '.[cluster]'")) from None
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # we say it in one line
        self._address, self._killed = quoted(address), distributed.KilledWorker
        self._visit = uuid.uuid4().hex
        self._batches: dict[Any, TaskBatch] = {}
        self._ended: SimpleQueue[Any] = SimpleQueue()
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except Exception as error:  # Dask has no one class for a bad address
            sentence = _(
                "No Dask scheduler answers at {address}. Start one with `dask scheduler`, and give"
                " the address that it prints."
            )
            raise TablierError(sentence.format(address=self._address)) from error
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except OSError as error:
            self.close()
            sentence = _("The Dask scheduler at {address} has no workers. Start some first.")
            raise TablierError(sentence.format(address=self._address)) from error

    def width(self) -> int:
        try:
            return max(sum(self._client.nthreads().values()), 1)
        except Exception as error:
            raise self._lost() from error

    def submit(self, batch: TaskBatch) -> None:
        batch = replace(batch, visit=self._visit)
        try:
            future = self._client.submit(work, batch, pure=False, priority=-batch.first)
        except Exception as error:
            raise self._lost() from error
        self._batches[future] = batch
        future.add_done_callback(self._ended.put)

    def collect(self) -> Finished:
        while self._client.status == "running":
            with suppress(Empty):
                return self._result(self._ended.get(timeout=LOOK_SECONDS))
        raise self._lost()

    def _result(self, future: Any) -> Finished:
        batch = self._batches.pop(future)
        try:
            finished: Finished = future.result()
        except self._killed:
            return fatal(batch)
        except (CancelledError, OSError) as error:
            raise self._lost() from error
        except Exception as error:  # such as a worker without Tablier
            return Finished(batch.first, [], error=failure(batch.first, error))
        if finished.edition != edition():  # each time, since workers may join
            sentence = _(
                "A worker at {address} has another version of Tablier: {theirs}, where this machine"
                " has {ours}. Install the same on every machine, and start the workers again."
            )
            theirs = named(finished.edition) if finished.edition else _("an earlier one")
            raise TablierError(
                sentence.format(address=self._address, theirs=theirs, ours=edition())
            )
        return finished

    def _lost(self) -> TablierError:
        sentence = _("The Dask scheduler at {address} has stopped answering.")
        return TablierError(sentence.format(address=self._address))

    def close(self) -> None:
        self._client.close()
