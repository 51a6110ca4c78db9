"""A replay buffer in a device's memory, which generator processes fill in parallel."""

import queue
import threading

import torch
from detector_data import Stream
from torch import Tensor

CHUNK_ROWS = 32


class ReplayBuffer:
    """Holds the latest `capacity` examples of `streams`."""

    def __init__(self, streams: list[Stream], capacity: int, device: torch.device) -> None:
        self.streams = streams
        shape = (capacity // CHUNK_ROWS * CHUNK_ROWS, streams[0].example_bytes)
        self.rows = torch.empty(shape, dtype=torch.uint8, device=device)
        self.written_count = 0
        # `None` marks the end of a stream.
        self.chunks: queue.Queue[Tensor | None] = queue.Queue(256 if self.rows.is_cuda else 1)
        for stream in streams:
            threading.Thread(target=self.read_chunks, args=(stream,), daemon=True).start()

    def read_chunks(self, stream: Stream) -> None:
        try:
            while True:
                chunk = torch.empty((CHUNK_ROWS, stream.example_bytes), dtype=torch.uint8, pin_memory=self.rows.is_cuda)
                chunk.numpy()[:] = stream.take(CHUNK_ROWS)
                self.chunks.put(chunk)
        except RuntimeError:
            self.chunks.put(None)

    def ingest(self, min_written_count: int) -> None:
        """Stores the chunks that are ready, and waits for more until `min_written_count` rows have been stored."""
        ready_count = self.chunks.qsize() if self.rows.is_cuda else 0
        target_count = max(min_written_count, self.written_count + ready_count * CHUNK_ROWS)
        while self.written_count < target_count:
            chunk = self.chunks.get()
            if chunk is None:
                raise RuntimeError("a generator process exited")
            start = self.written_count % len(self.rows)
            self.rows[start : start + CHUNK_ROWS].copy_(chunk, non_blocking=True)
            self.written_count += CHUNK_ROWS

    def sample(self, count: int) -> Tensor:
        return self.rows[torch.randint(min(self.written_count, len(self.rows)), (count,), device=self.rows.device)]

    def close(self) -> None:
        for stream in self.streams:
            stream.close()
